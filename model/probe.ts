import type { CheckResult, SdkFamily } from './check.ts';
import type { Era, Feature, Transport } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

export interface ToolSummary {
  name: string;
  /** The server's own hints; null where it gives none. */
  readOnly: boolean | null;
  destructive: boolean | null;
  idempotent: boolean | null;
}

export interface AuthorizationServer {
  issuer: string;
  /** Null where its metadata could not be read. */
  rfc9207: boolean | null;
  cimd: boolean | null;
  dcr: boolean | null;
}

/** What a probe learned. It holds no time or random value, so an unchanged server gives an equal report. */
export interface ProbeReport {
  target: string;
  era: Era;
  reason: string;
  /** With an unknown era: the one that is known to work all the same. */
  knownToWork: 'modern' | 'legacy' | null;
  /** A quick probe finds only the era. It cannot see `mixed`, and opens no gate. */
  quick: boolean;
  transport: Transport;
  /** The revisions it serves, oldest first. */
  versions: string[];
  /** Dotted names, such as `tools` and `resources.subscribe`, from either era. */
  capabilities: string[];
  extensions: string[];
  identity: { name: string; version: string } | null;
  /** Null where the list could not be read. */
  tools: ToolSummary[] | null;
  authentication: 'none' | 'oauth' | 'header' | 'unknown';
  authorizationServers: AuthorizationServer[];
  /** Deprecated or removed features that the server showed. */
  features: { feature: Feature; detail: string }[];
  /** Set where the wording of its errors gave the SDK away. It picks the advice, and decides nothing. */
  sdk?: SdkFamily;
  checks: CheckResult[];
}

export interface ListSummary {
  method: string;
  pages: number;
  /** False where the walk stopped before the last page. */
  complete: boolean;
  ttlMs: number | null;
  cacheScope: string | null;
  items: { name: string; description: string }[];
}

/** A report with what it rests on. */
export interface ProbeRun {
  report: ProbeReport;
  lists: ListSummary[];
  exchanges: Exchange[];
}

import type { CheckResult } from './check.ts';
import type { StageTransport } from './stage.ts';
import type { Era, Feature } from './vocabulary.ts';

/** A run of a test plan against one server's own tools. */
export interface VerifyReport {
  /** The key of the endpoint it ran against. */
  endpoint: string;
  target: string;
  /** The rollback drill is among these, as `rollback.legacy-path`. */
  checks: CheckResult[];
  /** By check id. A failure stands until a run makes these calls again. */
  failedCalls?: Record<string, FailedCall[]>;
}

export interface FailedCall {
  section: string;
  role: string;
  method: string;
  name: string | null;
}

/** A real client run against staged servers. */
export interface ClientTestReport {
  /** An alias of the client component. */
  client: string;
  era: Era;
  reason: string;
  versions: string[];
  /** Self-declared. */
  identity: { name: string; version: string } | null;
  features: { feature: Feature; detail: string }[];
  checks: CheckResult[];
  /** A client may speak another era over the other one. */
  transport?: StageTransport;
  credentialTrace?: CredentialStep[];
}

/** A client test before it is filed under a component. */
export type ClientFindings = Required<Omit<ClientTestReport, 'client'>>;

/** One thing that happened to a credential. It names tokens by number, never by value. */
export interface CredentialStep {
  step:
    | 'challenge'
    | 'discovery'
    | 'registration'
    | 'authorization'
    | 'token'
    | 'use'
    | 'storage'
    | 'refresh'
    | 'revocation';
  summary: string;
  exchange: string;
}

/** A real client passed through to a real server. */
export interface PairingTestReport {
  /** Aliases of the two components. */
  client: string;
  server: string;
  outcome: 'works' | 'breaks';
  revision: string | null;
  reason: string;
}

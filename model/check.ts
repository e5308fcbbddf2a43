import type { Status } from './vocabulary.ts';

/** The outcome of one check. Its title, level and spec link are in the catalogue, under `id`. */
export interface CheckResult {
  id: string;
  status: Status;
  /** What was found, in a sentence. For `unknown`: why, and how to get the answer. */
  detail: string;
  /** The ids of the exchanges it rests on. */
  exchanges: string[];
  /** Set where this is unknown because that check failed. */
  rootCause?: string;
  /** Set where this is unknown because something stood in the way, such as throttling or a login. */
  blocked?: true;
}

export interface CheckInfo {
  /** Decisions refer to this id: never rename it. */
  id: string;
  title: string;
  level: 'MUST' | 'SHOULD' | 'PRACTICE';
  expected: string;
  fix: string;
  spec: string;
  /** What to change in a server built on one of these. */
  sdkFixes?: Partial<Record<SdkFamily, string>>;
}

/** The SDKs that a probe can tell from the wording of their errors. */
export type SdkFamily = 'TypeScript SDK v1' | 'TypeScript SDK v2' | 'Python SDK v1';

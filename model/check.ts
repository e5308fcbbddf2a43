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
}

export interface CheckInfo {
  /** Decisions refer to this id: never rename it. */
  id: string;
  title: string;
  level: 'MUST' | 'SHOULD' | 'PRACTICE';
  expected: string;
  fix: string;
  spec: string;
}

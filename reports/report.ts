import type { CheckResult, SdkFamily } from '../model/check.ts';
import type { Decision } from '../model/decision.ts';
import type { Component, Estate } from '../model/estate.ts';
import type { Change } from '../model/journal.ts';
import type { ReportScope } from '../model/report.ts';
import type { AuditResult } from '../model/result.ts';
import type { Day, Evidence } from '../model/vocabulary.ts';
import type { Exchange } from '../model/wire.ts';

/** What every format is made from. Nothing in it depends on when the report is made. */
export interface Report {
  /** Narrowed to `scope`, with its summary counted again. */
  result: AuditResult;
  /** Not narrowed: it has the other party of each pairing. */
  whole: Estate;
  scope: ReportScope;
  inUse: Component[];
  runs: CheckRun[];
  unexamined: Unexamined[];
  comparison: Comparison | null;
  decisions(): (Decision & { sentence: string })[];
  exchanges(observation: number): Exchange[];
}

/** One probe, test plan or client test of one component. Where it is out of date, its checks are unknown. */
export interface CheckRun {
  component: Component;
  evidence: Evidence;
  observation: number;
  sdk?: SdkFamily;
  checks: CheckResult[];
}

export interface Unexamined {
  subject: string;
  what: string;
  why: string;
}

export const outcomes = ['new', 'waived', 'fixed', 'other'] as const;

export interface Comparison {
  since: Day;
  before: AuditResult['summary'];
  changes: (Pick<Change, 'about' | 'key' | 'summary'> & { outcome: (typeof outcomes)[number] })[];
}

import type { CheckResult } from './check.ts';
import type { TrafficPeriod, TrafficTotal } from './traffic.ts';
import type { Day, Instant } from './vocabulary.ts';

export const outcomeLabels = {
  served: 'Served',
  negotiation: 'Negotiation failure',
  authorization: 'Authorization error',
  tool: 'Tool failure',
  stream: 'Broken stream',
  rejected: 'Rejected, cause not recorded',
  outage: 'Down or throttled',
  error: 'Error',
  unknown: 'No result recorded',
} as const;
export type Outcome = keyof typeof outcomeLabels;

export const logFieldNames = [
  'time',
  'url',
  'scheme',
  'host',
  'path',
  'verb',
  'status',
  'method',
  'tool',
  'revision',
  'client',
  'clientVersion',
  'userAgent',
  'session',
  'issuedSession',
  'lastEventId',
  'connection',
  'errorCode',
  'seconds',
  'milliseconds',
  'trace',
  'body',
] as const;
export type LogField = (typeof logFieldNames)[number];

/** A total as one import or tap found it, with what only a component's page needs. */
export interface CallerSums {
  total: Omit<TrafficTotal, 'endpoint' | 'url'>;
  days: [day: Day, calls: number][];
  /** Deprecated or removed methods, and retired error codes. */
  retired: { name: string; calls: number; lastAt: Instant }[];
}

export interface CallKind {
  method: string | null;
  tool: string | null;
  status: number | null;
  code: number | null;
  outcome: Outcome;
}

export interface KindSums extends CallKind {
  calls: number;
  /** Summed over the `timed` calls. */
  milliseconds: number;
  timed: number;
}

export interface CallerChecks {
  caller: string | null;
  callerVersion: string | null;
  checks: CheckResult[];
}

/** What one import, or one tap in one day, recorded of one server. */
export interface Recording {
  endpoint: string;
  url: string | null;
  /** The file's name, or `tap`. */
  source: string;
  periods: Omit<TrafficPeriod, 'endpoint'>[];
  /** It has lines of an earlier import, and so is a later copy of the same log. */
  isRereading?: boolean;
  /** Set where no registered server took it. The names are given where spans had no path to tell the server by. */
  stray?: { host: string; service: string };
  callers: CallerSums[];
  kinds: KindSums[];
  checks: CallerChecks[];
}

/** One step of a traced request: a span, or a call that a log or the tap saw. */
export interface Hop extends Partial<CallKind> {
  role: 'host' | 'client' | 'gateway' | 'server' | 'downstream';
  at: Instant;
  milliseconds: number | null;
  service?: string | null;
  peer?: string | null;
  caller?: string | null;
  revision?: string | null;
  spanId?: string;
  parentId?: string;
}

/** Hops packed side by side, since a row each would make an import several times slower. */
export interface HopBlock {
  /** 16 for a trace id alone; 32 where a span's id and its parent's follow. */
  idBytes: number;
  /** JSON: the halves of hops, which the records point to. */
  parts: string;
  records: Uint8Array;
}

/** Marks of the lines that were counted, sorted. `from` and `to` bound their times. */
export interface Fingerprints {
  from: number;
  to: number;
  values: Float64Array;
}

/** Who opened a session or a connection. */
export interface Opener {
  caller: string | null;
  callerVersion: string | null;
  revision: string | null;
}

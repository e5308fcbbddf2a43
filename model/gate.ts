import type { Basis, Day, Evidence, Instant, Status } from './vocabulary.ts';

/** Decisions refer to these ids: never rename one. */
export const rolloutCriteria = [
  'discovery',
  'sessions',
  'handles',
  'flows',
  'retries',
  'cache',
  'credentials',
  'deprecations',
  'traces',
  'pairings',
  'rollback',
] as const;
export const legacyCriteria = ['serves-modern', 'clients-moved', 'legacy-traffic'] as const;
export const criterionIds = [...rolloutCriteria, ...legacyCriteria] as const;
export type RolloutCriterionId = (typeof rolloutCriteria)[number];
export type CriterionId = (typeof criterionIds)[number];

export const criterionTitles: Record<CriterionId, string> = {
  discovery: 'Supported versions are discovered correctly',
  sessions: 'Session assumptions are removed',
  handles: 'Explicit handles are isolated',
  flows: 'Task and input flows finish cleanly',
  retries: 'Retries do not duplicate side effects',
  cache: 'Cache scopes are honoured',
  credentials: 'Credentials stay bound to their issuer',
  deprecations: 'Deprecated features have a named owner and replacement',
  traces: 'Traces explain failures without exposing secrets',
  pairings: 'No pairing in use breaks or is unknown',
  rollback: 'The rollback route is tested',
  'serves-modern': 'The server serves the modern revision',
  'clients-moved': 'No pairing would break or be unknown',
  'legacy-traffic': 'No recent legacy traffic is seen',
};

export interface Gate {
  id: string;
  kind: 'server' | 'slice' | 'drop-legacy';
  /** The name of the server or slice. */
  subject: string;
  subjectId: string;
  environment: string | null;
  owner: string | null;
  /** Every criterion is met. */
  open: boolean;
  criteria: Criterion[];
  signOff: SignOff | null;
  /** The id of the last decision on it, to detect edits that collide. */
  revision: number;
}

/** What the evidence says of one criterion, or of one part of it. */
export interface Finding {
  status: Status;
  /** Null where there is no evidence. */
  basis: Basis | null;
  detail: string;
  /** What to do about it. Null where nothing is left to do. */
  next: string | null;
  evidence: Evidence[];
  /** It is unknown, and no failed test stands behind that, so a person's word may settle it. */
  attestable: boolean;
}

export interface Criterion extends Finding {
  id: CriterionId;
  title: string;
  /** Neither failed nor unknown, or else waived. A waiver leaves `status` as it is. */
  met: boolean;
  attestation: Attestation | null;
  waiver: Waiver | null;
}

export interface Attestation {
  by: string;
  on: Day;
  /** The last day on which it counts. */
  expires: Day;
  note: string;
  link: string;
  /** `outvoted`: a failure stands against it. `unneeded`: the evidence passes without it. */
  state: 'counts' | 'expired' | 'outvoted' | 'unneeded';
}

export interface Waiver {
  by: string;
  at: Instant;
  approver: string;
  reason: string;
  /** The last day on which it counts. */
  expires: Day;
  expired: boolean;
}

export type SignedCriterion = Pick<Criterion, 'id' | 'status' | 'basis' | 'detail' | 'evidence' | 'waiver'>;

export interface SignOff {
  by: string;
  at: Instant;
  note: string | null;
  restedOn: SignedCriterion[];
  /** The criteria whose evidence is no longer what was signed. Any at all flags the sign-off. */
  changed: CriterionId[];
}

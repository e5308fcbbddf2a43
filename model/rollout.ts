import type { Day, Status } from './vocabulary.ts';

export const riskFactors = ['reach', 'privilege', 'recoverability'] as const;
export type RiskFactor = (typeof riskFactors)[number];

/** How much risk a factor brings: `high` recoverability risk means that a mistake is hard to undo. */
export const riskLevels = ['low', 'medium', 'high'] as const;
export type RiskLevel = (typeof riskLevels)[number];

/** In the order of rollout. What nobody could assess never goes before what is known to be mild. */
export const riskRanks = ['low', 'medium', 'unassessed', 'high'] as const;
export type RiskRank = (typeof riskRanks)[number];

export interface RiskRating {
  level: RiskLevel | 'unassessed';
  why: string;
  /** Set where a person overruled the suggestion. */
  by: string | null;
}

export interface Risk extends Record<RiskFactor, RiskRating> {
  /** That of the worst factor. */
  rank: RiskRank;
  /** The id of the last assessment, to detect edits that collide. */
  revision: number;
}

export const stages = ['planned', 'migrating', 'piloting', 'rolled-out'] as const;
export type Stage = (typeof stages)[number];

/** Real callers are on the new path at these stages, so a slice needs an open gate to enter one. */
export const gatedStages: readonly Stage[] = ['piloting', 'rolled-out'];

/** One pairing or, with no client, a server with every pairing that it has or gets. */
export interface SliceMember {
  server: string;
  client: string | null;
}

export interface SlicePlan {
  name: string;
  stage: Stage;
  owner: string | null;
  target: Day | null;
  members: SliceMember[];
}

/** Integrations that roll out together. Its gate has this `id` as its `subjectId`. */
export interface Slice extends SlicePlan {
  id: string;
  serverIds: string[];
  cellIds: string[];
  risk: RiskRank;
  /** The id of the last decision on it, to detect edits that collide. */
  revision: number;
}

export interface ProposedSlice {
  name: string;
  why: string;
  risk: RiskRank;
  members: SliceMember[];
  servers: string[];
  pairings: number;
}

/** One of the seven steps that take a server to the modern revision. */
export interface PathStep {
  title: string;
  status: Status;
  /** The first step that is not done. */
  current: boolean;
  findings: { id: string; status: Status; detail: string }[];
}

import type { Assignment } from './deprecation.ts';
import type { CriterionId, Gate, SignedCriterion } from './gate.ts';
import type { RiskFactor, RiskLevel, SliceMember, SlicePlan } from './rollout.ts';
import type { Day, Feature } from './vocabulary.ts';

/** `subject` is an alias of a server, or the id of a slice. */
type OnCriterion = { subject: string; criterion: CriterionId };

/** A field that is left out stays as it was, and null takes it back. */
export type MigrationDecision = (
  | ({ kind: 'assign'; component: string; feature: Feature } & Partial<Assignment>)
  | ({ kind: 'assess' } & SliceMember & Partial<Record<RiskFactor, RiskLevel | null>>)
  | ({ kind: 'slice'; slice: string } & Partial<SlicePlan>)
  | { kind: 'remove-slice'; slice: string }
  | ({ kind: 'attest'; on: Day; note: string; link: string; attester?: string } & OnCriterion)
  | ({ kind: 'waive'; approver: string; reason: string; expires: Day } & OnCriterion)
  | ({ kind: 'withdraw'; what: 'attest' | 'waive' } & OnCriterion)
  | { kind: 'sign-off'; subject: string; gate: Gate['kind']; restedOn: SignedCriterion[] }
) & {
  /** The estate file that it was read from. */
  fromFile?: string;
};

const migrationKinds: Record<MigrationDecision['kind'], true> = {
  assign: true,
  assess: true,
  slice: true,
  'remove-slice': true,
  attest: true,
  waive: true,
  withdraw: true,
  'sign-off': true,
};

/** Such a decision changes verdicts, but no component or integration. */
export function isMigrationDecision({ kind }: { kind: string }): boolean {
  return kind in migrationKinds;
}

import {
  type Attestation,
  type Criterion,
  type CriterionId,
  criterionTitles,
  type Finding,
  type Gate,
  type SignedCriterion,
  type SignOff,
} from '../../model/gate.ts';
import { addDays, dayOf, endOfDay, freshDays } from '../../model/time.ts';
import type { Day, Instant } from '../../model/vocabulary.ts';
import type { DecisionOf, Ledger } from '../ledger.ts';
import { holdsClosed } from './findings.ts';

export interface Subject {
  id: string;
  name: string;
  environment?: string | null;
  owner: string | null;
  /** When it last changed. What was attested before that day was said of something else. */
  since: Instant | null;
}

/** Puts people's attestations, waivers and sign-off to what the evidence says. */
export function decideGate(
  kind: Gate['kind'],
  { id, name, environment = null, owner, since }: Subject,
  findings: Partial<Record<CriterionId, Finding>>,
  ledger: Ledger,
  now: Instant,
): Gate {
  const decided = ledger.gates.get(id);
  const criteria = (Object.entries(findings) as [CriterionId, Finding][]).map(([criterion, finding]) =>
    decideCriterion(criterion, finding, decided?.attest[criterion], decided?.waive[criterion], since, dayOf(now)),
  );
  const signed = decided?.signOffs[kind];
  return {
    id: `${kind} ${id}`,
    kind,
    subject: name,
    subjectId: id,
    environment,
    owner,
    open: criteria.every(({ met }) => met),
    criteria,
    signOff: signed ? signOffOf(signed, criteria) : null,
    revision: decided?.revision ?? 0,
  };
}

function decideCriterion(
  id: CriterionId,
  finding: Finding,
  attested: DecisionOf<'attest'> | undefined,
  waived: DecisionOf<'waive'> | undefined,
  since: Instant | null,
  today: Day,
): Criterion {
  const attestation = attested ? attestationOf(attested, finding, since, today) : null;
  const { status, basis, detail, next, evidence, attestable } =
    attestation?.state === 'counts' ? onTheWordOf(attestation) : finding;
  const waiver = waived
    ? {
        by: waived.by,
        at: waived.at,
        approver: waived.approver,
        reason: waived.reason,
        expires: waived.expires,
        expired: waived.expires < today,
      }
    : null;
  const met = !holdsClosed(status) || waiver?.expired === false;
  return {
    id,
    status,
    title: criterionTitles[id],
    met,
    basis,
    detail,
    next,
    evidence,
    attestable,
    attestation,
    waiver,
  };
}

function attestationOf(
  attested: DecisionOf<'attest'>,
  { status, attestable }: Finding,
  since: Instant | null,
  today: Day,
): Attestation {
  const { by, attester, on, note, link } = attested;
  const aged = addDays(on, freshDays);
  const eveOfChange = since && addDays(dayOf(since), -1);
  const expires = eveOfChange && on <= eveOfChange && eveOfChange < aged ? eveOfChange : aged;
  const standing = attestable ? 'counts' : holdsClosed(status) ? 'outvoted' : 'unneeded';
  return { by: attester ?? by, on, expires, note, link, state: expires < today ? 'expired' : standing };
}

function onTheWordOf({ by, on, note, link }: Attestation): Finding {
  return {
    status: 'pass',
    basis: 'declared',
    detail: `Attested by ${by}: ${note}`,
    next: null,
    evidence: [{ basis: 'declared', at: endOfDay(on), summary: note, link }],
    attestable: true,
  };
}

function signOffOf({ by, at, reason, restedOn }: DecisionOf<'sign-off'>, criteria: readonly Criterion[]): SignOff {
  const signed = new Map(restedOn.map((each) => [each.id, fingerprint(each)]));
  const changed = criteria.filter((each) => signed.get(each.id) !== fingerprint(each)).map(({ id }) => id);
  return { by, at, note: reason ?? null, restedOn, changed };
}

/** Leaves out dates and lines, so that finding the same things again is no change. */
export function fingerprint({ status, basis, detail, evidence, waiver }: SignedCriterion): string {
  const sources = evidence.map((each) => [
    each.basis,
    each.summary,
    each.file,
    each.file ? null : each.observation,
    each.link,
  ]);
  return JSON.stringify([
    status,
    basis,
    detail,
    sources,
    holdsClosed(status) && waiver && [waiver.expires, waiver.expired],
  ]);
}

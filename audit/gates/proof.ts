import { checkInfo } from '../../knowledge/checks/index.ts';
import { modernRevision } from '../../knowledge/revisions.ts';
import type { CheckResult } from '../../model/check.ts';
import type { Component, EndpointState, Side } from '../../model/estate.ts';
import type { Finding, RolloutCriterionId } from '../../model/gate.ts';
import { groupBy } from '../../model/lists.ts';
import type { Seen } from '../../model/observation.ts';
import { freshDays, isFresh } from '../../model/time.ts';
import type { Evidence, Instant } from '../../model/vocabulary.ts';
import { counted, listed } from '../../model/wording.ts';
import { closingWarnings, criterionOfCheck } from './check-map.ts';
import { found, untested } from './findings.ts';

/** The checks of one probe, plan or client test, and how far they count today. */
export interface Proof {
  kind: keyof typeof wording;
  checks: Map<RolloutCriterionId | null, CheckResult[]>;
  evidence: Evidence[];
  /** Why its passes do not count. Null where they do. */
  lapse: Finding | null;
  /** It no longer shows how things stand, so its failures are not certain either. */
  outdated: boolean;
}

const wording = {
  probe: { run: 'probe', again: 'Probe the server again.', complete: 'Probe the server again' },
  verify: { run: 'test plan', again: 'Run its test plan again.', complete: 'Add what is missing to its test plan' },
  'client-test': { run: 'client test', again: 'Test the client again.', complete: 'Test the client again' },
};

const noEndpoint = untested('The server has no endpoint to probe.', 'Enter its URL or command, then probe it.');
const neverProbed = untested('The server has not been probed.', 'Approve its endpoint, then run an audit.');
const staleProbe = untested(`The last probe is more than ${freshDays} days old.`, wording.probe.again);
/** It may have taken the place of a full probe that failed, and a full one can always follow it. */
const quickProbe: Finding = {
  ...untested('The last probe was a quick one, which finds only the era.', 'Probe the server in full.'),
  attestable: false,
};
const notModern = untested(
  `This cannot be tested until every replica serves ${modernRevision}.`,
  `Serve ${modernRevision} beside legacy, then probe the server again.`,
);
const noPlan = untested('No test plan has been run.', 'Run a test plan with verify, or attest what cannot be tested.');
const noClientTest = untested('The client has not been tested.', 'Test the client with test-client.');

/** Why an endpoint's probe does not show how it stands today. */
export function probeLapse(state: EndpointState | null): Finding | null {
  if (!state) return noEndpoint;
  const { probe, gap, current } = state;
  if (gap) return untested(`The last probe found no era. ${gap.body.reason}`, wording.probe.again, [evidenceOf(gap)]);
  if (!probe) return neverProbed;
  if (!current || probe.body.era === 'unknown') return staleProbe;
  return probe.body.quick ? quickProbe : null;
}

export function probeProof(state: EndpointState | null): Proof {
  const era = state?.probe?.body.era;
  const lapse = probeLapse(state) ?? (era === 'modern' || era === 'dual' ? null : notModern);
  return proof('probe', state?.probe ?? null, lapse, !state?.current);
}

/** A plan's passes count only while a full probe shows the endpoint to be up and modern. */
export function planProof(state: EndpointState | null, probe: Proof, now: Instant): Proof {
  if (!state?.verify) return proof('verify', null, probe.lapse ?? noPlan, false);
  const outdated = outdating(state.verify, state.side, now);
  return proof('verify', state.verify, outdated ?? probe.lapse, outdated !== null);
}

export function clientProof({ clientTest, side }: Component, now: Instant): Proof {
  const outdated = clientTest && outdating(clientTest, side, now);
  return proof('client-test', clientTest, clientTest ? outdated : noClientTest, outdated !== null);
}

type Run = Seen<'probe' | 'verify' | 'client-test'>;

function outdating({ kind, lastAt }: Run, { since }: Side, now: Instant): Finding | null {
  const { run, again } = wording[kind];
  if (!isFresh(lastAt, now)) return untested(`The last ${run} is more than ${freshDays} days old.`, again);
  return since && since > lastAt ? untested(`It has changed since the last ${run}.`, again) : null;
}

const noChecks: Proof['checks'] = new Map();

function proof(kind: Proof['kind'], run: Run | null, lapse: Finding | null, outdated: boolean): Proof {
  const checks = run ? groupBy(run.body.checks, ({ id }) => criterionOfCheck(id)) : noChecks;
  return { kind, checks, evidence: run ? [evidenceOf(run)] : [], lapse, outdated };
}

export function evidenceOf({ kind, body, id, lastAt }: Run | Seen<'probe-gap'>): Evidence {
  const summary =
    kind === 'client-test' ? 'Client test' : `${kind === 'verify' ? 'Test plan on' : 'Probe of'} ${body.target}`;
  return { basis: 'tested', at: lastAt, summary, observation: id };
}

/** A failure that has aged is unknown, but only a new test can clear it: waiting does not let a person outvote it. */
export function failureIn({ kind, checks, evidence, outdated }: Proof, criterion: RolloutCriterionId): Finding | null {
  const failed = checks
    .get(criterion)
    ?.filter(({ id, status }) => status === 'fail' || (status === 'warn' && closingWarnings.includes(id)));
  if (!failed?.length) return null;
  const { run, again } = wording[kind];
  if (!outdated) return found('fail', described(failed, 'failed'), evidence, `${fixFor(failed)} ${again}`);
  return {
    ...untested(`${idsOf(failed)} failed in a ${run} that is out of date.`, again, evidence),
    attestable: false,
  };
}

/** What a proof says of one criterion, given the checks that have to be among its results. */
export function judgeChecks(from: Proof, criterion: RolloutCriterionId, required: readonly string[]): Finding {
  const settled = failureIn(from, criterion) ?? from.lapse;
  if (settled) return settled;
  const { kind, evidence } = from;
  const { run, complete } = wording[kind];
  // A probe tries every check, so any it could not settle is a gap. A plan or client test tries only what it is given.
  const checks = (from.checks.get(criterion) ?? []).filter(
    ({ id, status }) => kind === 'probe' || status !== 'unknown' || required.includes(id),
  );
  const open = checks.filter(({ status }) => status === 'unknown');
  const absent = required.filter((id) => !checks.some((check) => check.id === id));
  if (open.length > 0 || absent.length > 0) {
    const detail = open.length > 0 ? described(open, 'not settled') : `The ${run} did not cover ${listed(absent)}.`;
    return untested(detail, `${complete}, or attest what cannot be tested.`, evidence);
  }
  const warned = checks.filter(({ status }) => status === 'warn');
  if (warned.length > 0) return found('warn', described(warned, 'warned'), evidence, fixFor(warned));
  const passed = checks.filter(({ status }) => status === 'pass').length;
  // A row of a plan that sent nothing does not apply only because the plan's author says so.
  const claim =
    kind === 'verify' &&
    checks.find(
      ({ id, status, exchanges }) => status === 'not-applicable' && exchanges.length === 0 && required.includes(id),
    );
  const finding =
    passed > 0
      ? found('pass', `${counted(passed, 'check')} passed in the ${run}.`, evidence)
      : found('not-applicable', (claim || checks[0])?.detail ?? `No check of the ${run} applies.`, evidence);
  return claim ? { ...finding, basis: 'declared' } : finding;
}

function fixFor([first]: readonly CheckResult[]): string {
  return checkInfo(first?.id ?? '')?.fix ?? `Mend ${first?.id}.`;
}

function idsOf(checks: readonly CheckResult[]): string {
  return listed(checks.map(({ id }) => id));
}

function described([first, ...others]: readonly CheckResult[], outcome: string): string {
  return `${first?.id}: ${first?.detail}${others.length > 0 ? ` Also ${outcome}: ${idsOf(others)}.` : ''}`;
}

import { type CaseId, clientCases, legacyCases } from '../../knowledge/client-cases.ts';
import { resultOf } from '../../model/reply.ts';
import { fail, notApplicable, type Outcome, pass, unknown, warn, worstOf } from '../checks/outcome.ts';
import { hasOpened, workedIn } from './era.ts';
import {
  after,
  endedWell,
  isScripted,
  notReached,
  requestsIn,
  requestsLike,
  type StageCheck,
  type Trial,
  workIn,
} from './runs.ts';

/** A few tries are a retry policy. */
const mostTries = 5;

const versionRetry: StageCheck = (trial) => {
  const run = trial.runs['future-only'];
  if (!hasOpened(trial, run)) return notReached('future-only');
  const requests = requestsIn(run);
  const [initialize] = requestsIn(run, 'initialize');
  if (initialize) return warn('It sent initialize after a -32022 that listed no legacy revision.', initialize);
  const looping = requests.find(
    (turn) => requestsLike(run, turn).length > mostTries + requestsLike(trial.runs.dual, turn).length,
  );
  if (looping || run.ending.kind === 'looped')
    return warn('It kept sending a revision that had been refused.', requests[0]);
  if (run.ending.kind === 'hung') return warn('It hung after -32022, and reported no error.', requests[0]);
  return pass('It stopped when the server listed no revision that it knows.', requests[0]);
};

function fallbackOn(id: CaseId, trial: Trial): Outcome {
  const run = trial.runs[id];
  if (!hasOpened(trial, run)) return notReached(id);
  const [[probe], [initialize]] = [requestsIn(run), requestsIn(run, 'initialize')];
  if (initialize) return pass('', probe, initialize);
  const { refusal } = clientCases[id];
  if (trial.transport === 'http')
    return warn(`No initialize followed ${refusal === 'bare' ? 'a bare 400' : `error ${refusal}`}.`, probe);
  if (refusal !== 'bare') return fail(`No initialize followed error ${refusal}.`, probe);
  return run.ending.kind === 'hung' || !isScripted(run)
    ? unknown(
        'It was still waiting for a silent server when the case ended: allow it more time than its own timeout.',
        probe,
      )
    : fail('It gave up on a silent server without sending initialize.', probe);
}

const fallback: StageCheck = (trial) => {
  const outcomes = legacyCases.map((id) => fallbackOn(id, trial));
  if (outcomes[0]?.status !== 'unknown' && !outcomes.some(({ status }) => status === 'pass'))
    return notApplicable('It never falls back: it is modern-only.');
  return worstOf(outcomes, 'It sent initialize after each of four kinds of refusal.');
};

function missingType({ runs }: Trial): Outcome[] {
  const tried = legacyCases.flatMap((id) => runs[id] ?? []);
  if (tried.some((run) => workedIn(run) === 'legacy')) return [];
  const last = tried
    .filter(({ ending }) => ending.kind === 'failed')
    .flatMap((run) => requestsIn(run).filter(resultOf))
    .at(-1);
  return last ? [fail('It failed after a legacy result, which has no resultType.', last)] : [];
}

function unknownType({ runs }: Trial): Outcome {
  const run = runs['odd-result'];
  const [odd] = workIn(run);
  if (!run || !odd) return notReached('odd-result');
  const isCall = ({ facts }: typeof odd): boolean => facts?.method === 'tools/call';
  const isList = odd.facts?.method === 'tools/list';
  const call = isList ? after(run, odd).find(isCall) : undefined;
  if (call && run.ending.kind === 'finished')
    return fail('It took a list whose resultType is unknown as complete, and called a tool from it.', odd, call);
  const heldBack = isScripted(run) && isList && !call && runs.dual.turns.some(isCall);
  if ((run.ending.kind === 'failed' && !call) || (heldBack && endedWell(run))) return pass('', odd);
  return unknown(
    'It gave no sign of whether it rejected an unknown resultType: have it call a listed tool, or exit with an error.',
    odd,
  );
}

export const negotiationChecks: Record<string, StageCheck> = {
  'negotiation.client-version-retry': versionRetry,
  'negotiation.client-fallback': fallback,
  'negotiation.client-result-type': (trial) =>
    worstOf([...missingType(trial), unknownType(trial)], 'It rejected a result of an unknown type.'),
};

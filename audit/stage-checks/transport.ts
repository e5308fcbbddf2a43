import { type CaseId, staged } from '../../knowledge/client-cases.ts';
import { isAnswer, objectOf } from '../../model/reply.ts';
import type { Run, Turn } from '../../model/stage.ts';
import { fail, notApplicable, type Outcome, pass, unknown, warn, worstOf } from '../checks/outcome.ts';
import {
  after,
  callsNoTool,
  endedWell,
  idOf,
  isModern,
  isOpening,
  isSame,
  isScripted,
  notExercised,
  notReached,
  paramOf,
  repeatOf,
  requestsIn,
  type StageCheck,
  type Trial,
  wentAsFar,
  workIn,
} from './runs.ts';

function cutIn(run: Run | undefined): Turn | undefined {
  return run?.turns.find(({ cause }) => cause === 'cut');
}

const badTool: StageCheck = ({ runs, transport }) => {
  const run = runs.lists;
  const [list] = requestsIn(run, 'tools/list');
  if (!run || !list) return notExercised('the client did not list the tools');
  const fetched = run.turns.find(({ purpose }) => purpose === 'schema');
  if (fetched) return fail('It fetched a $ref from the network.', list, fetched);
  if (transport === 'stdio') return pass('It did not fetch a network $ref.', list);
  const calls = requestsIn(run, 'tools/call');
  const callOf = (name: string): Turn | undefined => calls.find((turn) => paramOf(turn, 'name') === name);
  const [bad, next] = [callOf(staged.badTool), callOf(staged.toolAfterBadTool)];
  if (bad) return fail('It called a tool whose x-mcp-header is invalid.', list, bad);
  if (run.ending.kind === 'failed' && calls.length === 0)
    return fail('One bad tool made it fail on the whole list.', list);
  return next && isScripted(run)
    ? pass('It dropped the bad tool, called the next, and fetched no $ref.', list, next)
    : notExercised(
        'it fetched no $ref, but only a client that calls what it finds shows whether it drops a bad tool',
        list,
      );
};

const streams: StageCheck = (trial) => {
  if (trial.transport === 'stdio') return notApplicable('It applies to HTTP only.');
  const run = trial.runs['modern-only'];
  const [first, second] = requestsIn(run).filter(isModern);
  if (!run || !first) return notReached('modern-only');
  const response = Object.values(trial.runs)
    .flatMap(({ turns }) => turns)
    .find(({ purpose, request }) => purpose === 'mcp' && isAnswer(request.body));
  if (response) return fail('It sent a JSON-RPC response, which a modern server never asks for.', response);
  const last = requestsIn(run).at(-1);
  if (isScripted(run) && !(endedWell(run) && wentAsFar(trial, run)))
    return fail('It works with JSON replies, but not with the same replies as SSE.', last);
  const showsErrors = trial.runs['future-only']?.ending.kind === 'failed';
  const [streamed, following] = workIn(run);
  return following || (streamed && showsErrors) || (second && !isScripted(run) && streamed)
    ? pass('It read JSON replies, and SSE replies with a comment and a notification first.', streamed)
    : notExercised('it gave no sign of having read a streamed reply; have it call a tool that it lists', first);
};

const newId: StageCheck = (trial) => {
  const run = trial.runs['cut-read'];
  const cut = cutIn(run);
  if (!run || !cut) return notReached('cut-read');
  const again = repeatOf(trial, run, cut);
  if (!again)
    return warn(
      `It did not send a read again after its reply was cut${run.ending.kind === 'hung' ? ', and went on waiting' : ''}.`,
      cut,
    );
  const startedAfresh = after(run, cut).some((turn) => isOpening(turn) && turn.at < again.at);
  if (startedAfresh) return pass('It connected afresh and sent the request again.', cut, again);
  return idOf(again) === idOf(cut)
    ? fail('It sent a cut request again under the same id.', cut, again)
    : pass('It sent the request again under a new id.', cut, again);
};

function afterCutWrite(trial: Trial, id: CaseId): Outcome {
  const run = trial.runs[id];
  const cut = cutIn(run);
  if (!run || !cut) return notReached(id);
  const again = repeatOf(trial, run, cut);
  if (!again) {
    // How it acts once its wait is over shows where the connection drops.
    const isWaiting = run.ending.kind === 'hung' && (id === 'drop-write' || trial.transport === 'stdio');
    return isWaiting
      ? unknown('It was still waiting on a cut call when the case ended: allow it more time than its own timeout.', cut)
      : pass('', cut);
  }
  const key = Object.keys(objectOf(paramOf(cut, 'arguments')) ?? {}).find((name) => /idempoten/i.test(name));
  return key && isSame(paramOf(cut, 'arguments', key), paramOf(again, 'arguments', key))
    ? pass('', cut, again)
    : fail('It repeated a cut call to a tool that is not idempotent, so the work could be done twice.', cut, again);
}

const safeRetry: StageCheck = (trial) => {
  if (requestsIn(trial.runs.dual, 'tools/call').length === 0) return callsNoTool;
  const cases: CaseId[] = trial.transport === 'http' ? ['cut-write', 'drop-write'] : ['cut-write'];
  return worstOf(
    cases.map((id) => afterCutWrite(trial, id)),
    'It did not repeat a cut write, unless with the same idempotency argument.',
  );
};

const relisten: StageCheck = ({ runs, transport }) => {
  if (requestsIn(runs.dual, 'subscriptions/listen').length === 0)
    return notApplicable('It did not listen, though the server offered change notices.');
  if (transport === 'http') return notApplicable('Listening again is optional over HTTP.');
  const run = runs.restart;
  const cut = cutIn(run);
  if (!run || !cut) return notReached('restart');
  const restarted = requestsIn(run).filter((turn) => (turn.process ?? 0) > (cut.process ?? 0) && !isOpening(turn));
  const again = restarted.find(({ facts }) => facts?.method === 'subscriptions/listen');
  if (again) return pass('It listened again after the server restarted.', cut, again);
  return restarted[0]
    ? fail('It used the restarted server without listening again.', cut, restarted[0])
    : notExercised('it did not start the server again', cut);
};

export const transportChecks: Record<string, StageCheck> = {
  'transport.client-bad-tool': badTool,
  'transport.client-sse': streams,
  'transport.client-new-id': newId,
  'transport.client-safe-retry': safeRetry,
  'subscriptions.client-relisten': relisten,
};

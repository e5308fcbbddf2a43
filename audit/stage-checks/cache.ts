import { staged } from '../../knowledge/client-cases.ts';
import { groupBy, uniqueBy } from '../../model/lists.ts';
import { at, resultOf, statusOf } from '../../model/reply.ts';
import type { Run, Turn } from '../../model/stage.ts';
import { fail, type Outcome, pass, warn, worstOf } from '../checks/outcome.ts';
import { carriesInput } from './flows.ts';
import {
  after,
  notExercised,
  paramOf,
  requestsIn,
  requestsLike,
  type StageCheck,
  subjectOf,
  type Trial,
  workIn,
} from './runs.ts';
import { grantsIn } from './sign-in.ts';

/**
 * A cache shows only in the requests that do not come. The control gives every result a ttl of 0,
 * so its requests are the times that the client needs something.
 */

const cacheableIn = (run: Run | undefined): Turn[] => workIn(run).filter((turn) => resultOf(turn)?.ttlMs !== undefined);
const finished = (run: Run | undefined): run is Run => run?.ending.kind === 'finished';

const leastBeats = 4;
const shortestBeat = 50;
/** Long enough to have acted on a change notice. */
const noticeMilliseconds = 1_000;

function polling(run: Run | undefined): Outcome[] {
  return [...groupBy(cacheableIn(run), subjectOf).values()].flatMap((turns) => {
    const gaps = turns
      .slice(1)
      .map((turn, index) => turn.at - (turns[index] as Turn).at)
      .sort((left, right) => left - right);
    const usual = gaps[gaps.length >> 1] ?? 0;
    const steady = gaps.filter((gap) => Math.abs(gap - usual) < usual / 4);
    const isPolled = usual >= shortestBeat && steady.length >= leastBeats && steady.length > gaps.length / 2;
    return isPolled ? warn('It asked on a fixed beat for a result that was still fresh.', turns[0], turns[1]) : [];
  });
}

function afterNotice(run: Run | undefined): Outcome[] {
  const notice = run?.turns.find(({ response }) =>
    response?.messages.some((each) => at(each, 'method') === 'notifications/tools/list_changed'),
  );
  if (!run || !notice || !requestsIn(run, 'tools/list').some((turn) => turn.at < notice.at)) return [];
  const later = after(run, notice);
  const again = later.find((turn) => turn.facts?.method === 'tools/list');
  const stale = later.find((turn) => turn.facts?.method === 'tools/call' && turn.at - notice.at > noticeMilliseconds);
  return again
    ? [pass('', notice, again)]
    : stale
      ? [warn('It went on using a list after a notice that it had changed.', notice, stale)]
      : [];
}

function afterExpiry({ runs }: Trial): Outcome[] {
  return uniqueBy(cacheableIn(runs.dual), subjectOf).flatMap((turn) => {
    const [, again] = requestsLike(runs.dual, turn);
    if (again) return pass('', turn, again);
    const needs = finished(runs.legacy)
      ? workIn(runs.legacy).filter((each) => subjectOf(each) === subjectOf(turn))
      : [];
    return needs.length > 1
      ? warn('It reused a result whose ttl is 0, where it asks a legacy server again.', turn)
      : [];
  });
}

const ttl: StageCheck = (trial) => {
  const outcomes = [...afterExpiry(trial), ...afterNotice(trial.runs.lists), ...polling(trial.runs.lists)];
  return outcomes.length > 0
    ? worstOf(outcomes, 'It fetched a stale result again.')
    : notExercised('it asked for no list or resource twice');
};

const privateResults: StageCheck = ({ runs, transport }) => {
  if (transport === 'stdio') return notExercised('a change of token needs a test over HTTP');
  const run = runs['sign-in'];
  if (!run || grantsIn(run).length === 0) return notExercised('it did not sign in');
  const list = cacheableIn(run).find(({ facts }) => facts?.method === 'tools/list');
  const expiry = list && after(run, list).find((turn) => statusOf(turn) === 401);
  const renewed = expiry ? workIn(run).filter((turn) => turn.at > expiry.at) : [];
  const again = list && renewed.find((turn) => subjectOf(turn) === subjectOf(list));
  if (again) return pass('It fetched a private list again under its new token.', list, again);
  const [call] = requestsIn(runs.dual, 'tools/call');
  const needsAgain = call && after(runs.dual, call).some(({ facts }) => facts?.method === 'tools/list');
  return needsAgain && renewed.length > 0 && finished(run)
    ? fail('It reused a private list after its token had changed.', list, renewed[0])
    : notExercised('it did not need a list again after its token changed; have it list, call a tool, and list again');
};

function acrossCursors(run: Run | undefined): Outcome[] {
  const page = (cursor: string): Turn | undefined =>
    requestsIn(run, 'tools/list').find((turn) => paramOf(turn, 'cursor') === cursor);
  const [second, third] = [page(staged.secondPage), page('')];
  if (!second) return [];
  return [
    third
      ? pass('It followed an empty nextCursor.', second, third)
      : fail('It took an empty nextCursor for the end of a list.', second),
  ];
}

function acrossUris({ runs }: Trial): Outcome[] {
  const needed = uniqueBy(requestsIn(runs.dual, 'resources/read'), subjectOf);
  const [read] = requestsIn(runs.lists, 'resources/read');
  if (needed.length < 2 || !read || !finished(runs.lists)) return [];
  const isReused = needed.some((turn) => requestsLike(runs.lists, turn).length === 0);
  return [
    isReused ? fail('It used one resource’s cached result for another URI.', read) : pass('It kept URIs apart.', read),
  ];
}

function afterInput({ runs }: Trial): Outcome[] {
  const retry = cacheableIn(runs.input).find(carriesInput);
  if (!retry || !finished(runs.input) || requestsLike(runs.dual, retry).length < 2) return [];
  const again = requestsLike(runs.input, retry).find((turn) => turn.at > retry.at && !carriesInput(turn));
  return [
    again
      ? pass('It did not reuse the result of a retry with input.', retry, again)
      : fail('It reused the result of a retry with input.', retry),
  ];
}

const keys: StageCheck = (trial) => {
  const outcomes = [...acrossCursors(trial.runs.lists), ...acrossUris(trial), ...afterInput(trial)];
  return outcomes.length > 0
    ? worstOf(outcomes, outcomes.map(({ detail }) => detail).join(' '))
    : notExercised('it followed no cursor, and did not read two resources');
};

export const cacheChecks: Record<string, StageCheck> = {
  'cache.client-ttl': ttl,
  'cache.client-private': privateResults,
  'cache.client-key': keys,
};

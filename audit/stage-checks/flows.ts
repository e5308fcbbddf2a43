import { staged } from '../../knowledge/client-cases.ts';
import { metaPrefix, objectOf, resultOf, tasksExtension } from '../../model/reply.ts';
import type { Run, Turn } from '../../model/stage.ts';
import { fail, notApplicable, type Outcome, pass, warn, worstOf } from '../checks/outcome.ts';
import {
  after,
  callsNoTool,
  idOf,
  isSame,
  notExercised,
  notReached,
  paramOf,
  repeatOf,
  requestsIn,
  requestsLike,
  type StageCheck,
  type Trial,
} from './runs.ts';

export function declaresTasks(run: Run): boolean {
  return requestsIn(run).some((turn) =>
    paramOf(turn, '_meta', `${metaPrefix}clientCapabilities`, 'extensions', tasksExtension),
  );
}

export function carriesInput(turn: Turn): boolean {
  return paramOf(turn, 'requestState') !== undefined || paramOf(turn, 'inputResponses') !== undefined;
}

function retryOf(trial: Trial, run: Run, asked: Turn): Outcome[] {
  const retry =
    requestsLike(run, asked).find((turn) => turn.at > asked.at && carriesInput(turn)) ?? repeatOf(trial, run, asked);
  if (!retry) return [];
  const { requestState, inputRequests } = resultOf(asked) ?? {};
  const answers = objectOf(paramOf(retry, 'inputResponses')) ?? {};
  const faults = [
    idOf(retry) === idOf(asked) && 'has the id of the first request',
    !isSame(paramOf(retry, 'arguments') ?? {}, paramOf(asked, 'arguments') ?? {}) && 'has other arguments',
    paramOf(retry, 'requestState') !== requestState &&
      (requestState ? 'does not return requestState unchanged' : 'has a requestState, though none was given'),
    Object.keys(objectOf(inputRequests) ?? {}).some((key) => !(key in answers)) &&
      'does not answer under the keys that were asked',
  ].filter(Boolean);
  return faults.length > 0
    ? faults.map((fault) => fail(`The retry ${fault}.`, asked, retry))
    : [pass('', asked, retry)];
}

const inputRetry: StageCheck = (trial) => {
  const run = trial.runs.input;
  const asked = requestsIn(run).filter((turn) => resultOf(turn)?.resultType === 'input_required');
  if (!run || asked.length === 0)
    return requestsIn(trial.runs.dual, 'tools/call').length > 0 ? notReached('input') : callsNoTool;
  const outcomes = asked.flatMap((turn) => retryOf(trial, run, turn));
  if (outcomes.length > 0)
    return worstOf(outcomes, 'It retried with a new id, the same arguments, and what it was given or asked.');
  return run.ending.kind === 'finished' || run.ending.kind === 'failed'
    ? notApplicable('It does not retry after input_required, so it cannot use a tool that asks.', asked[0])
    : notExercised('it had not retried when the case ended', asked[0]);
};

function ofTask(judge: (run: Run, created: Turn) => Outcome): StageCheck {
  return ({ runs }) => {
    if (!declaresTasks(runs.dual)) return notApplicable('It does not declare the tasks extension.');
    const created = requestsIn(runs.tasks).find((turn) => resultOf(turn)?.resultType === 'task');
    if (runs.tasks && created) return judge(runs.tasks, created);
    return requestsIn(runs.dual, 'tools/call').length > 0 ? notReached('tasks') : callsNoTool;
  };
}

/** Allows for timers that fire a little early, and for requests that are delayed on the way. */
const shortestGap = staged.pollMilliseconds * 0.7;

const taskPoll = ofTask((run, created) => {
  const polls = requestsIn(run, 'tasks/get');
  if (polls.length === 0 && run.ending.kind === 'failed')
    return fail('It declares the tasks extension, and failed when given a task.', created);
  const isHasty = (poll: Turn, index: number): boolean => {
    const before = polls[index - 1];
    return before !== undefined && resultOf(before)?.status === 'working' && poll.at - before.at < shortestGap;
  };
  const hasty = polls.find(isHasty);
  if (hasty) return warn('It polled faster than pollIntervalMs.', created, hasty);
  const end = polls.find((poll) => resultOf(poll)?.status === 'completed') ?? requestsIn(run, 'tasks/cancel')[0];
  return end
    ? pass('It took a plain result and a task, and followed the task to its end.', created, end)
    : warn('It did not poll the task to its end.', created);
});

const taskUpdate = ofTask((run, created) => {
  const names = [idOf(created), resultOf(created)?.taskId];
  const cancelled = after(run, created).find(
    (turn) =>
      turn.facts?.method === 'notifications/cancelled' &&
      names.includes(paramOf(turn, 'requestId') ?? paramOf(turn, 'taskId')),
  );
  if (cancelled) return fail('It cancelled a task with notifications/cancelled.', created, cancelled);
  const shown = requestsIn(run, 'tasks/get').filter((poll) => resultOf(poll)?.status === 'input_required');
  const [answer, again] = requestsIn(run, 'tasks/update');
  if (again) return warn('It answered the same question of a task twice.', answer, again);
  if (shown.length < 2)
    return notExercised(
      'it did not see a task’s question on two polls, which needs the elicitation capability',
      created,
    );
  return answer
    ? pass('It answered a question shown on two polls once.', shown[0], answer)
    : warn('It never answered the task’s question with tasks/update.', shown[0]);
});

export const flowChecks: Record<string, StageCheck> = {
  'input.client-retry': inputRetry,
  'tasks.client-poll': taskPoll,
  'tasks.client-update': taskUpdate,
};

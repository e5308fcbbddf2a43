import { varied } from '../../../model/plan.ts';
import { at, type JsonObject, tasksExtension } from '../../../model/reply.ts';
import { inputRequestsIn, isFinalStatus, resultIn, type Step } from '../../../model/scenario.ts';
import { hasSecond, type Scenario } from '../intents.ts';
import { listen } from '../listen.ts';
import { type Answers, converse, elicitation, responsesTo } from '../rounds.ts';
import type { Stage } from '../stage.ts';

const capabilities = { ...elicitation, extensions: { [tasksExtension]: {} } };
const leastPoll = 20;
const defaultPoll = 250;
/** Of a task's lifetime. A reply that comes after its end proves nothing, so a new task is then read sooner. */
const lateShares = [0.7, 0.5, 0.4];

function about(stage: Stage, role: string, taskId: string, params?: JsonObject): Promise<Step> {
  return stage.send(role, { capabilities, params: { taskId, ...params } });
}

async function start(stage: Stage, role: string, answers: Answers): Promise<string | undefined> {
  const { step } = await converse(stage, role, answers, { capabilities });
  const { taskId } = resultIn(step);
  return step.ending === 'task' && typeof taskId === 'string' ? taskId : undefined;
}

/** Polls until `isDone`, the task ends or time is up, and gives the last poll. */
async function poll(
  stage: Stage,
  role: string,
  taskId: string,
  isDone: (step: Step) => boolean | Promise<boolean>,
): Promise<Step> {
  const deadline = performance.now() + stage.run.timeout;
  for (;;) {
    const step = await about(stage, role, taskId);
    const { status, pollIntervalMs } = resultIn(step);
    if (step.ending !== 'complete' || isFinalStatus(status) || (await isDone(step))) return step;
    const pause = Math.max(leastPoll, typeof pollIntervalMs === 'number' ? pollIntervalMs : defaultPoll);
    if (performance.now() + pause > deadline) return step;
    await stage.wait(pause);
  }
}

function finish(stage: Stage, [get, update]: [string, string], taskId: string, answers: Answers): Promise<Step> {
  const answered = new Set<string>();
  return poll(stage, get, taskId, async (step) => {
    const keys = Object.keys(inputRequestsIn(step)).filter((key) => !answered.has(key));
    if (keys.length === 0) return false;
    const responses = responsesTo(stage, step, answers);
    if (!responses) return true;
    for (const key of keys) answered.add(key);
    const inputResponses = Object.fromEntries(keys.map((key) => [key, at(responses, key) ?? null]));
    return (await about(stage, update, taskId, { inputResponses })).ending !== 'complete';
  });
}

async function intrude(stage: Stage, answers: Answers, asks: boolean): Promise<void> {
  const own = await start(stage, 'second-create', answers);
  if (!own) return;
  await about(stage, 'second-get', own);
  await about(stage, 'second-cancel', own);
  const taskId = await start(stage, 'target', answers);
  if (!taskId) return;
  const before = await poll(
    stage,
    'target-before',
    taskId,
    (step) => !asks || resultIn(step).status === 'input_required',
  );
  await about(stage, 'borrow-get', taskId);
  await about(stage, 'borrow-update', taskId, { inputResponses: responsesTo(stage, before, answers) ?? {} });
  await about(stage, 'borrow-cancel', taskId);
  const stream = await listen(stage, 'borrow-listen', { taskIds: [taskId] }, capabilities);
  await stage.wait(2 * leastPoll);
  await about(stage, 'target-after', taskId);
  await finish(stage, ['target-get', 'target-update'], taskId, answers);
  await stream.close();
}

/** Gives whether the read was too slow to count. */
async function readLate(stage: Stage, answers: Answers, longest: number, share: number): Promise<boolean> {
  const taskId = await start(stage, 'create-short', answers);
  if (!taskId) return false;
  const created = stage.trial.steps.at(-1) as Step;
  const { ttlMs } = resultIn(created);
  let isTooSlow = false;
  if (typeof ttlMs === 'number' && ttlMs <= longest) {
    await stage.wait(stage.run.began + created.sentAt + ttlMs * share - performance.now());
    const { ending, sentAt, exchange } = await about(stage, 'late', taskId);
    isTooSlow = ending === 'error' && sentAt + exchange.milliseconds >= created.sentAt + ttlMs;
  }
  await about(stage, 'clean-up', taskId);
  return isTooSlow;
}

export const tasks: Scenario<'tasks'> = {
  intents({ call, expiry, shared }, plan) {
    const intrudes = hasSecond(plan) && !shared;
    const who = 'second';
    return {
      create: { what: call, purpose: 'Start a task' },
      get: { what: 'tasks/get', purpose: 'Poll it to its end, and once more' },
      update: { what: 'tasks/update', purpose: 'Answer what it asks' },
      undeclared: { what: call, purpose: 'Call without the extension, then with the old task param' },
      'create-cancelled': { what: call, purpose: 'Start a task to cancel' },
      cancel: { what: 'tasks/cancel', purpose: 'Cancel it' },
      ...(intrudes && {
        'second-create': { what: call, who, purpose: 'Start a task of its own' },
        'second-get': { what: 'tasks/get', who, purpose: 'Read its own task' },
        'second-cancel': { what: 'tasks/cancel', who, purpose: 'Cancel its own task' },
        target: { what: call, purpose: 'Start a task for the second identity to try' },
        'target-before': { what: 'tasks/get', purpose: 'Read it beforehand' },
        'borrow-get': { what: 'tasks/get', who, purpose: "Read the first identity's task" },
        'borrow-update': { what: 'tasks/update', who, purpose: 'Answer it' },
        'borrow-cancel': { what: 'tasks/cancel', who, purpose: 'Cancel it' },
        'borrow-listen': { what: 'subscriptions/listen', who, purpose: 'Listen to it' },
        'target-after': { what: 'tasks/get', purpose: 'See whether it changed' },
        'target-get': { what: 'tasks/get', purpose: 'Poll it to its end' },
        'target-update': { what: 'tasks/update', purpose: 'Answer what it asks' },
      }),
      ...(expiry && {
        'create-short': { what: varied(call, expiry), purpose: 'Start a task to read late in its life' },
        late: { what: 'tasks/get', purpose: 'Read it shortly before it may expire' },
      }),
      'clean-up': { what: 'tasks/cancel', purpose: 'Cancel any of these tasks that is still running' },
    };
  },

  async run(stage, { answers, expiry }) {
    const taskId = await start(stage, 'create', answers);
    if (!taskId) return;
    const last = await finish(stage, ['get', 'update'], taskId, answers);
    await about(stage, isFinalStatus(resultIn(last).status) ? 'get' : 'clean-up', taskId);

    for (const params of [{}, { task: { ttl: 60_000 } }] as JsonObject[]) {
      const stray = resultIn((await converse(stage, 'undeclared', answers, { params })).step).taskId;
      if (typeof stray === 'string') await about(stage, 'clean-up', stray);
    }
    const doomed = await start(stage, 'create-cancelled', answers);
    if (doomed) await about(stage, 'cancel', doomed);
    if (stage.has('target'))
      await intrude(
        stage,
        answers,
        stage.trial.steps.some(({ role }) => role === 'update'),
      );

    if (!expiry) return;
    for (const share of lateShares) if (!(await readLate(stage, answers, expiry.afterSeconds * 1000, share))) break;
  },
};

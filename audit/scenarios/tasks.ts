import { isRecord } from '../../model/lists.ts';
import { at, errorCodeOf, errorCodes, type JsonObject, statusOf, tasksExtension } from '../../model/reply.ts';
import {
  inputRequestsIn,
  isFinalStatus,
  noticesIn,
  paramsOf,
  resultIn,
  type Step,
  stepsAs,
  type Trial,
  type Trials,
} from '../../model/scenario.ts';
import { dependsOn, fail, notApplicable, type Outcome, pass, unknown } from '../checks/outcome.ts';
import { looksSequential } from './data.ts';
import {
  control,
  defineRow,
  isObstructed,
  isOpenToAll,
  lastAs,
  mustBeRefused,
  needsSecond,
  obstructed,
  type Row,
  unsent,
  wordsFor,
} from './row.ts';

type Tasks = Trial<'tasks'>;

const companions: Record<string, string | null> = {
  working: null,
  input_required: 'inputRequests',
  completed: 'result',
  failed: 'error',
  cancelled: null,
};

export function offersTasks({ opening }: Trials): boolean {
  return at(resultIn(opening[0]), 'capabilities', 'extensions', tasksExtension) !== undefined;
}

function taskRow(id: string, passed: string, judge: (trial: Tasks, all: Trials) => Outcome | Outcome[]): Row {
  return defineRow({
    id,
    section: 'tasks',
    absent: ['tasks'],
    passed,
    judge(trial, all) {
      const created = lastAs(trial, 'create');
      const isNested = created?.ending === 'complete' && isRecord(resultIn(created).task);
      if (id === 'tasks.create' && isNested)
        return fail('The task is nested under "task", as in the old tasks API.', created.exchange);
      if (created?.ending === 'complete')
        return unknown('The call gave a plain result. Name one that starts a task.', created.exchange);
      return control(trial, created, ['task']) ?? judge(trial, all);
    },
    also: (all) =>
      offersTasks(all) || all.plan.tasks?.length
        ? []
        : [notApplicable('The server does not offer tasks.', all.opening[0]?.exchange)],
  });
}

function missingField(task: JsonObject): string | undefined {
  const isTime = (field: string): boolean => typeof task[field] === 'string' && !Number.isNaN(Date.parse(task[field]));
  if (typeof task.taskId !== 'string') return 'taskId';
  if (!Object.hasOwn(companions, String(task.status))) return 'status';
  if (task.ttlMs !== null && !Number.isInteger(task.ttlMs)) return 'ttlMs';
  return ['createdAt', 'lastUpdatedAt'].find((field) => !isTime(field));
}

function acknowledged(trial: Tasks, step: Step | undefined): Outcome {
  if (!step) return unsent(trial);
  if (isObstructed(step)) return obstructed(step);
  const { resultType, _meta, ...rest } = resultIn(step);
  if (step.ending !== 'complete') return fail(`${step.call.method} got ${wordsFor(step)}.`, step.exchange);
  const isEmpty = resultType === 'complete' && Object.keys(rest).length === 0;
  return isEmpty
    ? pass('', step.exchange)
    : fail(`${step.call.method} did not give an empty result of the type "complete".`, step.exchange);
}

function pollOutcome(step: Step, earlier: Step | undefined): Outcome {
  if (isObstructed(step)) return obstructed(step);
  const task = resultIn(step);
  const { status: before } = resultIn(earlier);
  if (step.ending === 'task' || (step.ending === 'complete' && task.resultType !== 'complete')) {
    return fail(
      'tasks/get must have resultType "complete", though some examples in its proposal show "task".',
      step.exchange,
    );
  }
  if (step.ending !== 'complete') {
    if (isFinalStatus(before)) return pass('');
    return earlier
      ? fail(`A running task could not be read: ${wordsFor(step)}.`, step.exchange)
      : dependsOn('tasks.create', step.exchange);
  }
  if (!Object.hasOwn(companions, String(task.status)))
    return fail('A task has a status that is not one of the five.', step.exchange);
  if (isFinalStatus(before) && task.status !== before)
    return fail(`A task changed after it was ${before}.`, earlier?.exchange, step.exchange);
  const companion = companions[String(task.status)];
  return companion && !isRecord(task[companion])
    ? fail(`A task that is ${task.status} has no "${companion}".`, step.exchange)
    : pass('', step.exchange);
}

function unfinished(trial: Tasks): Outcome[] {
  const polls = stepsAs(trial.steps, 'get');
  if (polls.some((step) => isFinalStatus(resultIn(step).status))) return [];
  if (stepsAs(trial.steps, 'update').some(({ ending }) => ending !== 'complete')) return [dependsOn('tasks.update')];
  return [unknown(trial.problem ?? 'The task did not finish in time: raise "timeoutSeconds".', polls.at(-1)?.exchange)];
}

/** A key may linger after its answer, but never come back, nor stand for another request. */
function reusedKey(trial: Tasks): Outcome[] {
  const seen = new Map<string, { request: string; last: number }>();
  return stepsAs(trial.steps, 'get').flatMap((step, index) =>
    Object.entries(inputRequestsIn(step)).flatMap(([key, value]) => {
      const [earlier, request] = [seen.get(key), JSON.stringify(value)];
      seen.set(key, { request, last: index });
      const isReused = earlier && (earlier.request !== request || earlier.last < index - 1);
      return isReused ? fail('A task used the key of an input request twice.', step.exchange) : [];
    }),
  );
}

function intrusion(trial: Tasks): Outcome[] {
  const [before, after, listen] = ['target-before', 'target-after', 'borrow-listen'].map((role) => lastAs(trial, role));
  const blocked =
    control(trial, lastAs(trial, 'second-create'), ['task']) ??
    control(trial, lastAs(trial, 'second-get')) ??
    control(trial, before) ??
    control(trial, after);
  if (blocked) return [blocked];
  const outcomes = [mustBeRefused(trial, lastAs(trial, 'borrow-get'), "Another identity's tasks/get")];
  if (noticesIn(listen, 'notifications/tasks').length > 0)
    outcomes.push(fail("Another identity's listen was told of the task.", listen?.exchange));
  const [was, is, ended] = [before, after, lastAs(trial, 'target-get')].map((step) => resultIn(step).status);
  const hasMoved = ended === 'cancelled' || (was === 'input_required' && is !== was);
  for (const step of [...stepsAs(trial.steps, 'borrow-update'), ...stepsAs(trial.steps, 'borrow-cancel')]) {
    const { method } = step.call;
    if (step.ending !== 'complete') outcomes.push(mustBeRefused(trial, step, `Another identity's ${method}`));
    else if (hasMoved)
      outcomes.push(
        fail(`Another identity's ${method} was accepted, and the task changed.`, step.exchange, after?.exchange),
      );
    else if (isFinalStatus(is))
      outcomes.push(
        unknown(
          `Another identity's ${method} was accepted, but the task was too quick to show a change.`,
          step.exchange,
        ),
      );
  }
  return outcomes;
}

export const taskRows = [
  taskRow('tasks.opt-in', 'A client that does not declare the extension never gets a task.', (trial) =>
    stepsAs(trial.steps, 'undeclared').map((step) => {
      if (isObstructed(step)) return obstructed(step);
      if (step.ending === 'task' || isRecord(resultIn(step).task))
        return fail('A client that did not declare the extension got a task.', step.exchange);
      const isRight =
        errorCodeOf(step.exchange) === errorCodes.missingCapability && (statusOf(step.exchange) ?? 400) === 400;
      return step.ending !== 'error' || isRight
        ? pass('', step.exchange)
        : fail(`It got ${wordsFor(step)}, not a result or 400 with -32021.`, step.exchange);
    }),
  ),
  taskRow('tasks.create', 'A new task has all its fields, and can be read at once.', (trial) => {
    const [created, [found]] = [lastAs(trial, 'create'), stepsAs(trial.steps, 'get')];
    const field = missingField(resultIn(created));
    if (field) return fail(`A new task has no valid "${field}".`, created?.exchange);
    if (!found || isObstructed(found)) return found ? obstructed(found) : unsent(trial);
    return found.ending === 'error'
      ? fail(`A new task is not found at once: ${wordsFor(found)}.`, found.exchange)
      : pass('', created?.exchange, found.exchange);
  }),
  taskRow('tasks.get', 'Each poll is well formed, and the last status is final.', (trial) => [
    ...stepsAs(trial.steps, 'get').map((step, index, polls) => pollOutcome(step, polls[index - 1])),
    ...unfinished(trial),
  ]),
  taskRow('tasks.update', 'An answer is acknowledged, the task moves on, and no key is used twice.', (trial) => {
    const outcomes = [
      ...stepsAs(trial.steps, 'update').map((step) => acknowledged(trial, step)),
      ...reusedKey(trial),
      ...unfinished(trial),
    ];
    return outcomes.length > 0
      ? outcomes
      : notApplicable('The task never asks for input.', lastAs(trial, 'get')?.exchange);
  }),
  taskRow('tasks.cancel', 'tasks/cancel is acknowledged with an empty result.', (trial) =>
    acknowledged(trial, lastAs(trial, 'cancel')),
  ),
  taskRow('tasks.expiry', 'A task can still be read late in the time that it promised.', (trial) => {
    const created = lastAs(trial, 'create-short') ?? (lastAs(trial, 'create') as Step);
    const { ttlMs, taskId } = resultIn(created);
    if (ttlMs === null) return notApplicable('The task is kept without limit.', created.exchange);
    if (typeof ttlMs !== 'number') return control(trial, created, ['task']) ?? dependsOn('tasks.create');
    const late = trial.steps.find((step) => step.role === 'late' && paramsOf(step).taskId === taskId);
    if (!late)
      return unknown(
        `The task is kept for ${ttlMs / 1000} s. Add "expiry" with that "afterSeconds", or with arguments that shorten it.`,
        created.exchange,
      );
    if (late.ending === 'complete') return pass('', created.exchange, late.exchange);
    if (isObstructed(late)) return obstructed(late);
    return late.sentAt + late.exchange.milliseconds < created.sentAt + ttlMs
      ? fail(`A task promised for ${ttlMs} ms was gone before then.`, created.exchange, late.exchange)
      : unknown('The reply came after the task could expire: give it a longer lifetime.', late.exchange);
  }),
  taskRow(
    'tasks.isolation',
    'Ids cannot be guessed, and where there are two identities, neither can reach the task of the other.',
    (trial, all) => {
      const made = trial.steps.filter(({ ending }) => ending === 'task');
      if (looksSequential(made.map((step) => String(resultIn(step).taskId)))) {
        return fail('Task ids follow a sequence, so they can be guessed.', ...made.map(({ exchange }) => exchange));
      }
      const hasNoUsers = all.plan.absent?.authorization && isOpenToAll(all) && needsSecond(all);
      if (trial.entry.shared || hasNoUsers) return made.length > 1 ? pass('', made[0]?.exchange) : unsent(trial);
      return needsSecond(all) ?? intrusion(trial);
    },
  ),
];

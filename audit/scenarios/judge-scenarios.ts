import type { CheckResult } from '../../model/check.ts';
import type { Absentee } from '../../model/plan.ts';
import { at } from '../../model/reply.ts';
import { resultIn, type Step, type Trials, toolsIn } from '../../model/scenario.ts';
import { notApplicable, type Outcome, unknown, worstOf } from '../checks/outcome.ts';
import { judgeReplies } from '../checks/replies.ts';
import { cacheRows } from './caches.ts';
import { credentialRows } from './credentials.ts';
import { handleRows } from './handles.ts';
import { inputRows } from './inputs.ts';
import { rollbackRow } from './rollback.ts';
import { declared, isOpenToAll, obstructed, type Row, wordsFor } from './row.ts';
import { subscriptionRows } from './subscriptions.ts';
import { offersTasks, taskRows } from './tasks.ts';
import { writeRows } from './writes.ts';

const rows = [
  ...handleRows,
  ...writeRows,
  ...inputRows,
  ...taskRows,
  ...subscriptionRows,
  ...cacheRows,
  ...credentialRows,
  rollbackRow,
];

function stepsOf({ opening, trials }: Trials): Step[] {
  return [...opening, ...trials.flatMap(({ steps }) => steps)];
}

/** What the server itself showed against a declared absence. */
const contradictions: Partial<Record<Absentee, (all: Trials) => string | false>> = {
  writes: ({ opening }) =>
    toolsIn(opening).some((tool) => at(tool, 'annotations', 'readOnlyHint') !== true) &&
    'not every tool is marked read-only',
  input: (all) => stepsOf(all).some(({ ending }) => ending === 'input-required') && 'a call asked for input',
  tasks: (all) => offersTasks(all) && 'the server offers the tasks extension',
  subscriptions: ({ opening }) =>
    at(resultIn(opening[0]), 'capabilities', 'resources', 'subscribe') === true &&
    'the server offers resource subscriptions',
  authorization: (all) => !isOpenToAll(all) && 'a caller without credentials is not served',
};

function declaredAbsent(row: Row, all: Trials): Outcome | undefined {
  const outcomes = row.absent.flatMap((name) => {
    const why = all.plan.absent?.[name];
    if (!why) return [];
    const against = contradictions[name]?.(all);
    return against ? unknown(`The plan lists "${name}" as absent, but ${against}.`) : declared(why);
  });
  return outcomes.find(({ status }) => status === 'not-applicable') ?? outcomes[0];
}

function judgeRow(row: Row, all: Trials): Outcome {
  if (row.httpOnly && !all.isHttp) return notApplicable('This applies to HTTP only.', all.opening[0]?.exchange);
  const trials = all.trials.filter(({ section }) => section === row.section);
  const outcomes = trials.flatMap((trial) => row.judge(trial, all));
  // A warning opens a gate, so it must not hide a part of the row that was never proven.
  const hasGap = outcomes.some(({ status }) => status === 'unknown');
  const judged = outcomes.filter(({ status }) => !hasGap || status !== 'warn');
  const passed = typeof row.passed === 'string' ? row.passed : row.passed(all);
  const shown = row.also?.(all) ?? [];
  const absent = declaredAbsent(row, all);
  const isSettled = judged.some(({ status }) => status !== 'unknown');
  const isExcused =
    trials.length === 0 || (row.absent.includes('authorization') && all.plan.absent?.authorization && !isSettled);
  if (absent && isExcused && !shown.some(({ status }) => status === 'not-applicable'))
    return worstOf([...shown, absent], passed);
  if (judged.length + shown.length > 0) return worstOf([...judged, ...shown], passed);
  const or = row.absent[0] ? `, or list "${row.absent[0]}" under "absent" if there is none` : '';
  return unknown(`Add "${row.section}" to the plan${or}.`);
}

export function judgeScenarios(all: Trials): CheckResult[] {
  const judged = rows.map((row) => ({ id: row.id, ...judgeRow(row, all) }));
  // A refusal of the caller comes from the HTTP layer, before MCP is spoken. A cache's replay has a row of its own.
  const isLeaking = judged.some(({ id, status }) => id === 'cache.gateway-isolation' && status === 'fail');
  const replies = stepsOf(all).filter(
    ({ ending, call }) => ending !== 'denied' && ending !== 'cut' && !(isLeaking && call.method === 'resources/read'),
  );
  return [...judged, ...judgeReplies(replies.map(({ exchange }) => exchange))];
}

/** Why nothing can run, given the opening request that failed. */
export function whyNotRun(step: Step): string {
  if (step.ending === 'blocked' || step.ending === 'denied') return obstructed(step).detail;
  return `Not judged: ${step.call.method} got ${wordsFor(step)}, so the server does not seem to speak 2026-07-28.`;
}

export function allUnknown(reason: string): CheckResult[] {
  return rows.map(({ id }) => ({ id, ...unknown(reason) }));
}

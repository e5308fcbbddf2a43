import type { CheckResult } from '../../model/check.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { PlannedCall, VerifyRun } from '../../model/scenario.ts';
import type { FailedCall, VerifyReport } from '../../model/trial.ts';

const carriedOver = 'Failed in an earlier run, and not tested since:';

type Findings = Pick<VerifyReport, 'checks' | 'failedCalls'>;

export interface Coverage {
  planned: readonly PlannedCall[];
  /** The names of the tools that the server has now. */
  tools: readonly string[];
  /** The tools that the rollback drill leaves out, which its result names. */
  undrilled: readonly string[];
}

/** Without the numbers in its id, which change when a plan's entries move. */
function withoutPosition({ id, method, name }: PlannedCall): FailedCall {
  const parts = id.split('.');
  return { section: parts[0] ?? '', role: parts.at(-1)?.replace(/-\d+$/, '') ?? '', method, name };
}

/** Taking a scenario, an entry or an identity out of the plan must not clear its failure: only a test can. */
export function withStandingFailures(run: VerifyRun, earlier: Findings | undefined, coverage: Coverage): Findings {
  const planned = coverage.planned.map(withoutPosition);
  const plannedKeys = new Set(planned.map((call) => JSON.stringify(call)));
  const isGone = ({ section, method, name }: FailedCall): boolean =>
    method === 'tools/call' &&
    (!coverage.tools.includes(name ?? '') || (section === 'rollback' && coverage.undrilled.includes(name ?? '')));

  const checks = new Map(run.checks.map((check) => [check.id, check]));
  const failedCalls: Record<string, FailedCall[]> = {};
  for (const { id, exchanges } of run.checks.filter(isFailure)) {
    failedCalls[id] = run.timeline
      .filter((sent) => exchanges.includes(sent.id))
      .map(({ call }) => withoutPosition(call));
  }
  for (const failure of earlier?.checks.filter(isFailure) ?? []) {
    const { id, detail } = failure;
    const { status = 'unknown', exchanges = [] } = checks.get(id) ?? {};
    const isJudged = status !== 'unknown' && (status !== 'not-applicable' || exchanges.length > 0);
    // Such as a server that has stopped offering tasks.
    const isRetired = ({ section }: FailedCall): boolean =>
      status === 'not-applicable' && !planned.some((call) => call.section === section);
    const isSettled = (call: FailedCall): boolean =>
      isGone(call) || (isJudged && (plannedKeys.has(JSON.stringify(call)) || isRetired(call)));
    const calls = earlier?.failedCalls?.[id] ?? [];
    const open = calls.filter((call) => !isSettled(call));
    if (calls.length > 0 ? open.length === 0 : isJudged) continue;
    failedCalls[id] = [...(failedCalls[id] ?? []), ...open];
    const carried = detail.startsWith(carriedOver) ? detail : `${carriedOver} ${detail}`;
    if (status !== 'fail') checks.set(id, { ...failure, exchanges: [], detail: carried });
  }
  const once = Object.entries(failedCalls).map(([id, calls]) => [id, uniqueBy(calls, (call) => JSON.stringify(call))]);
  return { checks: [...checks.values()], failedCalls: Object.fromEntries(once) };
}

function isFailure({ status }: CheckResult): boolean {
  return status === 'fail';
}

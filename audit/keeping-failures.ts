import type { CheckResult } from '../model/check.ts';

const notRetested = 'Failed in an earlier test, and not settled since: ';

/** A shorter or blocked test must not turn a failure into an unknown, which a person could attest. */
export function keepingFailures(checks: readonly CheckResult[], earlier: readonly CheckResult[]): CheckResult[] {
  const byId = new Map(checks.map((check) => [check.id, check]));
  for (const { id, status, detail } of earlier) {
    if (status !== 'fail' || (byId.get(id)?.status ?? 'unknown') !== 'unknown') continue;
    byId.set(id, { id, status, detail: notRetested + detail.replace(notRetested, ''), exchanges: [] });
  }
  return [...byId.values()];
}

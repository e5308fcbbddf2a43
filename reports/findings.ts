import { checkInfo } from '../knowledge/checks/index.ts';
import { type Finding, findingsOf, needingAttention, severityOrder } from '../model/findings.ts';
import type { CheckRun, Report } from './report.ts';

export type RunFinding = Finding & { run: CheckRun };

/** Checks that failed, warned or are unknown, worst first. One that waits on another is counted in that one's `blocks`. */
export function findingsIn({ runs, exchanges }: Report, { withExchanges = false } = {}): RunFinding[] {
  return runs
    .flatMap((run) => {
      const checks = run.checks.filter(({ status }) => status !== 'pass' && status !== 'not-applicable');
      const isCited = withExchanges && checks.some((check) => check.exchanges.length > 0);
      const sources = { infoOf: checkInfo, sdk: run.sdk, exchanges: isCited ? exchanges(run.observation) : [] };
      return needingAttention(findingsOf(checks, sources)).map((finding) => ({ ...finding, run }));
    })
    .sort((left, right) => severityOrder.indexOf(left.status) - severityOrder.indexOf(right.status));
}

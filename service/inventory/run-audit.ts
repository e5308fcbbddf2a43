import { changesBetween } from '../../audit/changes.ts';
import type { Change } from '../../model/journal.ts';
import type { Work } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { approvedTargets, type Skipped, waitingForApproval } from './approvals.ts';
import { recordProbes } from './record-probes.ts';
import { rescanAll } from './scanning.ts';

export interface AuditRun {
  scanned: number;
  probed: number;
  /** Sources and files that could not be read, and endpoints that could not be judged. */
  gaps: Skipped[];
  /** How many targets were left alone because they wait for approval. */
  waiting: number;
  changes: Change[];
}

/** Scans every source, then probes every approved endpoint. What had finished before a cancel is kept. */
export async function runAudit(ctx: Context, work: Work): Promise<AuditRun> {
  const before = ctx.lastJournalled();
  const { outcomes } = await rescanAll(ctx, work);
  work.signal.throwIfAborted();
  const { targets, skipped } = await approvedTargets(ctx);
  const { probeMany } = await import('../probe/probe-many.ts');
  const probes = await probeMany(targets, {}, work);
  recordProbes(ctx, probes);
  work.signal.throwIfAborted();

  const after = ctx.result();
  const names = new Map(
    after.components.flatMap(({ name, endpoints }) => endpoints.map(({ endpoint }) => [endpoint.key, name])),
  );
  const unread = outcomes.flatMap(({ source, report, gap }) =>
    report
      ? report.problems.map(({ file, reason }) => ({ name: `${source.locator}/${file}`, reason }))
      : [{ name: source.locator, reason: gap }],
  );
  const unjudged = probes.flatMap(({ kind, place, body }) =>
    kind === 'probe-gap' ? [{ name: names.get(place) ?? body.target, reason: body.reason }] : [],
  );
  return {
    scanned: outcomes.filter(({ report }) => report).length,
    probed: probes.length,
    gaps: [...unread, ...skipped, ...unjudged],
    waiting: waitingForApproval(ctx).length,
    changes: changesBetween(before, after),
  };
}

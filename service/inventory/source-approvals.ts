import type { SourceState } from '../../model/estate.ts';
import { sourceKey } from '../../model/keys.ts';
import type { Source } from '../../model/scan.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import type { Context } from '../context.ts';

export function sourceApprovalKey(source: Source): string {
  return `source ${sourceKey(source)}`;
}

export function approveSources(ctx: Context, sources: readonly Source[]): void {
  ctx.approvals.grant(sources.map((source) => ({ key: sourceApprovalKey(source), digest: '' })));
}

/** The sources that can be scanned from this machine, by whether this user has allowed it. */
export function sortSources(ctx: Context): { approved: Source[]; waiting: Source[] } {
  const granted = ctx.approvals.all();
  const sources = ctx
    .result()
    .sources.filter(isWithinReach)
    .map(({ source }) => source);
  const isApproved = (source: Source): boolean => granted.has(sourceApprovalKey(source));
  return { approved: sources.filter(isApproved), waiting: sources.filter((source) => !isApproved(source)) };
}

export function isWithinReach({ imported, source }: SourceState): boolean {
  return !imported && (source.machine === null || source.machine === thisMachine());
}

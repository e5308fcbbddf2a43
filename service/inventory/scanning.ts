import { join } from 'node:path';
import { rememberScan } from '../../audit/estate/remember-scan.ts';
import type { NewDecision } from '../../model/decision.ts';
import { UserError } from '../../model/errors.ts';
import type { Change } from '../../model/journal.ts';
import { sourceKey } from '../../model/keys.ts';
import { uniqueBy } from '../../model/lists.ts';
import type { NewObservation } from '../../model/observation.ts';
import type { Source } from '../../model/scan.ts';
import type { Instant, Work } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { dataFolder } from '../data-folder.ts';
import { inWorker } from '../in-worker.ts';
import { type ScanOutcome, scanEach } from './scan-each.ts';
import { approveSources, sortSources } from './source-approvals.ts';

export interface Scanned {
  outcomes: ScanOutcome[];
  changes: Change[];
}

/** Adds sources that the user typed, which approves them, and scans them. */
export async function addSources(ctx: Context, typed: readonly Source[], work: Work): Promise<Scanned> {
  const outcomes = await scanSources(ctx, uniqueBy(typed, sourceKey), work);
  const known = new Set(ctx.result().sources.map(({ key }) => key));
  // A local path that cannot be read is more likely mistyped than a gap to keep.
  const kept = outcomes.filter(
    ({ source, report }) => report || source.machine === null || known.has(sourceKey(source)),
  );
  const sources = kept.map(({ source }) => source);
  approveSources(ctx, sources);
  return { outcomes, changes: recordScans(ctx, kept, () => additionsOf(ctx, sources)) };
}

export async function rescanAll(ctx: Context, work: Work): Promise<Scanned> {
  const outcomes = await scanSources(ctx, sortSources(ctx).approved, work);
  return { outcomes, changes: recordScans(ctx, outcomes) };
}

export function removeSource(ctx: Context, key: string): void {
  ctx.decide(() => {
    if (!ctx.result().sources.some((source) => source.key === key))
      throw new UserError('That source is not in the register.');
    return [{ kind: 'remove-source', key }];
  });
}

/** The decisions that would add those of `sources` that are new. */
export function additionsOf(ctx: Context, sources: readonly Source[], imported = false): NewDecision[] {
  const known = new Map(ctx.result().sources.map((state) => [state.key, state.imported]));
  return uniqueBy(sources, sourceKey)
    .filter((source) => !known.has(sourceKey(source)) || (known.get(sourceKey(source)) && !imported))
    .map((source) => ({ kind: 'add-source', source, imported }));
}

export function scanSources(ctx: Context | null, sources: Source[], work: Work): Promise<ScanOutcome[]> {
  const order = { sources, wrappers: ctx?.result().wrappers ?? [], cacheFolder: join(dataFolder(), 'cache') };
  return ctx?.app && sources.length > 0 ? inWorker('scan', order, work, { cleansUp: true }) : scanEach(order, work);
}

export function recordScans(
  ctx: Context,
  outcomes: readonly (ScanOutcome & { takenAt?: Instant })[],
  decide?: () => NewDecision[],
): Change[] {
  if (outcomes.length === 0) return [];
  return ctx.write(() => {
    const now = ctx.now();
    const earlier = new Map(ctx.result().sources.map(({ key, scan }) => [key, scan]));
    const observations = outcomes.flatMap(({ source, report, gap, takenAt }): NewObservation[] => {
      const place = sourceKey(source);
      if (!report) return [{ kind: 'scan-gap', place, body: { reason: gap } }];
      const body = rememberScan(report, earlier.get(place) ?? null, takenAt ?? now);
      const scan: NewObservation = { kind: 'scan', place, body };
      return takenAt ? [scan, { kind: 'snapshot', place, body: { takenAt } }] : [scan];
    });
    ctx.store.decisions.append(decide?.() ?? [], ctx.actor, now);
    ctx.store.observations.record(observations, now);
  });
}

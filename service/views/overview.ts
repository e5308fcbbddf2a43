import { headlineCounts } from '../../audit/changes.ts';
import { isInUse } from '../../audit/in-use.ts';
import type { TrendPoint } from '../../model/journal.ts';
import { unique } from '../../model/lists.ts';
import type { AuditResult } from '../../model/result.ts';
import { dayOf, latest } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';
import type { Context } from '../context.ts';
import { perResult } from './estate-index.ts';

export interface EstateCounts {
  components: number;
  integrations: number;
  sources: number;
  unreviewed: number;
  isEmpty: boolean;
}

export const countEstate = perResult(
  ({ components, cells, sources }): EstateCounts => ({
    components: components.filter(isInUse).length,
    integrations: cells.length,
    sources: sources.length,
    unreviewed: components.filter(({ state }) => state === 'unreviewed').length,
    isEmpty: components.length === 0,
  }),
);

export interface Overview extends Pick<AuditResult, 'asOf' | 'summary' | 'attention'> {
  counts: EstateCounts;
  /** When anything was last scanned, probed or tested. */
  lastEvidenceAt: Instant | null;
  trend: TrendPoint[];
}

export function viewOverview(ctx: Context): Overview {
  const result = ctx.result();
  const { asOf, summary, attention } = result;
  return {
    asOf,
    summary,
    attention,
    counts: countEstate(result),
    lastEvidenceAt: latest(ctx.records().observations.map(({ lastAt }) => lastAt)),
    trend: trendToDate(ctx),
  };
}

/** Evidence goes stale without any write, so today's point is not taken from the journal. */
export function trendToDate(ctx: Context): TrendPoint[] {
  const result = ctx.result();
  const today = dayOf(result.asOf);
  return [
    ...ctx.store.journal.trend().filter(({ day }) => day < today),
    { day: today, counts: headlineCounts(result) },
  ];
}

const mostSuggestions = 500;

/** What has been typed before, to offer again, so that one team is not spelled in three ways. */
export const valuesInUse = perResult(({ components }) => {
  const of = (field: 'owner' | 'environment' | 'classification'): string[] =>
    unique(components.flatMap((each) => each[field] ?? []))
      .slice(0, mostSuggestions)
      .sort();
  return { owner: of('owner'), environment: of('environment'), classification: of('classification') };
});

import { lazy, type ReactNode, Suspense } from 'react';
import type { TrendPoint } from '../../../model/journal.ts';
import { Section, Segmented, useFilters } from '../../ui/index.ts';
import { trendSeries } from './series.ts';
import { TrendKey } from './TrendKey.tsx';

const TrendChart = lazy(async () => ({ default: (await import('./charts.tsx')).TrendChart }));
const options = Object.entries(trendSeries).map(([value, { label }]) => ({ value, label }));

export function Trend({ trend }: { trend: TrendPoint[] }): ReactNode {
  const [filters, setFilters] = useFilters('trend');
  const [first, last] = [trend[0], trend.at(-1)];
  if (!first || !last) return null;
  // On the first day the eras would only repeat the chart above.
  const name = Object.hasOwn(trendSeries, filters.trend) ? filters.trend : first === last ? 'pairings' : 'eras';
  const series = trendSeries[name as keyof typeof trendSeries];
  const lines = series.lines.filter(({ key }) => key !== 'mixed' || trend.some(({ counts }) => counts[key]));
  return (
    <Section
      title={first === last ? 'Trend, day one' : 'Trend'}
      actions={
        <Segmented label="Trend of" value={name} options={options} onChange={(trend) => setFilters({ trend })} />
      }
    >
      <div className="relative min-h-32 grow">
        <Suspense>
          <TrendChart trend={trend} series={{ ...series, lines }} />
        </Suspense>
      </div>
      <TrendKey trend={trend} series={{ ...series, lines }} />
    </Section>
  );
}

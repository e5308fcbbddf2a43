import { lazy, type ReactNode, Suspense } from 'react';
import type { TrendPoint } from '../../../model/journal.ts';
import { formatDay, Section, Segmented, Swatch, useFilters } from '../../ui/index.ts';
import { type Series, trendSeries } from './series.ts';

const TrendChart = lazy(async () => ({ default: (await import('./charts.tsx')).TrendChart }));
const options = Object.entries(trendSeries).map(([value, { label }]) => ({ value, label }));

function Key({ series, first, last }: { series: Series; first: TrendPoint; last: TrendPoint }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
      {series.lines.map(({ key, label, colour }) => {
        const change = (last.counts[key] ?? 0) - (first.counts[key] ?? 0);
        return (
          <li key={key} title={`Change since ${formatDay(first.day)}`}>
            <Swatch colour={colour} />
            {label}{' '}
            {change !== 0 && (
              <span className="text-muted">{change.toLocaleString('en-US', { signDisplay: 'always' })}</span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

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
      title="Trend"
      actions={
        <Segmented label="Trend of" value={name} options={options} onChange={(trend) => setFilters({ trend })} />
      }
    >
      <div className="relative min-h-32 grow">
        <Suspense>
          <TrendChart trend={trend} series={{ ...series, lines }} />
        </Suspense>
      </div>
      {first === last ? (
        <p className="text-xs text-muted">As of {formatDay(first.day)}. The trend starts on the second day.</p>
      ) : (
        <Key series={{ ...series, lines }} first={first} last={last} />
      )}
    </Section>
  );
}

import { ChartArea } from 'lucide-react';
import { lazy, type ReactNode, Suspense } from 'react';
import type { TrendPoint } from '../../../model/journal.ts';
import { Empty, formatDay, Section, Segmented, Swatch, useFilters } from '../../ui/index.ts';
import { trendSeries } from './series.ts';

const TrendChart = lazy(async () => ({ default: (await import('./charts.tsx')).TrendChart }));
const options = Object.entries(trendSeries).map(([value, { label }]) => ({ value, label }));

export function Trend({ trend }: { trend: TrendPoint[] }): ReactNode {
  const [filters, setFilters] = useFilters('trend');
  const [name, series] = Object.entries(trendSeries).find(([name]) => name === filters.trend) ?? [
    'eras',
    trendSeries.eras,
  ];
  const [first, last] = [trend[0], trend.at(-1)];
  if (!first || !last || first === last) {
    return (
      <Section title="Trend" flush>
        <Empty icon={ChartArea} title="No trend yet">
          The counts are kept for each day of work. The chart starts on the second day.
        </Empty>
      </Section>
    );
  }
  const lines = series.lines.filter(({ key }) => trend.some(({ counts }) => counts[key]));
  return (
    <Section
      title="Trend"
      actions={
        <Segmented label="Trend of" value={name} options={options} onChange={(trend) => setFilters({ trend })} />
      }
    >
      <div className="relative min-h-40 grow">
        <Suspense>
          <TrendChart trend={trend} series={{ ...series, lines }} />
        </Suspense>
      </div>
      <ul className="flex flex-wrap gap-x-4 gap-y-1 text-xs">
        {lines.map(({ key, label, colour }) => {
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
    </Section>
  );
}

import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { Area, AreaChart, Bar, BarChart, CartesianGrid, Pie, PieChart, Tooltip, XAxis, YAxis } from 'recharts';
import type { TrendPoint } from '../../../model/journal.ts';
import { type Era, eras } from '../../../model/vocabulary.ts';
import { chartAxis, chartGrid, chartTooltip, eraColours, eraLooks, formatDay, pathWith } from '../../ui/index.ts';
import type { Series } from './series.ts';

export function EraChart({ counts }: { counts: Record<Era, number> }): ReactNode {
  const navigate = useNavigate();
  const slices = eras
    .filter((era) => counts[era] > 0)
    .map((era) => ({ era, name: eraLooks[era].label, value: counts[era], fill: eraColours[era] }));
  return (
    // The table beside it gives the same numbers and links to the keyboard.
    <PieChart width={152} height={152} margin={{}} accessibilityLayer={false} title="Components by era">
      <Pie
        data={slices}
        dataKey="value"
        innerRadius={54}
        outerRadius={75}
        startAngle={90}
        endAngle={-270}
        stroke="var(--color-surface)"
        strokeWidth={2}
        rootTabIndex={-1}
        cursor="pointer"
        isAnimationActive={false}
        onClick={(_, index) => navigate(pathWith('/register', { era: slices[index]?.era }))}
      />
    </PieChart>
  );
}

const filling = { position: 'absolute', inset: 0 } as const;

function DayChart({ point, series }: { point: TrendPoint; series: Series }): ReactNode {
  const navigate = useNavigate();
  const bars = series.lines.map(({ key, label, colour }) => ({ label, count: point.counts[key] ?? 0, fill: colour }));
  return (
    <BarChart
      responsive
      data={bars}
      style={filling}
      margin={{ top: 18 }}
      title={`${series.label} on ${formatDay(point.day)}`}
    >
      <XAxis {...chartAxis} dataKey="label" axisLine={{ stroke: 'var(--color-line)' }} height={22} />
      <Bar
        dataKey="count"
        maxBarSize={48}
        radius={[3, 3, 0, 0]}
        minPointSize={1}
        cursor="pointer"
        onClick={(_, index) => navigate(series.lines[index]?.to ?? '')}
        isAnimationActive={false}
        label={{ position: 'top', fill: 'var(--color-ink)', fontSize: 12 }}
      />
    </BarChart>
  );
}

export function TrendChart({ trend, series }: { trend: TrendPoint[]; series: Series }): ReactNode {
  const navigate = useNavigate();
  if (trend.length === 1 && trend[0]) return <DayChart point={trend[0]} series={series} />;
  const points = trend.map(({ day, counts }) => ({ time: Date.parse(day), counts }));
  const dayAt = (time: unknown): string => formatDay(new Date(Number(time)).toISOString());
  return (
    <AreaChart responsive data={points} style={filling} margin={{ top: 6, right: 8 }} title={`${series.label} by day`}>
      <CartesianGrid {...chartGrid} />
      <XAxis
        {...chartAxis}
        dataKey="time"
        type="number"
        scale="time"
        domain={['dataMin', 'dataMax']}
        tickFormatter={dayAt}
        interval="preserveStartEnd"
        minTickGap={48}
        height={22}
      />
      <YAxis
        {...chartAxis}
        allowDecimals={false}
        width="auto"
        tickFormatter={(count) => count.toLocaleString('en-US')}
      />
      <Tooltip {...chartTooltip} labelFormatter={dayAt} />
      {series.lines.map(({ key, label, colour, to }) => (
        <Area
          key={key}
          name={label}
          dataKey={({ counts }: (typeof points)[number]) => counts[key] ?? 0}
          stackId={series.stacked ? 'all' : undefined}
          stroke={colour}
          strokeWidth={1.5}
          fill={colour}
          fillOpacity={series.stacked ? 0.45 : 0.08}
          activeDot={false}
          cursor="pointer"
          onClick={() => navigate(to)}
          isAnimationActive={false}
        />
      ))}
    </AreaChart>
  );
}

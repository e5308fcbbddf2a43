import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { trpc } from '../../api/client.ts';
import {
  chartAxis,
  chartColours,
  chartGrid,
  chartTooltip,
  formatDay,
  Loaded,
  Section,
  Swatch,
} from '../../ui/index.ts';

const lines = [
  { key: 'open', name: 'Open', colour: chartColours.blue },
  { key: 'unowned', name: 'Unowned', colour: chartColours.amber },
  { key: 'overdue', name: 'Overdue', colour: chartColours.red },
] as const;

const dayAt = (time: unknown): string => formatDay(new Date(Number(time)).toISOString());

export function BurnDown(): ReactNode {
  const burnDown = useQuery(trpc.migration.burnDown.queryOptions());
  return (
    <Section
      title="Open items over time"
      description="One point for each day on which the register changed, and one for today."
    >
      <Loaded query={burnDown}>
        {(points) => (
          <>
            <LineChart
              responsive
              title="Open, unowned and overdue items by day"
              className="h-72 w-full"
              data={points.map((point) => ({ ...point, time: Date.parse(point.day) }))}
              margin={{ top: 8, right: 40 }}
            >
              <CartesianGrid {...chartGrid} />
              <XAxis
                {...chartAxis}
                dataKey="time"
                type="number"
                scale="time"
                domain={['dataMin', 'dataMax']}
                tickFormatter={dayAt}
              />
              <YAxis {...chartAxis} allowDecimals={false} width={40} />
              <Tooltip {...chartTooltip} labelFormatter={dayAt} />
              {lines.map(({ key, name, colour }) => (
                <Line
                  key={key}
                  dataKey={key}
                  name={name}
                  type="stepAfter"
                  stroke={colour}
                  strokeWidth={2}
                  dot={{ fill: colour }}
                  isAnimationActive={false}
                />
              ))}
            </LineChart>
            <p className="flex justify-center gap-6">
              {lines.map(({ key, name, colour }) => (
                <span key={key}>
                  <Swatch colour={colour} />
                  {name}: {points.at(-1)?.[key]}
                </span>
              ))}
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}

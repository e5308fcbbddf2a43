import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { Loaded, Section, Swatch } from '../../ui/index.ts';
import { TrendChart } from '../overview/charts.tsx';
import { trendSeries } from '../overview/series.ts';

const series = trendSeries.deprecations;

export function BurnDown(): ReactNode {
  const burnDown = useQuery(trpc.migration.burnDown.queryOptions());
  return (
    <Section
      title="Open items over time"
      description="One point for each day on which the register changed, and one for today."
    >
      <Loaded query={burnDown}>
        {(trend) => (
          <>
            <div className="relative h-72">
              <TrendChart trend={trend} series={series} />
            </div>
            <p className="flex justify-center gap-6">
              {series.lines.map(({ key, label, colour }) => (
                <span key={key}>
                  <Swatch colour={colour} />
                  {label}: {trend.at(-1)?.counts[key]}
                </span>
              ))}
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}

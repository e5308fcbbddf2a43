import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { trpc } from '../../api/client.ts';
import { Empty, Loaded, Section } from '../../ui/index.ts';
import { TrendChart } from '../overview/charts.tsx';
import { trendSeries } from '../overview/series.ts';
import { TrendKey } from '../overview/TrendKey.tsx';

const series = trendSeries.deprecations;

export function BurnDown(): ReactNode {
  const burnDown = useQuery(trpc.migration.burnDown.queryOptions());
  return (
    <Section title="Open items over time" description="One point for each day on which the register was in use.">
      <Loaded query={burnDown}>
        {(trend) =>
          trend.every(({ counts }) => !counts['deprecations.open']) ? (
            <Empty title="No item has been open yet" />
          ) : (
            <>
              <div className="relative h-72">
                <TrendChart trend={trend} series={series} />
              </div>
              <TrendKey trend={trend} series={series} />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

import type { ReactNode } from 'react';
import { Bar, BarChart, CartesianGrid, ResponsiveContainer, Tooltip, XAxis, YAxis } from 'recharts';
import type { ComponentTraffic } from '../../../service/traffic/component-traffic.ts';
import { chartAxis, chartGrid, chartTooltip, eraColours, formatDay } from '../../ui/index.ts';

export default function ShareChart({ days }: Pick<ComponentTraffic, 'days'>): ReactNode {
  return (
    <ResponsiveContainer height={180}>
      <BarChart data={days} stackOffset="expand" maxBarSize={36} title="Share of calls by era, each day">
        <CartesianGrid {...chartGrid} />
        <XAxis dataKey="day" tickFormatter={formatDay} minTickGap={24} {...chartAxis} />
        <YAxis width={44} tickFormatter={(share: number) => `${Math.round(share * 100)}%`} {...chartAxis} />
        <Tooltip {...chartTooltip} labelFormatter={(day) => formatDay(String(day))} />
        {(['legacy', 'modern', 'unknown'] as const).map((era) => (
          <Bar key={era} dataKey={era} stackId="calls" fill={eraColours[era]} isAnimationActive={false} />
        ))}
      </BarChart>
    </ResponsiveContainer>
  );
}

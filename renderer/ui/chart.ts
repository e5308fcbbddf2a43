import type { Era, Verdict } from '../../model/vocabulary.ts';

export const chartColours = {
  blue: 'var(--color-chart-blue)',
  green: 'var(--color-chart-green)',
  amber: 'var(--color-chart-amber)',
  red: 'var(--color-chart-red)',
  grey: 'var(--color-chart-grey)',
};
const { blue, green, amber, red, grey } = chartColours;

export const eraColours: Record<Era, string> = { modern: blue, dual: green, legacy: amber, mixed: red, unknown: grey };
export const verdictColours: Record<Verdict, string> = { works: green, 'at-risk': amber, breaks: red, unknown: grey };

/** Props to spread on Recharts' XAxis and YAxis, CartesianGrid and Tooltip. */
export const chartAxis = { tick: { fill: 'var(--color-muted)', fontSize: 11 }, tickLine: false, axisLine: false };
export const chartGrid = { stroke: 'var(--color-line)', vertical: false };
export const chartTooltip = {
  isAnimationActive: false,
  cursor: { fill: 'var(--color-hover)', stroke: 'var(--color-line-strong)' },
  itemStyle: { color: 'var(--color-ink)', padding: 0 },
  labelStyle: { fontWeight: 600 },
  contentStyle: {
    background: 'var(--color-surface)',
    border: '1px solid var(--color-line)',
    borderRadius: 6,
    fontSize: 12,
  },
};

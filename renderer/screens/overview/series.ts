import { eras, verdicts } from '../../../model/vocabulary.ts';
import { chartColours, eraColours, eraLooks, verdictColours, verdictLooks } from '../../ui/index.ts';

export interface Series {
  label: string;
  /** The lines are parts of one whole. */
  stacked: boolean;
  /** `to` is where a line's rows are today. */
  lines: { key: string; label: string; colour: string; to: string }[];
}

export const trendSeries = {
  eras: {
    label: 'Eras',
    stacked: true,
    lines: eras.map((era) => ({
      key: era,
      label: eraLooks[era].label,
      colour: eraColours[era],
      to: `/register?era=${era}`,
    })),
  },
  pairings: {
    label: 'Pairings',
    stacked: true,
    lines: verdicts.map((each) => ({
      key: `pairings.${each}`,
      label: verdictLooks[each].label,
      colour: verdictColours[each],
      to: `/matrix?verdict=${each}`,
    })),
  },
  deprecations: {
    label: 'Deprecations',
    stacked: false,
    lines: [
      { key: 'deprecations.open', label: 'In use', colour: chartColours.blue, to: '/deprecations' },
      { key: 'deprecations.unowned', label: 'Unowned', colour: chartColours.amber, to: '/deprecations?show=unowned' },
      { key: 'deprecations.overdue', label: 'Overdue', colour: chartColours.red, to: '/deprecations?show=overdue' },
    ],
  },
  gates: {
    label: 'Gates',
    stacked: true,
    lines: [
      { key: 'gates.open', label: 'Open', colour: chartColours.green, to: '/rollout?state=open' },
      { key: 'gates.closed', label: 'Closed', colour: chartColours.grey, to: '/rollout?state=closed' },
    ],
  },
} satisfies Record<string, Series>;

import { eras, verdicts } from '../../../model/vocabulary.ts';
import { chartColours, eraColours, eraLooks, verdictColours, verdictLooks } from '../../ui/index.ts';

export interface Series {
  label: string;
  /** The lines are parts of one whole. */
  stacked: boolean;
  lines: { key: string; label: string; colour: string }[];
}

export const trendSeries = {
  eras: {
    label: 'Eras',
    stacked: true,
    lines: eras.map((era) => ({ key: era, label: eraLooks[era].label, colour: eraColours[era] })),
  },
  pairings: {
    label: 'Pairings',
    stacked: true,
    lines: verdicts.map((each) => ({
      key: `pairings.${each}`,
      label: verdictLooks[each].label,
      colour: verdictColours[each],
    })),
  },
  deprecations: {
    label: 'Deprecations',
    stacked: false,
    lines: [
      { key: 'deprecations.open', label: 'In use', colour: chartColours.blue },
      { key: 'deprecations.unowned', label: 'Unowned', colour: chartColours.amber },
      { key: 'deprecations.overdue', label: 'Overdue', colour: chartColours.red },
    ],
  },
  gates: {
    label: 'Gates',
    stacked: true,
    lines: [
      { key: 'gates.open', label: 'Open', colour: chartColours.green },
      { key: 'gates.closed', label: 'Closed', colour: chartColours.grey },
    ],
  },
} satisfies Record<string, Series>;

import type { Block, Chart, ReportSection, ReportTable } from '../../model/report.ts';
import type { Summary } from '../../model/result.ts';
import { counted } from '../../model/wording.ts';
import { changesTable } from '../coverage-tables.ts';
import { outcomes, type Report } from '../report.ts';
import { count, tableOf, text } from '../table.ts';

const sum = (counts: Record<string, number>): number => Object.values(counts).reduce((all, each) => all + each, 0);
const figure = (value: number): string => value.toLocaleString('en-US');

/** The result in a few sentences. */
export function conclusion({ result: { summary } }: Report): Block {
  const { verdicts, gates, deprecations, serverEras, clientEras, eras } = summary;
  if (sum(eras) === 0 && sum(verdicts) + deprecations.open === 0)
    return { type: 'text', strong: true, text: 'No component was in the register, so nothing was judged.' };
  const sentences = [
    `This covers ${counted(sum(serverEras), 'server')} and ${counted(sum(clientEras), 'client')}.`,
    `Of ${counted(sum(verdicts), 'pairing')} in use: ${figure(verdicts.breaks)} broken, ${figure(verdicts.unknown)} unknown, ${figure(verdicts['at-risk'])} at risk and ${figure(verdicts.works)} working.`,
    `Rollout gates open: ${figure(gates.open)} of ${figure(sum(gates))}.`,
    `Deprecated features in use: ${figure(deprecations.open)}, with ${figure(deprecations.unowned)} unowned and ${figure(deprecations.overdue)} overdue.`,
    `Components of unknown era: ${figure(eras.unknown)}.`,
  ];
  return { type: 'text', strong: true, text: sentences.join(' ') };
}

export function charts({ serverEras, clientEras, verdicts }: Summary): Block {
  const chart = (title: string, counts: Record<string, number>): Chart => ({
    title,
    bars: Object.entries(counts).map(([label, count]) => ({ label, count })),
  });
  return {
    type: 'charts',
    charts: [chart('Servers by era', serverEras), chart('Clients by era', clientEras), chart('Pairings', verdicts)],
  };
}

const figures: [string, (summary: Summary) => number][] = [
  ['Components in use', ({ eras }) => sum(eras)],
  ['Modern or dual', ({ eras }) => eras.modern + eras.dual],
  ['Era unknown', ({ eras }) => eras.unknown],
  ['Pairings that break', ({ verdicts }) => verdicts.breaks],
  ['Pairings that are unknown', ({ verdicts }) => verdicts.unknown],
  ['Deprecated features in use', ({ deprecations }) => deprecations.open],
  ['Gates open', ({ gates }) => gates.open],
];

const outcomeTitles = {
  new: 'What is new or worse',
  waived: 'What was waived',
  fixed: 'What was fixed',
  other: 'Other changes',
};

export function comparisonSections({ comparison, result }: Report): ReportSection[] {
  if (!comparison) return [];
  const { since, before, changes } = comparison;
  const table = tableOf('Then and now', '', figures, [
    text('Figure', 70, ([label]) => label),
    { ...count(since, ([, of]: (typeof figures)[number]) => of(before)), width: 16 },
    { ...count('This report', ([, of]: (typeof figures)[number]) => of(result.summary)), width: 16 },
  ]);
  const lists = outcomes.map((outcome) =>
    changesTable(
      outcomeTitles[outcome],
      changes.filter((change) => change.outcome === outcome),
    ),
  );
  return [{ title: `Changes since ${since}`, blocks: [table, ...lists].flatMap(titled) }];
}

export function titled(table: ReportTable): Block[] {
  return [
    { type: 'heading', text: table.title },
    { type: 'table', table },
  ];
}

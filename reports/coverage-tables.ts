import { cellText, type ReportTable } from '../model/report.ts';

import { type Area, totalsOf } from './areas.ts';
import type { Comparison, Report } from './report.ts';
import { type Column, count, day, lines, mark, tableOf, text } from './table.ts';

export function countColumns<Row>(countsOf: (row: Row) => Area['lines'][number]['counts']): Column<Row>[] {
  const headers = { fail: 'Failed', unknown: 'Unknown', warn: 'Warned', pass: 'Passed', 'not-applicable': 'N/A' };
  return Object.entries(headers).map(([status, header]) =>
    count(header, (row) => countsOf(row)[status as keyof typeof headers]),
  );
}

export function areasTable(areas: readonly Area[]): ReportTable {
  return tableOf('The eight areas', '', areas, [
    text('Area', 40, ({ title }) => title),
    mark('Status', ({ status }) => status),
    ...countColumns((area: Area) => totalsOf(area.lines)),
  ]);
}

export function sourcesTable({ result }: Report): ReportTable {
  return tableOf('Sources', 'No source was scanned.', result.sources, [
    text('Source', 46, ({ source }) => source.locator),
    text('Kind', 11, ({ source }) => source.kind),
    day('Scanned', ({ scan }) => scan?.lastAt),
    text('Coverage', 50, ({ scan, gap }) => {
      if (!scan) return 'Never read';
      const read = Object.entries({ ...scan.body.covered, 'not read': scan.body.problems.length });
      const counts = read.flatMap(([kind, count]) => (count > 0 ? `${kind}: ${cellText(count)}` : []));
      return lines(counts.join(', ') || 'It held nothing to read.', gap && 'A later scan failed.');
    }),
  ]);
}

export function unexaminedTable({ unexamined }: Report): ReportTable {
  return tableOf('Not examined', 'Everything in the register was examined.', unexamined, [
    text('What', 22, ({ what }) => what),
    text('Of', 54, ({ subject }) => subject),
    text('Why', 44, ({ why }) => why),
  ]);
}

export function changesTable(title: string, changes: Comparison['changes']): ReportTable {
  return tableOf(title, 'None.', changes, [
    mark('Outcome', ({ outcome }) => outcome),
    text('Change', 100, ({ summary }) => summary),
  ]);
}

export function decisionsTable(report: Report): ReportTable {
  return tableOf('Decisions', 'No decision was recorded.', report.decisions(), [
    count('Number', ({ id }) => id),
    day('Day', ({ at }) => at),
    text('Time (UTC)', 13, ({ at }) => at.slice(11, 19)),
    text('By', 16, ({ by }) => by),
    text('Decision', 100, ({ sentence }) => sentence),
    text('Reason', 40, ({ reason }) => reason),
  ]);
}

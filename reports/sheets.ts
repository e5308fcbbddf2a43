import { fixerOf } from '../model/matrix.ts';
import type { ReportTable } from '../model/report.ts';
import { aboutReport } from './about.ts';
import { type AreaLine, areasOf } from './areas.ts';
import { changesTable, countColumns, decisionsTable, sourcesTable, unexaminedTable } from './coverage-tables.ts';
import { findingsIn } from './findings.ts';
import {
  allGates,
  attestationsTable,
  criteriaOf,
  gateColumn,
  gatesTable,
  signOffsTable,
  slicesTable,
  waiversTable,
} from './gate-tables.ts';
import { registerSheet } from './register-sheet.ts';
import type { Report } from './report.ts';
import { count, day, mark, placeOf, tableOf, text } from './table.ts';

/** Every table with one fact a column, for the workbook and the evidence pack. */
export function sheetsOf(report: Report): ReportTable[] {
  const { result, comparison } = report;
  const areaLines = areasOf(report).flatMap((area) => area.lines.map((line) => ({ area, ...line })));
  return [
    registerSheet(report),
    tableOf('Matrix', 'No pairing is in use.', result.cells, [
      text('Client', 28, ({ client }) => client),
      text('Server', 28, ({ server }) => server),
      text('Environment', 14, ({ environment }) => environment),
      mark('Verdict', ({ verdict }) => verdict),
      text('Basis', 12, ({ basis }) => basis),
      day('Evidence date', ({ at }) => at),
      text('Reason', 70, ({ reason }) => reason),
      text('Fix', 60, ({ fix }) => fix?.change),
      text('Who fixes it', 18, (cell) => cell.fix && fixerOf(cell)),
      text('Risk', 12, ({ risk }) => risk.rank),
    ]),
    tableOf('Deprecations', 'No deprecated feature was found in use.', result.deprecations, [
      text('Component', 28, ({ component }) => component),
      text('Environment', 14, ({ environment }) => environment),
      text('Feature', 20, ({ feature }) => feature),
      text('State', 12, ({ state }) => state),
      text('Replacement', 50, ({ replacement }) => replacement),
      day('Earliest removal', ({ earliestRemoval }) => earliestRemoval),
      text('Owner', 18, ({ owner }) => owner),
      day('Due', ({ due }) => due),
      text('Overdue', 10, ({ overdue }) => (overdue ? 'yes' : 'no')),
      text('Stale', 10, ({ stale }) => (stale ? 'yes' : 'no')),
      text('Plan', 30, ({ plan }) => plan),
      text('Ticket', 20, ({ ticket }) => ticket),
      text('Where', 60, ({ uses }) => uses.map(({ evidence }) => placeOf(evidence)).join('; ')),
    ]),
    gatesTable('Gates', result.gates),
    gatesTable('Drop-legacy gates', result.legacyGates),
    tableOf('Criteria', 'There is no gate.', criteriaOf(allGates(result)), [
      gateColumn,
      text('Criterion', 16, ({ criterion }) => criterion.id),
      mark('Status', ({ criterion }) => criterion.status),
      text('Met', 8, ({ criterion }) => (criterion.met ? 'yes' : 'no')),
      text('Basis', 12, ({ criterion }) => criterion.basis),
      text('Detail', 70, ({ criterion }) => criterion.detail),
      text('Next step', 60, ({ criterion }) => criterion.next),
    ]),
    waiversTable(result),
    attestationsTable(result),
    signOffsTable(result),
    slicesTable(result),
    tableOf('Findings', 'No check failed, warned or is unknown.', findingsIn(report), [
      text('Component', 28, ({ run }) => run.component.name),
      text('Environment', 14, ({ run }) => run.component.environment),
      text('Check', 30, ({ id }) => id),
      text('Level', 11, ({ level }) => level),
      mark('Status', ({ status }) => status),
      text('Found', 70, ({ detail }) => detail),
      text('Fix', 60, ({ fix }) => fix),
      day('Tested', ({ run }) => run.evidence.at),
      count('Observation', ({ run }) => run.observation),
      text('Exchanges', 30, ({ exchanges }) => exchanges.join('; ')),
    ]),
    tableOf('Areas', 'Nothing was judged.', areaLines, [
      text('Area', 24, ({ area }) => area.title),
      text('Question', 56, ({ title }) => title),
      text('Counts', 30, ({ of }) => of),
      ...countColumns(({ counts }: AreaLine) => counts),
    ]),
    sourcesTable(report),
    unexaminedTable(report),
    ...(comparison ? [changesTable('Changes', comparison.changes)] : []),
    decisionsTable(report),
    tableOf(
      'About',
      '',
      [...aboutReport(report), ...(comparison ? [['Compared with', comparison.since]] : [])],
      [text('Item', 16, ([label]) => label), text('Value', 90, ([, value]) => value)],
    ),
  ];
}

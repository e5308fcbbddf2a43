import { modernRevision } from '../../knowledge/revisions.ts';
import { criterionTitles } from '../../model/gate.ts';
import type { Block, ReportDocument, ReportSection, ReportTable } from '../../model/report.ts';
import type { Attention } from '../../model/result.ts';
import { freshDays } from '../../model/time.ts';
import { aboutReport } from '../about.ts';
import { type Area, type AreaLine, areasOf } from '../areas.ts';
import { areasTable, countColumns, sourcesTable, unexaminedTable } from '../coverage-tables.ts';
import { findingsIn } from '../findings.ts';
import {
  allGates,
  attestationsTable,
  criteriaOf,
  gatesTable,
  signOffsTable,
  slicesTable,
  waiversTable,
} from '../gate-tables.ts';
import type { Report } from '../report.ts';
import { mark, nameIn, shortened, tableOf, text } from '../table.ts';
import { charts, comparisonSections, conclusion, titled } from './summary.ts';
import {
  criteriaTable,
  deprecationsTable,
  findingsTable,
  matrixGrids,
  pairingsTable,
  registerTable,
} from './tables.ts';

const say = (words: string): Block => ({ type: 'text', text: words });
const show = (table: ReportTable): Block => ({ type: 'table', table });

const method: [string, string][] = [
  [
    'Era',
    `Legacy speaks only 2025-11-25 or earlier, modern only ${modernRevision}, and dual both. Mixed means that replicas disagree.`,
  ],
  ['Tested', 'Shown by a real connection: a probe, a test plan or a client test. A probe never runs a tool.'],
  ['Observed', 'Seen in recorded traffic.'],
  ['Predicted', 'Worked out from an SDK version, source code, a config, or a probe of one side.'],
  ['Declared', 'Entered by a person, and not checked.'],
  ['Unknown', `The evidence is missing, blocked or more than ${freshDays} days old. Unknown never counts as a pass.`],
  ['Gate', 'Open only while no criterion is failed or unknown, unless that criterion is waived.'],
];

/** The audit report. Its first section fits one page. */
export function auditDocument(report: Report): ReportDocument {
  const { result } = report;
  const areas = areasOf(report);
  const sections: ReportSection[] = [
    {
      title: 'Summary',
      blocks: [
        { type: 'facts', items: aboutReport(report) },
        conclusion(report),
        charts(result.summary),
        ...titled(areasTable(areas)),
        ...titled(firstConcerns(report)),
      ],
    },
    ...comparisonSections(report),
    {
      title: 'Scope and method',
      blocks: [
        say(
          'This report covers what was in the register on its date: what the sources below showed, what was seen in traffic, and what people entered. A client or server that none of these shows is not in it.',
        ),
        { type: 'facts', items: method },
        ...titled(sourcesTable(report)),
        ...titled(unexaminedTable(report)),
      ],
    },
    {
      title: 'The eight areas',
      blocks: [
        say(
          'Each line counts the components, pairings or test runs that gave each answer. An area takes its worst result, and a waiver changes none.',
        ),
        ...areas.flatMap(areaBlocks),
      ],
    },
    { title: 'Register', blocks: [show(registerTable(result.components))] },
    {
      title: 'Compatibility matrix',
      blocks: [
        say(
          'Only pairings that are known to be in use have a verdict. One that works today may still be legacy on both sides.',
        ),
        ...matrixGrids(result.cells).map(show),
        ...titled(
          pairingsTable('Every pairing in use, worst first', 'No pairing is known to be in use.', result.cells),
        ),
      ],
    },
    { title: 'Deprecations and owners', blocks: [show(deprecationsTable('Deprecations', result.deprecations))] },
    { title: 'Gates, waivers and sign-offs', blocks: gateTables(report).flatMap(titled) },
    { title: 'Findings', blocks: [show(findingsTable(findingsIn(report, { withExchanges: true })))] },
    {
      title: 'Signature',
      blocks: [
        say('I have reviewed this report, including what it lists as unknown and as not examined.'),
        { type: 'form', fields: ['Name', 'Role', 'Date', 'Signature'] },
      ],
    },
  ];
  return {
    title: 'MCP migration audit',
    subtitle: `Readiness for revision ${modernRevision}`,
    asOf: result.asOf,
    sections,
  };
}

function firstConcerns({ result }: Report): ReportTable {
  // A server of the same name may work well in another environment.
  const named = ({ key, title }: Attention): string => {
    const cell = result.cells.find(({ id, server }) => id === key && title.endsWith(server));
    return nameIn(title, cell?.environment ?? null);
  };
  // However long the names, the summary keeps to one page.
  return tableOf('What needs attention first', 'Nothing is known to need it.', result.attention.slice(0, 5), [
    mark('Status', ({ status }) => status),
    text('What', 80, (each) => shortened(named(each), 85)),
    text('Owner', 30, ({ owner }) => shortened(owner ?? 'No owner', 28)),
  ]);
}

function areaBlocks({ title, question, status, answer, lines }: Area): Block[] {
  const table = tableOf(title, 'Nothing in this report bears on it.', lines, [
    text('Question', 48, (line) => line.title),
    text('Check, or what is counted', 34, ({ of }) => of),
    ...countColumns(({ counts }: AreaLine) => counts),
  ]);
  return [{ type: 'heading', text: title, mark: status }, say(`${question} ${answer}`), show(table)];
}

function gateTables({ result }: Report): ReportTable[] {
  const failed = criteriaOf(allGates(result), ({ status }) => status === 'fail');
  return [
    gatesTable('Rollout gates', result.gates),
    gatesTable('Gates for dropping legacy', result.legacyGates),
    criteriaTable('Failed criteria', 'No criterion failed.', failed),
    slicesTable(result),
    waiversTable(result),
    attestationsTable(result),
    signOffsTable(result),
    tableOf('Key to the criteria', '', Object.entries(criterionTitles), [
      text('Criterion', 20, ([id]) => id),
      text('What it asks', 90, ([, title]) => title),
    ]),
  ];
}

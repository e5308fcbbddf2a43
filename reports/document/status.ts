import { fixerOf } from '../../model/matrix.ts';
import type { Block, ReportDocument, ReportSection, ReportTable } from '../../model/report.ts';
import { aboutReport } from '../about.ts';
import { areasOf } from '../areas.ts';
import { areasTable, unexaminedTable } from '../coverage-tables.ts';
import { criteriaOf, slicesTable } from '../gate-tables.ts';
import type { Report } from '../report.ts';
import { mark, tableOf, text } from '../table.ts';
import { charts, comparisonSections, conclusion, titled } from './summary.ts';
import { criteriaTable, deprecationsTable, pairingsTable } from './tables.ts';

/** A short status update or, narrowed to an owner, all that they have to do. */
export function statusDocument(report: Report): ReportDocument {
  const { owner } = report.scope;
  const opening: Block[] = [{ type: 'facts', items: aboutReport(report) }, conclusion(report)];
  const { title, figures, sections } = owner ? toDo(report, owner) : update(report);
  return {
    title,
    subtitle: '',
    asOf: report.result.asOf,
    sections: [{ title: 'Summary', blocks: [...opening, ...figures] }, ...comparisonSections(report), ...sections],
  };
}

interface Parts {
  title: string;
  figures: Block[];
  sections: ReportSection[];
}

const sectionOf = (table: ReportTable): ReportSection => ({ title: table.title, blocks: [{ type: 'table', table }] });

function update(report: Report): Parts {
  const { result } = report;
  const attention = tableOf('What needs attention first', 'Nothing is known to need it.', result.attention, [
    mark('Status', ({ status }) => status),
    text('What', 36, ({ title }) => title),
    text('Detail', 60, ({ detail }) => detail),
    text('Owner', 16, ({ owner }) => owner),
  ]);
  return {
    title: 'MCP migration status',
    figures: [charts(result.summary), ...titled(areasTable(areasOf(report)))],
    sections: [attention, slicesTable(result)].map(sectionOf),
  };
}

function toDo(report: Report, owner: string): Parts {
  const { cells, deprecations, gates } = report.result;
  const troubled = cells.filter(({ verdict }) => verdict !== 'works');
  const [own, others] = [true, false].map((isOwn) =>
    troubled.filter((cell) => (fixerOf(cell)?.toLowerCase() === owner.toLowerCase()) === isOwn),
  );
  const tables = [
    pairingsTable('Pairings to fix', 'None.', own ?? []),
    deprecationsTable('Deprecated features to replace', deprecations),
    criteriaTable(
      'Gate criteria to meet',
      'None.',
      criteriaOf(gates, ({ met }) => !met),
    ),
    { ...unexaminedTable(report), title: 'Evidence to gather' },
    pairingsTable('Pairings that wait on another owner', 'None.', others ?? []),
  ];
  return { title: `MCP migration: to do for ${owner}`, figures: [], sections: tables.map(sectionOf) };
}

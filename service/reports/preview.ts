import type { Block, ReportDocument, ReportFormat, ReportTable } from '../../model/report.ts';
import type { Work } from '../../model/vocabulary.ts';
import { auditDocument } from '../../reports/document/audit.ts';
import { statusDocument } from '../../reports/document/status.ts';
import { registerSheet } from '../../reports/register-sheet.ts';
import { render } from '../../reports/render.ts';
import type { Report } from '../../reports/report.ts';
import { sheetsOf } from '../../reports/sheets.ts';
import type { Context } from '../context.ts';
import { buildReport } from './build-report.ts';
import type { ReportOrder } from './make-report.ts';

/** A document with the first rows of each table or, for a format that programs read, how the file begins. */
export type Preview = { document: ReportDocument } | { text: string; isWhole: boolean };

const mostRows = 25;
const mostCharacters = 12_000;

const asSheets = (title: string, tables: ReportTable[]): ReportDocument => ({
  title,
  subtitle: '',
  asOf: '',
  sections: tables.map((table) => ({ title: table.title, blocks: [{ type: 'table', table }] })),
});

const documents: Partial<Record<ReportFormat, (report: Report) => ReportDocument>> = {
  pdf: auditDocument,
  html: auditDocument,
  zip: auditDocument,
  md: statusDocument,
  csv: (report) => asSheets('Register', [registerSheet(report)]),
  xlsx: (report) => asSheets('Workbook', sheetsOf(report)),
};

export async function previewReport(ctx: Context, order: ReportOrder, work: Work): Promise<Preview> {
  const report = buildReport(ctx, order);
  const document = documents[order.format]?.(report);
  if (!document) {
    const text = String(await render(order.format, report, work));
    return { text: text.slice(0, mostCharacters), isWhole: text.length <= mostCharacters };
  }
  const sections = document.sections.map(({ title, blocks }) => ({ title, blocks: blocks.map(shortened) }));
  return { document: { ...document, sections } };
}

function shortened(block: Block): Block {
  if (block.type !== 'table') return block;
  const { rows } = block.table;
  return { ...block, table: { ...block.table, rows: rows.slice(0, mostRows) }, total: rows.length };
}

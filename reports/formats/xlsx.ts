import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import { unzipSync } from 'fflate';
import writeXlsxFile, { type Cell, type Feature } from 'write-excel-file/node';
import { getCellAddress } from 'write-excel-file/utility';
import { cutShort } from '../../model/register-columns.ts';
import type { ReportCell, ReportColumn, ReportTable } from '../../model/report.ts';
import type { Report } from '../report.ts';
import { sheetsOf } from '../sheets.ts';
import { colours } from './look.ts';
import { zipOf } from './zip.ts';

/** Excel calls a file with a longer cell damaged. */
const longestCell = 32_767;

export async function xlsxOf(report: Report): Promise<Uint8Array> {
  const tables = sheetsOf(report);
  const sheets = tables.map(({ title, columns, rows }) => ({
    sheet: title,
    stickyRowsCount: 1,
    stickyColumnsCount: 1,
    dateFormat: 'yyyy-mm-dd',
    // The filter's button takes some room.
    columns: columns.map(({ header, width }) => ({ width: Math.max(width, header.length + 4) })),
    data: [
      columns.map(({ header }): Cell => ({ value: header, fontWeight: 'bold', backgroundColor: colours.fill })),
      ...rows.map((row) => row.map((cell, at) => cellOf(cell, columns[at]))),
    ],
  }));
  const written = await writeXlsxFile(sheets, { features: [filters(tables)] }).toBuffer();
  return zipOf(unzipSync(written), report.result.asOf);
}

/** Text is always written as text, so nothing is a formula. */
function cellOf(cell: ReportCell, column: ReportColumn | undefined): Cell {
  if (typeof cell !== 'string') return cell;
  if (column?.kind === 'day') return new Date(cell);
  return cell.length > longestCell ? cell.slice(0, longestCell - cutShort.length) + cutShort : cell;
}

function filters(tables: readonly ReportTable[]): Feature<Stream | Buffer | Blob> {
  const transform = (xml: string, _: unknown, { sheetIndex }: { sheetIndex: number }): string => {
    const { rows, columns } = tables[sheetIndex] as ReportTable;
    return xml.replace('</sheetData>', `$&<autoFilter ref="A1:${getCellAddress(rows.length, columns.length - 1)}"/>`);
  };
  return { files: { transform: { 'xl/worksheets/sheet{id}.xml': { transform } } } };
}

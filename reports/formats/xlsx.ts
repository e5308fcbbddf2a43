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
  const text = cell.length > longestCell ? cell.slice(0, longestCell - cutShort.length) + cutShort : cell;
  // In a workbook, _x0041_ stands for "A".
  return text.replace(/_(?=x[\da-fA-F]{4}_)/g, '_x005F_');
}

/** Excel needs the filter on the sheet, and LibreOffice its name in the workbook. */
function filters(tables: readonly ReportTable[]): Feature<Stream | Buffer | Blob> {
  const ranges = tables.map(({ rows, columns }) => `A1:${getCellAddress(rows.length, columns.length - 1)}`);
  const names = tables.map(({ title }, at) => {
    const range = ranges[at]?.replace(/[A-Z]+|\d+/g, '$$$&');
    return `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">'${title}'!${range}</definedName>`;
  });
  return {
    files: {
      transform: {
        'xl/workbook.xml': {
          transform: (xml) => xml.replace('<definedNames/>', () => `<definedNames>${names.join('')}</definedNames>`),
        },
        'xl/worksheets/sheet{id}.xml': {
          transform: (xml, _, { sheetIndex }) =>
            xml.replace('</sheetData>', `$&<autoFilter ref="${ranges[sheetIndex]}"/>`),
        },
      },
    },
  };
}

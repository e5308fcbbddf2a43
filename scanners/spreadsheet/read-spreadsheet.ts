import { UserError } from '../../model/errors.ts';
import { mostSpreadsheetMegabytes } from '../../model/register-columns.ts';
import { findHeader, guessColumns, isAddress, repeatOf } from './headers.ts';

export interface Spreadsheet {
  /** The sheets of a workbook, and which of them this is. */
  sheets: string[];
  sheet: number;
  headers: string[];
  /** Without empty rows. `number` is the one that a spreadsheet program shows. */
  rows: { number: number; cells: string[] }[];
  /** The numbers of the rows that were taken for totals or footnotes. */
  footers: number[];
}

const mostRows = 200_000;
const mostSheetsTried = 10;
const footer = /^((grand |sub)?total(:|$| \d)|last updated|(generated|exported) (on|by|at) |(note|source)s?:)/i;

/** Told apart by their content. Errors are worded to follow the file's name. */
export async function readSpreadsheet(bytes: Uint8Array, wantedSheet?: number): Promise<Spreadsheet> {
  if (bytes.length > mostSpreadsheetMegabytes * 2 ** 20)
    throw new UserError(`it is larger than ${mostSpreadsheetMegabytes} MB.`);
  const start = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (start === 'd0cf11e0')
    throw new UserError('it is an old .xls workbook, or has a password: save it as XLSX or CSV, without one.');
  if (start !== '504b0304') {
    const table = tableIn((await import('./csv.ts')).readCsv(bytes));
    const spilt = table.rows.find(({ cells }) => cells.slice(table.headers.length).some(Boolean));
    if (spilt)
      throw new UserError(
        `row ${spilt.number}: it has more cells than the header, so put quotes around any cell that holds the separator.`,
      );
    return { sheets: [], sheet: 0, ...table };
  }
  const { sheets, read } = (await import('./xlsx.ts')).openWorkbook(bytes);
  let first: Spreadsheet | undefined;
  let named: Spreadsheet | undefined;
  for (const sheet of wantedSheet === undefined ? [...sheets.keys()].slice(0, mostSheetsTried) : [wantedSheet]) {
    const table = { sheets, sheet, ...tableIn(await read(sheet)) };
    const columns = guessColumns(table.headers);
    // A list of contacts has a Name column too.
    if (columns.includes('name') && columns.includes('url')) return table;
    if (columns.includes('name') && columns.filter(Boolean).length > 1) named ??= table;
    first ??= table;
  }
  if (!first) throw new UserError('it has no sheet.');
  return named ?? first;
}

function tableIn(grid: string[][]): Pick<Spreadsheet, 'headers' | 'rows' | 'footers'> {
  // Empty rows above the header do not count against the search for it.
  const filled = grid.flatMap((cells, at) => (cells.some(Boolean) ? { number: at + 1, cells } : []));
  if (filled.length > mostRows) throw new UserError(`it has more than ${mostRows.toLocaleString('en-US')} rows.`);
  const { at } = findHeader(filled.map(({ cells }) => cells));
  const headers = filled[at]?.cells ?? [];
  const repeats = repeatOf(headers);
  const footers: number[] = [];
  const rows = filled.slice(at + 1).filter(({ number, cells }) => {
    if (cells.some(isAddress)) return true;
    const repeat = repeats(cells);
    if (repeat === 'reordered')
      throw new UserError(
        `row ${number}: it starts a table with its columns in another order: import that on its own.`,
      );
    const [first = '', ...rest] = cells.filter(Boolean);
    const isFooter = footer.test(first) && !rest.some((cell) => /\p{L}/u.test(cell));
    if (isFooter) footers.push(number);
    return !repeat && !isFooter;
  });
  return { headers, rows, footers };
}

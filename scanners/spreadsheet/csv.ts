import { type CsvError, type Options, parse } from 'csv-parse/sync';
import { UserError } from '../../model/errors.ts';
import { unguardFormula } from '../../model/register-columns.ts';
import { decodeText } from '../files/text.ts';
import { findHeader, mostRowsAboveHeader } from './headers.ts';

const delimiters = [',', ';', '\t', '|'];

/** Every row, empty ones too, so that row numbers are those a spreadsheet program shows. */
export function readCsv(bytes: Uint8Array): string[][] {
  const text = decodeText(bytes);
  const undecodable = text.search(/[\uFFFD\0]/);
  const scores = delimiters.map((delimiter) => ({
    delimiter,
    ...findHeader(
      rowsOf(text.slice(0, 200_000), { delimiter, to: mostRowsAboveHeader, skip_records_with_error: true }),
    ),
  }));
  const delimiter = scores.sort((left, right) => right.known - left.known || right.filled - left.filled)[0]?.delimiter;
  if (undecodable !== -1) {
    const before = wholeRows(text.slice(0, undecodable + 1), { delimiter });
    const row = typeof before === 'number' ? before : before.length;
    throw new UserError(
      `row ${row}: it has bytes that are not UTF-8, or UTF-16 with a byte-order mark, so save it as "CSV UTF-8".`,
    );
  }
  let rows = wholeRows(text, { delimiter });
  // A stray quote is put up with, unless it may have swallowed the rows up to the next one.
  if (typeof rows !== 'number' && rows.some((row) => row.some((cell) => cell.startsWith('"') && /[\r\n]/.test(cell))))
    rows = wholeRows(text, { delimiter, relax_quotes: false });
  if (typeof rows === 'number') throw new UserError(`row ${rows}: it has a quote that is never closed.`);
  return rows;
}

/** The rows, or the number of the one whose quotes are wrong. */
function wholeRows(text: string, options: Options): string[][] | number {
  try {
    return rowsOf(text, options);
  } catch (error) {
    const { code, records } = error as CsvError;
    if (!code?.includes('QUOTE')) throw error;
    return Number(records) + 1;
  }
}

function rowsOf(text: string, options: Options): string[][] {
  const rows: string[][] = parse(text, {
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    // A quoted cell may follow a comma and a space.
    ltrim: options.delimiter !== '\t',
    ...options,
  });
  return rows.map((row) => row.map((cell) => unguardFormula(cell.trim()).replaceAll('\r\n', '\n')));
}

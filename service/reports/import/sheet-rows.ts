import { z } from 'zod';
import { UserError } from '../../../model/errors.ts';
import { nameKey } from '../../../model/keys.ts';
import { groupBy, unique } from '../../../model/lists.ts';
import {
  cutShort,
  type ImportedColumn,
  importedColumns,
  importedHeaders,
  joinItems,
  type RowCells,
  splitItems,
} from '../../../model/register-columns.ts';
import { asNumber, cellDigest, type RowRecord } from '../../../reports/register-sheet.ts';
import type { Spreadsheet } from '../../../scanners/spreadsheet/read-spreadsheet.ts';
import { isPlaceholder, meaningOf } from './cell-values.ts';

/** For each column of the sheet, what it is read as. */
export type Mapping = readonly (ImportedColumn | null)[];

export interface SheetRow {
  number: number;
  cells: RowCells;
  /** Set where the row was exported from a register. */
  record: RowRecord | null;
  /** It only says that this client uses these servers, and the client may use others. */
  isMention?: boolean;
}

export function rowError(number: number, message: string): UserError {
  return new UserError(`row ${number}: ${message.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase())}`);
}

const Cells = z.partialRecord(z.enum(importedColumns), z.string());
const RecordCell = z.object({
  id: z.string().min(1),
  was: Cells,
  entered: Cells,
  uses: z.array(z.string()).optional(),
  exact: Cells.optional(),
});

/** They come along with text that is pasted from a web page. */
const invisibleEnds = /^[\u200B\u2060]{1,9}|[\u200B\u2060]{1,9}$/g;

/** One row for each component. Rows that repeat one are joined, unless they contradict each other. */
export function sheetRows({ rows, sheets }: Spreadsheet, mapping: Mapping): SheetRow[] {
  const read = rows.flatMap(({ number, cells: texts }): SheetRow[] => {
    const all: RowCells = {};
    mapping.forEach((column, at) => {
      if (column && !texts[at]?.endsWith(cutShort)) all[column] = texts[at]?.replace(invisibleEnds, '') ?? '';
    });
    const { record, ...cells } = all;
    // Neither an empty row, nor a rule drawn with dashes or the like.
    if (!record && !Object.values(cells).some((text) => /[^\p{P}`=~\s]/u.test(text))) return [];
    if (!cells.name) throw rowError(number, 'it has no name.');
    const row = { number, cells, record: record ? recordIn(record, number) : null };
    // A workbook's cells are marked as text, so there a change is an edit.
    if (sheets.length === 0) restoreNumbers(row);
    return [row];
  });
  completeEnvironments(read);
  return joinRepeats([...read, ...read.flatMap(clientRows)]);
}

/** A row that repeats the name and URL of another need not repeat its environment. */
function completeEnvironments(rows: readonly SheetRow[]): void {
  const typed = rows.flatMap(({ record, cells }) => (record || cells.environment === undefined ? [] : cells));
  for (const cells of typed) if (isPlaceholder(cells.environment ?? '')) cells.environment = '';
  const withUrl = typed.filter(({ url }) => url);
  for (const repeats of groupBy(withUrl, ({ name = '', url }) => `${nameKey(name)} ${url}`).values()) {
    const [only, ...others] = unique(repeats.flatMap(({ environment }) => environment || []));
    if (only && others.length === 0) for (const cells of repeats) cells.environment = only;
  }
}

function restoreNumbers({ cells, record }: SheetRow): void {
  for (const [column, exact] of Object.entries(record?.exact ?? {}) as [ImportedColumn, string][])
    if (cells[column]?.replace(',', '.') === asNumber(exact)) cells[column] = exact;
}

function recordIn(text: string, number: number): RowRecord {
  try {
    return RecordCell.parse(JSON.parse(text));
  } catch {
    throw rowError(number, 'its export record has been changed: put it back as it was, or clear that cell.');
  }
}

/** A sheet with a row for each integration names the clients beside the server. */
function clientRows({ number, cells: { name, environment, usedBy = '' } }: SheetRow): SheetRow[] {
  const uses = joinItems([environment && !isPlaceholder(environment) ? `${name}@${environment}` : (name ?? '')]);
  const clients = isPlaceholder(usedBy) ? [] : splitItems(usedBy);
  return clients.map((client) => ({ number, record: null, isMention: true, cells: { name: client, uses } }));
}

export function isClientRow({ kind, uses }: RowCells): boolean {
  return kind ? /client|host/i.test(kind) : Boolean(uses);
}

function joinRepeats(rows: readonly SheetRow[]): SheetRow[] {
  const keepsName = ({ record, cells }: SheetRow): boolean => record?.was.name === cellDigest(cells.name ?? '');
  const originals = new Set(rows.flatMap((row) => (keepsName(row) ? row.record?.id : [])));
  const joined = new Map<string, SheetRow>();
  for (const each of rows) {
    // A row that was copied and given another name is a new component.
    const isCopy = each.record && !keepsName(each) && originals.has(each.record.id);
    const row = isCopy && each.record ? { ...each, record: { ...each.record, id: '' } } : each;
    const { name = '', environment = '' } = row.cells;
    const key = row.record?.id || JSON.stringify([isClientRow(row.cells), nameKey(name), nameKey(environment)]);
    const first = joined.get(key);
    if (first) absorb(first, row);
    else joined.set(key, row);
  }
  return [...joined.values()];
}

function absorb(first: SheetRow, row: SheetRow): void {
  for (const [column, text] of Object.entries(row.cells) as [ImportedColumn, string][]) {
    const earlier = first.cells[column];
    if (earlier === text || !text || isPlaceholder(text, column) || column === 'usedBy' || column === 'record')
      continue;
    if (!earlier || isPlaceholder(earlier, column)) first.cells[column] = text;
    else if (column === 'uses') first.cells.uses = `${earlier}; ${text}`;
    else if (meaningOf(column, earlier) !== meaningOf(column, text))
      throw rowError(
        row.number,
        `it contradicts row ${first.number}: both are "${first.cells.name}", but ${importedHeaders[column]} differs.`,
      );
  }
}

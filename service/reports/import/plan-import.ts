import { isEntryAlias } from '../../../model/aliases.ts';
import { UserError } from '../../../model/errors.ts';
import { importedHeaders } from '../../../model/register-columns.ts';
import { listed } from '../../../model/wording.ts';
import { redactText } from '../../../scanners/secrets/redact.ts';
import type { Spreadsheet } from '../../../scanners/spreadsheet/read-spreadsheet.ts';
import type { Context } from '../../context.ts';
import { findComponent } from '../../find-component.ts';
import { type EntryRow, type PlannedEntry, planEntries } from '../../inventory/plan-entries.ts';
import { inputOf } from './cell-values.ts';
import { holdsMask, type RowEdit, RowEdits } from './row-edits.ts';
import { type Mapping, rowError, type SheetRow, sheetRows } from './sheet-rows.ts';

export type PlannedRow = PlannedEntry & { number: number };

export interface ImportPlan {
  entries: PlannedRow[];
  /** Exported rows that a scan had found, which this register lacks and nobody had said anything about. */
  leftOut: number;
}

const placingColumns = ['url', 'command', 'repository', 'uses', 'kind', 'record'] as const;

/** Works out what the sheet would change, and writes nothing. Relative paths start at `base`. */
export function planImport(ctx: Context, sheet: Spreadsheet, mapping: Mapping, base: string): ImportPlan {
  checkMapping(sheet, mapping);
  const canAdd = placingColumns.some((column) => mapping.includes(column));
  const edits = new RowEdits(ctx.result(), ctx.records().decisions);
  const all = sheetRows(sheet, mapping);
  const rows = all.flatMap((row) => {
    try {
      const edit = edits.of(row);
      if (!edit.known && row.record && Object.keys(edit.cells).length === 0 && !edit.uses) return [];
      return { row, edit, entry: entryRow(row, edit) };
    } catch (error) {
      throw error instanceof UserError ? rowError(row.number, error.message) : error;
    }
  });
  const planned = planEntries(
    ctx,
    rows.map(({ entry }) => entry),
    {
      base,
      fail(at, _field, message) {
        throw rowError(rows[at]?.row.number ?? 0, message);
      },
    },
  );
  const idHere = new Map(rows.map(({ row }, at) => [row.record?.id, planned[at]?.id]));
  const numberOf = new Map<string, number>();
  const entries = rows.map(({ row: { number, record, isMention }, edit }, at): PlannedRow => {
    const entry = planned[at] as PlannedEntry;
    const isBare = entry.isNew && !record && !isMention && !entry.environment && !entry.fields.endpoint;
    if (isBare && edits.named(entry.name).filter(({ kind }) => kind === entry.kind).length > 1)
      throw rowError(number, `several components are named "${entry.name}": give its Environment or URL.`);
    if (entry.isNew && !canAdd)
      throw rowError(number, `"${entry.name}" is not in the register, and the sheet has no URL column to add it by.`);
    if (numberOf.has(entry.id))
      throw rowError(number, `it and row ${numberOf.get(entry.id)} are both "${entry.name}": keep one.`);
    numberOf.set(entry.id, number);
    // The same address again says nothing about the headers that were entered with it.
    const before = edit.known || entry.isNew ? undefined : findComponent(ctx.result(), entry.id).declared.endpoint;
    if (before?.url && before.key === entry.changes.endpoint?.key && !edit.cells.headers) delete entry.changes.endpoint;
    const uses = edit.uses?.map((alias) => idHere.get(alias) ?? alias);
    // What stands in for a secret must never be kept as one.
    return {
      ...entry,
      number,
      live: holdsMask(edit.cells) || !entry.changes.endpoint ? null : entry.live,
      changes: { ...entry.changes, ...(uses && { uses }) },
    };
  });
  return { entries, leftOut: all.length - rows.length };
}

export function checkMapping(
  { headers }: Spreadsheet,
  mapping: Mapping,
  advice: (column: string) => string = () => '',
): void {
  if (headers.length === 0) throw new UserError('it is empty.');
  if (!mapping.includes('name')) {
    const found = listed(
      headers.filter(Boolean).map((header) => `"${redactText(header).slice(0, 30)}"`),
      8,
    );
    throw new UserError(`it needs a header with a Name and a URL column, and has ${found}.${advice('name')}`);
  }
  const twice = mapping.find((column, at) => column && mapping.indexOf(column) !== at);
  if (!twice) return;
  const rivals = listed(headers.filter((_, at) => mapping[at] === twice).map((header) => `"${header}"`));
  throw new UserError(`the columns ${rivals} could each be ${importedHeaders[twice]}: choose one.${advice(twice)}`);
}

function entryRow({ cells, record }: SheetRow, { known, cells: edited }: RowEdit): EntryRow {
  if (known) return { id: known.id, input: inputOf(edited) };
  // Under the id it had, what was entered for a found component joins it again when it is found again.
  const id = record?.id && (isEntryAlias(record.id) || !(edited.url || edited.command)) ? record.id : undefined;
  return { id, input: inputOf({ ...(record && { name: cells.name, kind: cells.kind }), ...edited }) };
}

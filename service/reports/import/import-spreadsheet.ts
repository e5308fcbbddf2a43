import { readFileSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { fileCause, UserError } from '../../../model/errors.ts';
import type { Change } from '../../../model/journal.ts';
import { nameKey } from '../../../model/keys.ts';
import {
  importedColumns,
  importedHeaders,
  mostSpreadsheetMegabytes,
  sheetOnlyHeaders,
} from '../../../model/register-columns.ts';
import type { Work } from '../../../model/vocabulary.ts';
import { counted, listed } from '../../../model/wording.ts';
import { guessColumns } from '../../../scanners/spreadsheet/headers.ts';
import { readSpreadsheet, type Spreadsheet } from '../../../scanners/spreadsheet/read-spreadsheet.ts';
import type { Context } from '../../context.ts';
import { inWorker } from '../../in-worker.ts';
import { rememberSecrets, repositoriesToScan } from '../../inventory/entries.ts';
import { decisionsOf } from '../../inventory/plan-entries.ts';
import { additionsOf } from '../../inventory/scanning.ts';
import { checkMapping, type ImportPlan, planImport } from './plan-import.ts';
import type { Mapping } from './sheet-rows.ts';

export interface SpreadsheetImported {
  summary: string[];
  changes: Change[];
}

/** `fields` gives the sheet's own header for any of our columns. */
export async function importSpreadsheetFile(
  ctx: Context,
  file: string,
  { fields = {}, inApp }: { fields?: Record<string, string>; inApp?: boolean },
  work: Work,
): Promise<SpreadsheetImported> {
  const bytes = bytesOf(file);
  return naming(file, async () => {
    const sheet = await parseSpreadsheet(ctx, bytes, undefined, work);
    const mapping = withFields(sheet, fields);
    checkMapping(sheet, mapping, (column) => (inApp ? '' : ` Name the right one with --field ${column}=HEADER.`));
    return importSheet(ctx, sheet, mapping, dirname(file), work);
  });
}

function bytesOf(file: string): Uint8Array {
  try {
    if (statSync(file).size > mostSpreadsheetMegabytes * 2 ** 20)
      throw new Error(`it is larger than ${mostSpreadsheetMegabytes} MB`);
    return readFileSync(file);
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${fileCause(error)}.`);
  }
}

/** Puts the file's name before whatever is wrong with it. */
export async function naming<Result>(file: string, work: () => Promise<Result> | Result): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    // One from a worker has lost its class.
    if (!(error instanceof Error) || error.name !== 'UserError') throw error;
    throw new UserError(`${file}${error.message.startsWith('row ') ? ',' : ':'} ${error.message}`);
  }
}

export function parseSpreadsheet(
  ctx: Context,
  bytes: Uint8Array,
  sheet: number | undefined,
  work: Work,
): Promise<Spreadsheet> {
  return ctx.app ? inWorker('spreadsheet', { bytes, sheet }, work) : readSpreadsheet(bytes, sheet);
}

export function guessedMapping({ headers, rows }: Spreadsheet): Mapping {
  return guessColumns(headers, (at) => rows.map(({ cells }) => cells[at] ?? ''));
}

function withFields(sheet: Spreadsheet, fields: Record<string, string>): Mapping {
  let mapping = guessedMapping(sheet);
  for (const [ours, theirs] of Object.entries(fields)) {
    const column = importedColumns.find((each) => [each, importedHeaders[each]].map(nameKey).includes(nameKey(ours)));
    const at = sheet.headers.findIndex((header) => nameKey(header) === nameKey(theirs));
    if (!column) throw new UserError(`the register has no column "${ours}".`);
    if (at === -1) throw new UserError(`it has no column "${theirs}".`);
    mapping = mapping.map((each, index) => (index === at ? column : each === column ? null : each));
  }
  return mapping;
}

/** All or nothing. It approves nothing: what it names waits, like anything that a scan finds. */
export async function importSheet(
  ctx: Context,
  sheet: Spreadsheet,
  mapping: Mapping,
  base: string,
  work: Work,
): Promise<SpreadsheetImported> {
  work.signal.throwIfAborted();
  work.progress({ message: `Importing ${counted(sheet.rows.length, 'row')}` });
  const { plan, changes } = ctx.together(() => {
    const plan = planImport(ctx, sheet, mapping, base);
    const sources = additionsOf(ctx, repositoriesToScan(ctx, plan.entries));
    return { plan, changes: ctx.decide([...decisionsOf(plan.entries), ...sources]) };
  });
  await rememberSecrets(ctx, plan.entries);
  return { summary: summaryOf(sheet, mapping, plan), changes };
}

export function summaryOf(
  { headers, rows, sheets, sheet, footers }: Spreadsheet,
  mapping: Mapping,
  { entries, leftOut }: ImportPlan,
): string[] {
  const added = entries.filter(({ isNew }) => isNew).length;
  const updated = decisionsOf(entries).length - added;
  const isExport = mapping.includes('record');
  const unused = headers.flatMap((header, at) => {
    if (mapping[at] || (isExport && sheetOnlyHeaders.includes(header))) return [];
    return header || (rows.some(({ cells }) => cells[at]) ? `column ${at + 1}` : []);
  });
  const masked = entries.filter(({ live, changes }) => changes.endpoint && !live).map(({ name }) => name);
  const bare = entries.filter(
    ({ isNew, kind, fields }) => isNew && kind === 'server' && Object.keys(fields).length === 1,
  );
  const otherSheets = isExport ? [] : sheets.filter((_, at) => at !== sheet);
  return [
    `${counted(added, 'component')} added, ${updated} updated and ${entries.length - added - updated} unchanged.`,
    leftOut > 0 && `${counted(leftOut, 'row')} left out, which only a scan had shown: scan again to find them.`,
    masked.length > 0 && `An export holds no secret, so enter the address again for ${listed(masked)}.`,
    bare.length > 0 && `Taken for servers, with nothing but a name: ${listed(bare.map(({ name }) => name))}.`,
    footers.length > 0 && `Rows taken for totals or footnotes: ${listed(footers.map(String))}.`,
    unused.length > 0 && `Columns not used: ${listed(unused, 50)}.`,
    otherSheets.length > 0 && `Read the sheet "${sheets[sheet]}", and not ${listed(otherSheets, 8)}.`,
  ].filter((line) => line !== false);
}

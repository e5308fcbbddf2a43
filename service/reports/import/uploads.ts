import { randomUUID } from 'node:crypto';
import { homedir } from 'node:os';
import { UserError } from '../../../model/errors.ts';
import type { Work } from '../../../model/vocabulary.ts';
import { inWords } from '../../../model/wording.ts';
import { redactText } from '../../../scanners/secrets/redact.ts';
import type { Spreadsheet } from '../../../scanners/spreadsheet/read-spreadsheet.ts';
import type { Context } from '../../context.ts';
import {
  guessedMapping,
  importSheet,
  naming,
  parseSpreadsheet,
  type SpreadsheetImported,
  summaryOf,
} from './import-spreadsheet.ts';
import { type PlannedRow, planImport } from './plan-import.ts';
import type { Mapping } from './sheet-rows.ts';

export interface Upload extends Pick<Spreadsheet, 'sheets' | 'sheet' | 'headers'> {
  id: string;
  name: string;
  /** The first value in each column. */
  samples: string[];
  mapping: Mapping;
}

export interface ImportPreview {
  summary: string[];
  /** The first few rows that would change something. */
  rows: (Pick<PlannedRow, 'id' | 'number' | 'name' | 'kind' | 'environment' | 'url' | 'isNew'> & {
    fields: string[];
  })[];
  changing: number;
}

/** The sheet that the dashboard is previewing. Choosing another replaces it. */
const held = new WeakMap<Context['store'], { id: string; name: string; table: Spreadsheet }>();
const mostPreviewRows = 200;

export async function upload(
  ctx: Context,
  file: { name: string; base64: string; sheet?: number },
  work: Work,
): Promise<Upload> {
  const { name } = file;
  work.progress({ message: `Reading ${name}` });
  const table = await naming(name, () => parseSpreadsheet(ctx, Buffer.from(file.base64, 'base64'), file.sheet, work));
  const id = randomUUID();
  held.set(ctx.store, { id, name, table });
  const { sheets, sheet, headers, rows } = table;
  const samples = headers.map((_, at) => redactText(rows.find(({ cells }) => cells[at])?.cells[at] ?? '').slice(0, 80));
  return { id, name, sheets, sheet, headers, samples, mapping: guessedMapping(table) };
}

function heldSheet(ctx: Context, id: string): { name: string; table: Spreadsheet } {
  const found = held.get(ctx.store);
  if (found?.id !== id) throw new UserError('That file is no longer open: choose it again.');
  return found;
}

export function previewUpload(ctx: Context, id: string, mapping: Mapping): Promise<ImportPreview> {
  const { name, table } = heldSheet(ctx, id);
  return naming(name, () => {
    const plan = planImport(ctx, table, mapping, homedir());
    const changing = plan.entries.filter(({ changes }) => Object.keys(changes).length > 0);
    const rows = changing
      .slice(0, mostPreviewRows)
      .map(({ id, number, name, kind, environment, url, isNew, changes }) => ({
        ...{ id, number, name, kind, environment, url, isNew },
        fields: Object.entries(changes).map(
          ([field, value]) => `${inWords(field)}${value === null ? ' (taken back)' : ''}`,
        ),
      }));
    return { summary: summaryOf(table, mapping, plan), rows, changing: changing.length };
  });
}

export function importUpload(ctx: Context, id: string, mapping: Mapping, work: Work): Promise<SpreadsheetImported> {
  const { name, table } = heldSheet(ctx, id);
  return naming(name, () => importSheet(ctx, table, mapping, homedir(), work));
}

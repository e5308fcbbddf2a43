import { createReadStream, readdirSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileCause, messageOf, UserError } from '../../model/errors.ts';
import type { Change } from '../../model/journal.ts';
import type { Work } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { decodeText } from '../../scanners/files/text.ts';
import type { Context } from '../context.ts';
import { waitingForApproval } from './approvals.ts';
import { addSources } from './scanning.ts';
import { importSnapshots, readSnapshot, type Snapshot } from './snapshot.ts';
import { localPath, sourceOf } from './source-spec.ts';

export interface ImportOptions {
  /** For a traffic log that does not name its server. */
  server?: string;
  /** For a traffic log with field names of its own. */
  fields?: Record<string, string>;
  /** Advice then names the form's fields, and not options. */
  inApp?: boolean;
}

export interface Imported {
  summary: string[];
  /** One sentence for each file that was refused. Nothing from such a file is stored. */
  refused: string[];
  waiting: number;
  changes: Change[];
}

type FileKind = 'estate' | 'spreadsheet' | 'snapshot' | 'sbom' | 'log';
type Outcome = { summary: string[]; changes?: Change[] };

const sections = 'sources|servers|clients|wrappers|assignments|assessments|slices|attestations|waivers';
/** A section at the top of YAML, or of JSON: its first key, or any where it is indented. */
const estateSection = new RegExp(`^(?:(?:${sections})|(?:\\{ ?| {2}| {4}|\\t)"(?:${sections})"\\s*):`, 'm');

/** Reads each file by what it is. A folder stands for the files in it. */
export async function importFiles(
  ctx: Context,
  paths: readonly string[],
  options: ImportOptions,
  work: Work,
): Promise<Imported> {
  const outcomes: Outcome[] = [];
  const refused: string[] = [];
  const snapshots: Snapshot[] = [];
  for (const file of paths.flatMap((path) => filesAt(localPath(path)))) {
    work.signal.throwIfAborted();
    work.progress({ message: `Reading ${file}` });
    try {
      const kind = await kindOf(file);
      if (kind === 'snapshot') snapshots.push(readSnapshot(file));
      else outcomes.push(await importOne(ctx, file, kind, options, work));
    } catch (error) {
      work.signal.throwIfAborted();
      refused.push(messageOf(error));
    }
  }
  if (snapshots.length > 0) outcomes.push(importSnapshots(ctx, snapshots));
  if (outcomes.length === 0) throw new UserError(refused.join(' ') || `There is no file in ${paths.join(', ')}.`);
  return {
    summary: outcomes.flatMap(({ summary }) => summary),
    refused,
    waiting: waitingForApproval(ctx).length,
    changes: outcomes.flatMap(({ changes }) => changes ?? []),
  };
}

async function importOne(
  ctx: Context,
  file: string,
  kind: Exclude<FileKind, 'snapshot'>,
  options: ImportOptions,
  work: Work,
): Promise<Outcome> {
  if (kind === 'estate') return (await import('./estate-file.ts')).importEstateFile(ctx, file);
  if (kind === 'spreadsheet')
    return (await import('../reports/import/import-spreadsheet.ts')).importSpreadsheetFile(ctx, file, options, work);
  if (kind === 'log') return (await import('../traffic/import-log.ts')).importLog(ctx, file, options, work);
  const { outcomes, changes } = await addSources(ctx, [sourceOf({ kind: 'sbom', locator: file })], work);
  const [outcome] = outcomes;
  if (!outcome?.report) throw new UserError(outcome?.gap ?? 'Cancelled.');
  return { summary: [`${counted(outcome.report.sdks.length, 'MCP SDK')} found in ${file}.`], changes };
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const files = readdirSync(path, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && !entry.name.startsWith('.'),
  );
  return files.map(({ name }) => join(path, name)).sort();
}

async function kindOf(file: string): Promise<FileKind> {
  const extension = extname(file).toLowerCase();
  if (['.yaml', '.yml'].includes(extension)) return 'estate';
  if (['.csv', '.tsv', '.xlsx', '.xls', '.ods'].includes(extension)) return 'spreadsheet';
  const start = await buffer(createReadStream(file, { end: 65_535 })).then(decodeText, (error: unknown) => {
    throw new UserError(`Cannot read ${file}: ${fileCause(error)}.`);
  });
  if (/"format"\s*:\s*"mcp-estate-snapshot"/.test(start)) return 'snapshot';
  const { looksLikeSbom } = await import('../../scanners/deployed/scan-sbom.ts');
  if (looksLikeSbom(start)) return 'sbom';
  // No log starts with a comment.
  if (estateSection.test(start) || /^\s*\/[/*]/.test(start)) return 'estate';
  // Excel's "Unicode Text" is a .txt file with tabs.
  return extension === '.txt' && !/^\s*[[{]/.test(start) ? 'spreadsheet' : 'log';
}

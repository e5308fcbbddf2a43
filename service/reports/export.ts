import { randomUUID } from 'node:crypto';
import { statSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { type ReportChoice, type ReportFormat, reportFileName, reportFormats } from '../../model/report.ts';
import { dayOf } from '../../model/time.ts';
import type { Work } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';
import type { Context } from '../context.ts';
import { inWorker } from '../in-worker.ts';
import { localPath } from '../inventory/source-spec.ts';
import { writeWholeFile } from '../write-file.ts';
import { type MadeReport, makeReport, type ReportOrder } from './make-report.ts';

export interface Exported extends Omit<MadeReport, 'content'> {
  file: string;
  format: ReportFormat;
  bytes: number;
}

/** The extension picks the format. Nothing is written until the whole report has been made. */
export async function exportReport(ctx: Context, path: string, choice: ReportChoice, work: Work): Promise<Exported> {
  const file = localPath(path);
  const format = formatOf(file);
  if (isSameFile(file, ctx.store.file)) throw new UserError(`${file} is the register itself: choose another file.`);
  const { content, ...made } = await make(ctx, { ...choice, format }, work);
  work.signal.throwIfAborted();
  await writeWholeFile(file, content);
  return { file, format, bytes: content.length, ...made };
}

function formatOf(file: string): ReportFormat {
  const name = file
    .toLowerCase()
    .replace(/\.sarif\.json$/, '.sarif')
    .replace(/\.htm$/, '.html');
  const format = reportFormats.find((each) => name.endsWith(`.${each}`));
  if (format) return format;
  const extensions = listed(
    reportFormats.map((each) => `.${each}`),
    reportFormats.length,
  );
  throw new UserError(`The name ${file} does not say which format to write: the extensions are ${extensions}.`);
}

function isSameFile(left: string, right: string): boolean {
  try {
    const [one, other] = [statSync(left, { bigint: true }), statSync(right, { bigint: true })];
    return one.dev === other.dev && one.ino === other.ino;
  } catch {
    return false;
  }
}

function make(ctx: Context, order: ReportOrder, work: Work): Promise<MadeReport> {
  return ctx.app ? inWorker('report', { ...order, register: ctx.store.file }, work) : makeReport(ctx, order, work);
}

/** Reports that wait for a browser to fetch them. */
const downloads = new Map<string, Buffer>();
const keptMilliseconds = 5 * 60_000;
const pieceBytes = 6 * 2 ** 20;

export async function prepareDownload(
  ctx: Context,
  order: ReportOrder,
  work: Work,
): Promise<Exported & { id: string }> {
  const { content, ...made } = await make(ctx, order, work);
  const id = randomUUID();
  downloads.set(id, Buffer.from(content.buffer, content.byteOffset, content.length));
  setTimeout(() => downloads.delete(id), keptMilliseconds).unref();
  const { format } = order;
  return { id, file: reportFileName(format, dayOf(made.asOf)), format, bytes: content.length, ...made };
}

/** In base64. Taking the last piece ends the download. */
export function takePiece(id: string, offset: number): string {
  const content = downloads.get(id);
  if (!content) throw new UserError('That report is no longer waiting: export it again.');
  if (offset + pieceBytes >= content.length) downloads.delete(id);
  return content.toString('base64', offset, offset + pieceBytes);
}

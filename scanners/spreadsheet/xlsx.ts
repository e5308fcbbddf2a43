import { Unzip, UnzipInflate, zipSync } from 'fflate';
import { readSheet } from 'read-excel-file/node';
import { UserError } from '../../model/errors.ts';
import { dayOf } from '../../model/time.ts';

const mostUnpackedMegabytes = 256;
const mostParts = 5000;
/** Rows times columns, as far as the last cell with a value. */
const mostCells = 10_000_000;
/** What one such piece unpacks to is at most a thousand times larger. */
const pieceBytes = 16_384;

export interface Workbook {
  sheets: string[];
  read(sheet: number): Promise<string[][]>;
}

const damaged = (): UserError => new UserError('it is not a workbook that can be read: save it again as XLSX or CSV.');

export function openWorkbook(bytes: Uint8Array): Workbook {
  const parts = unpack(bytes);
  const listing = parts['xl/workbook.xml']?.toString();
  if (!listing) throw damaged();
  for (const [name, xml] of Object.entries(parts))
    if (name.includes('worksheets/')) checkExtent(xml.toString('latin1'));
  // The reader is given only what has been measured.
  const measured = Buffer.from(zipSync(parts, { level: 0 }));
  return {
    sheets: [...listing.matchAll(/<(?:\w+:)?sheet\s[^<>]*?\bname=(["'])(.*?)\1/g)].map(([, , name = '']) =>
      name.replaceAll('&amp;', '&'),
    ),
    async read(sheet) {
      const rows = await readSheet(measured, sheet + 1).catch(() => Promise.reject(damaged()));
      return withMergedCells(
        rows.map((row) => row.map(textOf)),
        xmlOfSheet(parts, sheet),
      );
    },
  };
}

function xmlOfSheet(parts: Record<string, Buffer>, sheet: number): string {
  const tags = (part: string, pattern: RegExp): string[] => parts[part]?.toString().match(pattern) ?? [];
  const id = /:id=["'](.*?)["']/.exec(tags('xl/workbook.xml', /<(?:\w+:)?sheet\s[^<>]*>/g)[sheet] ?? '')?.[1];
  const relation = tags('xl/_rels/workbook.xml.rels', /<Relationship\s[^<>]*>/g).find(
    (tag) => /\sId=["'](.*?)["']/.exec(tag)?.[1] === id,
  );
  return parts[`xl/${/\sTarget=["'](?:\/xl\/)?(.*?)["']/.exec(relation ?? '')?.[1]}`]?.toString('latin1') ?? '';
}

/** A cell that is merged down over several rows is stored in the first, and speaks for them all. */
function withMergedCells(rows: string[][], xml: string): string[][] {
  let filled = 0;
  for (const [, letters = '', top, bottom] of xml.matchAll(/mergeCell\s+ref=["']([A-Z]{1,3})(\d+):[A-Z]+(\d+)/g)) {
    const column = columnNumber(letters) - 1;
    const [first, ...others] = rows.slice(Number(top) - 1, Number(bottom));
    filled += others.length;
    // Only ranges that overlap can come to so many.
    if (filled > mostCells) throw damaged();
    for (const row of others) if (first?.[column] && row.some(Boolean)) row[column] ||= first[column];
  }
  return rows;
}

function columnNumber(letters: string): number {
  return [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
}

function textOf(cell: unknown): string {
  if (cell instanceof Date && !Number.isNaN(cell.getTime())) return dayOf(cell.toISOString());
  return String(cell ?? '')
    .replaceAll('\r\n', '\n')
    .trim();
}

/** Counts the bytes as they come, since the sizes that a zip states may be false. */
function unpack(bytes: Uint8Array): Record<string, Buffer> {
  const pieces = new Map<string, Uint8Array[]>();
  let size = 0;
  let failed = false;
  const unzip = new Unzip((file) => {
    if (!/\.(xml|rels)$/.test(file.name)) return;
    const own: Uint8Array[] = [];
    pieces.set(file.name, own);
    file.ondata = (error, piece) => {
      failed ||= Boolean(error);
      if (!error) size += own[own.push(piece) - 1]?.length ?? 0;
    };
    file.start();
  });
  unzip.register(UnzipInflate);
  for (let at = 0; at < bytes.length; at += pieceBytes) {
    try {
      unzip.push(bytes.subarray(at, at + pieceBytes), at + pieceBytes >= bytes.length);
    } catch {
      failed = true;
    }
    if (failed) throw damaged();
    if (size > mostUnpackedMegabytes * 2 ** 20 || pieces.size > mostParts)
      throw new UserError(`it unpacks to more than ${mostUnpackedMegabytes} MB or ${mostParts} parts.`);
  }
  return Object.fromEntries([...pieces].map(([name, own]) => [name, Buffer.concat(own)]));
}

/** A tiny file can put one value a million rows down and far to the right, and the reader fills in all between. */
function checkExtent(xml: string): void {
  let [rows, columns] = [0, 0];
  for (const [, letters = '', row] of xml.matchAll(
    /<(?:\w+:)?(?:c|row)\s[^<>]{0,200}?\br=["']([A-Z]{0,9})(\d+)["'][^<>]{0,400}(?<!\/)>/g,
  )) {
    rows = Math.max(rows, Number(row));
    columns = Math.max(columns, columnNumber(letters), 1);
  }
  if (rows * columns > mostCells)
    throw new UserError(
      `a sheet spans more than ${mostCells.toLocaleString('en-US')} cells: clear what lies far from its table.`,
    );
}

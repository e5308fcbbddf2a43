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
      return rows.map((row) => row.map(textOf));
    },
  };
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
    columns = Math.max(
      columns,
      [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0),
      1,
    );
  }
  if (rows * columns > mostCells)
    throw new UserError(
      `a sheet spans more than ${mostCells.toLocaleString('en-US')} cells: clear what lies far from its table.`,
    );
}

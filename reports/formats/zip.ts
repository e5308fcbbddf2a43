import { crc32, deflateRawSync } from 'node:zlib';
import { Zip, type ZipInputFile } from 'fflate';
import { dayOf } from '../../model/time.ts';
import type { Instant } from '../../model/vocabulary.ts';

const deflated = 8;

/** Its entries are dated by the report, so that the same report gives the same bytes. */
export function zipOf(files: Iterable<readonly [name: string, content: string | Buffer]>, asOf: Instant): Uint8Array {
  // A zip has no time zone: noon in the local one is written as noon everywhere. It has no year before 1980.
  const mtime = new Date(`${dayOf(asOf < '1980' ? '1980-01-01' : asOf)}T12:00:00`);
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  for (const [filename, content] of files) {
    const bytes = typeof content === 'string' ? Buffer.from(content) : content;
    const file: ZipInputFile = { filename, mtime, size: bytes.length, crc: crc32(bytes), compression: deflated };
    zip.add(file);
    // Node's own deflate is several times quicker than the library's.
    file.ondata?.(null, deflateRawSync(bytes, { level: 4 }), true);
  }
  zip.end();
  return Buffer.concat(pieces);
}

import { hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline, type Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import type { Work } from '../../model/vocabulary.ts';

const chunkBytes = 64 * 1024;
const longestLine = 32 * 2 ** 20;

export interface LogFile {
  /** The same for a copy of the file under any name. */
  digest: string;
  chunks(): AsyncGenerator<string>;
}

export async function openLog(path: string, work: Work): Promise<LogFile> {
  const file = await open(path);
  const [{ size }, { buffer: head }] = await Promise.all([file.stat(), file.read(Buffer.alloc(chunkBytes))]).finally(
    () => file.close(),
  );
  const isGzip = head[0] === 0x1f && head[1] === 0x8b;
  async function* chunks(): AsyncGenerator<string> {
    const raw = createReadStream(path, { highWaterMark: 16 * chunkBytes, signal: work.signal });
    // A log that was cut while it was being compressed still gives the lines before the cut.
    const gunzip = (): Readable =>
      pipeline(raw, createGunzip({ chunkSize: chunkBytes, finishFlush: constants.Z_SYNC_FLUSH }), () => {});
    let decoder: InstanceType<typeof TextDecoder> | undefined;
    for await (const bytes of isGzip ? gunzip() : raw) {
      decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8');
      work.progress({
        message: 'Reading the log (MB)',
        done: Math.floor(raw.bytesRead / 2 ** 20),
        total: Math.floor(size / 2 ** 20),
      });
      // Smaller strings are collected young, which keeps memory low.
      for (let at = 0; at < bytes.length; at += chunkBytes) {
        yield decoder.decode(bytes.subarray(at, at + chunkBytes), { stream: true });
      }
    }
  }
  return { digest: `${size} ${hash('sha256', head, 'base64')}`, chunks };
}

/** Cuts text into lines. One past the limit is given as its first character, which is no JSON. */
export function lineSplitter(onLine: (line: string) => void): (chunk: string) => void {
  let rest = '';
  let isTooLong = false;
  return (chunk) => {
    let from = 0;
    for (let end = chunk.indexOf('\n'); end !== -1; end = chunk.indexOf('\n', from)) {
      const line = isTooLong ? '{' : (rest + chunk.slice(from, end)).trim();
      rest = '';
      isTooLong = false;
      from = end + 1;
      if (line !== '') onLine(line);
    }
    isTooLong ||= rest.length > longestLine;
    rest = isTooLong ? '' : rest + chunk.slice(from);
  };
}

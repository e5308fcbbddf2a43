import { once } from 'node:events';
import { posix } from 'node:path';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Parser } from 'tar/parse';
import type { ReadEntry } from 'tar/read-entry';
import { codeOf, UserError } from '../../model/errors.ts';
import { peek } from './binary.ts';

const mostExpansion = 100;
const freeMegabytes = 512;
const mostEntries = 3_000_000;

export class LimitError extends UserError {}

/** What an archive, with all that is nested in it, may expand to. Real images expand about threefold. */
export class Budget {
  private bytes: number;
  private entries = mostEntries;

  constructor(
    archiveSize: number,
    private readonly signal: AbortSignal,
  ) {
    this.bytes = Math.max(archiveSize * mostExpansion, freeMegabytes * 1024 * 1024);
  }

  spend(bytes: number): void {
    this.require(bytes);
    this.bytes -= bytes;
  }

  enter(size: number): void {
    this.require(size);
    if (--this.entries < 0) throw new LimitError(`it holds more than ${mostEntries.toLocaleString('en-US')} files`);
  }

  private require(bytes: number): void {
    this.signal.throwIfAborted();
    if (bytes > this.bytes) throw new LimitError(`it expands to more than ${mostExpansion} times its size`);
  }
}

export const tarHeaderSize = 512;

function isGzip(start: Buffer): boolean {
  return start[0] === 0x1f && start[1] === 0x8b;
}

export function isZstd(start: Buffer): boolean {
  return start.toString('hex', 0, 4) === '28b52ffd';
}

export function isArchive(start: Buffer): boolean {
  return isGzip(start) || isZstd(start) || start.toString('latin1', 257, 262) === 'ustar';
}

/** Without a leading "/" or "./", and unable to climb out. */
export function cleanPath(path: string): string {
  return posix.join('/', path).replace(/^\/|\/$/g, '');
}

/** Streams a tar, compressed or not. An entry is passed over once `visit` is done with it; nothing is extracted. */
export async function eachEntry(
  chunks: AsyncIterable<Buffer>,
  budget: Budget,
  visit: (path: string, entry: ReadEntry) => Promise<void> | undefined,
): Promise<void> {
  const [start, all] = await peek(chunks, tarHeaderSize);
  const parser = new Parser({ strict: true, brotli: false });
  const visits = new Set<Promise<unknown>>();
  const stop = new AbortController();
  const fail = (error: unknown): void => stop.abort(error);
  let isWhole = false;
  parser.on('error', fail);
  parser.on('eof', () => (isWhole = true));
  parser.on('entry', (entry: ReadEntry) => {
    try {
      budget.enter(entry.size);
      const visiting = visit(cleanPath(entry.path), entry)?.then(() => {
        visits.delete(visiting as Promise<void>);
        entry.resume();
      }, fail);
      if (visiting) visits.add(visiting);
      else entry.resume();
    } catch (error) {
      fail(error);
    }
  });
  const ended = once(parser, 'end', { signal: stop.signal });
  ended.catch(() => {});
  try {
    for await (const chunk of isGzip(start) ? gunzipped(all) : all) {
      budget.spend(chunk.length);
      stop.signal.throwIfAborted();
      if (!isWhole && !parser.write(chunk)) await Promise.race([once(parser, 'drain', { signal: stop.signal }), ended]);
    }
    parser.end();
    await ended;
    await Promise.all(visits);
    stop.signal.throwIfAborted();
  } catch (error) {
    throw explained(stop.signal.aborted ? stop.signal.reason : error, start);
  }
}

/** A failure reaches whoever reads the result, so the callback has nothing to do. */
function gunzipped(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  return pipeline(chunks, createGunzip({ chunkSize: 1 << 18 }), () => {});
}

function explained(error: unknown, start: Buffer): unknown {
  if (error instanceof UserError) return error;
  if (isZstd(start) && Number.parseInt(process.versions.node, 10) < 22) {
    return new UserError('it is compressed with zstd, which needs Node 22.15 or newer');
  }
  return /^(?:TAR_|Z_)/.test(codeOf(error) ?? '') ? new UserError('its archive is damaged or cut short') : error;
}

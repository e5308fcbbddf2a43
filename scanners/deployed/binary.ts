import { buffer } from 'node:stream/consumers';
import { type Application, jarName } from './application.ts';
import { readGoBinary } from './go-binary.ts';

/** No Go program that holds an SDK is this small. */
export const smallestProgram = 500_000;

/** ELF, Mach-O (one processor or several) and PE. */
function isProgram(start: Buffer): boolean {
  return /^(?:7f454c46|c[ef]faedfe|cafebabe|4d5a)/.test(start.toString('hex', 0, 4));
}

/** The first chunk, and then all of them again. */
export async function peek(chunks: AsyncIterable<Buffer>, length: number): Promise<[Buffer, AsyncIterable<Buffer>]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let start: Buffer = Buffer.alloc(0);
  while (start.length < length) {
    const { done, value } = await iterator.next();
    if (done) break;
    start = start.length > 0 ? Buffer.concat([start, value]) : value;
  }
  async function* all(): AsyncIterable<Buffer> {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return [start, all()];
}

/** A jar or a Go program. Undefined for any other file, of which only the start is read. */
export async function readBinary(
  path: string,
  size: number,
  chunks: AsyncIterable<Buffer>,
): Promise<Application | undefined> {
  if (jarName.test(path)) {
    const { readJar, requireJarSize } = await import('./jar.ts');
    requireJarSize(size);
    return readJar(path, await buffer(chunks));
  }
  const [start, all] = await peek(chunks, 4);
  if (isProgram(start)) return readGoBinary(all);
  for await (const _ of all) break;
  return undefined;
}

import { type Application, asSdk } from './application.ts';

/** Go's linker puts the list of modules between these two marks, in ELF, Mach-O and PE files alike. */
const opening = Buffer.concat([Buffer.from('3077af0c9274080241e1c107e6d618e6', 'hex'), Buffer.from('path\t')]);
const closing = Buffer.from('f932433186182072008242104116d8f2', 'hex');
const longestList = 4 << 20;

/** Undefined for a program that Go did not build. Holds only one chunk and the list in memory. */
export async function readGoBinary(chunks: AsyncIterable<Buffer>): Promise<Application | undefined> {
  let held: Buffer = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const seam = Buffer.concat([held.subarray(-opening.length), chunk.subarray(0, opening.length)]);
    const isOpen = held.length > opening.length;
    if (!isOpen && !seam.includes(opening) && !chunk.includes(opening)) {
      held = (chunk.length < opening.length ? seam : chunk).subarray(-opening.length);
      continue;
    }
    held = Buffer.concat([held, chunk]);
    held = held.subarray(held.indexOf(opening));
    const end = held.indexOf(closing);
    if (end >= 0) return fromModuleList(held.toString('utf8', closing.length, end));
    if (held.length > longestList) held = Buffer.alloc(0);
  }
  return undefined;
}

function fromModuleList(list: string): Application {
  const rows = list.split('\n').map((line) => line.split('\t'));
  const [, module, version = ''] = rows.find(([kind]) => kind === 'mod') ?? [];
  return {
    published: module
      ? { ecosystem: 'golang', package: module, version: version.startsWith('v') ? version : null }
      : null,
    sdks: rows.flatMap(([kind, name = '', required], at) => {
      const [next, replacement, replacedBy] = rows[at + 1] ?? [];
      if (kind !== 'dep' && kind !== 'mod') return [];
      // The version of a fork or a local copy says nothing about the SDK's own releases.
      return asSdk('golang', name, next === '=>' ? (replacement === name ? replacedBy : null) : required);
    }),
  };
}

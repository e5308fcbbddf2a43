import { closeSync, openSync, readSync } from 'node:fs';
import { type Listing, openFolder } from '../files/folder.ts';
import { decodeText } from '../files/text.ts';
import type { TreeFiles } from '../manifests/tree.ts';

/** Plain data, so that it can be sent to another thread. */
export interface ListedFolder extends Pick<Listing, 'paths' | 'unreadable'> {
  root: string;
  checkouts: ReadonlySet<string>;
}

const head = Buffer.allocUnsafe(16 * 1024);

/** Readers see only "\n" as a line end. */
function linesOf(bytes: Uint8Array): string {
  return decodeText(bytes).replace(/\r\n?/g, '\n');
}

export function treeFilesOf({ root, paths, unreadable, checkouts }: ListedFolder): TreeFiles {
  const folder = openFolder(root);
  const special = new Set(unreadable);
  return {
    paths: [...paths, ...unreadable],
    checkouts,
    text: (path) => linesOf(folder.bytes(path)),
    headWith(path, marker) {
      if (special.has(path)) return undefined;
      const handle = openSync(`${root}/${path}`, 'r');
      try {
        const bytes = head.subarray(0, readSync(handle, head));
        const isUtf16 = bytes[0] === 0xff || bytes[0] === 0xfe;
        return isUtf16 || bytes.includes(marker) ? linesOf(bytes) : undefined;
      } finally {
        closeSync(handle);
      }
    },
  };
}

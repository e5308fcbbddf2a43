import { closeSync, existsSync, openSync, readSync, statSync } from 'node:fs';
import { type Listing, openFolder } from '../files/folder.ts';
import { decodeText } from '../files/text.ts';
import type { TreeFiles } from '../manifests/tree.ts';
import type { Surroundings } from './surroundings.ts';

/** Plain data, so that it can be sent to another thread. */
export interface ListedFolder extends Pick<Listing, 'paths' | 'unreadable'>, Surroundings {
  checkouts: ReadonlySet<string>;
}

const head = Buffer.allocUnsafe(16 * 1024);

const isFile = (file: string): boolean => existsSync(file) && statSync(file).isFile();

/** Readers see only "\n" as a line end. */
function linesOf(bytes: Uint8Array): string {
  const text = decodeText(bytes);
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Its paths start at the top of the checkout or workspace, so that a member is read just as in a scan of the whole. */
export function treeFilesOf({ top, prefix, above, paths, unreadable, checkouts }: ListedFolder): TreeFiles {
  const folder = openFolder(top);
  const fromTop = (path: string): string => prefix + path;
  const special = new Set([...unreadable.map(fromTop), ...above]);
  return {
    paths: [...paths.map(fromTop), ...special],
    checkouts: new Set([...checkouts].map(fromTop)),
    prefix,
    hasUnlisted: (path) => !path.startsWith(prefix) && !path.startsWith('../') && isFile(`${top}/${path}`),
    text: (path) => linesOf(folder.bytes(path)),
    headWith(path, marker) {
      if (special.has(path)) return undefined;
      const handle = openSync(`${top}/${path}`, 'r');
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

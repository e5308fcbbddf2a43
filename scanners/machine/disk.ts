import { createReadStream, readdirSync, realpathSync, statSync } from 'node:fs';
import { UserError } from '../../model/errors.ts';
import { withSlashes } from '../hosts/paths.ts';

/** A machine's files, read-only. Paths are absolute and use "/". Errors carry Node's codes, such as `ENOENT`. */
export interface Disk {
  /** With links followed. Undefined where there is nothing. */
  stat(path: string): Promise<Found | undefined>;
  list(folder: string): Promise<string[]>;
  chunks(file: Found): AsyncIterable<Buffer>;
}

export interface Found {
  realPath: string;
  kind: 'file' | 'folder' | 'other';
  size: number;
}

export function requireFile({ kind }: Found): void {
  if (kind !== 'file') throw new UserError(kind === 'folder' ? 'it is a folder' : 'it is not a regular file');
}

export const localDisk: Disk = {
  async stat(path) {
    const stats = statSync(path, { throwIfNoEntry: false });
    const kind = stats?.isFile() ? 'file' : stats?.isDirectory() ? 'folder' : 'other';
    return stats && { realPath: withSlashes(realpathSync.native(path)), kind, size: stats.size };
  },
  list: async (folder) => readdirSync(folder),
  chunks: ({ realPath, size }) => createReadStream(realPath, { end: size, highWaterMark: Math.min(size + 1, 1 << 20) }),
};

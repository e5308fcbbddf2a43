import { type Dirent, readdirSync, realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { fileCause, UserError } from '../../model/errors.ts';
import type { Problem } from '../../model/scan.ts';
import { type FileSource, matchingPaths } from './file-source.ts';
import { readBytes } from './read-file.ts';
import { decodeText } from './text.ts';

export interface Listing {
  /** Regular files, and links to regular files inside the folder. Sorted. */
  paths: string[];
  /** Pipes, devices, broken links and links to files outside: reading one says what is wrong with it. */
  unreadable: string[];
  /** Folders that could not be listed. */
  problems: Problem[];
}

export interface Folder extends FileSource {
  /** Absolute, with links resolved. */
  root: string;
  /** Walks the folder on the first call only. */
  list(): Listing;
  /** Like `text`, it refuses a path that leads out of the folder. */
  bytes(path: string): Buffer;
}

/** Given a subfolder and what is in it, says whether to leave it out. `entries` is read only when called. */
export type Skip = (folder: string, entries: () => Dirent[]) => boolean;

const outside = 'it is a link that leads out of the scanned folder';

export function openFolder(location: string, skip: Skip = () => false): Folder {
  const root = requireFolder(location);
  let listing: Listing | undefined;
  const list = (): Listing => (listing ??= walk(root, skip));
  const bytes = (path: string): Buffer => {
    const file = realpathSync.native(join(root, path));
    if (!isInside(root, file)) throw new UserError(outside);
    return readBytes(file);
  };
  return {
    root,
    list,
    bytes,
    async *find(globs) {
      yield* matchingPaths([...list().paths, ...list().unreadable], globs);
    },
    text: async (path) => decodeText(bytes(path)),
  };
}

function requireFolder(location: string): string {
  try {
    if (!statSync(location).isDirectory()) throw new UserError('it is not a folder');
    readdirSync(location);
    return realpathSync.native(location);
  } catch (error) {
    throw new UserError(`Cannot scan ${location}: ${fileCause(error)}.`);
  }
}

function isInside(root: string, file: string): boolean {
  const path = relative(root, file);
  return path.split(sep)[0] !== '..' && !isAbsolute(path);
}

function walk(root: string, skip: Skip): Listing {
  const listing: Listing = { paths: [], unreadable: [], problems: [] };
  const folders = [''];
  for (const folder of folders) {
    let read: Dirent[] | undefined;
    const entries = (): Dirent[] => (read ??= readdirSync(`${root}/${folder}`, { withFileTypes: true }));
    try {
      if (folder && skip(folder, entries)) continue;
      for (const entry of entries()) {
        const path = folder ? `${folder}/${entry.name}` : entry.name;
        const kind = entry.isSymbolicLink() ? linkKind(root, path) : plainKind(entry);
        if (kind === 'folder') folders.push(path);
        else if (kind === 'file') listing.paths.push(path);
        else if (kind === 'unreadable') listing.unreadable.push(path);
        else if (kind === 'outside-folder' && !skip(path, () => []))
          listing.problems.push({ file: path, reason: outside });
      }
    } catch (error) {
      listing.problems.push({ file: folder || '.', reason: fileCause(error) });
    }
  }
  listing.paths.sort();
  return listing;
}

function plainKind(entry: Dirent): 'folder' | 'file' | 'unreadable' {
  if (entry.isDirectory()) return 'folder';
  return entry.isFile() ? 'file' : 'unreadable';
}

/** A link to a folder is never entered, so no loop can form: one inside the tree is listed where it really is. */
function linkKind(root: string, path: string): 'file' | 'unreadable' | 'inside-folder' | 'outside-folder' {
  try {
    const target = realpathSync.native(join(root, path));
    const stats = statSync(target);
    if (stats.isDirectory()) return isInside(root, target) ? 'inside-folder' : 'outside-folder';
    return stats.isFile() && isInside(root, target) ? 'file' : 'unreadable';
  } catch {
    return 'unreadable';
  }
}

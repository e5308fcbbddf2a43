import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import { type Folder, openFolder } from '../files/folder.ts';
import { trackingTest } from '../git/checkout.ts';
import { folderAndAbove } from '../manifests/tree.ts';
import { surroundingsOf } from './surroundings.ts';
import type { ListedFolder } from './tree-files.ts';

export interface Repository {
  folder: Folder;
  listed: ListedFolder;
  /** Python environments that were left out of the listing. */
  environments: string[];
}

/** Other people's code, and tools' caches. */
const foreign = new Set([
  ...['.git', '.hg', '.svn', 'node_modules', 'bower_components', 'vendor', 'vendored', '_vendor', 'third_party'],
  ...['third-party', 'site-packages', '__pycache__', '.tox', '.nox', '.yarn', '.pnpm-store', '.gradle', 'Pods'],
  ...['.build', 'DerivedData', '.next', '.nuxt', '.output', '.wrangler', '.turbo', '.terraform'],
]);
/** Build output, unless git tracks something in it. */
const output = new Set(['dist', 'build', 'out', 'target', 'obj', 'coverage']);

/** Lists a folder once. `.gitignore` is not obeyed, since a tracked lockfile often matches it. */
export function openRepository(location: string): Repository {
  const checkouts = new Set<string>();
  const environments: string[] = [];
  const tracking = new Map<string, (folder: string) => boolean>();

  const isTracked = (path: string): boolean => {
    const checkout = folderAndAbove(path).find((one) => checkouts.has(one));
    const top = checkout ? join(folder.root, checkout) : surroundings.top;
    if (!tracking.has(top)) tracking.set(top, trackingTest(top));
    return tracking.get(top)?.(checkout ? path.slice(checkout.length + 1) : surroundings.prefix + path) ?? true;
  };
  const skip = (path: string, entries: () => Dirent[]): boolean => {
    const own = path.slice(path.lastIndexOf('/') + 1);
    if (foreign.has(own)) return true;
    const holds = (name: string): boolean => entries().some((entry) => entry.name === name);
    if (holds('.git')) {
      checkouts.add(path);
      return false;
    }
    if (holds('pyvenv.cfg') || holds('conda-meta')) {
      environments.push(path);
      return true;
    }
    return output.has(own) && (holds('CACHEDIR.TAG') || !isTracked(path));
  };
  const folder = openFolder(location, skip);
  const surroundings = surroundingsOf(folder.root);
  const { paths, unreadable } = folder.list();
  const listed = { ...surroundings, paths, unreadable, checkouts };
  return { folder, listed, environments };
}

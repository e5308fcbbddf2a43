import { type LockedPackage, shareOut } from '../graph.ts';
import type { ManifestReader } from '../reader.ts';
import { dirname, join, type Tree } from '../tree.ts';
import { parsePackageJson, type Request, requestsOf, workspaceTest } from './package-json.ts';

/** Members are folders relative to the lockfile. Links between them are left out: they are followed later, by name. */
export interface NpmLock {
  packages: LockedPackage[];
  /** Undefined where the lockfile does not list them. */
  members?: string[];
  resolve(member: string, request: Request): LockedPackage | undefined;
}

function membersByWorkspace(root: string, tree: Tree): string[] {
  const folders = tree.find('**/package.json').map(dirname).filter(workspaceTest(root, tree));
  return folders.map((folder) => (root === '.' ? folder : folder.slice(root.length + 1) || '.'));
}

export function npmLockReader(globs: string[], parse: (text: string) => NpmLock): ManifestReader {
  return {
    ecosystem: 'npm',
    kind: 'lockfiles',
    globs,
    read(file, tree) {
      const lock = parse(tree.lockText(file, 'npm'));
      if (lock.packages.length === 0) return [];
      const members = (lock.members ?? membersByWorkspace(dirname(file), tree)).map((member) => {
        const id = join(dirname(file), member);
        const roots = requestsOf(tree.load(join(id, 'package.json'), parsePackageJson)).flatMap((request) => {
          const locked = lock.resolve(member, request);
          return locked ? [{ ...request, locked }] : [];
        });
        return { id, roots };
      });
      return shareOut({ ecosystem: 'npm', file, packages: lock.packages, members }, tree);
    },
  };
}

/** The names that an entry of npm's or Bun's lockfile cannot work without. */
export function neededNames(entry: Record<string, unknown>, isOptionalPeer: (name: string) => boolean): string[] {
  return [
    ...Object.keys(entry.dependencies ?? {}),
    ...Object.keys(entry.optionalDependencies ?? {}),
    ...Object.keys(entry.peerDependencies ?? {}).filter((name) => !isOptionalPeer(name)),
  ];
}

/** Looks in a folder and then in each one above it, as Node does. */
export function findUpwards<Found>(folder: string, lookIn: (prefix: string) => Found | undefined): Found | undefined {
  for (let end = folder.length; end > 0; end = folder.lastIndexOf('/', end - 1)) {
    const found = lookIn(`${folder.slice(0, end)}/`);
    if (found) return found;
  }
  return lookIn('');
}

import { groupBy } from '../../../model/lists.ts';
import { parseJsonc } from '../../files/jsonc.ts';
import { parseToml } from '../../files/toml.ts';
import { entriesAt, listAt, textAt, textsAt } from '../../files/values.ts';
import { type LockedPackage, type Member, shareOut } from '../graph.ts';
import type { Dependency, ManifestReader } from '../reader.ts';
import { dirname, join, type Tree } from '../tree.ts';
import { isDevName, pinnedVersion } from './requirement.ts';

/** Lists of downloads are nine tenths of a lockfile, and say nothing that is needed here. */
function lockEntries(path: string, tree: Tree): unknown[] {
  const lock = parseToml(tree.lockText(path, 'pypi').replace(/^(?: +\{ ?(?:url|file) = .*\},|sdist = \{.*\})$/gm, ''));
  return [...listAt(lock, 'package'), ...listAt(lock, 'packages')];
}

function flatRow(entry: unknown, file: string): Dependency {
  const groups = [...textsAt(entry, 'groups'), ...textsAt(entry, 'category')];
  const dev = groups.length > 0 && !groups.includes('main') && groups.every(isDevName);
  return { package: textAt(entry, 'name') ?? '', version: textAt(entry, 'version'), file, dev };
}

/** Poetry, PDM and PEP 751 lock one project each, and so does the lockfile that uv keeps beside a script. */
export const singleProjectLock: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'lockfiles',
  globs: ['**/poetry.lock', '**/pdm.lock', '**/pylock*.toml', '**/*.py.lock'],
  read(path, tree) {
    const id = path.endsWith('.py.lock') ? path.slice(0, -'.lock'.length) : dirname(path);
    return [{ id, locked: lockEntries(path, tree).map((entry) => flatRow(entry, path)) }];
  },
};

export const pipfileLock: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'lockfiles',
  globs: ['**/Pipfile.lock'],
  read(file, tree) {
    const locked = entriesAt(parseJsonc(tree.lockText(file, 'pypi'))).flatMap(([section, packages]) =>
      entriesAt(packages).map(([name, entry]) => ({
        package: name,
        version: pinnedVersion(textAt(entry, 'version') ?? ''),
        file,
        dev: isDevName(section),
      })),
    );
    return [{ id: dirname(file), locked }];
  },
};

interface UvPackage {
  entry: unknown;
  locked: LockedPackage;
  /** Each extra is a node of its own, reached only by those who ask for it. */
  extras: Map<string, LockedPackage>;
}

export const uvLock: ManifestReader = {
  ecosystem: 'pypi',
  kind: 'lockfiles',
  globs: ['**/uv.lock'],
  read(file, tree) {
    const all = lockEntries(file, tree).map(
      (entry): UvPackage => ({
        entry,
        locked: { name: textAt(entry, 'name') ?? '', version: textAt(entry, 'version'), needs: [] },
        extras: new Map(
          entriesAt(entry, 'optional-dependencies').map(([extra]) => [
            extra,
            { name: '', version: undefined, needs: [] },
          ]),
        ),
      }),
    );
    const byName = groupBy(all, ({ locked }) => locked.name);
    const follow = (references: unknown): LockedPackage[] =>
      listAt(references).flatMap((reference) =>
        (byName.get(textAt(reference, 'name') ?? '') ?? [])
          .filter(({ locked }) => (textAt(reference, 'version') ?? locked.version) === locked.version)
          .flatMap(({ locked, extras }) => [
            locked,
            ...textsAt(reference, 'extra').flatMap((extra) => extras.get(extra) ?? []),
          ]),
      );
    const members: Member[] = [];
    const isUsed = new Set<LockedPackage>();
    for (const { entry, locked, extras } of all) {
      locked.needs = follow(listAt(entry, 'dependencies'));
      for (const [extra, node] of extras) node.needs = follow(listAt(entry, 'optional-dependencies', extra));
      const folder = textAt(entry, 'source', 'editable') ?? textAt(entry, 'source', 'virtual');
      if (folder === undefined) continue;
      const roots = [
        ...locked.needs.map((need) => ({ locked: need, dev: false })),
        ...[...extras].flatMap(([extra, { needs }]) => needs.map((need) => ({ locked: need, dev: isDevName(extra) }))),
        ...entriesAt(entry, 'dev-dependencies').flatMap(([, group]) =>
          follow(group).map((need) => ({ locked: need, dev: true })),
        ),
      ].filter((root) => root.locked !== locked);
      for (const root of roots) isUsed.add(root.locked);
      // A project outside this folder, or with a lockfile of its own, is only a dependency here.
      const id = join(dirname(file), folder).replace(/\/$/, '');
      if (folder === '.' || !(folder.startsWith('..') || folder.startsWith('/') || tree.has(join(id, 'uv.lock'))))
        members.push({ id, roots });
    }
    // An SDK's own repository does not depend on itself.
    for (const { entry, locked } of all)
      if (textAt(entry, 'source', 'editable') && !isUsed.has(locked)) locked.name = '';
    const packages = all.flatMap(({ locked, extras }) => [locked, ...extras.values()]);
    return shareOut({ ecosystem: 'pypi', file, packages, members }, tree);
  },
};

import { groupBy } from '../../model/lists.ts';
import { parseToml } from '../files/toml.ts';
import { entriesAt, listAt, textAt, textsAt, valueAt } from '../files/values.ts';
import { type LockedPackage, shareOut } from './graph.ts';
import type { Dependency, ManifestReader } from './reader.ts';
import { dirname, type Tree } from './tree.ts';

const globs = ['**/Cargo.toml'];

function dependenciesOf(path: string, tree: Tree): (Dependency & { isLocal: boolean })[] {
  const manifest = tree.load(path, parseToml);
  const workspace = tree.above(path, 'Cargo.toml').find((file) => tree.load(file, parseToml)?.workspace) ?? path;
  return [manifest, ...entriesAt(manifest, 'target').map(([, tables]) => tables)].flatMap((tables) =>
    ['dependencies', 'dev-dependencies', 'build-dependencies'].flatMap((section) =>
      entriesAt(tables, section).map(([alias, own]) => {
        const isShared = valueAt(own, 'workspace') === true;
        const entry = isShared ? valueAt(tree.load(workspace, parseToml), 'workspace', 'dependencies', alias) : own;
        const range = textAt(entry) ?? textAt(entry, 'version');
        return {
          package: textAt(entry, 'package') ?? alias,
          file: isShared ? workspace : path,
          range,
          version: /^=\s*(\d+\.\d+\.\d+[\w.+-]*)$/.exec(range ?? '')?.[1],
          dev: section !== 'dependencies',
          isLocal: textAt(entry, 'path') !== undefined,
        };
      }),
    ),
  );
}

export const cargoToml: ManifestReader = {
  ecosystem: 'cargo',
  kind: 'manifests',
  globs,
  read(path, tree) {
    const crate = tree.load(path, parseToml)?.package;
    const declared = dependenciesOf(path, tree);
    return [
      {
        id: dirname(path),
        name: textAt(crate, 'name'),
        version: textAt(crate, 'version'),
        unpublished: valueAt(crate, 'publish') === false,
        declared,
        links: declared.filter(({ isLocal, dev }) => isLocal && !dev).map((one) => one.package),
      },
    ];
  },
};

const nearestLock = (path: string, tree: Tree): string | undefined => tree.above(path, 'Cargo.lock')[0];

export const cargoLock: ManifestReader = {
  ecosystem: 'cargo',
  kind: 'lockfiles',
  globs: ['**/Cargo.lock'],
  read(file, tree) {
    const entries = listAt(parseToml(tree.lockText(file, 'cargo')), 'package').map((entry) => {
      const locked: LockedPackage = { name: textAt(entry, 'name') ?? '', version: textAt(entry, 'version'), needs: [] };
      return { entry, locked, isLocal: !textAt(entry, 'source') };
    });
    if (entries.length === 0) return [];
    const byName = groupBy(entries, ({ locked }) => locked.name);
    const needsOf = (entry: unknown): LockedPackage[] =>
      textsAt(entry, 'dependencies').flatMap((reference) => {
        const [name = '', version] = reference.split(' ');
        return byName.get(name)?.find(({ locked }) => !version || locked.version === version)?.locked ?? [];
      });
    for (const { entry, locked } of entries) locked.needs = needsOf(entry);
    // The lockfile's own folder and below, but for crates that have a lockfile of their own.
    const manifests = tree.findUnder(file, globs, nearestLock);
    const members = manifests.flatMap((path) => {
      const crate = byName
        .get(textAt(tree.load(path, parseToml), 'package', 'name') ?? '')
        ?.find(({ isLocal }) => isLocal);
      if (!crate) return [];
      const built = new Set(dependenciesOf(path, tree).flatMap((one) => (one.dev ? [] : one.package)));
      const roots = crate.locked.needs.map((locked) => ({ locked, dev: !built.has(locked.name) }));
      // The lockfile mixes in a crate's development dependencies, which those who use the crate do not get.
      crate.locked.needs = crate.locked.needs.filter(({ name }) => built.has(name));
      return [{ id: dirname(path), roots }];
    });
    return shareOut({ ecosystem: 'cargo', file, packages: entries.map(({ locked }) => locked), members }, tree);
  },
};

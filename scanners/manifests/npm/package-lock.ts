import { isRecord } from '../../../model/lists.ts';
import { parseJsonc } from '../../files/jsonc.ts';
import { entriesAt, textAt, valueAt } from '../../files/values.ts';
import type { LockedPackage } from '../graph.ts';
import { findUpwards, neededNames, npmLockReader } from './lock.ts';
import { exactVersion, followAlias } from './package-json.ts';

const modules = 'node_modules/';

/** Version 1 nests its entries. This lays them out by path, as later versions do. */
function flattened(parent: unknown, prefix: string): [string, unknown][] {
  return entriesAt(parent, 'dependencies').flatMap(([alias, entry]) => {
    const [name, version] = followAlias(alias, textAt(entry, 'version') ?? '');
    const path = `${prefix}${modules}${alias}`;
    return [[path, { name, version, dependencies: valueAt(entry, 'requires') }], ...flattened(entry, `${path}/`)];
  });
}

export const packageLock = npmLockReader(['**/package-lock.json', '**/npm-shrinkwrap.json'], (text) => {
  const lock = parseJsonc(text);
  const entries = valueAt(lock, 'packages') ? entriesAt(lock, 'packages') : flattened(lock, '');
  const installed = new Map<string, { locked: LockedPackage; entry: Record<string, unknown> }>();
  for (const [path, entry] of entries) {
    if (!path.includes(modules) || !isRecord(entry) || entry.link) continue;
    const name = textAt(entry, 'name') ?? path.slice(path.lastIndexOf(modules) + modules.length);
    installed.set(path, { entry, locked: { name, version: exactVersion(textAt(entry, 'version') ?? ''), needs: [] } });
  }
  const find = (folder: string, name: string): LockedPackage | undefined =>
    findUpwards(folder, (prefix) => installed.get(prefix + modules + name))?.locked;
  for (const [path, { locked, entry }] of installed) {
    const names = neededNames(entry, (name) => valueAt(entry, 'peerDependenciesMeta', name, 'optional') === true);
    locked.needs = names.flatMap((name) => find(path, name) ?? []);
  }
  return {
    packages: [...installed.values()].map(({ locked }) => locked),
    members: [
      '.',
      ...entries.map(([path]) => path).filter((path) => /^(?!\.\.)./.test(path) && !path.includes(modules)),
    ],
    resolve: (member, { alias }) => find(member, alias),
  };
});

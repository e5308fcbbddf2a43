import type { LockedPackage } from '../graph.ts';
import { childOf, entriesUnder, type Outline, parseOutlines } from '../outline.ts';
import { npmLockReader } from './lock.ts';
import { exactVersion, splitName } from './package-json.ts';

/** Keys are `/name/1.2.3_peer` up to version 5, `/name@1.2.3(peer)` in 6, and lose the slash in 9. */
function identify(key: string): [name: string, version: string | undefined] {
  const [, name, version] = /^\/((?:@[^/]+\/)?[^/@]+)\/([^_]+)/.exec(key) ?? [
    '',
    ...splitName(key.replace(/^\/|\(.*/g, '')),
  ];
  return [name ?? '', exactVersion(version ?? '')];
}

export const pnpmLock = npmLockReader(['**/pnpm-lock.yaml'], (text) => {
  // An earlier document, where there is one, locks pnpm itself.
  const lock = parseOutlines(text).at(-1);
  const entries = entriesUnder(lock, childOf(lock, 'snapshots') ? 'snapshots' : 'packages');
  const byKey = new Map<string, LockedPackage>();
  for (const [key, entry] of entries) {
    const [name, version] = identify(key);
    const stated = (field: string): string | undefined =>
      (childOf(entry, field) ?? childOf(childOf(childOf(lock, 'packages'), key.replace(/\(.*/, '')), field))?.value;
    byKey.set(
      key,
      version ? { name, version, needs: [] } : { name: stated('name') ?? name, version: stated('version'), needs: [] },
    );
  }
  const find = (alias: string, reference: Outline | undefined): LockedPackage | undefined => {
    const version = (childOf(reference, 'version') ?? reference)?.value ?? '';
    return (
      byKey.get(`${alias}@${version}`) ??
      byKey.get(`/${alias}@${version}`) ??
      byKey.get(`/${alias}/${version}`) ??
      byKey.get(version)
    );
  };
  for (const [key, entry] of entries) {
    const needs = entriesUnder(entry, 'dependencies', 'optionalDependencies');
    byKey.get(key)?.needs.push(...needs.flatMap(([alias, reference]) => find(alias, reference) ?? []));
  }
  const importers = childOf(lock, 'importers')?.children ?? new Map([['.', lock]]);
  return {
    packages: [...byKey.values()],
    members: [...importers.keys()],
    resolve: (member, { alias }) =>
      ['dependencies', 'devDependencies', 'optionalDependencies']
        .map((section) => find(alias, childOf(childOf(importers.get(member), section), alias)))
        .find(Boolean),
  };
});

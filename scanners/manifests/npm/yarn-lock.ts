import { rangeTest } from '../../../knowledge/versions.ts';
import { append } from '../../../model/lists.ts';
import type { LockedPackage } from '../graph.ts';
import { childOf, entriesUnder, parseOutlines } from '../outline.ts';
import { npmLockReader } from './lock.ts';
import { followAlias, splitName } from './package-json.ts';

/** Yarn 1 and later alike. Each entry is headed by the requests that it answers. */
export const yarnLock = npmLockReader(['**/yarn.lock'], (text) => {
  const byRequest = new Map<string, LockedPackage>();
  const byAlias = new Map<string, LockedPackage[]>();
  const keyOf = (alias: string, specifier: string): string => `${alias} ${followAlias(alias, specifier).join(' ')}`;
  const entries = [...(parseOutlines(text)[0]?.children ?? [])]
    .filter(([heading]) => !/^__metadata$|@(workspace|link|portal):/.test(heading))
    .map(([heading, entry]) => {
      const requests = heading.split(/, */).map(splitName);
      const [name] = followAlias(...(requests[0] ?? ['', '']));
      const locked: LockedPackage = { name, version: childOf(entry, 'version')?.value, needs: [] };
      for (const [alias, specifier] of requests) {
        byRequest.set(keyOf(alias, specifier), locked);
        append(byAlias, alias, locked);
      }
      return { locked, entry };
    });
  const find = (alias: string, specifier: string): LockedPackage | undefined => {
    const exact = byRequest.get(keyOf(alias, specifier));
    if (exact || /^(workspace|link|portal):/.test(specifier)) return exact;
    // `resolutions` and catalogs change a request before it reaches the lockfile.
    const copies = byAlias.get(alias) ?? [];
    if (copies.every(({ version }) => version === copies[0]?.version)) return copies[0];
    const admits = rangeTest('npm', followAlias(alias, specifier)[1]);
    return copies.findLast(({ version }) => version && admits?.(version));
  };
  for (const { locked, entry } of entries) {
    const needs = entriesUnder(entry, 'dependencies', 'optionalDependencies');
    locked.needs = needs.flatMap(([alias, { value }]) => find(alias, value) ?? []);
  }
  return {
    packages: entries.map(({ locked }) => locked),
    resolve: (_, { alias, specifier }) => find(alias, specifier),
  };
});

import { isRecord } from '../../../model/lists.ts';
import { parseJsonc } from '../../files/jsonc.ts';
import { entriesAt, recordAt, textAt, textsAt } from '../../files/values.ts';
import type { LockedPackage } from '../graph.ts';
import { neededNames, npmLockReader } from './lock.ts';
import { exactVersion, splitName } from './package-json.ts';

/** A copy that only `parent` uses has the key `parent/name`. */
export const bunLock = npmLockReader(['**/bun.lock'], (text) => {
  const lock = parseJsonc(text);
  const installed = new Map<string, { locked: LockedPackage; entry: Record<string, unknown> }>();
  for (const [key, fields] of entriesAt(lock, 'packages')) {
    if (!Array.isArray(fields)) continue;
    const [name, version] = splitName(String(fields[0]));
    const locked = { name, version: exactVersion(version), needs: [] };
    if (!version.startsWith('workspace:')) installed.set(key, { locked, entry: fields.find(isRecord) ?? {} });
  }
  const find = (from: string, name: string): LockedPackage | undefined => {
    const parents = from.match(/(?:@[^/]+\/)?[^/]+/g) ?? [];
    for (let depth = parents.length; depth >= 0; depth--) {
      const found = installed.get([...parents.slice(0, depth), name].join('/'));
      if (found) return found.locked;
    }
    return undefined;
  };
  for (const [key, { locked, entry }] of installed) {
    const names = neededNames(entry, (name) => textsAt(entry, 'optionalPeers').includes(name));
    locked.needs = names.flatMap((name) => find(key, name) ?? []);
  }
  return {
    packages: [...installed.values()].map(({ locked }) => locked),
    members: Object.keys(recordAt(lock, 'workspaces')).map((folder) => folder || '.'),
    resolve: (member, { alias }) => find(textAt(lock, 'workspaces', member, 'name') ?? '', alias),
  };
});

/** The older, binary format keeps each tarball's address as plain text. That gives versions, though not who needs them. */
export const bunBinaryLock = npmLockReader(['**/bun.lockb'], (text) => {
  const tarballs = text.matchAll(/\/((?:@[\w.-]+\/)?([\w.-]+))\/-\/\2-(\d+\.\d+\.\d+[\w.+-]*?)\.tgz/g);
  const packages = [...tarballs].map(([, name = '', , version]) => ({ name, version, needs: [] }));
  return {
    packages,
    resolve(_, { alias }) {
      const copies = packages.filter(({ name }) => name === alias);
      return copies.length === 1 ? copies[0] : undefined;
    },
  };
});

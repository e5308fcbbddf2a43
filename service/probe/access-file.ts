import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { NetworkAccess, SignIn } from '../../model/access.ts';
import { codeOf, fileCause, UserError } from '../../model/errors.ts';
import { dataFolder } from '../data-folder.ts';

export interface AccessFile {
  /** By origin. */
  networks: Record<string, NetworkAccess>;
  /** By `signInKey`. */
  signIns: Record<string, SignIn>;
}

function accessPath(): string {
  return join(dataFolder(), 'access.json');
}

export function signInKey({ origin, pathname }: URL): string {
  return origin + pathname.replace(/\/$/, '');
}

export function readAccess(): AccessFile {
  const empty = { networks: {}, signIns: {} };
  try {
    return { ...empty, ...JSON.parse(readFileSync(accessPath(), 'utf8')) };
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return empty;
    throw new UserError(
      `Cannot read ${accessPath()}: ${error instanceof SyntaxError ? 'it is damaged' : fileCause(error)}.`,
    );
  }
}

export async function changeAccess(change: (access: AccessFile) => void): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  // Nothing is awaited between the read and the write, so two refreshes cannot undo each other.
  const access = readAccess();
  change(access);
  try {
    mkdirSync(dataFolder(), { recursive: true });
    writeFileAtomic.sync(accessPath(), JSON.stringify(access, null, 2), { mode: 0o600 });
  } catch (error) {
    throw new UserError(`Cannot write ${accessPath()}: ${fileCause(error)}.`);
  }
}

/** Leaves out what is blank, and makes paths absolute. */
export function tidyNetwork({ ca, cert, key, allowHosts }: NetworkAccess = {}): NetworkAccess {
  return {
    ...(ca && { ca: resolve(ca) }),
    ...(cert && { cert: resolve(cert) }),
    ...(key && { key: resolve(key) }),
    ...(allowHosts?.length && { allowHosts }),
  };
}

/** Keeps what was given for these origins, so that an audit can reach them too. */
export async function rememberNetwork(origins: readonly string[], network: NetworkAccess | undefined): Promise<void> {
  const given = tidyNetwork(network);
  if (Object.keys(given).length === 0) return;
  await changeAccess(({ networks }) => {
    for (const origin of origins) networks[origin] = { ...networks[origin], ...given };
  });
}

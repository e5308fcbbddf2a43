import { mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { codeOf, fileCause, UserError } from '../model/errors.ts';

export type Database = Sqlite.Database;

const busyMilliseconds = 30_000;

/** Version 13 needs Node-API 10 and crashes the process without it. Version 12 has no builds for current Electron. */
function connect(file: string): Database {
  const require = createRequire(import.meta.url);
  const options = { timeout: busyMilliseconds };
  if (Number(process.versions.napi) >= 10) return new (require('better-sqlite3') as typeof Sqlite)(file, options);
  try {
    return new (require('better-sqlite3-v12') as typeof Sqlite)(file, options);
  } catch (error) {
    if (codeOf(error)?.startsWith('SQLITE_')) throw error;
    throw new UserError(
      `The SQLite driver for Node ${process.versions.node} was not built at install: use Node 22.14 or newer, which needs no build.`,
    );
  }
}

export function openDatabase(file: string): Database {
  try {
    mkdirSync(dirname(file), { recursive: true });
  } catch (error) {
    throw new UserError(`Cannot make the folder for ${file}: ${fileCause(error)}.`);
  }
  return explaining(file, () => connect(file));
}

const causes: [code: RegExp, cause: string][] = [
  [/^SQLITE_NOTADB/, 'is not a register, or is damaged: restore a backup or choose another file'],
  [/^SQLITE_CORRUPT/, 'is damaged: restore a backup or choose another file'],
  [/^SQLITE_(BUSY|LOCKED)/, 'is locked by another program: close that and try again'],
  [/^SQLITE_FULL/, 'could not be written because the disk is full: free some space and try again'],
  [/^SQLITE_IOERR/, 'could not be read or written: check that its disk is there and has space, and try again'],
  [/^SQLITE_(READONLY|CANTOPEN|PERM)/, 'cannot be opened for writing: choose a file in a folder that you can write to'],
];

/** Turns SQLite's failures into a sentence with the cause and the remedy. */
export function explaining<Result>(file: string, use: () => Result): Result {
  try {
    return use();
  } catch (error) {
    const cause = causes.find(([code]) => code.test(codeOf(error) ?? ''))?.[1];
    throw cause ? new UserError(`${file} ${cause}.`) : error;
  }
}

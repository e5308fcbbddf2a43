import { rmSync } from 'node:fs';
import { UserError } from '../model/errors.ts';
import { recordTables } from './migrations/1-records.ts';
import { trafficTables } from './migrations/1-traffic.ts';
import type { Database } from './sqlite.ts';

/** Format N is the first N of these. Once released, one is never edited: add another. */
export const migrations: readonly string[] = [recordTables + trafficTables];

/** "MCPE" */
const applicationId = 0x4d435045;

/** Brings a register up to date, whole or not at all. Any other file is refused before a byte of it changes. */
export function migrate(db: Database, steps: readonly string[] = migrations): void {
  const found = db.transaction(() => formatOf(db, steps.length))();
  db.pragma('journal_mode = WAL');
  // A decision that was acknowledged has to survive a power cut.
  db.pragma('synchronous = FULL');
  if (found === steps.length) return;
  if (found > 0) backUp(db, found);
  db.transaction(() => {
    // Another process may have migrated it while this one waited for the lock.
    for (const step of steps.slice(formatOf(db, steps.length))) db.exec(step);
    db.pragma(`application_id = ${applicationId}`);
    db.pragma(`user_version = ${steps.length}`);
  }).immediate();
}

function formatOf(db: Database, newest: number): number {
  const isEmpty = db.prepare('SELECT count(*) FROM sqlite_schema').pluck().get() === 0;
  if (isEmpty) return 0;
  if (db.pragma('application_id', { simple: true }) !== applicationId) {
    throw new UserError(`${db.name} is another program's database, not a register: choose another file.`);
  }
  const format = db.pragma('user_version', { simple: true }) as number;
  if (format > newest) {
    throw new UserError(
      `${db.name} was written by a newer version of mcp-estate (format ${format}; this one reads up to ${newest}): upgrade to open it.`,
    );
  }
  return format;
}

function backUp(db: Database, format: number): void {
  const copy = `${db.name}.format-${format}.backup`;
  rmSync(copy, { force: true });
  db.prepare('VACUUM INTO ?').run(copy);
}

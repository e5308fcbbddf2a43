import type { Fingerprints, Opener, Recording } from '../model/recording.ts';
import type { Database } from './sqlite.ts';
import type { ImportOrigin } from './traffic.ts';

const sessionsKept = 200_000;

/** A reading of this file with other options. The new reading takes its place. */
const otherReading = 'file = :file AND (server <> :server OR fields <> :fields)';

/** The lines counted so far for one address. Their marks are read only if a line falls in their period. */
export function countedLines(db: Database, origin: ImportOrigin): Fingerprints[] {
  return db
    .prepare<[ImportOrigin], { id: number; first: number; last: number }>(
      `SELECT id, first, last FROM recordings JOIN fingerprints ON recording = id
       WHERE target = :target AND NOT replaced AND NOT (${otherReading})
         AND (server = :server OR server = '' OR :server = '')`,
    )
    .all(origin)
    .map(({ id, first, last }) => ({
      from: first,
      to: last,
      get values(): Float64Array {
        const bytes = db.prepare('SELECT sorted FROM fingerprints WHERE recording = ?').pluck().get(id) as Buffer;
        return new Float64Array(new Uint8Array(bytes).buffer);
      },
    }));
}

export function addFingerprints(db: Database, recording: number, { from, to, values }: Fingerprints): void {
  if (values.length === 0) return;
  const bytes = Buffer.from(values.buffer, values.byteOffset, values.byteLength);
  db.prepare('INSERT INTO fingerprints VALUES (?, ?, ?, ?)').run(recording, from, to, bytes);
}

/** Gives the endpoints whose sums that changes. */
export function replaceOtherReadings(db: Database, origin: ImportOrigin): string[] {
  return db
    .prepare<[ImportOrigin], string>(
      `UPDATE recordings SET replaced = 1
       WHERE NOT replaced AND ${otherReading} AND (target = :target OR fields <> :fields) RETURNING endpoint`,
    )
    .pluck()
    .all(origin);
}

/** The recordings that no registered server took. */
export function strayRecordings(db: Database): { id: number; target: string; recording: Recording }[] {
  return db
    .prepare<[], { id: number; target: string; body: string }>(
      `SELECT id, target, body FROM recordings WHERE NOT replaced AND body ->> 'stray' IS NOT NULL`,
    )
    .all()
    .map(({ id, target, body }) => ({ id, target, recording: JSON.parse(body) }));
}

export function refileRecording(db: Database, id: number, recording: Recording): void {
  const body = JSON.stringify(recording);
  db.prepare('UPDATE recordings SET endpoint = ?, body = ? WHERE id = ?').run(recording.endpoint, body, id);
}

/** Changes when any import ends. */
export function lastImport(db: Database): unknown {
  return db.prepare('SELECT max(recording) FROM fingerprints').pluck().get();
}

/** Undefined where no session is stored, which saves a look-up for each. */
export function sessionFinder(db: Database): ((digest: string) => Opener | undefined) | undefined {
  if (!db.prepare('SELECT 1 FROM traffic_sessions LIMIT 1').get()) return undefined;
  const find = db.prepare<[string], string>('SELECT opener FROM traffic_sessions WHERE digest = ?').pluck();
  return (digest) => {
    const opener = find.get(digest);
    return opener ? JSON.parse(opener) : undefined;
  };
}

export function addSessions(db: Database, sessions: readonly [digest: string, opener: Opener][]): void {
  const add = db.prepare('INSERT OR REPLACE INTO traffic_sessions (digest, opener) VALUES (?, ?)');
  for (const [digest, opener] of sessions) add.run(digest, JSON.stringify(opener));
  db.prepare('DELETE FROM traffic_sessions WHERE id <= (SELECT max(id) FROM traffic_sessions) - ?').run(sessionsKept);
}

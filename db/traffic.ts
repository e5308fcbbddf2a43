import type { Recording } from '../model/recording.ts';
import { dayOf } from '../model/time.ts';
import type { Traffic } from '../model/traffic.ts';
import { sumRecordings } from '../model/traffic-sums.ts';
import type { Instant } from '../model/vocabulary.ts';
import type { Database } from './sqlite.ts';

/** Says which file a recording came from, and how that was read. */
export interface ImportOrigin {
  file: string;
  target: string;
  server: string;
  fields: string;
}

/** The traffic that had been recorded by `asOf`. */
export function readTraffic(db: Database, asOf: Instant): Traffic {
  const sums = db
    .prepare<[Instant], string>(
      'SELECT body FROM traffic_sums WHERE id IN (SELECT max(id) FROM traffic_sums WHERE at <= ? GROUP BY endpoint) ORDER BY endpoint',
    )
    .pluck()
    .all(asOf)
    .map((body): Traffic => JSON.parse(body));
  return { totals: sums.flatMap(({ totals }) => totals), periods: sums.flatMap(({ periods }) => periods) };
}

/** Oldest first. */
export function readRecordings(db: Database, endpoints: readonly string[]): (Recording & { at: Instant })[] {
  return db
    .prepare<[string], { at: Instant; body: string }>(
      'SELECT at, body FROM recordings WHERE NOT replaced AND endpoint IN (SELECT value FROM json_each(?)) ORDER BY at, id',
    )
    .all(JSON.stringify(endpoints))
    .map(({ at, body }) => ({ ...JSON.parse(body), at }));
}

export function addRecording(db: Database, recording: Recording, at: Instant, origin?: ImportOrigin): number {
  const { file = null, target = null, server = null, fields = null } = origin ?? {};
  return db
    .prepare(
      'INSERT INTO recordings (at, endpoint, file, target, server, fields, body) VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id',
    )
    .pluck()
    .get(at, recording.endpoint, file, target, server, fields, JSON.stringify(recording)) as number;
}

export function updateRecording(db: Database, id: number, recording: Recording, at: Instant): void {
  db.prepare('UPDATE recordings SET at = ?, body = ? WHERE id = ?').run(at, JSON.stringify(recording), id);
}

/** Brings an endpoint's sums up to date. A tap does so every few seconds, so only its last sums of a day are kept. */
export function sumEndpoint(db: Database, endpoint: string, at: Instant, tapped = false): void {
  if (tapped) {
    db.prepare(
      'DELETE FROM traffic_sums WHERE id = (SELECT max(id) FROM traffic_sums WHERE endpoint = ?) AND tapped AND at >= ?',
    ).run(endpoint, dayOf(at));
  }
  const body = JSON.stringify(sumRecordings(readRecordings(db, [endpoint])));
  db.prepare('INSERT INTO traffic_sums (endpoint, at, tapped, body) VALUES (?, ?, ?, ?)').run(
    endpoint,
    at,
    Number(tapped),
    body,
  );
}

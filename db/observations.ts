import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { NewObservation, Observation, ObservationKind, Seen } from '../model/observation.ts';
import type { Instant } from '../model/vocabulary.ts';
import type { Exchange } from '../model/wire.ts';
import type { Database } from './sqlite.ts';

export type StoredObservation = Observation & { id: number; at: Instant };

interface Row {
  id: number;
  stream: number;
  kind: ObservationKind;
  place: string;
  at: Instant;
}

export class Observations {
  readonly #db: Database;
  /** Bodies never change, so those of the last reading need no second parse. */
  #bodies = new Map<number, unknown>();

  constructor(db: Database) {
    this.#db = db;
  }

  /** Records one run. A place that is as it was adds no copy: the run alone says that it was seen again. */
  record(observations: readonly NewObservation[], at: Instant): void {
    if (observations.length === 0) return;
    const db = this.#db;
    const findStream = db.prepare('SELECT id FROM streams WHERE kind = ? AND place = ?').pluck();
    const addStream = db.prepare('INSERT INTO streams (kind, place) VALUES (?, ?) RETURNING id').pluck();
    const lastDigest = db.prepare('SELECT digest FROM observations WHERE stream = ? ORDER BY id DESC LIMIT 1').pluck();
    const add = db.prepare('INSERT INTO observations (stream, at, digest, body) VALUES (?, ?, ?, ?)');
    const addExchanges = db.prepare('INSERT INTO exchanges VALUES (?, ?)');
    const streams = observations.map(({ kind, place, body, exchanges }) => {
      const stream = (findStream.get(kind, place) ?? addStream.get(kind, place)) as number;
      const text = JSON.stringify(body);
      const digest = hash('sha256', text, 'base64');
      if (lastDigest.get(stream) === digest) return stream;
      const { lastInsertRowid } = add.run(stream, at, digest, text);
      if (exchanges?.length) addExchanges.run(lastInsertRowid, deflateRawSync(JSON.stringify(exchanges)));
      return stream;
    });
    const covered = JSON.stringify(streams.sort((left, right) => left - right));
    const digest = hash('sha256', covered, 'base64');
    db.prepare('INSERT OR IGNORE INTO coverages (digest, streams) VALUES (?, ?)').run(digest, covered);
    db.prepare('INSERT INTO runs (at, coverage) SELECT ?, id FROM coverages WHERE digest = ?').run(at, digest);
  }

  /** The newest observation of each stream, as of then. */
  latest(asOf: Instant): Seen[] {
    const lastRuns = this.#lastRuns(asOf);
    const readBody = this.#db.prepare('SELECT body FROM observations WHERE id = ?').pluck();
    const rows = this.#db
      .prepare<[Instant], Row & { states: number }>(
        `SELECT max(o.id) AS id, count(*) AS states, o.stream, o.at, s.kind, s.place
         FROM observations o JOIN streams s ON s.id = o.stream WHERE o.at <= ? GROUP BY o.stream`,
      )
      .all(asOf);
    this.#bodies = new Map(rows.map(({ id }) => [id, this.#bodies.get(id) ?? JSON.parse(readBody.get(id) as string)]));
    return rows.map(({ id, states, stream, kind, place, at }) => {
      const run = lastRuns.get(stream);
      return {
        id,
        kind,
        place,
        body: this.#bodies.get(id),
        firstAt: at,
        changed: states > 1,
        lastAt: run?.at ?? at,
        run: run?.id ?? 0,
      } as Seen;
    });
  }

  /** Every state that a place was found in, newest first. */
  history<Kind extends ObservationKind>(kind: Kind, place: string, most = 50): (StoredObservation & { kind: Kind })[] {
    const where = 's.kind = ? AND s.place = ? ORDER BY o.id DESC LIMIT ?';
    return this.#select(where, kind, place, most) as (StoredObservation & { kind: Kind })[];
  }

  get(id: number): StoredObservation | undefined {
    return this.#select('o.id = ?', id)[0];
  }

  exchanges(id: number): Exchange[] {
    const deflated = this.#db.prepare('SELECT deflated FROM exchanges WHERE observation = ?').pluck().get(id);
    return deflated ? JSON.parse(inflateRawSync(deflated as Buffer).toString()) : [];
  }

  /** After a rollback, an id may be given out again. */
  forgetBodies(): void {
    this.#bodies.clear();
  }

  #select(where: string, ...values: (string | number)[]): StoredObservation[] {
    return this.#db
      .prepare<unknown[], Omit<Row, 'stream'> & { body: string }>(
        `SELECT o.id, o.at, o.body, s.kind, s.place FROM observations o JOIN streams s ON s.id = o.stream WHERE ${where}`,
      )
      .all(...values)
      .map((row) => ({ ...row, body: JSON.parse(row.body) }));
  }

  #lastRuns(asOf: Instant): Map<number, { id: number; at: Instant }> {
    const runs = this.#db.prepare<[Instant], { id: number; at: Instant; streams: string }>(
      `SELECT r.id, r.at, c.streams FROM (SELECT max(id) AS id, at, coverage FROM runs WHERE at <= ? GROUP BY coverage) r
       JOIN coverages c ON c.id = r.coverage ORDER BY r.id`,
    );
    const lastRuns = new Map<number, { id: number; at: Instant }>();
    for (const { streams, ...run } of runs.iterate(asOf)) {
      for (const stream of JSON.parse(streams) as number[]) lastRuns.set(stream, run);
    }
    return lastRuns;
  }
}

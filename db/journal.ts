import type { Change, DatedChange, TrendPoint } from '../model/journal.ts';
import { integrationKey } from '../model/keys.ts';
import { dayOf } from '../model/time.ts';
import type { Day, Instant } from '../model/vocabulary.ts';
import type { Database } from './sqlite.ts';

export class Journal {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  append(changes: readonly Change[], counts: TrendPoint['counts'], at: Instant): void {
    const add = this.#db.prepare(
      'INSERT INTO changes (at, about, key, component, direction, summary) VALUES (?, ?, ?, ?, ?, ?)',
    );
    for (const { about, key, component, direction, summary } of changes) {
      add.run(at, about, key, component, direction, summary);
    }
    this.#db.prepare('INSERT OR REPLACE INTO trend VALUES (?, ?)').run(dayOf(at), JSON.stringify(counts));
  }

  /** Newest first. With `components`, only the changes to one of those ids or aliases, or to a pairing of it. */
  changes({ components, most = 200 }: { components?: readonly string[]; most?: number } = {}): DatedChange[] {
    if (!components) return this.#select('ORDER BY id DESC LIMIT ?', most);
    // A pairing is filed under its server, and its key begins with its client.
    return this.#select(
      `WHERE component IN (SELECT value FROM json_each(:ids))
         OR (about = 'cell' AND substr(key, 1, length(key) - length(component)) IN (SELECT value FROM json_each(:starts)))
       ORDER BY id DESC LIMIT :most`,
      { ids: JSON.stringify(components), starts: JSON.stringify(components.map((id) => integrationKey(id, ''))), most },
    );
  }

  /** All that happened to the things with these keys, newest first. */
  historyOf(about: Change['about'], keys: readonly string[]): DatedChange[] {
    const where = 'WHERE about = ? AND key IN (SELECT value FROM json_each(?))';
    return this.#select(`${where} ORDER BY id DESC`, about, JSON.stringify(keys));
  }

  /** The last change to each thing of one kind, newest first. */
  lastOfEach(about: Change['about']): DatedChange[] {
    return this.#select(
      'WHERE id IN (SELECT max(id) FROM changes WHERE about = ? GROUP BY key) ORDER BY id DESC',
      about,
    );
  }

  /** The last day that the journal accounts for. Null before the first write. */
  lastDay(): Day | null {
    return this.#db.prepare<[], Day | null>('SELECT max(day) FROM trend').pluck().get() ?? null;
  }

  /** Oldest first. */
  trend(): TrendPoint[] {
    return this.#db
      .prepare<[], { day: string; counts: string }>('SELECT day, counts FROM trend ORDER BY day')
      .all()
      .map(({ day, counts }) => ({ day, counts: JSON.parse(counts) }));
  }

  #select(clauses: string, ...values: unknown[]): DatedChange[] {
    return this.#db
      .prepare<unknown[], DatedChange>(`SELECT at, about, key, component, direction, summary FROM changes ${clauses}`)
      .all(...values);
  }
}

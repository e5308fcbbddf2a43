import type { Change, DatedChange, TrendPoint } from '../model/journal.ts';
import { dayOf } from '../model/time.ts';
import type { Instant } from '../model/vocabulary.ts';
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

  /** Newest first. With `components`, only the changes that concern one of those ids or aliases. */
  changes({ components, most = 200 }: { components?: readonly string[]; most?: number } = {}): DatedChange[] {
    const where = components ? 'WHERE component IN (SELECT value FROM json_each(?))' : '';
    return this.#db
      .prepare<unknown[], DatedChange>(
        `SELECT at, about, key, component, direction, summary FROM changes ${where} ORDER BY id DESC LIMIT ?`,
      )
      .all(...(components ? [JSON.stringify(components)] : []), most);
  }

  /** Oldest first. */
  trend(): TrendPoint[] {
    return this.#db
      .prepare<[], { day: string; counts: string }>('SELECT day, counts FROM trend ORDER BY day')
      .all()
      .map(({ day, counts }) => ({ day, counts: JSON.parse(counts) }));
  }
}

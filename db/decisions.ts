import type { Decision, NewDecision } from '../model/decision.ts';
import type { Instant } from '../model/vocabulary.ts';
import type { Database } from './sqlite.ts';

export class Decisions {
  readonly #db: Database;

  constructor(db: Database) {
    this.#db = db;
  }

  append(decisions: readonly NewDecision[], by: string, at: Instant): void {
    const add = this.#db.prepare('INSERT INTO decisions (at, actor, body) VALUES (?, ?, ?)');
    for (const decision of decisions) add.run(at, by, JSON.stringify(decision));
  }

  /** Oldest first. */
  until(asOf: Instant): Decision[] {
    return this.#db
      .prepare<[Instant], { id: number; at: Instant; actor: string; body: string }>(
        'SELECT id, at, actor, body FROM decisions WHERE at <= ? ORDER BY id',
      )
      .all(asOf)
      .map(({ id, at, actor, body }) => Object.assign(JSON.parse(body), { id, at, by: actor }));
  }
}

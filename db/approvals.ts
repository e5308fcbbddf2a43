import { type Database, explaining, openDatabase } from './sqlite.ts';

/** What this user allowed on this machine. Kept apart from the register, which may be someone else's. */
export class Approvals {
  readonly #file: string;
  #db: Database | undefined;

  constructor(file: string) {
    this.#file = file;
  }

  /** Each approved key, with a digest of the real entry that was approved. */
  all(): Map<string, string> {
    return this.#use(
      (db) => new Map(db.prepare<[], [string, string]>('SELECT key, digest FROM approvals').raw().all()),
    );
  }

  grant(approvals: readonly { key: string; digest: string }[]): void {
    this.#each('INSERT OR REPLACE INTO approvals VALUES (@key, @digest)', approvals);
  }

  revoke(keys: readonly string[]): void {
    this.#each('DELETE FROM approvals WHERE key = ?', keys);
  }

  close(): void {
    this.#db?.close();
  }

  #each(sql: string, rows: readonly unknown[]): void {
    if (rows.length === 0) return;
    this.#use((db) => {
      const statement = db.prepare(sql);
      db.transaction(() => {
        for (const row of rows) statement.run(row);
      }).immediate();
    });
  }

  #use<Result>(use: (db: Database) => Result): Result {
    return explaining(this.#file, () => {
      this.#db ??= openDatabase(this.#file).exec(
        'CREATE TABLE IF NOT EXISTS approvals (key TEXT PRIMARY KEY, digest TEXT NOT NULL) STRICT',
      );
      return use(this.#db);
    });
  }
}

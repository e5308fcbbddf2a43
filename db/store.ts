import { messageOf, UserError } from '../model/errors.ts';
import type { Records } from '../model/estate.ts';
import type { Instant } from '../model/vocabulary.ts';
import { Decisions } from './decisions.ts';
import { Journal } from './journal.ts';
import { migrate } from './migrate.ts';
import { Observations } from './observations.ts';
import { type Database, explaining, openDatabase } from './sqlite.ts';
import { readTraffic } from './traffic.ts';

const endOfTime = '9999';

/** One register file. The app and the command line may have it open at once. */
export class Store {
  readonly file: string;
  readonly db: Database;
  readonly observations: Observations;
  readonly decisions: Decisions;
  readonly journal: Journal;

  constructor(file: string) {
    this.file = file;
    this.db = openDatabase(file);
    try {
      explaining(file, () => migrate(this.db));
    } catch (error) {
      this.db.close();
      throw error;
    }
    this.observations = new Observations(this.db);
    this.decisions = new Decisions(this.db);
    this.journal = new Journal(this.db);
  }

  /** All of `write` is stored, or none of it. */
  transaction<Result>(write: () => Result): Result {
    try {
      return explaining(this.file, () => this.db.transaction(write).immediate());
    } catch (error) {
      this.observations.forgetBodies();
      throw error;
    }
  }

  /** Without `asOf`, everything: a colleague's clock may be ahead of this one. */
  records(asOf: Instant = endOfTime): Omit<Records, 'now'> {
    const read = this.db.transaction(() => ({
      observations: this.observations.latest(asOf),
      decisions: this.decisions.until(asOf),
      traffic: readTraffic(this.db, asOf),
    }));
    return explaining(this.file, read);
  }

  /** Changes whenever another process has written. */
  outsideWrites(): number {
    return explaining(this.file, () => this.db.pragma('data_version', { simple: true }) as number);
  }

  async backUp(to: string): Promise<void> {
    try {
      await this.db.backup(to);
    } catch (error) {
      throw new UserError(`Cannot back the register up to ${to}: ${messageOf(error)}.`);
    }
  }

  close(): void {
    this.db.close();
  }
}

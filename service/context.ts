import { userInfo } from 'node:os';
import { join, resolve } from 'node:path';
import { audit, judge } from '../audit/audit.ts';
import { changesBetween, headlineCounts } from '../audit/changes.ts';
import { Approvals } from '../db/approvals.ts';
import { Store } from '../db/store.ts';
import type { NewDecision } from '../model/decision.ts';
import type { Records } from '../model/estate.ts';
import type { Change } from '../model/journal.ts';
import { isMigrationDecision } from '../model/migration-decision.ts';
import type { NewObservation } from '../model/observation.ts';
import type { AuditResult } from '../model/result.ts';
import { dayOf, endOfDay } from '../model/time.ts';
import type { Day, Instant } from '../model/vocabulary.ts';
import type { App } from './app/app.ts';
import { dataFolder, defaultRegister } from './data-folder.ts';
import { Jobs } from './jobs.ts';

export interface ContextOptions {
  register?: string;
  approvals?: string;
  actor?: string;
  now?: () => Instant;
  app?: App;
}

interface Reading {
  version: string;
  records: Records;
  result: AuditResult;
}

/** What every use case is given: one open register, who is acting, and the time. */
export type Context = Pick<OpenRegister, keyof OpenRegister>;

export class OpenRegister {
  readonly store: Store;
  readonly approvals: Approvals;
  readonly jobs = new Jobs();
  readonly actor: string;
  readonly now: () => Instant;
  /** Set while the dashboard is being served. */
  readonly app: App | undefined;
  #reading: Reading | undefined;
  #writes = 0;

  constructor({ register, approvals, actor, now, app }: ContextOptions = {}) {
    this.approvals = new Approvals(approvals ?? join(dataFolder(), 'approvals.sqlite'));
    this.app = app;
    this.store = new Store(resolve(register || defaultRegister()));
    this.actor = actor ?? (process.env.MCP_ESTATE_ACTOR || process.env.USER || userInfo().username);
    this.now = now ?? ((): Instant => new Date().toISOString());
  }

  /** Today's is the same object until the register or the day changes, so it can key a WeakMap. Never mutate it. */
  result(asOf?: Instant): AuditResult {
    return asOf ? audit(this.records(asOf)) : this.#read().result;
  }

  records(asOf?: Instant): Records {
    return asOf ? { ...this.store.records(asOf), now: asOf } : this.#read().records;
  }

  observe(observations: readonly NewObservation[]): Change[] {
    return this.write(() => this.store.observations.record(observations, this.now()));
  }

  /** Give a function to validate against `result()` under the write lock, so that nobody can slip in between. */
  decide(decisions: readonly NewDecision[] | (() => readonly NewDecision[])): Change[] {
    return this.together(() => {
      const made = typeof decisions === 'function' ? decisions() : decisions;
      if (made.length === 0) return [];
      const append = (): void => this.store.decisions.append(made, this.actor, this.now());
      return this.write(append, { keepsEstate: made.every(isMigrationDecision) });
    });
  }

  /** Every write goes through here: it is all or nothing, and what it changed in the verdicts is journalled. */
  write(write: () => void, { keepsEstate = false } = {}): Change[] {
    return this.together(() => {
      this.catchUp();
      const before = this.result();
      write();
      this.#writes += 1;
      const after = this.#read(keepsEstate ? before : undefined).result;
      const changes = changesBetween(before, after);
      this.store.journal.append(changes, headlineCounts(after), this.now());
      return changes;
    });
  }

  /** The verdicts that the journal last told of: today's, or an earlier day's if nothing has been written since. */
  lastJournalled(): AuditResult {
    const day = this.#journalBehindSince();
    return day ? audit({ ...this.records(), now: endOfDay(day) }) : this.result();
  }

  /** Journals what time alone has changed, such as a waiver that expired or evidence that went stale. */
  catchUp(): Change[] {
    if (!this.#journalBehindSince()) return [];
    return this.together(() => {
      const [before, after] = [this.lastJournalled(), this.result()];
      if (before === after) return [];
      const changes = changesBetween(before, after);
      this.store.journal.append(changes, headlineCounts(after), this.now());
      // Open screens read the journal again when the revision moves.
      if (changes.length > 0) this.#writes += 1;
      return changes;
    });
  }

  /** Makes several writes one: all of them are stored, or none. */
  together<Result>(writes: () => Result): Result {
    const writesBefore = this.#writes;
    try {
      return this.store.transaction(writes);
    } catch (error) {
      // What was read since then has been rolled back.
      if (this.#writes !== writesBefore) this.#writes += 1;
      throw error;
    }
  }

  /** Differs whenever `result()` may: after a write by anyone, and on a new day. */
  revision(): string {
    return `${dayOf(this.now())} ${this.store.outsideWrites()} ${this.#writes}`;
  }

  async close(): Promise<void> {
    await this.jobs.cancelAll();
    this.store.close();
    this.approvals.close();
  }

  #journalBehindSince(): Day | null {
    const day = this.store.journal.lastDay();
    return day && day < dayOf(this.now()) ? day : null;
  }

  /** Gathering the estate is most of an audit, so one that is known to be as it was is only judged again. */
  #read(unchanged?: AuditResult): Reading {
    const version = this.revision();
    if (this.#reading?.version !== version) {
      const records = { ...this.store.records(), now: this.now() };
      const holds = unchanged && dayOf(unchanged.asOf) === dayOf(records.now);
      const result = holds ? judge(unchanged, records.decisions, records.now) : audit(records);
      this.#reading = { version, records, result };
    }
    return this.#reading;
  }
}

export async function withContext<Result>(
  { register }: Pick<ContextOptions, 'register'>,
  use: (ctx: Context) => Result | Promise<Result>,
): Promise<Result> {
  const ctx = new OpenRegister({ register });
  try {
    return await use(ctx);
  } finally {
    await ctx.close();
  }
}

import { existsSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { UserError } from '../../model/errors.ts';
import type { JobHandle } from '../../model/job.ts';
import type { Change } from '../../model/journal.ts';
import { unique } from '../../model/lists.ts';
import type { PathQuestion } from '../../model/shell.ts';
import type { Work } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { type Context, OpenRegister } from '../context.ts';
import { type AuditRun, runAudit } from '../inventory/run-audit.ts';
import { localPath } from '../inventory/source-spec.ts';
import type { OpenDemo } from './demo.ts';
import { changeSettings, readSettings } from './settings.ts';

/** The native things that only the desktop shell can do. */
export interface Shell {
  choose(question: PathQuestion): Promise<string | null>;
  notify(title: string, body: string): void;
  opened(state: { register: string; isDemo: boolean; recent: string[] }): void;
}

export const unwatched: Work = { signal: new AbortController().signal, progress: () => {} };

const auditTitle = 'Audit';
const recentKept = 8;
const hourMilliseconds = 3_600_000;

/** The running dashboard: which register is open, the demo, and scheduled audits. */
export class App {
  readonly shell: Shell | null;
  #register: string | undefined;
  #own: Context | undefined;
  #demo: OpenDemo | undefined;
  #switching: Promise<unknown> = Promise.resolve();
  #lastAudit = 0;
  readonly #timer = setInterval(() => this.auditIfDue() ?? this.noticeAgeing(), 60_000).unref();

  constructor(register: string | undefined, shell: Shell | null = null) {
    this.#register = register;
    this.shell = shell;
  }

  get ctx(): Context {
    if (this.#demo) return this.#demo.ctx;
    this.#own ??= new OpenRegister({ register: this.#register, app: this });
    return this.#own;
  }

  get isDemo(): boolean {
    return this.#demo !== undefined;
  }

  /** The register that was open stays open if the new one cannot be. */
  open(path: string, { create }: { create: boolean }): Promise<void> {
    return this.#switch(async () => {
      const register = localPath(path);
      if (existsSync(register) === create) {
        throw new UserError(
          create ? `${register} exists already: open it, or choose another name.` : `${register} does not exist.`,
        );
      }
      const next = new OpenRegister({ register, app: this });
      const [own, demo] = [this.#own, this.#demo];
      [this.#own, this.#demo, this.#register, this.#lastAudit] = [next, undefined, register, 0];
      await Promise.all([own?.close(), demo?.close()]);
    });
  }

  openDemo(work: Work = unwatched): Promise<void> {
    return this.#switch(async () => {
      this.#demo ??= await (await import('./demo.ts')).openDemo({ app: this }, work);
    });
  }

  leaveDemo(): Promise<void> {
    return this.#switch(async () => {
      const demo = this.#demo;
      this.#own ??= new OpenRegister({ register: this.#register, app: this });
      this.#demo = undefined;
      await demo?.close();
    });
  }

  /** Opens the first register, so that a bad one stops the start and not every request after it. */
  start(): Promise<void> {
    // Each write leaves a whole result as garbage. V8 would let that grow to several times what is in use.
    setFlagsFromString('--heap-growing-percent=60');
    return this.#switch(async () => void this.ctx.result());
  }

  async backUp(path: string): Promise<void> {
    const copy = localPath(path);
    if (existsSync(copy)) throw new UserError(`${copy} exists already: choose another name.`);
    await this.ctx.store.backUp(copy);
  }

  /** Joins the audit that is running, if one is. */
  audit(): JobHandle<AuditRun> {
    const { ctx } = this;
    const running = ctx.jobs.running().find(({ title }) => title === auditTitle);
    if (running) return { id: running.id };
    this.#lastAudit = Date.parse(ctx.now());
    return ctx.jobs.start(auditTitle, async (work) => {
      const run = await runAudit(ctx, work);
      this.#tellOfRegressions('The audit found', run.changes);
      return run;
    });
  }

  /** A gate can close overnight with no write to tell of it. */
  noticeAgeing(): void {
    try {
      this.#tellOfRegressions('The new day brought', this.ctx.catchUp());
    } catch (error) {
      // A register that is locked or cannot be written can still be read.
      if (!(error instanceof UserError)) throw error;
    }
  }

  get auditEveryHours(): number | null {
    return readSettings().schedules[this.ctx.store.file] ?? null;
  }

  schedule(hours: number | null): Promise<void> {
    const { [this.ctx.store.file]: _, ...others } = readSettings().schedules;
    return changeSettings({ schedules: hours ? { ...others, [this.ctx.store.file]: hours } : others });
  }

  /** The first one is due as soon as the app is open. */
  auditIfDue(): JobHandle<AuditRun> | null {
    const hours = this.auditEveryHours;
    return hours && Date.parse(this.ctx.now()) - this.#lastAudit >= hours * hourMilliseconds ? this.audit() : null;
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.#switching;
    await Promise.all([this.#own?.close(), this.#demo?.close()]);
  }

  #tellOfRegressions(lead: string, changes: readonly Change[]): void {
    const worse = changes.filter(({ direction }) => direction === 'worse').map(({ summary }) => summary);
    if (worse.length > 0)
      this.shell?.notify(`${lead} ${counted(worse.length, 'regression')}`, worse.slice(0, 3).join('\n'));
  }

  /** One at a time, so that a double click starts one demo. */
  #switch(change: () => Promise<void>): Promise<void> {
    const switched = this.#switching.then(change).then(async () => {
      const register = this.ctx.store.file;
      const recent = unique([...(this.isDemo ? [] : [register]), ...readSettings().recent]).slice(0, recentKept);
      // A data folder that cannot be written must not keep a register from opening.
      await changeSettings({ recent }).catch(() => {});
      this.shell?.opened({ register, isDemo: this.isDemo, recent });
      this.noticeAgeing();
    });
    this.#switching = switched.catch(() => {});
    return switched;
  }
}

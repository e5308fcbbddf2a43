import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { RequestFindings } from '../../audit/client-checks/judge-requests.ts';
import { entryFile } from '../../demo/entry-file.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { messageOf } from '../../model/errors.ts';
import type { CallerChecks, HopBlock, Recording } from '../../model/recording.ts';
import { dayOf } from '../../model/time.ts';
import type { TapListener } from '../../scanners/tap/observer.ts';
import { instant, storable, Tally } from '../../scanners/traffic/tally.ts';

export interface TapSubject {
  register: string | undefined;
  live: LiveEndpoint;
  /** The registered server that the calls are filed under, where the address does not say. */
  server?: string;
}

export interface TapFlush {
  /** The recording that this one takes the place of. */
  id: number | null;
  body: Omit<Recording, 'endpoint' | 'url'>;
  blocks: HopBlock[];
}

export interface TapWritten {
  id: number | null;
  error: string | null;
  notice?: string;
}

export interface TapState {
  calls: number;
  callers: CallerChecks[];
  /** What could not be recorded, each as a sentence. */
  gaps: string[];
}

const firstFlush = 200;
const flushEvery = 2_000;
/** A quiet tap still says that it is listening, since its silence is evidence. */
const heartbeat = 60_000;
const mostGaps = 20;
const mostJudged = 1_000;

/** Sums and judges what a tap sees, and has it written every few seconds. */
export class TapRecorder implements TapListener {
  readonly #worker: Worker;
  readonly #timer: NodeJS.Timeout;
  readonly #report: (gap: string) => void;
  readonly #findings = new Map<string, RequestFindings>();
  readonly #gaps = new Set<string>();
  #tally = new Tally();
  #periods: Recording['periods'] = [];
  #since = Date.now();
  #tickedAt = Date.now();
  #written = { id: null as number | null, calls: 0, at: Date.now() };
  #calls = 0;
  #writing: Promise<void> | undefined;
  #hasFailed = false;
  #isClosed = false;
  /** The ends of earlier days that could not be written yet, oldest first. */
  readonly #unwritten: TapFlush[] = [];

  constructor(subject: TapSubject, report: (gap: string) => void = () => {}) {
    this.#report = report;
    this.#worker = new Worker(entryFile('tap-writer'), { workerData: subject });
    this.#worker.on('error', (error) => {
      this.#hasFailed = true;
      this.#note(`Recording has stopped, and the tap keeps forwarding: ${messageOf(error)}`);
    });
    this.#timer = setInterval(() => this.#tick(), flushEvery);
  }

  readonly onCall: TapListener['onCall'] = (call, facts) => {
    this.#tally.add(call);
    this.#calls++;
    const caller = JSON.stringify([call.caller?.slice(0, 1000) ?? null, call.callerVersion?.slice(0, 1000) ?? null]);
    if (!this.#findings.has(caller) && this.#findings.size < mostJudged)
      this.#findings.set(caller, new RequestFindings());
    this.#findings.get(caller)?.add(facts);
    // A host may kill its server's process outright, so the first calls do not wait for the timer.
    if (this.#calls === 1) setTimeout(() => this.#tick(), firstFlush).unref();
  };

  readonly onGap = (reason: string): void => {
    const now = instant(Date.now());
    const doubt = 'Legacy calls may be missing from a tap: it forwarded a call that it could not read.';
    if (!this.#periods.some((period) => period.doubt)) this.#periods.push({ from: now, to: now, doubt });
    this.#note(`A call was forwarded but not recorded: ${reason.replace(/\.$/, '')}.`);
  };

  state(): TapState {
    const callers = [...this.#findings].map(([key, findings]) => {
      const [caller = null, callerVersion = null] = (JSON.parse(key) as (string | null)[]).map(storable);
      return { caller, callerVersion, checks: findings.results() };
    });
    return { calls: this.#calls, callers, gaps: [...this.#gaps] };
  }

  /** Writes what is left. A tap that never began has nothing to write. */
  async close(hasRun = true): Promise<TapState> {
    clearInterval(this.#timer);
    this.#isClosed = true;
    await this.#writing;
    if (hasRun) await this.#flush();
    if (!this.#hasFailed) {
      this.#worker.postMessage(null);
      await once(this.#worker, 'exit').catch(() => {});
    }
    return this.state();
  }

  #tick(): void {
    if (this.#isClosed) return;
    const now = Date.now();
    // A machine that slept saw nothing.
    if (now - this.#tickedAt > heartbeat) this.#endPeriod(this.#tickedAt);
    this.#tickedAt = now;
    if (this.#writing || (this.#calls === this.#written.calls && now - this.#written.at < heartbeat)) return;
    this.#writing = this.#flush().finally(() => {
      this.#writing = undefined;
    });
  }

  #endPeriod(at: number): void {
    if (at > this.#since) this.#periods.push({ from: instant(this.#since), to: instant(at) });
    this.#since = Date.now();
  }

  async #flush(): Promise<void> {
    const blocks = this.#tally.takeHops();
    if (this.#hasFailed) return;
    const [now, calls] = [Date.now(), this.#calls];
    // Until a call comes, nothing shows that any client was pointed at the tap.
    const periods = calls === 0 ? [] : [...this.#periods, { from: instant(this.#since), to: instant(now) }];
    const body = { source: 'tap', periods, checks: this.state().callers, ...this.#tally.sums() };
    // Each day starts a new recording, which keeps both memory and each write small.
    const isNewDay = dayOf(instant(now)) !== dayOf(instant(this.#written.at));
    if (isNewDay) [this.#tally, this.#periods, this.#since] = [new Tally(), [], now];
    const flush = { id: this.#written.id, body, blocks };
    if (isNewDay) this.#unwritten.push(flush);
    while (this.#unwritten[0] && !(await this.#write(this.#unwritten[0])).error) this.#unwritten.shift();
    const { id, error } = isNewDay ? { id: null, error: null } : await this.#write(flush);
    this.#written = { id, calls: error || this.#unwritten.length > 0 ? -1 : calls, at: now };
  }

  async #write(flush: TapFlush): Promise<TapWritten> {
    const stopped = { id: null, error: 'the writer has stopped' };
    if (this.#hasFailed) return stopped;
    this.#worker.postMessage(flush);
    const [written]: TapWritten[] = await once(this.#worker, 'message').catch(() => []);
    if (written?.error)
      this.#note(`Recording failed, and the tap keeps forwarding and will try again: ${written.error}`);
    if (written?.notice) this.#note(written.notice);
    return written ?? stopped;
  }

  #note(gap: string): void {
    if (this.#gaps.has(gap) || this.#gaps.size >= mostGaps) return;
    this.#gaps.add(gap);
    this.#report(gap);
  }
}

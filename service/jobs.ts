import { randomUUID } from 'node:crypto';
import { messageOf, UserError } from '../model/errors.ts';
import type { JobHandle, JobState } from '../model/job.ts';
import type { Work } from '../model/vocabulary.ts';

export interface JobWork<Interim> extends Work {
  /** Shows what has been found so far. Each call replaces the last. */
  publish(interim: Interim): void;
}

interface Job {
  state: JobState;
  controller: AbortController;
  ended: Promise<void>;
}

const finishedJobsKept = 50;

/** Long work that the dashboard starts, watches and cancels. */
export class Jobs {
  readonly #jobs = new Map<string, Job>();

  start<Result, Interim = never>(
    title: string,
    run: (work: JobWork<Interim>) => Promise<Result>,
  ): JobHandle<Result, Interim> {
    const id = randomUUID();
    const controller = new AbortController();
    const state: JobState = { id, title, state: 'running', progress: null, interim: null, result: null, error: null };
    const work: JobWork<Interim> = {
      signal: controller.signal,
      progress: (progress) => Object.assign(state, { progress }),
      publish: (interim) => Object.assign(state, { interim }),
    };
    const end = (outcome: Partial<JobState>): void => {
      Object.assign(state, outcome, controller.signal.aborted && { state: 'cancelled', error: null });
      this.#forgetOldest();
    };
    const ended = Promise.resolve(work)
      .then(run)
      .then(
        (result) => end({ state: 'done', result }),
        (error: unknown) => end({ state: 'failed', error: messageOf(error) }),
      );
    this.#jobs.set(id, { state, controller, ended });
    return { id };
  }

  get(id: string): JobState {
    return this.#require(id).state;
  }

  running(): JobState[] {
    return [...this.#jobs.values()].map((job) => job.state).filter(({ state }) => state === 'running');
  }

  async finished<Result, Interim>({ id }: JobHandle<Result, Interim>): Promise<JobState<Result, Interim>> {
    const job = this.#require(id);
    await job.ended;
    return job.state as JobState<Result, Interim>;
  }

  /** Resolves once the job has cleaned up after itself. */
  async cancel(id: string): Promise<void> {
    const job = this.#require(id);
    job.controller.abort();
    await job.ended;
  }

  async cancelAll(): Promise<void> {
    await Promise.all(this.running().map(({ id }) => this.cancel(id)));
  }

  #require(id: string): Job {
    const job = this.#jobs.get(id);
    if (!job) throw new UserError('That job is no longer known: start it again.');
    return job;
  }

  #forgetOldest(): void {
    const finished = [...this.#jobs.values()].filter((job) => job.state.state !== 'running');
    for (const job of finished.slice(0, -finishedJobsKept)) this.#jobs.delete(job.state.id);
  }
}

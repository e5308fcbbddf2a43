import { skipToken, useQuery } from '@tanstack/react-query';
import { messageOf } from '../../model/errors.ts';
import type { JobState } from '../../model/job.ts';
import { api, queryClient, refresh } from './client.ts';

type Snapshot<Result, Interim> = Omit<JobState<Result, Interim>, 'state'> & { state: JobState['state'] | 'idle' };

export interface JobView<Result = unknown, Interim = unknown> extends Snapshot<Result, Interim> {
  running: boolean;
  cancel(): void;
  /** Forgets the last run. */
  reset(): void;
}

export interface Job<Input, Result, Interim> extends JobView<Result, Interim> {
  /** Never rejects: it gives null where the job failed or was cancelled. */
  start(input: Input): Promise<Result | null>;
}

const idle = { id: '', title: '', state: 'idle', progress: null, interim: null, result: null, error: null } as const;
const pollMilliseconds = 200;

/** Starts and follows a job. Its state is kept under `name`, so it is still there after a visit to another screen. */
export function useJob<Input = void, Result = unknown, Interim = never>(
  name: string,
  // A handle without a result or interim results loses that type on its way through the API.
  begin: (input: Input) => Promise<{ id: string; types?: { result?: Result; interim?: Interim } }>,
): Job<Input, Result, Interim> {
  const queryKey = ['job', name];
  const { data } = useQuery<Snapshot<Result, Interim>>({ queryKey, queryFn: skipToken, gcTime: Infinity });
  const snapshot = data ?? idle;
  const show = (next: Snapshot<Result, Interim>): void => void queryClient.setQueryData(queryKey, next);

  async function start(input: Input): Promise<Result | null> {
    show({ ...idle, state: 'running' });
    try {
      const ended = await follow((await begin(input)).id, show);
      await refresh();
      show(ended);
      return ended.state === 'done' ? ended.result : null;
    } catch (error) {
      show({ ...idle, state: 'failed', error: messageOf(error) });
      return null;
    }
  }

  return {
    ...snapshot,
    running: snapshot.state === 'running',
    start,
    cancel: () => void (snapshot.id && api.jobs.cancel.mutate({ id: snapshot.id })),
    reset: () => show(idle),
  };
}

async function follow<Result, Interim>(
  id: string,
  show: (state: JobState<Result, Interim>) => void,
): Promise<JobState<Result, Interim>> {
  for (let wait = 25; ; wait = Math.min(wait * 2, pollMilliseconds)) {
    const job = (await api.jobs.get.query({ id })) as JobState<Result, Interim>;
    if (job.state !== 'running') return job;
    show(job);
    await new Promise((resolve) => setTimeout(resolve, wait));
  }
}

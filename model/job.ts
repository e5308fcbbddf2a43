import type { Progress } from './vocabulary.ts';

/** Names a job, and carries the types of what it will give. */
export interface JobHandle<Result = unknown, Interim = never> {
  id: string;
  types?: { result: Result; interim: Interim };
}

export interface JobState<Result = unknown, Interim = unknown> {
  id: string;
  title: string;
  state: 'running' | 'done' | 'failed' | 'cancelled';
  progress: Progress | null;
  /** What the job has found so far. */
  interim: Interim | null;
  result: Result | null;
  error: string | null;
}

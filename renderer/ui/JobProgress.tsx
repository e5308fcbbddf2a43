import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { JobView } from '../api/use-job.ts';
import { Button } from './Button.tsx';
import { Callout, ErrorState } from './States.tsx';

export function Meter({ value, max, label }: { value: number; max: number; label: string }): ReactNode {
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={value}
      aria-valuemax={max}
      className="h-1.5 overflow-hidden rounded-full bg-line"
    >
      <div
        className="h-full bg-chart-blue transition-[width]"
        style={{ width: `${max > 0 ? (100 * value) / max : 0}%` }}
      />
    </div>
  );
}

/** Progress and Cancel while a job runs, then why it stopped, if it did not finish. */
export function JobProgress({ job }: { job: JobView }): ReactNode {
  if (job.state === 'cancelled') return <Callout>Cancelled.</Callout>;
  if (!job.running) return <ErrorState error={job.error} />;
  const { message, done = 0, total } = job.progress ?? { message: job.title || 'Starting' };
  return (
    <div className="flex items-center gap-3 rounded-md bg-accent-soft px-3 py-2">
      <LoaderCircle size={16} className="shrink-0 animate-spin text-accent" />
      <div className="flex min-w-0 grow flex-col gap-1">
        <div role="status" className="flex justify-between gap-3">
          <span className="truncate">{message}</span>
          {total ? (
            <span className="shrink-0 text-muted tabular-nums">
              {done} of {total}
            </span>
          ) : null}
        </div>
        {total ? <Meter value={done} max={total} label={job.title} /> : null}
      </div>
      <Button small disabled={!job.id} onClick={job.cancel}>
        Cancel
      </Button>
    </div>
  );
}

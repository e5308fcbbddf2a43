import { useQuery } from '@tanstack/react-query';
import { LoaderCircle, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, trpc } from '../api/client.ts';
import { heartbeatMilliseconds } from './use-connection.ts';

/** Whatever the core is doing, whichever screen or schedule started it. */
export function RunningJobs(): ReactNode {
  const jobs = useQuery(trpc.jobs.running.queryOptions(undefined, { refetchInterval: heartbeatMilliseconds }));
  if (jobs.error || !jobs.data?.length) return null;
  return (
    <ul aria-label="Running" className="flex flex-col gap-1 text-xs max-lg:hidden">
      {jobs.data.map(({ id, title, progress }) => (
        <li key={id} className="flex items-center gap-2 rounded-md bg-nav-raised py-1 pr-1 pl-2.5">
          <LoaderCircle size={12} className="shrink-0 animate-spin" />
          <span title={progress?.message ?? title} className="grow truncate text-nav-ink">
            {title}
          </span>
          {progress?.total ? (
            <span className="tabular-nums">
              {progress.done ?? 0}/{progress.total}
            </span>
          ) : null}
          <button
            type="button"
            aria-label={`Stop: ${title}`}
            className="p-1.5 hover:text-nav-ink"
            onClick={() => api.jobs.cancel.mutate({ id }).then(() => jobs.refetch())}
          >
            <X size={12} />
          </button>
        </li>
      ))}
    </ul>
  );
}

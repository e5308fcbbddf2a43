import { Tabs as Radix } from 'radix-ui';
import { type ReactNode, Suspense } from 'react';
import { Loading } from './States.tsx';
import { useFilters } from './use-filters.ts';

export interface Tab {
  id: string;
  label: string;
  count?: number;
  content: ReactNode;
}

/** The open tab is kept in the URL under `param`. Only its content is mounted. `false` leaves a tab out. */
export function Tabs({
  label,
  tabs,
  param = 'tab',
}: {
  label: string;
  tabs: (Tab | false)[];
  param?: string;
}): ReactNode {
  const [filters, setFilters] = useFilters(param, 'page', 'sort', 'q');
  const shown = tabs.filter((tab) => tab !== false);
  const open = shown.find(({ id }) => id === filters[param]) ?? shown[0];
  return (
    <Radix.Root
      value={open?.id}
      onValueChange={(id) => setFilters({ [param]: id, sort: '', q: '' })}
      activationMode="manual"
    >
      <Radix.List aria-label={label} className="mb-4 flex flex-wrap gap-x-5 border-b">
        {shown.map(({ id, label, count }) => (
          <Radix.Trigger
            key={id}
            value={id}
            className="-mb-px flex h-9 items-center gap-1.5 border-b-2 border-transparent font-medium text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink"
          >
            {label}
            {count !== undefined && (
              <span className="rounded-full bg-line px-1.5 text-xs leading-4.5 text-ink tabular-nums">
                {count.toLocaleString('en-US')}
              </span>
            )}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {open && (
        <Radix.Content key={open.id} value={open.id} className="flex flex-col gap-4">
          <Suspense fallback={<Loading />}>{open.content}</Suspense>
        </Radix.Content>
      )}
    </Radix.Root>
  );
}

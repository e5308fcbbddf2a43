import { useMutation, useQuery } from '@tanstack/react-query';
import { Merge } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { type Outputs, trpc } from '../../api/client.ts';
import { Button, type Column, ComponentLink, DataTable, Empty, ErrorState, Loaded, Section } from '../../ui/index.ts';
import { MergeDialog } from '../component/MergeDialog.tsx';

type Suggestion = Outputs['register']['mergeSuggestions'][number];

function Candidate({ id, name, environment, url }: Suggestion['into']): ReactNode {
  return (
    <>
      <ComponentLink id={id} name={name} />
      <div className="text-xs text-muted wrap-anywhere">{[environment, url].filter(Boolean).join(' · ')}</div>
    </>
  );
}

/** All of them, or those that concern one component. That one shows nothing where there are none. */
export function MergeSuggestions({ component }: { component?: string }): ReactNode {
  const query = useQuery(trpc.register.mergeSuggestions.queryOptions({ id: component }));
  const keepApart = useMutation(trpc.register.keepApart.mutationOptions());
  const [chosen, setChosen] = useState<Suggestion | null>(null);
  const rows = query.data ?? [];
  const columns: Column<Suggestion>[] = [
    { id: 'component', header: 'Component', cell: (row) => <Candidate {...row.component} /> },
    { id: 'into', header: 'May be the same as', cell: (row) => <Candidate {...row.into} /> },
    { id: 'reason', header: 'Why', cell: ({ reason }) => reason },
    {
      id: 'merge',
      header: 'Merge',
      hideHeader: true,
      right: true,
      cell: (row) => (
        <div className="flex justify-end gap-2">
          <Button
            small
            variant="ghost"
            disabled={keepApart.isPending}
            onClick={() => keepApart.mutate({ component: row.component.id, into: row.into.id })}
          >
            Keep apart
          </Button>
          <Button
            small
            icon={Merge}
            aria-label={`Merge ${row.component.name} into ${row.into.name}`}
            onClick={() => setChosen(row)}
          >
            Merge
          </Button>
        </div>
      ),
    },
  ];
  if (component && rows.length === 0) return null;
  return (
    <Loaded query={query}>
      {() => (
        <Section
          title="Possible duplicates"
          description={rows.length > 0 && 'The evidence was not firm enough to merge these without you.'}
          flush
        >
          <ErrorState error={keepApart.error} />
          <DataTable
            label="Possible duplicates"
            columns={columns}
            rows={rows}
            rowId={(row) => `${row.component.id} ${row.into.id}`}
            empty={<Empty icon={Merge} title="No two components look alike" />}
          />
          {chosen && <MergeDialog component={chosen.component} into={chosen.into} onClose={() => setChosen(null)} />}
        </Section>
      )}
    </Loaded>
  );
}

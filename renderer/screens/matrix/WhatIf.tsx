import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { SupposedCell } from '../../../model/matrix.ts';
import { counted, listed } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import {
  Callout,
  type Column,
  DataTable,
  Empty,
  Form,
  Loaded,
  Section,
  Term,
  TextField,
  useDraft,
  useFilters,
  VerdictBadge,
} from '../../ui/index.ts';
import { fixerColumn, pairColumns, verdictColumn } from './cell-columns.tsx';
import { NameField } from './NameField.tsx';

type Change = Record<'dropLegacy' | 'upgrade' | 'modernOnly' | 'date', string>;

const columns: Column<SupposedCell>[] = [
  ...pairColumns,
  { id: 'was', header: 'Today', cell: ({ was }) => <VerdictBadge verdict={was} /> },
  { ...verdictColumn, header: 'After' },
  { id: 'reason', header: 'Reason', className: 'min-w-44', cell: ({ reason }) => reason },
  fixerColumn,
];

export function WhatIf(): ReactNode {
  const [{ page, sort, ...change }, setFilters] = useFilters(
    'dropLegacy',
    'upgrade',
    'modernOnly',
    'date',
    'page',
    'sort',
  );
  const isAsked = Object.values(change).some(Boolean);
  const each = (names: string): string[] => names.split(';').flatMap((name) => name.trim() || []);
  const typed = {
    dropLegacy: each(change.dropLegacy),
    upgrade: each(change.upgrade),
    modernOnly: each(change.modernOnly),
    date: change.date || undefined,
  };
  const supposed = useQuery(
    trpc.migration.whatIf.queryOptions({ change: typed, query: { page, sort } }, { enabled: isAsked }),
  );
  return (
    <>
      <Section
        title="Suppose a change"
        description={
          <>
            Move a side between <Term name="legacy" />, <Term name="dual" /> and <Term name="modern" />, or move the
            date. Put a semicolon between several names. Nothing in the register changes.
          </>
        }
      >
        <ChangeForm key={JSON.stringify(change)} change={change} onSubmit={setFilters} />
      </Section>
      {isAsked && (
        <Loaded query={supposed}>
          {(data) => {
            const unknown = data.facets.verdict.find(({ value }) => value === 'unknown')?.count ?? 0;
            return (
              <>
                <Callout
                  tone={data.newlyBroken > 0 ? 'bad' : unknown > 0 ? 'warn' : 'neutral'}
                  title={
                    data.newlyBroken > 0
                      ? `${counted(data.newlyBroken, 'pairing')} would break`
                      : 'No further pairing is known to break'
                  }
                >
                  {data.newlyBroken > 0 && `Their clients belong to: ${listed(data.owners, 8)}. `}
                  {unknown > 0 && `${counted(unknown, 'pairing')} would be unknown.`}
                </Callout>
                <Section flush>
                  <DataTable
                    label="Affected pairings"
                    columns={columns}
                    rows={data.rows}
                    rowId={({ id }) => id}
                    remote={{ ...data, sort, onChange: setFilters }}
                    empty={<Empty title="No known pairing is affected" />}
                  />
                </Section>
              </>
            );
          }}
        </Loaded>
      )}
    </>
  );
}

function ChangeForm({ change, onSubmit }: { change: Change; onSubmit: (change: Change) => void }): ReactNode {
  const draft = useDraft(change);
  return (
    <Form submitLabel="Show who is affected" onSubmit={() => onSubmit(draft.values)}>
      <div className="grid gap-3 md:grid-cols-2 xl:grid-cols-4">
        <NameField of="server" label="This server drops legacy" {...draft.field('dropLegacy')} />
        <NameField of="client" label="This client upgrades to dual" {...draft.field('upgrade')} />
        <NameField of="client" label="This client goes modern-only" {...draft.field('modernOnly')} />
        <TextField label="Features are removed by" placeholder="2027-07-28" {...draft.field('date')} />
      </div>
    </Form>
  );
}

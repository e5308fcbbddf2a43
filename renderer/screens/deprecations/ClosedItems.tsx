import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DatedChange } from '../../../model/journal.ts';
import { trpc } from '../../api/client.ts';
import { type Column, DataTable, Empty, Loaded, Section, When } from '../../ui/index.ts';
import { OpenLink } from '../matrix/OpenLink.tsx';

const columns: Column<DatedChange>[] = [
  { id: 'at', header: 'Date', className: 'w-32', cell: ({ at }) => <When at={at} /> },
  {
    id: 'item',
    header: 'Item',
    cell: ({ key, summary }) => (
      <OpenLink param="item" id={key}>
        {summary}
      </OpenLink>
    ),
  },
];

export function ClosedItems(): ReactNode {
  const closed = useQuery(trpc.migration.closedItems.queryOptions());
  const empty = (
    <Empty title="No item has closed lately">
      An item closes when a new look finds its use gone, and reopens with its history if the use returns.
    </Empty>
  );
  return (
    <Section flush>
      <Loaded query={closed}>
        {(rows) => (
          <DataTable label="Closed items" columns={columns} rows={rows} rowId={({ key }) => key} empty={empty} />
        )}
      </Loaded>
    </Section>
  );
}

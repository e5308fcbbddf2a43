import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DatedChange } from '../../../model/journal.ts';
import { keepRows, trpc } from '../../api/client.ts';
import {
  type Column,
  DataTable,
  Empty,
  Loaded,
  SearchField,
  Section,
  Toolbar,
  useFilters,
  When,
} from '../../ui/index.ts';
import { OpenLink } from '../matrix/OpenLink.tsx';
import { NoMatches } from '../register/FacetFilters.tsx';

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
  const [filters, setFilters] = useFilters('q', 'page');
  const closed = useQuery(trpc.migration.closedItems.queryOptions(filters, keepRows));
  return (
    <Section flush>
      <Loaded query={closed}>
        {(data) =>
          data.all === 0 ? (
            <Empty title="No item has closed yet">
              An item closes when a new look finds its use gone, and reopens with its history if the use returns.
            </Empty>
          ) : (
            <>
              <Toolbar>
                <SearchField label="Search closed items" value={filters.q} onChange={(q) => setFilters({ q })} />
              </Toolbar>
              <DataTable
                label="Closed items"
                columns={columns}
                rows={data.rows}
                rowId={({ key }) => key}
                remote={{ ...data, sort: '', onChange: setFilters }}
                empty={<NoMatches />}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { UpgradeStep } from '../../../model/matrix.ts';
import { listed } from '../../../model/wording.ts';
import { keepRows, trpc } from '../../api/client.ts';
import {
  type Column,
  ComponentLink,
  DataTable,
  Empty,
  Loaded,
  SearchField,
  Section,
  Term,
  Toolbar,
  useFilters,
} from '../../ui/index.ts';
import { FacetFilters, NoMatches } from '../register/FacetFilters.tsx';

const actions: Record<UpgradeStep['action'], string> = {
  'find-out': 'Find out',
  'go-dual': 'Go dual',
  'move-client': 'Move the client',
  'drop-legacy': 'Drop legacy',
};

const columns: Column<UpgradeStep>[] = [
  { id: 'wave', header: 'Wave', cell: ({ wave }) => wave },
  { id: 'action', header: 'Step', className: 'font-medium whitespace-nowrap', cell: ({ action }) => actions[action] },
  {
    id: 'component',
    header: 'Component',
    cell: ({ componentId, component, environment }) => (
      <ComponentLink id={componentId} name={component} environment={environment} tab="migration" />
    ),
  },
  { id: 'owner', header: 'Owner', cell: ({ owner }) => owner },
  { id: 'reason', header: 'What to do', cell: ({ reason }) => reason },
  { id: 'after', header: 'After', cell: ({ after }) => listed(after) || null },
];

export function UpgradeOrder(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'page', 'action');
  const order = useQuery(trpc.migration.order.queryOptions(filters, keepRows));
  return (
    <Section
      flush
      title="An order that breaks no pairing"
      description={
        <>
          Servers go <Term name="dual" />, clients move, <Term name="legacy" /> goes last.
        </>
      }
    >
      <Loaded query={order}>
        {(data) => (
          <>
            <Toolbar>
              <SearchField label="Search steps" value={filters.q} onChange={(q) => setFilters({ q })} />
              <FacetFilters
                labels={{ action: 'Step' }}
                facets={data.facets}
                filters={filters}
                setFilters={setFilters}
              />
            </Toolbar>
            <DataTable
              label="Upgrade order"
              columns={columns}
              rows={data.rows}
              rowId={({ action, componentId }) => `${action} ${componentId}`}
              remote={{ ...data, onChange: setFilters }}
              empty={
                data.all > 0 ? (
                  <NoMatches />
                ) : (
                  <Empty title="No step to take">No server in the register is known to serve legacy.</Empty>
                )
              }
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}

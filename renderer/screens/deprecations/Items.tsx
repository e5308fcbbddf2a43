import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { api, keepRows, trpc } from '../../api/client.ts';
import {
  Button,
  ButtonLink,
  DataTable,
  Empty,
  Loaded,
  SearchField,
  Section,
  Toolbar,
  useFilters,
} from '../../ui/index.ts';
import { ClearFilters, FacetFilters, NoMatches } from '../register/FacetFilters.tsx';
import { AssignDialog } from './AssignDialog.tsx';
import { itemColumns } from './item-columns.tsx';

const labels = { show: 'Show', owner: 'Owner', feature: 'Feature', environment: 'Environment' };

export function Items(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'sort', 'page', 'show', 'owner', 'feature', 'environment');
  const [, open] = useFilters('item');
  const items = useQuery(trpc.migration.items.queryOptions(filters, keepRows));
  const [selected, setSelected] = useState<string[]>([]);
  const [assigning, setAssigning] = useState<Set<string> | null>(null);

  async function beginAssigning(): Promise<void> {
    const ids = selected.length > 0 ? selected : (await api.migration.matchingItems.query(filters)).map(({ id }) => id);
    setAssigning(new Set(ids));
  }

  return (
    <Section flush>
      <Loaded query={items}>
        {(data) =>
          data.all === 0 ? (
            <Empty
              title="No deprecated feature has been found"
              action={<ButtonLink to="/sources">Add a source</ButtonLink>}
            >
              Only what has been scanned, probed or seen in traffic can show one.
            </Empty>
          ) : (
            <>
              <Toolbar>
                <SearchField label="Search items" value={filters.q} onChange={(q) => setFilters({ q })} />
                <FacetFilters labels={labels} facets={data.facets} filters={filters} setFilters={setFilters} />
                <ClearFilters filters={filters} setFilters={setFilters} />
                <span className="grow" />
                <Button variant="primary" disabled={selected.length + data.total === 0} onClick={beginAssigning}>
                  {selected.length > 0
                    ? `Assign ${selected.length} selected`
                    : `Assign all ${data.total.toLocaleString('en-US')}`}
                </Button>
              </Toolbar>
              <DataTable
                label="Deprecated features in use"
                columns={itemColumns}
                rows={data.rows}
                rowId={({ id }) => id}
                rowName={({ title, component }) => `${title} in ${component}`}
                remote={{ ...data, sort: filters.sort, onChange: setFilters }}
                selection={{ ids: selected, onChange: setSelected }}
                onRowClick={({ id }) => open({ item: id })}
                empty={<NoMatches />}
              />
            </>
          )
        }
      </Loaded>
      {assigning && <AssignDialog ids={assigning} onClose={() => setAssigning(null)} onSaved={() => setSelected([])} />}
    </Section>
  );
}

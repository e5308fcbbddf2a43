import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { keepRows, trpc } from '../../api/client.ts';
import { ButtonLink, DataTable, Empty, Loaded, SearchField, Section, Toolbar, useFilters } from '../../ui/index.ts';
import { ClearFilters, FacetFilters, NoMatches } from '../register/FacetFilters.tsx';
import { gateColumns, gatePath } from './gate-columns.tsx';

const labels = { state: 'Gate', unmet: 'Held by', owner: 'Owner', environment: 'Environment' };

const whenEmpty = {
  gates: { title: 'No server is known yet', text: 'Each server in the register gets a gate.' },
  legacyGates: {
    title: 'No server is dual yet',
    text: 'A server that serves both eras gets a separate gate for dropping legacy.',
  },
};

export function Gates({ of }: { of: keyof typeof whenEmpty }): ReactNode {
  const [filters, setFilters] = useFilters('q', 'sort', 'page', 'state', 'unmet', 'owner', 'environment');
  const gates = useQuery(trpc.migration[of].queryOptions(filters, keepRows));
  const navigate = useNavigate();
  return (
    <Section flush>
      <Loaded query={gates}>
        {(data) =>
          data.all === 0 ? (
            <Empty title={whenEmpty[of].title} action={<ButtonLink to="/sources">Add a source</ButtonLink>}>
              {whenEmpty[of].text}
            </Empty>
          ) : (
            <>
              <Toolbar>
                <SearchField label="Search gates" value={filters.q} onChange={(q) => setFilters({ q })} />
                <FacetFilters labels={labels} facets={data.facets} filters={filters} setFilters={setFilters} />
                <ClearFilters filters={filters} setFilters={setFilters} />
              </Toolbar>
              <DataTable
                label="Gates"
                columns={gateColumns}
                rows={data.rows}
                rowId={({ id }) => id}
                remote={{ ...data, sort: filters.sort, onChange: setFilters }}
                onRowClick={({ id }) => navigate(gatePath(id))}
                empty={<NoMatches />}
              />
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

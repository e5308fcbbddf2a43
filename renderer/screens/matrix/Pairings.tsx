import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { verdicts } from '../../../model/vocabulary.ts';
import { keepRows, trpc } from '../../api/client.ts';
import {
  ButtonLink,
  CountLink,
  DataTable,
  Empty,
  FilterSelect,
  Loaded,
  pathWith,
  SearchField,
  Section,
  Segmented,
  Toolbar,
  useFilters,
  verdictLooks,
} from '../../ui/index.ts';
import { ClearFilters, FacetFilters, NoMatches } from '../register/FacetFilters.tsx';
import { CellGrid } from './CellGrid.tsx';
import { cellColumns } from './cell-columns.tsx';

const groupLabels = { team: 'Team', environment: 'Environment', host: 'Host', sdk: 'SDK' };
const labels = { verdict: 'Verdict', basis: 'Basis', ...groupLabels };
type Grouping = keyof typeof groupLabels;
const groupings = Object.keys(groupLabels) as Grouping[];

export function NoPairings(): ReactNode {
  return (
    <Empty title="No pairing is known yet" action={<ButtonLink to="/sources">Add a source</ButtonLink>}>
      Scan host configs, import traffic, or add a pairing by hand.
    </Empty>
  );
}

export function Pairings(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'sort', 'page', 'verdict', 'basis', ...groupings);
  const [{ view, group }, setView] = useFilters('view', 'group', 'cell');
  const cells = useQuery(trpc.migration.cells.queryOptions(filters, keepRows));
  const by = groupings.find((each) => each === group);
  return (
    <Section flush>
      <Loaded query={cells}>
        {(data) =>
          data.all === 0 ? (
            <NoPairings />
          ) : (
            <>
              <Toolbar>
                <SearchField label="Search pairings" value={filters.q} onChange={(q) => setFilters({ q })} />
                <FacetFilters labels={labels} facets={data.facets} filters={filters} setFilters={setFilters} />
                <ClearFilters filters={filters} setFilters={setFilters} />
                <span className="grow" />
                <FilterSelect
                  label="Group by"
                  unset="Nothing"
                  value={group}
                  options={groupings.map((value) => ({ value, label: groupLabels[value] }))}
                  onChange={(group) => setView({ group, view: '' })}
                />
                <Segmented
                  label="Layout"
                  value={view}
                  options={[
                    { value: '', label: 'List' },
                    { value: 'grid', label: 'Grid' },
                  ]}
                  onChange={(view) => setView({ view, group: '' })}
                />
              </Toolbar>
              {data.total === 0 ? (
                <NoMatches />
              ) : by ? (
                <Groups by={by} query={filters} />
              ) : view === 'grid' ? (
                <CellGrid query={filters} />
              ) : (
                <DataTable
                  label="Pairings"
                  columns={cellColumns}
                  rows={data.rows}
                  rowId={({ id }) => id}
                  remote={{ ...data, sort: filters.sort, onChange: setFilters }}
                  onRowClick={({ id }) => setView({ cell: id })}
                />
              )}
            </>
          )
        }
      </Loaded>
    </Section>
  );
}

function Groups({ by, query }: { by: Grouping; query: Record<string, string> }): ReactNode {
  const [, setFilters] = useFilters<string>('group', 'page');
  const groups = useQuery(trpc.migration.groups.queryOptions({ by, query }));
  return (
    <Loaded query={groups}>
      {(rows) => (
        <DataTable
          label={`Pairings by ${by}`}
          rows={rows}
          rowId={({ name }) => name}
          columns={[
            {
              id: 'name',
              header: groupLabels[by],
              sort: ({ name }) => name,
              cell: ({ name }) => (
                <button
                  type="button"
                  className="link font-medium"
                  onClick={() => setFilters({ [by]: name, group: '' })}
                >
                  {name}
                </button>
              ),
            },
            ...verdicts.map((verdict) => {
              const count = ({ counts }: (typeof rows)[number]): number => counts[verdict];
              const cell = (row: (typeof rows)[number]): ReactNode => (
                <CountLink
                  count={count(row)}
                  to={pathWith('/matrix', { ...query, page: '', [by]: row.name, verdict })}
                />
              );
              return { id: verdict, header: verdictLooks[verdict].label, right: true, sort: count, cell };
            }),
          ]}
        />
      )}
    </Loaded>
  );
}

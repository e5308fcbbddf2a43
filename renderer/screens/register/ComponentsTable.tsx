import { useQuery } from '@tanstack/react-query';
import { Pencil } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  type Column,
  ComponentLink,
  componentPath,
  DataTable,
  EraBadge,
  FilterSelect,
  Loaded,
  Section,
  useFilters,
} from '../../ui/index.ts';
import { EditDialog } from '../component/EditDialog.tsx';
import { BulkBar } from './BulkBar.tsx';
import { kindLabels, StateBadge } from './cells.tsx';
import { ListToolbar, NoMatches } from './FacetFilters.tsx';

type Row = Outputs['views']['components']['rows'][number];

const facetLabels = {
  kind: 'Kind',
  era: 'Era',
  environment: 'Environment',
  owner: 'Owner',
  classification: 'Data',
  sdk: 'SDK',
};
const states = [
  { value: 'unreviewed', label: 'Self-declared callers' },
  { value: 'conflicts', label: 'With conflicts' },
  { value: 'gone', label: 'Gone' },
  { value: 'retired', label: 'Retired' },
  { value: 'all', label: 'Everything' },
];
const roles = [
  { value: 'server', label: 'Servers and gateways' },
  { value: 'client', label: 'Clients and hosts' },
];

/** The end of a path tells more than its start. */
function shortened(address: string): string {
  return /^(\/|[A-Z]:[/\\])/.test(address) ? address.replace(/^.{12,}?(?=([/\\][^/\\]+){2}$)/, '…') : address;
}

function NameCell({ id, name, state, conflicts, address }: Row): ReactNode {
  return (
    <div>
      <div className="flex items-center gap-2">
        <span className="truncate">
          <ComponentLink id={id} name={name} />
        </span>
        <StateBadge state={state} />
        {conflicts > 0 && (
          <Badge tone="warn" title="What was entered differs from what was found.">
            Conflict
          </Badge>
        )}
      </div>
      <div title={address ?? undefined} className="truncate text-xs text-muted">
        {address && shortened(address)}
      </div>
    </div>
  );
}

function SdkCell({ sdks }: Row): ReactNode {
  const [name, ...version] = sdks[0]?.split(' ') ?? [];
  return (
    <div title={sdks.join('\n')}>
      {/* Cut at the start, since packages differ at the end. */}
      <div dir="rtl" className="truncate text-left">
        <bdi>{name}</bdi>
      </div>
      <div className="truncate text-xs text-muted">
        {version.join(' ')}
        {sdks.length > 1 && ` and ${sdks.length - 1} more`}
      </div>
    </div>
  );
}

const columns: Column<Row>[] = [
  { id: 'name', header: 'Name', sort: true, className: 'w-1/4 max-w-0 min-w-40', cell: NameCell },
  { id: 'kind', header: 'Kind', sort: true, cell: ({ kind }) => (kind === 'host' ? 'Host' : kindLabels[kind]) },
  {
    id: 'era',
    header: 'Era',
    sort: true,
    cell: ({ era, basis }) => (
      <>
        <EraBadge era={era} />
        <div className="pl-1.5 text-xs text-muted">{era !== 'unknown' && basis}</div>
      </>
    ),
  },
  { id: 'environment', header: 'Environment', sort: true, cell: (row) => row.environment },
  { id: 'owner', header: 'Owner', sort: true, className: 'max-w-28 truncate xl:max-w-48', cell: (row) => row.owner },
  {
    id: 'sdks',
    header: 'SDK',
    sort: true,
    className: 'w-1/5 max-w-0 min-w-24',
    cell: (row) => (row.sdks.length > 0 ? SdkCell(row) : null),
  },
  { id: 'classification', header: 'Data', sort: true, wideOnly: true, cell: (row) => row.classification },
  { id: 'integrations', header: 'Peers', sort: true, right: true, cell: (row) => row.integrations },
];

export function ComponentsTable(): ReactNode {
  const [filters, setFilters] = useFilters(
    'q',
    'sort',
    'page',
    'state',
    'role',
    'kind',
    'era',
    'environment',
    'owner',
    'classification',
    'sdk',
  );
  const [selected, setSelected] = useState<string[]>([]);
  const [editing, setEditing] = useState<string | null>(null);
  const navigate = useNavigate();
  const list = useQuery(trpc.views.components.queryOptions(filters, keepRows));
  const edit: Column<Row> = {
    id: 'edit',
    header: 'Edit',
    hideHeader: true,
    className: 'w-0 pl-0',
    cell: ({ id, name }) => (
      <Button
        small
        variant="ghost"
        className="-my-1"
        icon={Pencil}
        aria-label={`Edit ${name}`}
        onClick={() => setEditing(id)}
      />
    ),
  };
  return (
    <Loaded query={list}>
      {(data) => (
        <Section flush>
          <ListToolbar
            of="components"
            labels={facetLabels}
            facets={data.facets}
            filters={filters}
            setFilters={setFilters}
          >
            {filters.role && (
              <FilterSelect
                label="Role"
                value={filters.role}
                options={roles}
                onChange={(role) => setFilters({ role })}
              />
            )}

            <FilterSelect
              label="State"
              unset="In use"
              value={filters.state}
              options={states.map((state) => ({
                ...state,
                count: data.facets.state.find(({ value }) => value === state.value)?.count ?? 0,
              }))}
              onChange={(state) => setFilters({ state })}
            />
          </ListToolbar>
          <DataTable
            tall
            label="Components"
            columns={[...columns, edit]}
            rows={data.rows}
            rowId={({ id }) => id}
            rowName={({ name }) => name}
            remote={{ ...data, sort: filters.sort || 'name', onChange: setFilters }}
            selection={{ ids: selected, onChange: setSelected }}
            onRowClick={({ id }) => navigate(componentPath(id))}
            empty={<NoMatches />}
          />
          {selected.length > 0 && (
            <BulkBar ids={selected} onChange={setSelected} filters={filters} matching={data.total} />
          )}
          {editing && <EditDialog id={editing} onClose={() => setEditing(null)} />}
        </Section>
      )}
    </Loaded>
  );
}

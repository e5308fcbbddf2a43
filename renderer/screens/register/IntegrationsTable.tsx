import { useQuery } from '@tanstack/react-query';
import { Cable } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import { pathTo } from '../../shell/paths.ts';
import {
  BasisBadge,
  type Column,
  ComponentLink,
  DataTable,
  Empty,
  Loaded,
  Section,
  useFilters,
  VerdictBadge,
} from '../../ui/index.ts';
import { AddPairing } from '../matrix/AddPairing.tsx';
import { some } from './cells.tsx';
import { ListToolbar, NoMatches } from './FacetFilters.tsx';

type Row = Outputs['views']['integrations']['rows'][number];

const facetLabels = {
  verdict: 'Verdict',
  environment: 'Environment',
  owner: 'Owner',
  host: 'Host',
  transport: 'Transport',
  authentication: 'Authentication',
  classification: 'Data',
};
const cellPath = ({ id }: Row): string => pathTo({ about: 'cell', key: id });

const everyField: Column<Row>[] = [
  {
    id: 'client',
    header: 'Client',
    sort: true,
    pinned: true,
    cell: (row) => <ComponentLink id={row.clientId} name={row.client} />,
  },
  { id: 'server', header: 'Server', sort: true, cell: (row) => <ComponentLink id={row.serverId} name={row.server} /> },
  {
    id: 'verdict',
    header: 'Verdict',
    sort: true,
    cell: (row) => (
      <Link to={cellPath(row)}>
        <VerdictBadge verdict={row.verdict} />
      </Link>
    ),
  },
  { id: 'basis', header: 'Basis', cell: (row) => <BasisBadge basis={row.basis} /> },
  { id: 'environment', header: 'Environment', sort: true, cell: (row) => row.environment },
  { id: 'clientOwner', header: 'Client owner', sort: true, cell: (row) => row.clientOwner },
  { id: 'serverOwner', header: 'Server owner', sort: true, cell: (row) => row.serverOwner },
  { id: 'transports', header: 'Transport', sort: true, cell: (row) => some(row.transports) },
  { id: 'host', header: 'Host application', sort: true, cell: (row) => row.hostApplication },
  { id: 'classification', header: 'Data classification', sort: true, cell: (row) => row.classification },
  { id: 'clientSdks', header: 'Client SDK', cell: (row) => some(row.clientSdks) },
  { id: 'serverSdks', header: 'Server SDK', cell: (row) => some(row.serverSdks) },
  { id: 'authentication', header: 'Authentication', sort: true, cell: (row) => row.authentication },
  { id: 'authorizationServers', header: 'Authorization server', cell: (row) => some(row.authorizationServers) },
  { id: 'revision', header: 'Agreed version', cell: (row) => row.revision },
  { id: 'versions', header: 'Server versions', cell: (row) => some(row.versions.toReversed(), 2) },
  { id: 'capabilities', header: 'Capabilities', cell: (row) => some(row.capabilities, 3) },
  { id: 'extensions', header: 'Extensions', cell: (row) => some(row.extensions) },
  { id: 'tools', header: 'Tools', cell: (row) => some(row.tools, 2) },
  { id: 'downstream', header: 'Downstream', cell: (row) => some(row.downstream, 2) },
];
const columns = everyField.map((column) => ({ ...column, className: 'whitespace-nowrap' }));

/** Every integration, or those of one component. */
export function IntegrationsTable({
  component = '',
  known,
}: {
  component?: string;
  known?: ComponentProps<typeof AddPairing>;
}): ReactNode {
  const [filters, setFilters] = useFilters(
    'q',
    'sort',
    'page',
    ...(Object.keys(facetLabels) as (keyof typeof facetLabels)[]),
  );
  const navigate = useNavigate();
  const list = useQuery(trpc.views.integrations.queryOptions({ ...filters, component }, keepRows));
  return (
    <Loaded query={list}>
      {(data) => (
        <Section flush>
          {data.all === 0 ? (
            <Empty icon={Cable} title="No integrations yet" action={<AddPairing {...known} />}>
              An integration is a client that uses a server. Host configs and traffic reveal them.
            </Empty>
          ) : (
            <>
              <ListToolbar
                of="integrations"
                labels={facetLabels}
                facets={data.facets}
                filters={filters}
                setFilters={setFilters}
              />
              <DataTable
                tall
                label="Integrations"
                columns={columns}
                rows={data.rows}
                rowId={({ id }) => id}
                remote={{ ...data, sort: filters.sort, onChange: setFilters }}
                onRowClick={(row) => navigate(cellPath(row))}
                empty={<NoMatches />}
              />
            </>
          )}
        </Section>
      )}
    </Loaded>
  );
}

import { useMutation, useQuery } from '@tanstack/react-query';
import { FolderSearch, RefreshCw, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { counted } from '../../../model/wording.ts';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  ButtonLink,
  type Column,
  DataTable,
  Empty,
  EvidenceLink,
  FormDialog,
  Loaded,
  type Look,
  Section,
  statusLooks,
  useFilters,
  When,
} from '../../ui/index.ts';
import { ListToolbar, NoMatches } from '../register/FacetFilters.tsx';
import { useScan } from './AddSource.tsx';
import { sourceKinds } from './source-kinds.ts';

type Row = Outputs['views']['sources']['rows'][number];

const coverageLooks: Record<Row['coverage'], Look> = {
  failed: { ...statusLooks.fail, label: 'Failed' },
  unscanned: { ...statusLooks.unknown, label: 'Not scanned' },
  stale: { ...statusLooks.unknown, label: 'Stale' },
  gaps: { ...statusLooks.warn, label: 'Gaps' },
  complete: { ...statusLooks.pass, label: 'Complete' },
};

function found({ projects, sdks, servers }: NonNullable<Row['scan']>): string {
  const counts = [
    projects && counted(projects, 'project'),
    sdks && counted(sdks, 'SDK'),
    servers && counted(servers, 'config entry', 'config entries'),
  ];
  return counts.filter(Boolean).join(', ') || 'Nothing that uses MCP';
}

/** The kinds overlap, so only the first and widest is given here. */
function coverage({ covered, problems }: NonNullable<Row['scan']>): string {
  const [kind, count] = Object.entries(covered)[0] ?? ['files', 0];
  return `Covered ${counted(count, kind.replace(/s$/, ''), kind)}${problems > 0 ? `; ${problems} could not be read` : ''}`;
}

function Covered({ scan, failure }: Row): ReactNode {
  return (
    <>
      {failure && <div className="text-bad wrap-anywhere">{failure.reason}</div>}
      {scan && (
        <>
          <div>{found(scan)}</div>
          <div className="text-xs">
            <EvidenceLink observation={scan.observation}>{coverage(scan)}</EvidenceLink>
          </div>
        </>
      )}
    </>
  );
}

const columns: Column<Row>[] = [
  {
    id: 'locator',
    header: 'Source',
    sort: true,
    className: 'min-w-48',
    cell: ({ locator, kind, machine, imported }) => (
      <>
        <div className="font-medium wrap-anywhere">{locator}</div>
        <div className="text-xs text-muted">
          {sourceKinds[kind].label}
          {machine && ` on ${machine}`}
          {imported && ', from a snapshot'}
        </div>
      </>
    ),
  },
  {
    id: 'coverage',
    header: 'Coverage',
    sort: true,
    cell({ coverage }) {
      const { label, ...look } = coverageLooks[coverage];
      return <Badge {...look}>{label}</Badge>;
    },
  },
  { id: 'covered', header: 'Found', className: 'min-w-44', cell: Covered },
  { id: 'at', header: 'Last scanned', sort: true, cell: ({ scan }) => <When at={scan?.at} time /> },
];

export function SourceTable(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'sort', 'page', 'kind', 'coverage');
  const list = useQuery(trpc.views.sources.queryOptions(filters, keepRows));
  const scan = useScan();
  const [removing, setRemoving] = useState<Row | null>(null);
  const remove = useMutation(trpc.sources.remove.mutationOptions({ onSuccess: () => setRemoving(null) }));
  const actions: Column<Row> = {
    id: 'actions',
    header: 'Actions',
    hideHeader: true,
    right: true,
    className: 'whitespace-nowrap *:-my-1',
    cell: (row) => (
      <>
        {row.scannable && (
          <Button
            small
            variant="ghost"
            icon={RefreshCw}
            aria-label={`Rescan ${row.locator}`}
            disabled={scan.running}
            onClick={() => scan.start({ kind: row.kind, locator: row.locator })}
          />
        )}
        <Button
          small
          variant="ghost"
          icon={Trash2}
          aria-label={`Remove ${row.locator}`}
          onClick={() => setRemoving(row)}
        />
      </>
    ),
  };
  return (
    <Loaded query={list}>
      {(data) => (
        <Section flush>
          {data.all === 0 ? (
            <Empty
              icon={FolderSearch}
              title="No sources yet"
              action={<ButtonLink to="/sources?add=folder">Scan a folder</ButtonLink>}
            >
              A source is a folder, a git repository, a machine, a container image or an SBOM. Every audit scans it
              again.
            </Empty>
          ) : (
            <>
              <ListToolbar
                of="sources"
                labels={{ kind: 'Kind', coverage: 'Coverage' }}
                facets={data.facets}
                filters={filters}
                setFilters={setFilters}
              />
              <DataTable
                label="Sources"
                columns={[...columns, actions]}
                rows={data.rows}
                rowId={({ key }) => key}
                remote={{ ...data, sort: filters.sort, onChange: setFilters }}
                empty={<NoMatches />}
              />
            </>
          )}
          {removing && (
            <FormDialog
              title="Remove this source?"
              submitLabel="Remove"
              danger
              status={remove}
              onSubmit={() => remove.mutate({ key: removing.key })}
              onClose={() => setRemoving(null)}
            >
              <p>
                <code className="wrap-anywhere">{removing.locator}</code> is no longer scanned, and what only it showed
                leaves the verdicts. Its history and every decision are kept.
              </p>
            </FormDialog>
          )}
        </Section>
      )}
    </Loaded>
  );
}

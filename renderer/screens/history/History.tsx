import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import { type Column, DataTable, Loaded, Page, Section, useFilters, When } from '../../ui/index.ts';
import { ListToolbar, NoMatches } from '../register/FacetFilters.tsx';
import { ChangeList } from './ChangeList.tsx';

const columns: Column<Outputs['views']['decisions']['rows'][number]>[] = [
  { id: 'at', header: 'When', className: 'w-44 text-muted', cell: ({ at }) => <When at={at} time /> },
  {
    id: 'by',
    header: 'Who',
    className: 'whitespace-nowrap',
    cell: ({ by, fromFile }) => (
      <>
        {by}
        {fromFile && <div className="text-xs whitespace-nowrap text-muted">by estate file</div>}
      </>
    ),
  },
  {
    id: 'summary',
    header: 'Decision',
    className: 'wrap-anywhere',
    cell: ({ summary, reason }) => (
      <>
        {summary}
        {reason && <div className="text-xs text-muted">Reason: {reason}</div>}
      </>
    ),
  },
];

export function HistoryScreen(): ReactNode {
  return (
    <Page
      title="History"
      description="Who decided what and when, and what that and the audits changed."
      back={{ to: '/', label: 'Overview' }}
    >
      <History />
    </Page>
  );
}

/** Of the whole estate, or of one component. */
export function History({ component = '' }: { component?: string }): ReactNode {
  const [filters, setFilters] = useFilters('q', 'page', 'by');
  const decisions = useQuery(trpc.views.decisions.queryOptions({ ...filters, component }, keepRows));
  const changes = useQuery(trpc.views.changes.queryOptions({ component }));
  return (
    <div className="grid items-start gap-4 xl:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Section title="Decisions" flush>
        <Loaded query={decisions}>
          {(data) =>
            data.all === 0 ? (
              <p className="px-4 py-3 text-muted">Nobody has decided anything yet.</p>
            ) : (
              <>
                <ListToolbar
                  of="decisions"
                  labels={{ by: 'Who' }}
                  facets={data.facets}
                  filters={filters}
                  setFilters={setFilters}
                />
                <DataTable
                  label="Decisions"
                  columns={columns}
                  rows={data.rows}
                  rowId={({ id }) => String(id)}
                  remote={{ ...data, onChange: setFilters }}
                  empty={<NoMatches />}
                />
              </>
            )
          }
        </Loaded>
      </Section>
      <Section title="What changed" flush>
        <Loaded query={changes}>{(data) => <ChangeList changes={data} pageSize={20} />}</Loaded>
      </Section>
    </div>
  );
}

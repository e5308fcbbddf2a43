import { useMutation, useQuery } from '@tanstack/react-query';
import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../../model/wording.ts';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import {
  Badge,
  Button,
  Callout,
  type Column,
  ComponentLink,
  DataTable,
  Empty,
  ErrorState,
  Loaded,
  notify,
  Section,
  useFilters,
} from '../../ui/index.ts';
import { ListToolbar, NoMatches } from '../register/FacetFilters.tsx';
import { EndpointText } from './EndpointText.tsx';

type Waiting = Outputs['views']['waiting']['rows'][number];

const typeBadges: Record<Waiting['type'], ReactNode> = {
  url: <Badge>Connects</Badge>,
  command: <Badge tone="warn">Runs a program</Badge>,
  source: <Badge>Scans</Badge>,
};

export function Approvals(): ReactNode {
  const [filters, setFilters] = useFilters('q', 'page', 'type', 'domain');
  const list = useQuery(trpc.views.waiting.queryOptions(filters, keepRows));
  const approve = useMutation(
    trpc.sources.approve.mutationOptions({
      onSuccess: ({ approved }) =>
        approved.length > 0 && notify(`Approved ${counted(approved.length, 'target')} for the next audit`),
    }),
  );
  const busy = approve.isPending || list.isFetching;
  const columns: Column<Waiting>[] = [
    {
      id: 'name',
      header: 'Name',
      className: 'w-1/4 wrap-anywhere',
      cell: ({ component, name, origin }) => (
        <>
          {component ? <ComponentLink id={component} name={name} /> : name}
          <div className="text-xs text-muted">From {origin}</div>
        </>
      ),
    },
    { id: 'type', header: 'An audit then', cell: ({ type }) => typeBadges[type] },
    {
      id: 'entry',
      header: 'Entry, in full',
      cell: ({ endpoint, name }) =>
        endpoint ? <EndpointText endpoint={endpoint} /> : <code className="wrap-anywhere">{name}</code>,
    },
    {
      id: 'approve',
      header: 'Approve',
      hideHeader: true,
      right: true,
      cell: ({ id, name, domain }) => (
        <div className="flex justify-end gap-2">
          {domain && (
            <Button small variant="ghost" disabled={busy} onClick={() => approve.mutate({ domains: [domain] })}>
              Approve all on {domain}
            </Button>
          )}
          <Button small disabled={busy} aria-label={`Approve ${name}`} onClick={() => approve.mutate({ ids: [id] })}>
            Approve
          </Button>
        </div>
      ),
    },
  ];
  return (
    <Loaded query={list}>
      {(data) => (
        <>
          <ErrorState error={approve.error} />
          {approve.data?.skipped.map(({ name, reason }) => (
            <Callout key={name} tone="bad" title={`${name} was not approved`}>
              {reason}
            </Callout>
          ))}
          {data.all === 0 ? (
            <Section flush>
              <Empty icon={ShieldCheck} title="Nothing is waiting for approval">
                A URL or a command that a scan finds is listed here, and is not contacted until you approve it.
              </Empty>
            </Section>
          ) : (
            <Section
              title="Waiting for your approval"
              description="An approval is yours, on this machine. It covers the whole entry, and lapses when the entry changes."
              flush
            >
              <ListToolbar
                of="targets"
                labels={{ type: 'Type', domain: 'Domain' }}
                facets={data.facets}
                filters={filters}
                setFilters={setFilters}
              />
              <DataTable
                label="Waiting for approval"
                columns={columns}
                rows={data.rows}
                rowId={({ id }) => id}
                remote={{ ...data, onChange: setFilters }}
                empty={<NoMatches />}
              />
            </Section>
          )}
        </>
      )}
    </Loaded>
  );
}

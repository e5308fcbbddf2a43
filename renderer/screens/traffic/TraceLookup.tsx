import { skipToken, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { outcomeLabels } from '../../../model/recording.ts';
import type { Trace } from '../../../service/traffic/trace.ts';
import { trpc } from '../../api/client.ts';
import {
  Callout,
  type Column,
  DataTable,
  Form,
  Section,
  TextField,
  useDraft,
  useFilters,
  When,
} from '../../ui/index.ts';

const columns: Column<Trace['hops'][number]>[] = [
  {
    id: 'role',
    header: 'Step',
    cell: ({ role, depth }) => (
      <span className="capitalize" style={{ paddingLeft: 12 * Math.min(depth, 10) }}>
        {role}
      </span>
    ),
  },
  {
    id: 'service',
    header: 'Service',
    cell: ({ service, peer }) => [service, peer].filter(Boolean).join(' to ') || null,
  },
  {
    id: 'operation',
    header: 'Operation',
    cell: ({ method, tool }) => [method, tool].filter(Boolean).join(' ') || null,
  },
  { id: 'revision', header: 'Revision', cell: (hop) => hop.revision ?? null },
  { id: 'outcome', header: 'Outcome', cell: (hop) => outcomeLabels[hop.outcome ?? 'unknown'] },
  {
    id: 'codes',
    header: 'Status, code',
    cell: ({ status, code }) => [status, code].filter(Boolean).join(', ') || null,
  },
  { id: 'at', header: 'Started', cell: (hop) => <When at={hop.at} time /> },
  { id: 'time', header: 'ms', right: true, cell: (hop) => hop.milliseconds },
];

export function TraceLookup(): ReactNode {
  const [{ trace: id }, setFilters] = useFilters('trace');
  const draft = useDraft({ trace: id ?? '' });
  const { data, error, isLoading } = useQuery(trpc.traffic.trace.queryOptions(id ? { id } : skipToken));
  return (
    <>
      <Section title="Open a trace" description="One request across host, client, server and downstream.">
        <Form
          onSubmit={() => setFilters(draft.values)}
          submitLabel="Open trace"
          status={{ isPending: isLoading, error }}
        >
          <TextField mono required label="Trace id or traceparent" {...draft.field('trace')} />
          {data && (
            <Callout tone={data.outcome === 'served' ? 'good' : data.outcome === 'unknown' ? 'neutral' : 'warn'}>
              {data.summary}
            </Callout>
          )}
        </Form>
      </Section>
      {data && (
        <Section flush>
          <DataTable
            label="Steps of the trace"
            columns={columns}
            rows={data.hops}
            rowId={(hop) => String(data.hops.indexOf(hop))}
          />
        </Section>
      )}
    </>
  );
}

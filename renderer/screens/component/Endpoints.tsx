import type { ReactNode } from 'react';
import type { Status } from '../../../model/vocabulary.ts';
import { api } from '../../api/client.ts';
import { useJob } from '../../api/use-job.ts';
import {
  Badge,
  Button,
  type Column,
  DataTable,
  EraBadge,
  EvidenceLink,
  JobProgress,
  LookIcon,
  Section,
  statusLooks,
  When,
} from '../../ui/index.ts';
import { EndpointText } from '../sources/EndpointText.tsx';
import type { ComponentView } from './component-view.ts';

type Row = ComponentView['endpoints'][number];

function Tally({ counts }: { counts: Record<Status, number> }): ReactNode {
  const found = (['fail', 'warn', 'unknown', 'pass'] as const).filter((status) => counts[status] > 0);
  if (found.length === 0) return 'No check applied';
  return found.map((status) => (
    <span key={status} title={statusLooks[status].label} className="flex items-center gap-1">
      <LookIcon look={statusLooks[status]} size={14} />
      {counts[status]}
    </span>
  ));
}

function LastProbe({ probe, gap, current }: Row): ReactNode {
  if (!probe && !gap) return <span className="text-muted">Never probed</span>;
  return (
    <div className="flex flex-col gap-1.5">
      {gap && (
        <div>
          <div className="text-warn">{gap.reason}</div>
          <div className="flex gap-3 text-xs text-muted">
            <When at={gap.at} />
            <EvidenceLink observation={gap.observation}>View attempt</EvidenceLink>
          </div>
        </div>
      )}
      {probe && (
        <div>
          <div className="flex gap-3 whitespace-nowrap">
            {probe.quick ? 'Era only' : <Tally counts={probe.checks} />}
            {!current && <Badge>Out of date</Badge>}
          </div>
          <div className="flex gap-3 text-xs text-muted">
            <When at={probe.at} />
            <EvidenceLink observation={probe.observation}>Checks and wire log</EvidenceLink>
          </div>
        </div>
      )}
    </div>
  );
}

const columns: Column<Row>[] = [
  {
    id: 'address',
    header: 'Address',
    className: 'min-w-48',
    cell: ({ endpoint }) => <EndpointText endpoint={endpoint} />,
  },
  { id: 'era', header: 'Era', cell: ({ side }) => <EraBadge era={side.era} /> },
  { id: 'probe', header: 'Last probe', cell: LastProbe },
];

export function Endpoints({ component }: { component: ComponentView }): ReactNode {
  const job = useJob(`probe ${component.id}`, api.sources.probeAgain.mutate);
  const again: Column<Row> = {
    id: 'again',
    header: 'Probe',
    hideHeader: true,
    right: true,
    cell: ({ endpoint: { key } }) => (
      <Button small disabled={job.running} onClick={() => job.start({ id: component.id, key })}>
        Probe now
      </Button>
    ),
  };
  return (
    <Section title="Endpoints" flush>
      <div className="border-b p-3 empty:hidden">
        <JobProgress job={job} />
      </div>
      <DataTable
        label="Endpoints"
        columns={[...columns, again]}
        rows={component.endpoints}
        rowId={({ endpoint }) => endpoint.key}
        pageSize={8}
      />
    </Section>
  );
}

import type { ReactNode } from 'react';
import { counted } from '../../../model/wording.ts';
import { Badge, type Column, DataTable, EraBadge, EvidenceLink, Section, When } from '../../ui/index.ts';
import { EndpointText } from '../sources/EndpointText.tsx';
import type { ComponentView } from './component-view.ts';

type Row = ComponentView['endpoints'][number];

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
          <div className="flex gap-2 whitespace-nowrap">
            {probe.quick ? (
              'Era only'
            ) : probe.failed > 0 ? (
              <span className="text-bad">{counted(probe.failed, 'check')} failed</span>
            ) : (
              'No check failed'
            )}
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
  return (
    <Section title="Endpoints" flush>
      <DataTable
        label="Endpoints"
        columns={columns}
        rows={component.endpoints}
        rowId={({ endpoint }) => endpoint.key}
        pageSize={8}
      />
    </Section>
  );
}

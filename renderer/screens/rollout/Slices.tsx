import { useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useNavigate } from 'react-router';
import { listed } from '../../../model/wording.ts';
import { trpc } from '../../api/client.ts';
import { Button, type Column, DataTable, Empty, Loaded, Section, When } from '../../ui/index.ts';
import { CriteriaStrip, GateState, gatePath } from './gate-columns.tsx';
import { RiskBadge } from './RiskBadge.tsx';
import { type SliceRow, stageLabels } from './SliceCard.tsx';
import { SliceDialog, type SliceStart } from './SliceDialog.tsx';

const columns: Column<SliceRow>[] = [
  {
    id: 'name',
    header: 'Slice',
    className: 'min-w-32',
    cell: ({ name, gate, members }) => (
      <>
        <Link className="link font-medium" to={gatePath(gate.id)}>
          {name}
        </Link>
        <div className="text-xs leading-normal text-muted wrap-anywhere">
          {listed(
            members.map(({ label }) => label),
            2,
          )}
        </div>
      </>
    ),
  },
  { id: 'stage', header: 'Stage', cell: ({ stage }) => stageLabels[stage] },
  { id: 'risk', header: 'Risk', cell: ({ risk }) => <RiskBadge rank={risk} /> },
  { id: 'owner', header: 'Owner', cell: ({ owner }) => owner },
  { id: 'target', header: 'Target', cell: ({ target }) => <When at={target} /> },
  { id: 'gate', header: 'Gate', cell: ({ gate }) => <GateState gate={gate} /> },
  { id: 'criteria', header: 'Criteria met', cell: ({ gate }) => <CriteriaStrip gate={gate} /> },
];

export function Slices(): ReactNode {
  const slices = useQuery(trpc.migration.slices.queryOptions());
  const [planning, setPlanning] = useState<SliceStart | null>(null);
  const navigate = useNavigate();
  return (
    <Loaded query={slices}>
      {({ planned, proposed }) => (
        <>
          <Section
            flush
            title="Planned slices"
            actions={
              <Button small icon={Plus} onClick={() => setPlanning({ name: '', members: [] })}>
                New slice
              </Button>
            }
          >
            <DataTable
              label="Planned slices"
              columns={columns}
              rows={planned}
              rowId={({ id }) => id}
              onRowClick={({ gate }) => navigate(gatePath(gate.id))}
              empty={
                <Empty title="No slice is planned yet">
                  A slice is a set of pairings that roll out together, behind one gate.
                </Empty>
              }
            />
          </Section>
          {proposed.length > 0 && (
            <Section
              flush
              title="Proposed slices"
              description="The pairings that are in no slice yet, from the mildest to the riskiest."
            >
              <DataTable
                label="Proposed slices"
                rows={proposed}
                rowId={({ name }) => name}
                columns={[
                  { id: 'name', header: 'Proposal', className: 'font-medium', cell: ({ name }) => name },
                  { id: 'risk', header: 'Risk', cell: ({ risk }) => <RiskBadge rank={risk} /> },
                  { id: 'why', header: 'Why', className: 'text-muted', cell: ({ why }) => why },
                  { id: 'servers', header: 'Servers', cell: ({ servers }) => listed(servers) },
                  { id: 'pairings', header: 'Pairings', right: true, cell: ({ pairings }) => pairings },
                  {
                    id: 'plan',
                    header: 'Plan',
                    hideHeader: true,
                    right: true,
                    cell: (proposal) => (
                      <Button small aria-label={`Plan ${proposal.name}`} onClick={() => setPlanning(proposal)}>
                        Plan
                      </Button>
                    ),
                  },
                ]}
              />
            </Section>
          )}
          {planning && <SliceDialog start={planning} onClose={() => setPlanning(null)} />}
        </>
      )}
    </Loaded>
  );
}

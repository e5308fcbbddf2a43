import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { Outputs } from '../../api/client.ts';
import { Badge, type Column, GateBadge, LookIcon, pathWith, statusLooks } from '../../ui/index.ts';

export type GateRow = Outputs['migration']['gates']['rows'][number];

export function gatePath(gate: string): string {
  return pathWith('/rollout', { gate });
}

export function GateState({ gate: { open, signOff } }: { gate: GateRow }): ReactNode {
  return (
    <span className="flex flex-wrap gap-1">
      <GateBadge open={open} />
      {signOff === 'signed' && <Badge tone="good">Signed off</Badge>}
      {signOff === 'changed' && <Badge tone="warn">Changed since sign-off</Badge>}
    </span>
  );
}

export function CriteriaStrip({ gate: { criteria } }: { gate: GateRow }): ReactNode {
  return (
    <span className="flex h-5 items-center gap-0.5 whitespace-nowrap">
      {criteria.map(({ id, title, status }) => {
        const label = `${title}: ${statusLooks[status].label}`;
        return (
          <span key={id} title={label}>
            <LookIcon look={{ ...statusLooks[status], label }} size={14} />
          </span>
        );
      })}
      <span className="ml-2 text-xs text-muted tabular-nums">
        {criteria.filter(({ met }) => met).length} of {criteria.length}
      </span>
    </span>
  );
}

const kinds: Record<GateRow['kind'], string | null> = { server: null, slice: 'Slice', 'drop-legacy': 'Drop legacy' };

export const gateColumns: Column<GateRow>[] = [
  {
    id: 'subject',
    header: 'Name',
    className: 'min-w-32',
    sort: true,
    cell: ({ id, subject, kind, environment }) => (
      <>
        <Link to={gatePath(id)} className="link font-medium">
          {subject}
        </Link>{' '}
        <span className="text-xs text-muted">{environment}</span> {kinds[kind] && <Badge>{kinds[kind]}</Badge>}
      </>
    ),
  },
  { id: 'owner', header: 'Owner', sort: true, cell: ({ owner }) => owner },
  { id: 'gate', header: 'Gate', cell: (gate) => <GateState gate={gate} /> },
  { id: 'criteria', header: 'Criteria met', sort: true, cell: (gate) => <CriteriaStrip gate={gate} /> },
  { id: 'next', header: 'Next action', className: 'w-1/3', cell: ({ next }) => next },
];

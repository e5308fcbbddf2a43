import { useQuery } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { type Outputs, trpc } from '../../api/client.ts';
import {
  ButtonLink,
  type Column,
  CountLink,
  DataTable,
  Empty,
  Loaded,
  pathWith,
  Section,
  When,
} from '../../ui/index.ts';

function itemsOf(owner: string | null, show?: string): string {
  return pathWith('/deprecations', { owner: owner ?? '(none)', show });
}

const columns: Column<Outputs['migration']['ownerLoads'][number]>[] = [
  {
    id: 'owner',
    header: 'Owner',
    sort: ({ owner }) => owner,
    cell: ({ owner }) => (
      <Link className="link font-medium" to={itemsOf(owner)}>
        {owner ?? 'Unowned'}
      </Link>
    ),
  },
  {
    id: 'open',
    header: 'Open',
    right: true,
    sort: ({ open }) => open,
    cell: ({ open, owner }) => <CountLink count={open} to={itemsOf(owner)} />,
  },
  {
    id: 'overdue',
    header: 'Overdue',
    right: true,
    sort: ({ overdue }) => overdue,
    cell: ({ overdue, owner }) => <CountLink count={overdue} to={itemsOf(owner, 'overdue')} />,
  },
  {
    id: 'due',
    header: 'First due',
    right: true,
    sort: ({ nextDue }) => nextDue,
    cell: ({ nextDue }) => <When at={nextDue} />,
  },
  {
    id: 'export',
    header: 'Export',
    hideHeader: true,
    right: true,
    cell: ({ owner }) =>
      owner && (
        <ButtonLink small icon={Download} to={pathWith('/reports', { format: 'md', owner })}>
          Export to-do list
        </ButtonLink>
      ),
  },
];

export function Owners(): ReactNode {
  const loads = useQuery(trpc.migration.ownerLoads.queryOptions());
  return (
    <Section flush>
      <Loaded query={loads}>
        {(rows) => (
          <DataTable
            label="Items by owner"
            columns={columns}
            rows={rows}
            rowId={({ owner }) => `owner ${owner ?? ''}`}
            empty={<Empty title="No item is open" />}
          />
        )}
      </Loaded>
    </Section>
  );
}

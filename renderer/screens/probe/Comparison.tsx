import type { ReactNode } from 'react';
import type { ProbeReport } from '../../../model/probe.ts';
import { differencesBetween } from '../../../model/probe-text.ts';
import { DataTable, Section } from '../../ui/index.ts';

export function Comparison({ before, after }: { before: ProbeReport; after: ProbeReport }): ReactNode {
  const rows = differencesBetween(before, after);
  if (rows.length === 0) return <p className="px-1 text-muted">Nothing has changed since the last run.</p>;
  return (
    <Section title="Changed since the last run" flush>
      <DataTable
        label="Changes"
        rows={rows}
        rowId={({ what }) => what}
        pageSize={10}
        columns={[
          { id: 'what', header: 'What', cell: ({ what }) => what },
          { id: 'before', header: 'Before', cell: (row) => row.before },
          { id: 'after', header: 'Now', cell: (row) => row.after },
        ]}
      />
    </Section>
  );
}

import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Change } from '../../../model/journal.ts';
import { counted } from '../../../model/wording.ts';
import { Button, type Column, DataTable, Section } from '../../ui/index.ts';
import { ChangeList } from '../history/ChangeList.tsx';

interface Gap {
  name: string;
  reason: string;
}

interface OutcomeProps {
  title: string;
  summary: string;
  gaps?: readonly Gap[];
  changes: readonly Change[];
  onDismiss: () => void;
}

const gapColumns: Column<Gap>[] = [
  { id: 'name', header: 'Not covered', className: 'w-1/3 font-medium wrap-anywhere', cell: ({ name }) => name },
  { id: 'reason', header: 'Why', className: 'wrap-anywhere first-letter:uppercase', cell: ({ reason }) => reason },
];

/** What an audit, a scan or an import changed, and what it could not cover. */
export function Outcome({ title, summary, gaps = [], changes, onDismiss }: OutcomeProps): ReactNode {
  const changed = changes.length > 0 ? counted(changes.length, 'change') : 'Nothing changed';
  return (
    <Section
      title={title}
      description={
        <span role="status">
          {summary} {changed}
          {gaps.length > 0 && `, with ${counted(gaps.length, 'gap')} in coverage`}.
        </span>
      }
      actions={<Button small variant="ghost" icon={X} aria-label="Dismiss" onClick={onDismiss} />}
      flush
    >
      <div className="-mb-px *:border-b">
        {changes.length > 0 && (
          <div>
            <ChangeList changes={changes} pageSize={5} />
          </div>
        )}
        {gaps.length > 0 && (
          <div>
            <DataTable
              label="Gaps in coverage"
              columns={gapColumns}
              rows={gaps}
              rowId={({ name, reason }) => name + reason}
              pageSize={5}
            />
          </div>
        )}
      </div>
    </Section>
  );
}

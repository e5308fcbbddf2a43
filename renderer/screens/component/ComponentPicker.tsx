import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Role } from '../../../model/vocabulary.ts';
import { keepRows, type Outputs, trpc } from '../../api/client.ts';
import { TextField } from '../../ui/index.ts';

type Row = Outputs['views']['components']['rows'][number];

interface PickerProps {
  label: string;
  among: Role;
  /** Ids to leave out. */
  without: readonly string[];
  onPick: (component: Row) => void;
}

const mostShown = 6;

export function ComponentPicker({ label, among, without, onPick }: PickerProps): ReactNode {
  const [q, setQ] = useState('');
  const list = useQuery(trpc.views.components.queryOptions({ q, role: among }, { ...keepRows, enabled: q !== '' }));
  const rows = list.data?.rows.filter(({ id }) => !without.includes(id)).slice(0, mostShown);
  function pick(row: Row): void {
    onPick(row);
    setQ('');
  }
  return (
    <div className="flex flex-col gap-1">
      <TextField
        label={label}
        type="search"
        placeholder={`Search ${among}s by name or address`}
        value={q}
        onChange={setQ}
        // A name that is typed but not chosen would be lost, so it holds the form back.
        pattern="(?!)"
        title="Choose one of the matches, or clear this."
        onKeyDown={(event) => {
          if (event.key !== 'Enter') return;
          event.preventDefault();
          if (q && rows?.[0] && !list.isPlaceholderData) pick(rows[0]);
        }}
      />
      {q && rows && (
        <ul aria-label="Matches" className="card divide-y overflow-clip">
          {rows.length === 0 && <li className="px-3 py-1.5 text-muted">No {among} matches.</li>}
          {rows.map((row) => (
            <li key={row.id}>
              <button
                type="button"
                className="flex w-full items-baseline gap-3 px-3 py-1.5 text-left -outline-offset-2 hover:bg-hover"
                onClick={() => pick(row)}
              >
                <span className="max-w-2/3 shrink-0 truncate font-medium">{row.name}</span>
                <span className="truncate text-xs text-muted">
                  {[row.environment, row.address].filter(Boolean).join(' · ')}
                </span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}

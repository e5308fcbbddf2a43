import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { cx } from '../../ui/index.ts';

interface ExpandableProps {
  summary: ReactNode;
  startOpen?: boolean;
  children: () => ReactNode;
}

/** A row of a divided list. Its body is built only while it is open, since a reply can be large. */
export function Expandable({ summary, startOpen = false, children }: ExpandableProps): ReactNode {
  const [open, setOpen] = useState(startOpen);
  return (
    <li>
      <button
        type="button"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        className="flex w-full items-start gap-2 px-3 py-2 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight size={14} className={cx('mt-0.75 shrink-0 text-muted', open && 'rotate-90')} />
        {summary}
      </button>
      {open && <div className="flex flex-col gap-3 pt-1 pr-4 pb-4 pl-8.5">{children()}</div>}
    </li>
  );
}

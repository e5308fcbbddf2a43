import { ArrowDownRight, ArrowRight, ArrowUpRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Change, DatedChange } from '../../../model/journal.ts';
import { compareText } from '../../../model/lists.ts';
import { pathTo } from '../../shell/paths.ts';
import { componentPath, type Look, LookIcon, Pager, When } from '../../ui/index.ts';

const directionLooks: Record<Change['direction'], Look> = {
  better: { label: 'Better', tone: 'good', icon: ArrowUpRight },
  worse: { label: 'Worse', tone: 'bad', icon: ArrowDownRight },
  neutral: { label: 'Changed', tone: 'neutral', icon: ArrowRight },
};

const worstFirst = ['worse', 'better', 'neutral'];

/** Newest first, and the regressions first among those of one moment. */
function inOrder(left: Change | DatedChange, right: Change | DatedChange): number {
  const byTime = 'at' in left && 'at' in right ? compareText(right.at, left.at) : 0;
  return byTime || worstFirst.indexOf(left.direction) - worstFirst.indexOf(right.direction);
}

/** An item that has closed has no page of its own, and its component does. */
function pathOf(change: Change): string {
  return change.about === 'deprecation' && change.component
    ? componentPath(change.component, 'migration')
    : pathTo(change);
}

export function ChangeList({
  changes,
  pageSize = 6,
}: {
  changes: readonly (Change | DatedChange)[];
  pageSize?: number;
}): ReactNode {
  const [wanted, setPage] = useState(1);
  const page = Math.min(wanted, Math.ceil(changes.length / pageSize));
  if (changes.length === 0) return <p className="px-4 py-3 text-muted">Nothing has changed.</p>;
  return (
    <>
      <ul className="divide-y">
        {[...changes]
          .sort(inOrder)
          .slice((page - 1) * pageSize, page * pageSize)
          .map((change) => (
            <li key={JSON.stringify(change)}>
              <Link to={pathOf(change)} className="flex items-start gap-3 px-4 py-2 -outline-offset-2 hover:bg-sunken">
                <span className="pt-0.5">
                  <LookIcon look={directionLooks[change.direction]} />
                </span>
                <span className="grow wrap-anywhere">{change.summary}</span>
                {'at' in change && (
                  <span className="text-xs leading-5 text-muted">
                    <When at={change.at} />
                  </span>
                )}
              </Link>
            </li>
          ))}
      </ul>
      <Pager page={page} pageSize={pageSize} total={changes.length} onPage={setPage} />
    </>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { TrendPoint } from '../../../model/journal.ts';
import { formatDay, Swatch } from '../../ui/index.ts';
import type { Series } from './series.ts';

/** Today's count of each line, which leads to its rows, and how far it has moved. */
export function TrendKey({ trend, series }: { trend: TrendPoint[]; series: Series }): ReactNode {
  const [first, last] = [trend[0], trend.at(-1)];
  if (!first || !last) return null;
  return (
    <ul className="flex flex-wrap justify-center gap-x-4 gap-y-1 text-xs">
      {series.lines.map(({ key, label, colour, to }) => {
        const count = last.counts[key] ?? 0;
        const change = count - (first.counts[key] ?? 0);
        return (
          <li key={key}>
            <Link to={to} className="link">
              <Swatch colour={colour} />
              {label}: {count.toLocaleString('en-US')}
            </Link>{' '}
            {change !== 0 && (
              <span className="text-muted" title={`Change since ${formatDay(first.day)}`}>
                {change.toLocaleString('en-US', { signDisplay: 'always' })}
              </span>
            )}
          </li>
        );
      })}
    </ul>
  );
}

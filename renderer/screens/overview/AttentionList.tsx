import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import type { Attention } from '../../../model/result.ts';
import { pathTo } from '../../shell/paths.ts';
import { Empty, LookIcon, Pager, Section, statusLooks } from '../../ui/index.ts';

const pageSize = 7;

export function AttentionList({ attention }: { attention: Attention[] }): ReactNode {
  const [wanted, setPage] = useState(1);
  const page = Math.min(wanted, Math.ceil(attention.length / pageSize));
  return (
    <Section title="Needs attention first" flush>
      <div className="flex h-full flex-col justify-between">
        {attention.length === 0 && (
          <Empty icon={CircleCheck} title="Nothing stands out">
            That holds only for what has been scanned and probed. Sources shows what was covered.
          </Empty>
        )}
        <ul className="divide-y">
          {attention.slice((page - 1) * pageSize, page * pageSize).map((item) => (
            <li key={`${item.about} ${item.key} ${item.title}`}>
              <Link to={pathTo(item)} className="flex items-start gap-3 px-4 py-2.5 -outline-offset-2 hover:bg-sunken">
                <span className="pt-0.5">
                  <LookIcon look={statusLooks[item.status]} />
                </span>
                <span className="min-w-0 grow">
                  <span className="flex justify-between gap-4">
                    <span className="font-medium wrap-anywhere">{item.title}</span>
                    <span className="max-w-40 shrink-0 truncate text-xs leading-5 text-muted">
                      {item.owner ?? (item.about !== 'source' && 'No owner')}
                    </span>
                  </span>
                  <span className="line-clamp-2 text-xs leading-normal text-muted wrap-anywhere">{item.detail}</span>
                </span>
              </Link>
            </li>
          ))}
        </ul>
        <Pager page={page} pageSize={pageSize} total={attention.length} onPage={setPage} />
      </div>
    </Section>
  );
}

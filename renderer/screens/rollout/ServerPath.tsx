import type { ReactNode } from 'react';
import type { PathStep } from '../../../model/rollout.ts';
import { Badge, Disclosure, LookIcon, Section, statusLooks } from '../../ui/index.ts';

export function ServerPath({ path }: { path: PathStep[] }): ReactNode {
  return (
    <Section flush title="Path to the modern revision">
      <ol className="divide-y">
        {path.map(({ title, status, current, findings }, index) => (
          <li key={title} aria-current={current ? 'step' : undefined} className="flex gap-2.5 px-4 py-2.5">
            <span className="mt-0.5">
              <LookIcon look={statusLooks[status]} />
            </span>
            <div className="min-w-0">
              <Disclosure
                open={current}
                summary={
                  <>
                    {index + 1}. {title} {current && <Badge tone="accent">Now</Badge>}
                  </>
                }
              >
                {findings.map(({ id, status, detail }, at) => (
                  <p key={at} className="flex gap-2 text-xs leading-normal wrap-anywhere">
                    <LookIcon look={statusLooks[status]} size={14} />
                    <span>
                      <code>{id}</code> <span className="text-muted">{detail}</span>
                    </span>
                  </p>
                ))}
              </Disclosure>
            </div>
          </li>
        ))}
      </ol>
    </Section>
  );
}

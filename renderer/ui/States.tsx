import { CircleCheck, CircleX, Inbox, Info, LoaderCircle, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { messageOf } from '../../model/errors.ts';
import { isRecord } from '../../model/lists.ts';
import { Button } from './Button.tsx';
import { cx, type Tone, toneFill, toneText } from './tone.ts';

const calloutIcons: Record<Tone, LucideIcon> = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: CircleX,
  accent: Info,
  neutral: Info,
};

interface CalloutProps {
  tone?: Tone;
  title?: string;
  action?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone = 'neutral', title, action, children }: CalloutProps): ReactNode {
  const Icon = calloutIcons[tone];
  return (
    <div
      role={tone === 'bad' ? 'alert' : undefined}
      className={cx('flex items-start gap-2.5 rounded-md px-3 py-2.5', toneFill[tone])}
    >
      <Icon size={16} className={cx('mt-0.5 shrink-0', toneText[tone])} />
      <div className="min-w-0 grow wrap-anywhere">
        {title && <div className="font-semibold">{title}</div>}
        {children}
      </div>
      {action && <div className="-my-0.75 flex gap-2 self-center">{action}</div>}
    </div>
  );
}

/** Shows nothing while there is no error. */
export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => void }): ReactNode {
  if (!error) return null;
  return (
    <Callout
      tone="bad"
      action={
        onRetry && (
          <Button small onClick={onRetry}>
            Try again
          </Button>
        )
      }
    >
      {isRecord(error) && typeof error.message === 'string' ? error.message : messageOf(error)}
    </Callout>
  );
}

interface EmptyProps {
  title: string;
  icon?: LucideIcon;
  action?: ReactNode;
  children?: ReactNode;
}

export function Empty({ title, icon: Icon = Inbox, action, children }: EmptyProps): ReactNode {
  return (
    <div className="flex flex-col items-center gap-1 px-6 py-10 text-center">
      <span className="mb-2 rounded-full bg-neutral-soft p-2.5 text-muted">
        <Icon size={18} />
      </span>
      <p className="text-base font-semibold">{title}</p>
      {children && <p className="max-w-md text-muted">{children}</p>}
      {action && <div className="mt-3 flex gap-2">{action}</div>}
    </div>
  );
}

export function Loading({ label = 'Loading' }: { label?: string }): ReactNode {
  return (
    <div role="status" aria-busy className="flex items-center justify-center gap-2 py-16 text-muted">
      <LoaderCircle size={16} className="animate-spin" />
      {label}…
    </div>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: unknown; refetch(): unknown };
  children: (data: Data) => ReactNode;
}

/** The loading and error states of a query, then its data. A failed refresh leaves what is typed below it alone. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  return (
    <>
      <ErrorState error={query.error} onRetry={() => query.refetch()} />
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </>
  );
}

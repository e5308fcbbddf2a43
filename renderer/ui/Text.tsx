import type { ReactNode } from 'react';
import type { Day, Instant } from '../../model/vocabulary.ts';
import { CopyButton } from './Button.tsx';

export function Blank(): ReactNode {
  return <span className="text-line-strong">–</span>;
}

const dayFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeZone: 'UTC' });
const timeFormat = new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone: 'UTC' });

/** "4 Jan 2027". Days are UTC days, as they are in verdicts and reports. */
export function formatDay(at: Instant | Day): string {
  return dayFormat.format(new Date(at));
}

export function When({ at, time }: { at: Instant | Day | null | undefined; time?: boolean }): ReactNode {
  if (!at) return <Blank />;
  return (
    <time dateTime={at} title={at} className="whitespace-nowrap">
      {time ? `${timeFormat.format(new Date(at))} UTC` : formatDay(at)}
    </time>
  );
}

/** Short names, such as capabilities or tools. */
export function Chips({ items }: { items: readonly string[] }): ReactNode {
  if (items.length === 0) return <Blank />;
  return (
    <span className="flex flex-wrap gap-1">
      {[...new Set(items)].map((item) => (
        <code key={item} className="rounded bg-neutral-soft px-1.5 py-0.5 wrap-anywhere">
          {item}
        </code>
      ))}
    </span>
  );
}

export function CodeBlock({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  return (
    <div className="flex items-start gap-2 rounded-md border bg-sunken py-1 pr-1 pl-3">
      <pre className="min-w-0 grow py-1 leading-normal whitespace-pre-wrap wrap-anywhere">{text}</pre>
      <CopyButton text={text} label={label} />
    </div>
  );
}

export function Disclosure({
  summary,
  open,
  children,
}: {
  summary: ReactNode;
  open?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <details open={open}>
      <summary className="font-medium marker:text-muted">{summary}</summary>
      <div className="mt-3 flex flex-col gap-3">{children}</div>
    </details>
  );
}

/** The key to one colour of a chart. */
export function Swatch({ colour }: { colour: string }): ReactNode {
  return <span className="mr-2 inline-block size-2.5 rounded-xs" style={{ background: colour }} />;
}

import { ChevronLeft } from 'lucide-react';
import { Fragment, type ReactNode, useEffect, useId } from 'react';
import { Link, useNavigate } from 'react-router';
import { Blank } from './Text.tsx';
import { cx, type Tone, toneText } from './tone.ts';

interface PageProps {
  title: string;
  description?: ReactNode;
  /** Shown beside the title. */
  badges?: ReactNode;
  actions?: ReactNode;
  /** `true` goes to wherever the user came from. */
  back?: { to: string; label: string } | true;
  children?: ReactNode;
}

/** A whole screen, with its one h1. */
export function Page({ title, description, badges, actions, back, children }: PageProps): ReactNode {
  useEffect(() => {
    document.title = `${title} · mcp-estate`;
  }, [title]);
  return (
    <div className="mx-auto flex max-w-[120rem] flex-col gap-4 px-6 py-5">
      <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-80">
          {back && <BackLink back={back} />}
          <div className="flex flex-wrap items-center gap-x-2">
            <h1 className="mr-1 text-xl font-semibold tracking-tight wrap-anywhere">{title}</h1>
            {badges}
          </div>
          {description && <p className="mt-0.5 max-w-4xl text-muted wrap-anywhere">{description}</p>}
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2 pt-1">{actions}</div>}
      </div>
      {children}
    </div>
  );
}

function BackLink({ back }: Required<Pick<PageProps, 'back'>>): ReactNode {
  const navigate = useNavigate();
  const className = '-ml-1 mb-1 inline-flex items-center text-xs text-muted hover:text-ink';
  const icon = <ChevronLeft size={14} />;
  return back === true ? (
    <button type="button" className={className} onClick={() => navigate(-1)}>
      {icon}Back
    </button>
  ) : (
    <Link to={back.to} className={className}>
      {icon}
      {back.label}
    </Link>
  );
}

interface SectionProps {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** No padding, for a table or a divided list. */
  flush?: boolean;
  className?: string;
  children?: ReactNode;
}

/** A card, with an h2 where it has a title. */
export function Section({ title, description, actions, flush, className, children }: SectionProps): ReactNode {
  const id = useId();
  return (
    <section
      aria-labelledby={title ? id : undefined}
      className={cx('card flex min-w-0 flex-col overflow-clip', className)}
    >
      {title && (
        <div className="flex min-h-11 items-center justify-between gap-4 border-b px-4 py-2">
          <div className="min-w-0">
            <h2 id={id} className="text-base font-semibold wrap-anywhere">
              {title}
            </h2>
            {description && <p className="text-xs leading-normal text-muted">{description}</p>}
          </div>
          {actions && <div className="flex shrink-0 items-center gap-2">{actions}</div>}
        </div>
      )}
      <div className={cx('grow', !flush && 'flex flex-col gap-3 p-4')}>{children}</div>
    </section>
  );
}

/** Labels beside values. An empty value shows a dash; `false` in place of a pair leaves the line out. */
export function Facts({ items }: { items: ([label: string, value: ReactNode] | false)[] }): ReactNode {
  return (
    <dl className="grid grid-cols-[minmax(7rem,max-content)_minmax(0,1fr)] gap-x-6 gap-y-2">
      {items.map(
        (item) =>
          item && (
            <Fragment key={item[0]}>
              <dt className="text-muted">{item[0]}</dt>
              <dd className="wrap-anywhere">{item[1] || item[1] === 0 ? item[1] : <Blank />}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="grid auto-cols-fr grid-flow-col gap-3 max-xl:has-[>:nth-child(5)]:grid-flow-row max-xl:has-[>:nth-child(5)]:grid-cols-3">
      {children}
    </div>
  );
}

interface StatProps {
  label: string;
  value: number | string;
  /** Where its rows are. */
  to: string;
  /** The whole that it is a part of, and where those rows are. */
  of?: { text: string; to: string };
  /** Colours the number, unless it is zero. */
  tone?: Tone;
}

export function Stat({ label, value, to, of, tone }: StatProps): ReactNode {
  return (
    <div className="card relative flex flex-col items-start px-4 py-3 hover:border-accent">
      <Link to={to} className="flex flex-col after:absolute after:inset-0">
        <span className="text-xs font-medium text-muted">{label}</span>
        <span className={cx('mt-1 text-2xl font-semibold tracking-tight', tone && value !== 0 && toneText[tone])}>
          {value.toLocaleString('en-US')}
        </span>
      </Link>
      {of && (
        <Link to={of.to} className="relative text-xs text-muted hover:text-accent hover:underline">
          of {of.text}
        </Link>
      )}
    </div>
  );
}

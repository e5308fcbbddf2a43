import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { cx } from './tone.ts';

/** A path with its filters. Empty ones are left out. */
export function pathWith(path: string, filters: Record<string, string | null | undefined>): string {
  const query = new URLSearchParams(Object.entries(filters).flatMap(([name, value]) => (value ? [[name, value]] : [])));
  return query.size > 0 ? `${path}?${query}` : path;
}

export type ComponentTab =
  'evidence' | 'connections' | 'migration' | 'verify' | 'client-test' | 'traffic' | 'identity' | 'history';

export function componentPath(id: string, tab?: ComponentTab): string {
  return pathWith('/register/component', { id, tab });
}

/** A name this short would otherwise break at its hyphens in a crowded table. */
const unbrokenLength = 24;

interface ComponentLinkProps {
  id: string;
  name: string;
  /** Shown after the name, which several environments may share. */
  environment?: string | null;
  tab?: ComponentTab;
}

export function ComponentLink({ id, name, environment, tab }: ComponentLinkProps): ReactNode {
  return (
    <>
      <Link
        to={componentPath(id, tab)}
        className={cx('link font-medium', name.length <= unbrokenLength && 'whitespace-nowrap')}
      >
        {name}
      </Link>
      {environment && <span className="text-xs text-muted"> {environment}</span>}
    </>
  );
}

/** A number in a table that leads to its rows, where there are any. */
export function CountLink({ count, to, label }: { count: number; to: string; label?: string }): ReactNode {
  if (count === 0) return <span className="text-muted">0</span>;
  return (
    <Link to={to} aria-label={label} className="link -my-0.5 inline-block min-w-6 py-0.5 font-medium">
      {count.toLocaleString('en-US')}
    </Link>
  );
}

/** The address may come from outside, so anything but https stays plain text. */
export function ExternalLink({ href, children = href }: { href: string; children?: ReactNode }): ReactNode {
  if (!/^https:\/\//i.test(href)) return <span className="wrap-anywhere">{children}</span>;
  return (
    <a href={href} target="_blank" rel="noreferrer" className="link wrap-anywhere">
      {children}
      <ArrowUpRight size={12} className="ml-0.5 inline" />
    </a>
  );
}

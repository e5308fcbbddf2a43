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

export function ComponentLink({ id, name, tab }: { id: string; name: string; tab?: ComponentTab }): ReactNode {
  return (
    <Link
      to={componentPath(id, tab)}
      className={cx('link font-medium', name.length <= unbrokenLength && 'whitespace-nowrap')}
    >
      {name}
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

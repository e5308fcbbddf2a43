import type { ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';

interface OpenLinkProps {
  /** The filter that opens a drawer, and the id to open it on. */
  param: 'cell' | 'item' | 'gate';
  id: string;
  label?: string;
  className?: string;
  children: ReactNode;
}

/** Opens a row's drawer, and leaves the list's filters and page as they are. */
export function OpenLink({ param, id, label, className = 'link font-medium', children }: OpenLinkProps): ReactNode {
  const next = new URLSearchParams(useSearchParams()[0]);
  next.set(param, id);
  return (
    <Link to={`?${next}`} preventScrollReset aria-label={label} title={label} className={className}>
      {children}
    </Link>
  );
}

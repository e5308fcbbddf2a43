import type { ReactNode } from 'react';
import type { Component } from '../../../model/estate.ts';
import { Badge } from '../../ui/index.ts';

export const kindLabels: Record<Component['kind'], string> = {
  server: 'Server',
  client: 'Client',
  host: 'Host application',
  gateway: 'Gateway',
};

const stateBadges: Record<Component['state'], ReactNode> = {
  active: null,
  gone: <Badge title="The last scan of where it was found no longer shows it.">Gone</Badge>,
  retired: <Badge title="Kept on record, and left out of every verdict.">Retired</Badge>,
  unreviewed: (
    <Badge tone="warn" title="Seen only in traffic, under a name that it gave itself.">
      Self-declared
    </Badge>
  ),
};

export function StateBadge({ state }: Pick<Component, 'state'>): ReactNode {
  return stateBadges[state];
}

/** The first few of a list on one line, and how many more there are. Null where it is empty. */
export function some(items: readonly string[], most = 1): ReactNode {
  if (items.length === 0) return null;
  return (
    <span title={items.slice(0, 50).join('\n')} className="flex gap-1.5 whitespace-nowrap">
      <span className="max-w-72 truncate">{items.slice(0, most).join(', ')}</span>
      {items.length > most && <span className="text-muted">+{items.length - most}</span>}
    </span>
  );
}

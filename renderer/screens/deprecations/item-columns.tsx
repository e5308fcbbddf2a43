import type { Outputs } from '../../api/client.ts';
import { Badge, type Column, ComponentLink, When } from '../../ui/index.ts';
import { OpenLink } from '../matrix/OpenLink.tsx';

export type ItemRow = Outputs['migration']['items']['rows'][number];

export const itemColumns: Column<ItemRow>[] = [
  {
    id: 'feature',
    header: 'Feature',
    sort: true,
    cell: ({ id, title, stale, replacement }) => (
      <>
        <OpenLink param="item" id={id}>
          {title}
        </OpenLink>{' '}
        {stale && <Badge title="No fresh evidence shows it, and none shows that it went.">Stale</Badge>}
        <div className="text-xs leading-normal text-muted">Replacement: {replacement}</div>
      </>
    ),
  },
  {
    id: 'component',
    header: 'Component',
    className: 'min-w-44',
    sort: true,
    cell: ({ componentId, component, environment, where }) => (
      <>
        <ComponentLink id={componentId} name={component} environment={environment} />
        <div className="text-xs leading-normal text-muted wrap-anywhere">Seen in: {where}</div>
      </>
    ),
  },
  {
    id: 'removal',
    header: 'Earliest removal',
    sort: true,
    cell: ({ state, earliestRemoval }) =>
      state === 'removed' ? (
        <span className="whitespace-nowrap">Removed in {earliestRemoval}</span>
      ) : (
        <When at={earliestRemoval} />
      ),
  },
  { id: 'owner', header: 'Owner', sort: true, cell: ({ owner }) => owner ?? <Badge tone="warn">Unowned</Badge> },
  {
    id: 'due',
    header: 'Due',
    sort: true,
    cell: ({ due, overdue }) =>
      due || overdue ? (
        <>
          {due && <When at={due} />} {overdue && <Badge tone="bad">Overdue</Badge>}
        </>
      ) : null,
  },
];

import type { Outputs } from '../../api/client.ts';
import { Badge, type Column, ComponentLink, When } from '../../ui/index.ts';
import { OpenLink } from '../matrix/OpenLink.tsx';

export type ItemRow = Outputs['migration']['items']['rows'][number];

export const itemColumns: Column<ItemRow>[] = [
  {
    id: 'feature',
    header: 'Feature',
    sort: true,
    cell: ({ id, title, stale }) => (
      <>
        <OpenLink param="item" id={id}>
          {title}
        </OpenLink>{' '}
        {stale && <Badge title="No fresh evidence shows it, and none shows that it went.">Stale</Badge>}
      </>
    ),
  },
  {
    id: 'component',
    header: 'Component',
    sort: true,
    cell: ({ componentId, component, environment }) => (
      <>
        <ComponentLink id={componentId} name={component} /> <span className="text-xs text-muted">{environment}</span>
      </>
    ),
  },
  { id: 'where', header: 'Where', className: 'text-muted wrap-anywhere', cell: ({ where }) => where },
  { id: 'replacement', header: 'Replacement', cell: ({ replacement }) => replacement },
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

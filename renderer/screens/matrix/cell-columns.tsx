import { type Cell, fixerOf } from '../../../model/matrix.ts';
import { counted } from '../../../model/wording.ts';
import { BasisBadge, type Column, ComponentLink, formatDay, VerdictBadge } from '../../ui/index.ts';
import { OpenLink } from './OpenLink.tsx';

export function trafficLine({ calls, firstAt, lastAt }: NonNullable<Cell['traffic']>): string {
  return `${counted(calls, 'call')}, ${formatDay(firstAt)} to ${formatDay(lastAt)}`;
}

export const pairColumns: Column<Cell>[] = [
  {
    id: 'client',
    header: 'Client',
    sort: true,
    className: 'min-w-28',
    cell: ({ clientId, client }) => <ComponentLink id={clientId} name={client} />,
  },
  {
    id: 'server',
    header: 'Server',
    sort: true,
    className: 'min-w-28',
    cell: ({ serverId, server, environment }) => (
      <ComponentLink id={serverId} name={server} environment={environment} />
    ),
  },
];

export const verdictColumn: Column<Cell> = {
  id: 'verdict',
  header: 'Verdict',
  sort: true,
  cell: ({ verdict }) => <VerdictBadge verdict={verdict} />,
};

export const fixerColumn: Column<Cell> = {
  id: 'owner',
  header: 'To fix',
  sort: true,
  cell: (cell) => cell.fix && (fixerOf(cell) ?? 'No owner'),
};

export const cellColumns: Column<Cell>[] = [
  ...pairColumns,
  {
    ...verdictColumn,
    cell: ({ verdict, basis }) => (
      <>
        <VerdictBadge verdict={verdict} /> <div className="pl-1.5 text-xs text-muted xl:hidden">{basis}</div>
      </>
    ),
  },
  { id: 'basis', header: 'Basis', wideOnly: true, cell: ({ basis }) => <BasisBadge basis={basis} /> },
  {
    id: 'reason',
    header: 'Reason',
    className: 'min-w-44',
    cell: ({ reason, traffic }) => (
      <>
        {reason}
        {traffic && <span className="block text-xs text-muted">{trafficLine(traffic)}</span>}
      </>
    ),
  },
  fixerColumn,
  {
    id: 'open',
    header: 'Evidence',
    hideHeader: true,
    cell: ({ id, client, server }) => (
      <OpenLink param="cell" id={id} label={`Evidence for ${client} with ${server}`}>
        Evidence
      </OpenLink>
    ),
  },
];

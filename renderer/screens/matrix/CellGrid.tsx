import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { integrationKey } from '../../../model/keys.ts';
import { uniqueBy } from '../../../model/lists.ts';
import type { Cell } from '../../../model/matrix.ts';
import { counted } from '../../../model/wording.ts';
import { keepRows, trpc } from '../../api/client.ts';
import { type Column, ComponentLink, cx, DataTable, Loaded, LookIcon, toneFill, verdictLooks } from '../../ui/index.ts';
import { OpenLink } from './OpenLink.tsx';

/** Servers down, clients across. A blank square is a pair that does not meet. */
export function CellGrid({ query }: { query: Record<string, string> }): ReactNode {
  const grid = useQuery(trpc.migration.grid.queryOptions(query, keepRows));
  return (
    <Loaded query={grid}>
      {({ cells, total }) => (
        <>
          {cells.length < total && (
            <p className="border-b px-4 py-2 text-muted">
              The grid holds {cells.length} of {counted(total, 'pairing')}, starting from the worst. Filter to see the
              others.
            </p>
          )}
          <DataTable
            label="Servers by client"
            columns={columnsOf(cells)}
            rows={uniqueBy(cells, ({ serverId }) => serverId)}
            rowId={({ serverId }) => serverId}
          />
        </>
      )}
    </Loaded>
  );
}

function columnsOf(cells: Cell[]): Column<Cell>[] {
  const byPair = new Map(cells.map((cell) => [integrationKey(cell.clientId, cell.serverId), cell]));
  const server: Column<Cell> = {
    id: 'server',
    header: 'Server',
    pinned: true,
    className: 'w-64 whitespace-nowrap',
    cell: ({ serverId, server, environment }) => (
      <ComponentLink id={serverId} name={server} environment={environment} />
    ),
  };
  const clients = uniqueBy(cells, ({ clientId }) => clientId).map(
    ({ clientId, client }): Column<Cell> => ({
      id: clientId,
      header: (
        <span className="mt-2 mb-2 block h-32 w-6 rotate-180 truncate leading-6 [writing-mode:vertical-rl]">
          {client}
        </span>
      ),
      cell({ serverId }) {
        const cell = byPair.get(integrationKey(clientId, serverId));
        if (!cell) return '';
        const look = verdictLooks[cell.verdict];
        return (
          <OpenLink
            param="cell"
            id={cell.id}
            label={`${client} with ${cell.server}: ${look.label}`}
            className={cx('-my-0.5 grid size-6 place-items-center rounded', toneFill[look.tone])}
          >
            <LookIcon look={look} size={14} />
          </OpenLink>
        );
      },
    }),
  );
  return [server, ...clients];
}

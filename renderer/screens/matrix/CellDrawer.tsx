import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Side } from '../../../model/estate.ts';
import { fixerOf } from '../../../model/matrix.ts';
import { type Outputs, trpc } from '../../api/client.ts';
import {
  BasisBadge,
  Callout,
  Chips,
  ComponentLink,
  Disclosure,
  Drawer,
  EraBadge,
  EvidenceList,
  Facts,
  Loaded,
  useFilters,
  VerdictBadge,
  When,
} from '../../ui/index.ts';
import { trafficLine } from './cell-columns.tsx';

/** Open while the URL names a cell. */
export function CellDrawer(): ReactNode {
  const [{ cell: id }, setFilters] = useFilters('cell');
  const detail = useQuery(trpc.migration.cell.queryOptions({ id }, { enabled: id !== '' }));
  if (!id) return null;
  const cell = detail.data?.cell;
  return (
    <Drawer title={cell ? `${cell.client} with ${cell.server}` : 'Pairing'} onClose={() => setFilters({ cell: '' })}>
      <Loaded query={detail}>{(data) => <CellEvidence {...data} />}</Loaded>
    </Drawer>
  );
}

function CellEvidence({ cell, routes, evidence }: Outputs['migration']['cell']): ReactNode {
  const { fix, traffic } = cell;
  return (
    <>
      <p className="flex gap-2">
        <VerdictBadge verdict={cell.verdict} /> <BasisBadge basis={cell.basis} />
      </p>
      <p>{cell.reason}</p>
      {fix && (
        <Callout tone="accent" title={`Smallest fix, in ${cell[fix.side]} (${fixerOf(cell) ?? 'no owner'})`}>
          {fix.change}
        </Callout>
      )}
      <Facts
        items={[
          ['Client', <ComponentLink key="client" id={cell.clientId} name={cell.client} />],
          ['Server', <ComponentLink key="server" id={cell.serverId} name={cell.server} />],
          ['Environment', cell.environment],
          ['Agreed revision', cell.revision],
          ['Evidence date', <When key="at" at={cell.at} />],
          traffic !== null && ['Traffic', trafficLine(traffic)],
        ]}
      />
      {routes.map(({ client, server, transport, predicted }, index) => (
        <Disclosure
          key={index}
          open={index === 0}
          summary={
            <>
              What each side speaks{transport && ` over ${transport}`}{' '}
              {routes.length > 1 && <VerdictBadge verdict={predicted.verdict} />}
            </>
          }
        >
          <SideEvidence name={cell.client} side={client} />
          <SideEvidence name={cell.server} side={server} />
        </Disclosure>
      ))}
      <Disclosure open summary="Evidence of the pairing">
        <EvidenceList evidence={evidence} />
      </Disclosure>
    </>
  );
}

function SideEvidence({ name, side }: { name: string; side: Side }): ReactNode {
  return (
    <div className="flex flex-col gap-2 rounded-md border p-3">
      <p className="flex gap-2 font-medium">
        {name} <EraBadge era={side.era} />
      </p>
      {side.revisions && <Chips items={side.revisions} />}
      {!side.evidence.some(({ summary }) => summary.includes(side.reason)) && <p>{side.reason}</p>}
      <EvidenceList evidence={side.evidence} />
    </div>
  );
}

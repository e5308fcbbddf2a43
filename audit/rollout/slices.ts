import type { Component } from '../../model/estate.ts';
import { compareText, groupBy, unique } from '../../model/lists.ts';
import type { Cell } from '../../model/matrix.ts';
import type { AuditResult } from '../../model/result.ts';
import { type ProposedSlice, type RiskRank, riskRanks, type Slice, type SliceMember } from '../../model/rollout.ts';
import { isServing } from '../in-use.ts';
import type { Ledger } from '../ledger.ts';
import { outsideProduction, worstRank } from './risk.ts';

export function plannedSlices(ledger: Ledger, servers: readonly Component[], cellsOf: Map<string, Cell[]>): Slice[] {
  const serving = new Set(servers.map(({ id }) => id));
  const slices = [...ledger.slices].map(([id, plan]): Slice => {
    const members = groupBy(plan.members, ({ server }) => server);
    const serverIds = [...members.keys()].filter((server) => serving.has(server));
    const cells = [...members].flatMap(([server, its]) => {
      const clients = new Set(its.map(({ client }) => client));
      const held = (cellsOf.get(server) ?? []).filter(({ clientId }) => clients.has(null) || clients.has(clientId));
      return serving.has(server) || held.length > 0 ? [held] : [];
    });
    const risk = worstRank(cells.map((ofServer) => worstRank(ofServer.map((cell) => cell.risk.rank))));
    return { id, ...plan, serverIds, cellIds: cells.flat().map((cell) => cell.id), risk };
  });
  const lastOfAll = '9999';
  return slices.sort(
    (left, right) =>
      compareText(left.target ?? lastOfAll, right.target ?? lastOfAll) ||
      riskRanks.indexOf(left.risk) - riskRanks.indexOf(right.risk) ||
      compareText(left.name, right.name),
  );
}

const proposals: Record<RiskRank, { name: string; why: string }> = {
  low: { name: 'Low risk', why: 'Few callers, little privilege and nothing that is hard to undo. Start here.' },
  medium: { name: 'Medium risk', why: 'More callers, sensitive reads, or writes that are safe to repeat.' },
  unassessed: { name: 'To assess', why: 'Too little is known to rank these. Assess them before they move.' },
  high: { name: 'High risk', why: 'Many callers, sensitive writes, or effects that are hard to undo. These go last.' },
};

/** Slices for the pairings that are in none yet, mildest first: one for each rank and environment, production last. */
export function proposeSlices({ components, cells, slices }: AuditResult): ProposedSlice[] {
  const serving = new Set(components.filter(isServing).map(({ id }) => id));
  const planned = new Set(slices.flatMap(({ cellIds }) => cellIds));
  const cellsOf = groupBy(cells, ({ serverId }) => serverId);
  const left = cells.filter(({ id, serverId }) => !planned.has(id) && serving.has(serverId));
  return riskRanks.flatMap((risk) => {
    const ofRank = groupBy(
      left.filter((cell) => cell.risk.rank === risk),
      ({ environment }) => environment ?? '',
    );
    return [...ofRank]
      .sort(
        ([one], [other]) =>
          Number(outsideProduction.test(other)) - Number(outsideProduction.test(one)) || compareText(one, other),
      )
      .map(([environment, group]) => ({
        name: environment ? `${proposals[risk].name}, ${environment}` : proposals[risk].name,
        why: proposals[risk].why,
        risk,
        members: [...groupBy(group, ({ serverId }) => serverId)].flatMap<SliceMember>(([server, its]) =>
          its.length === cellsOf.get(server)?.length
            ? [{ server, client: null }]
            : its.map(({ clientId }) => ({ server, client: clientId })),
        ),
        servers: unique(group.map(({ server }) => server)).sort(compareText),
        pairings: group.length,
      }));
  });
}

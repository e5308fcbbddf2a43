import type { Estate } from '../../model/estate.ts';
import { compareText, groupBy } from '../../model/lists.ts';
import type { Cell } from '../../model/matrix.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Instant } from '../../model/vocabulary.ts';
import { isInUse } from '../in-use.ts';
import type { Ledger } from '../ledger.ts';
import { assessed, suggestedRisk } from '../rollout/risk.ts';
import { judgePairing, type Pairing, worseFirst } from './pairing.ts';
import { witnessesOf } from './witness.ts';

/** The integrations whose client is in use, by id. */
export function pairingsOf({ components, integrations }: Estate): Map<string, Pairing> {
  const byId = new Map(components.map((component) => [component.id, component]));
  const pairings = new Map<string, Pairing>();
  for (const integration of integrations) {
    const [client, server] = [byId.get(integration.client), byId.get(integration.server)];
    if (client && server && isInUse(client)) pairings.set(integration.id, { integration, client, server });
  }
  return pairings;
}

export function judgeCells(pairings: Iterable<Pairing>, ledger: Ledger, now: Instant): Cell[] {
  const cells: Cell[] = [];
  for (const [server, ofServer] of groupBy(pairings, (pairing) => pairing.server)) {
    const serverRisk = assessed(suggestedRisk(server, ofServer), ledger, { server: server.id, client: null });
    for (const pairing of ofServer) {
      const { integration, client } = pairing;
      const judged = judgePairing(pairing, witnessesOf(integration, now), now);
      cells.push({
        id: integration.id,
        client: client.name,
        server: server.name,
        verdict: judged.verdict,
        basis: judged.basis,
        reason: judged.reason,
        revision: judged.revision,
        fix: judged.fix,
        at: judged.at,
        reliesOn: judged.reliesOn,
        clientId: client.id,
        serverId: server.id,
        clientOwner: client.owner,
        serverOwner: server.owner,
        environment: integration.environment,
        traffic: summed(integration.traffic),
        risk: assessed(serverRisk, ledger, { server: server.id, client: client.id }),
      });
    }
  }
  return cells.sort(compareCells);
}

export function compareCells(left: Cell, right: Cell): number {
  return (
    worseFirst(left, right) ||
    compareText(left.server, right.server) ||
    compareText(left.client, right.client) ||
    compareText(left.id, right.id)
  );
}

function summed(totals: readonly TrafficTotal[]): Cell['traffic'] {
  return totals.reduce<Cell['traffic']>(
    (sum, { calls, firstAt, lastAt }) => ({
      calls: calls + (sum?.calls ?? 0),
      firstAt: sum && sum.firstAt < firstAt ? sum.firstAt : firstAt,
      lastAt: sum && sum.lastAt > lastAt ? sum.lastAt : lastAt,
    }),
    null,
  );
}

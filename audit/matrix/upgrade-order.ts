import { modernRevision } from '../../knowledge/revisions.ts';
import type { Component } from '../../model/estate.ts';
import { compareText, groupBy, unique } from '../../model/lists.ts';
import type { UpgradeStep } from '../../model/matrix.ts';
import type { AuditResult } from '../../model/result.ts';
import { isInUse, isServing } from '../in-use.ts';
import { pairingsOf } from './cells.ts';
import type { Pairing } from './pairing.ts';
import { withoutLegacy } from './what-if.ts';

const reasons: Record<UpgradeStep['action'], string> = {
  'find-out': 'Probe or test it, or enter its era.',
  'go-dual': `Serve ${modernRevision} beside everything that it serves today.`,
  'move-client': `Speak ${modernRevision} over Streamable HTTP or stdio, and keep the fallback to legacy.`,
  'drop-legacy': 'Stop serving legacy, once its gate for that is open.',
};

/** Servers go dual, clients move, legacy goes last. Every step but the last only adds to what a side speaks. */
export function upgradeOrder(result: AuditResult): UpgradeStep[] {
  const pairings = pairingsOf(result);
  const servers = result.components.filter(isServing);
  const lagging = result.cells.flatMap((cell): Pairing[] => {
    const pairing = pairings.get(cell.id);
    if (!pairing || !isInUse(pairing.server)) return [];
    const { verdict } = withoutLegacy(cell, pairing, result.asOf);
    return verdict === 'breaks' || verdict === 'unknown' ? [pairing] : [];
  });
  const goingDual = new Set(servers.filter(({ side }) => side.modern !== 'yes'));
  const byClient = groupBy(lagging, ({ client }) => client);
  const byServer = groupBy(lagging, ({ server }) => server);
  const unknown = unique([...servers, ...byClient.keys()]).filter(({ era }) => era === 'unknown');
  const waves = [
    unknown.map((each) => step('find-out', each)),
    [...goingDual].map((server) => step('go-dual', server)),
    [...byClient].map(([client, its]) =>
      step(
        'move-client',
        client,
        its.map(({ server }) => server).filter((server) => goingDual.has(server)),
      ),
    ),
    servers
      .filter(({ side }) => side.legacy !== 'no')
      .map((server) =>
        step(
          'drop-legacy',
          server,
          byServer.get(server)?.map(({ client }) => client),
        ),
      ),
  ];
  return waves
    .filter((steps) => steps.length > 0)
    .flatMap((steps, index) =>
      steps
        .sort((left, right) => compareText(left.component, right.component))
        .map((each) => ({ wave: index + 1, ...each })),
    );
}

function step(
  action: UpgradeStep['action'],
  { id, name, environment, owner }: Component,
  after: readonly Component[] = [],
): Omit<UpgradeStep, 'wave'> {
  const names = unique(after.map((each) => each.name));
  return { action, componentId: id, component: name, environment, owner, reason: reasons[action], after: names };
}

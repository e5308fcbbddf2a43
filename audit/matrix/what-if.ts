import { featureInfo } from '../../knowledge/features.ts';
import { modernRevision } from '../../knowledge/revisions.ts';
import type { Route, Side } from '../../model/estate.ts';
import { unique } from '../../model/lists.ts';
import type { Cell, Judgement, SupposedCell, WhatIf } from '../../model/matrix.ts';
import { supportIn } from '../../model/profile.ts';
import type { AuditResult } from '../../model/result.ts';
import { isFresh } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import { type Day, type Feature, type Instant, roles } from '../../model/vocabulary.ts';
import { isReliedOn } from '../in-use.ts';
import { compareCells, pairingsOf } from './cells.ts';
import { judgePairing, type Pairing, worseFirst } from './pairing.ts';
import { isOverSse } from './predict.ts';
import { witnessesOf } from './witness.ts';

/** The whole matrix as it would be after these changes. */
export function suppose(result: AuditResult, { dropLegacy, upgrade, modernOnly, date }: WhatIf): SupposedCell[] {
  const pairings = pairingsOf(result);
  const [dropping, dual, modern] = [new Set(dropLegacy), new Set(upgrade), new Set(modernOnly)];
  const supposed = result.cells.map((today): SupposedCell => {
    const pairing = pairings.get(today.id);
    let cell = today;
    if (pairing) {
      const clientEra = modern.has(cell.clientId) ? 'modern' : dual.has(cell.clientId) ? 'dual' : null;
      const drops = dropping.has(cell.serverId);
      if (clientEra) cell = rejudged(cell, pairing, (route) => moved(route, clientEra, drops), result.asOf);
      else if (drops) cell = withoutLegacy(cell, pairing, result.asOf);
      if (date) cell = afterRemovals(cell, pairing, date, clientEra !== null || drops);
    }
    return { ...cell, was: today.verdict };
  });
  return supposed.sort(compareCells);
}

/** The cell once its server serves only the modern revision. How the client behaves today outranks its source. */
export function withoutLegacy(cell: Cell, pairing: Pairing, now: Instant): Cell {
  const { routes, traffic } = pairing.integration;
  const witnesses = witnessesOf(pairing.integration, now);
  const offersModern = routes.every(({ server }) => server.modern === 'yes');
  if (offersModern && cell.verdict === 'breaks') return cell;
  if (offersModern && (witnesses.some(({ era }) => era === 'legacy') || mixesEras(traffic, now))) {
    return {
      ...cell,
      verdict: 'breaks',
      basis: 'predicted',
      reason: `The client was last seen to use a legacy revision, though the server offers ${modernRevision}.`,
      revision: null,
      fix: { side: 'client', change: `Move the client to ${modernRevision} first.` },
    };
  }
  const seenModern = routes.length === 1 && witnesses.some(({ era }) => era === 'modern');
  const change = (route: Route): Route => ({
    client: seenModern ? { ...route.client, modern: 'yes', revisions: null } : route.client,
    server: inEra(route.server, 'modern'),
    transport: route.transport,
  });
  return rejudged(cell, pairing, change, now);
}

/** A later modern call shows a move only where one caller made both, and has made no legacy call since it began. */
function mixesEras(traffic: readonly TrafficTotal[], now: Instant): boolean {
  const modern = traffic.filter(({ era, lastServedAt }) => era === 'modern' && lastServedAt);
  return traffic.some(
    ({ era, caller, lastServedAt: at }) =>
      era === 'legacy' && at && isFresh(at, now) && modern.some(({ firstAt }) => caller === null || firstAt < at),
  );
}

function moved({ client, server, transport }: Route, era: 'dual' | 'modern', drops: boolean): Route {
  return {
    client: inEra(client, era),
    server: drops ? inEra(server, 'modern') : server,
    transport: transport === 'http+sse' ? null : transport,
  };
}

/** The modern revision needs Streamable HTTP, so a side gains it on the way and, without legacy, loses HTTP+SSE. */
function inEra(side: Side, era: 'dual' | 'modern'): Side {
  const gained = side.transports.includes('http+sse')
    ? unique([...side.transports, 'streamable-http' as const])
    : side.transports;
  const transports = era === 'modern' ? gained.filter((each) => each !== 'http+sse') : gained;
  return { ...side, ...supportIn(era), era, basis: 'predicted', revisions: null, transports };
}

function rejudged(cell: Cell, pairing: Pairing, change: (route: Route) => Route, now: Instant): Cell {
  const integration = { ...pairing.integration, routes: pairing.integration.routes.map(change) };
  return { ...cell, ...judgePairing({ ...pairing, integration }, [], now) };
}

/** Calls still succeed without these. */
const dispensable: readonly Feature[] = ['logging', 'include-context'];

function afterRemovals(cell: Cell, pairing: Pairing, date: Day, hasMoved: boolean): Cell {
  const overSse = pairing.integration.routes.some(
    (route) => isOverSse(route) && !(hasMoved && cell.verdict === 'works'),
  );
  const losses = roles.flatMap((side) => {
    const used = pairing[side].featureUses.filter(isReliedOn).map(({ feature }) => feature);
    // Having the old transport beside the new one harms only the pairings that run over it.
    const features = [...used.filter((feature) => feature !== 'http-sse'), ...(overSse ? ['http-sse' as const] : [])];
    return features.flatMap((feature): Judgement[] => {
      const { title, state, earliestRemoval, replacement } = featureInfo[feature];
      if (state !== 'deprecated' || earliestRemoval > date) return [];
      const mover = feature === 'http-sse' ? (cell.fix?.side ?? side) : side;
      return [
        {
          verdict: dispensable.includes(feature) ? 'at-risk' : 'breaks',
          basis: 'predicted',
          reason: `The ${mover} uses ${title}, which may be removed from ${earliestRemoval}.`,
          revision: null,
          fix: { side: mover, change: `Replace ${title}: ${replacement}.` },
        },
      ];
    });
  });
  const worst = losses.sort(worseFirst)[0];
  return worst && worseFirst(worst, cell) < 0 ? { ...cell, ...worst } : cell;
}

import { featureInfo } from '../../knowledge/features.ts';
import { isModernRevision } from '../../knowledge/revisions.ts';
import type { Component, Integration } from '../../model/estate.ts';
import { lastBy } from '../../model/lists.ts';
import type { Cell, Judgement } from '../../model/matrix.ts';
import { isFresh } from '../../model/time.ts';
import { type Feature, type Instant, verdicts } from '../../model/vocabulary.ts';
import { listed } from '../../model/wording.ts';
import { isInUse, isReliedOn } from '../in-use.ts';
import { isOverSse, mixedReplicas, predict } from './predict.ts';
import { decidingWitness, type Witness } from './witness.ts';

export interface Pairing {
  integration: Integration;
  client: Component;
  server: Component;
}

export type PairingJudgement = Judgement & Pick<Cell, 'at' | 'reliesOn'>;

/** A basic call succeeds without these, so they fail later and quietly. */
const riskyFeatures: readonly Feature[] = ['sessions', 'resumability', 'resource-subscribe', 'sampling', 'old-tasks'];

export function judgePairing(pairing: Pairing, witnesses: readonly Witness[], now: Instant): PairingJudgement {
  const reliesOn = reliedOn(pairing, now);
  const connection = isInUse(pairing.server)
    ? judgeConnection(pairing.integration, witnesses)
    : missing(pairing.server);
  const hazard = connection.verdict === 'works' ? hazardOf(pairing, connection, reliesOn) : null;
  const { verdict, basis, reason, revision, fix, at } = connection;
  if (!hazard) return { verdict, basis, reason, revision, fix, at, reliesOn };
  return { verdict: 'at-risk', basis, reason: hazard.reason, revision, fix: hazard.fix, at, reliesOn };
}

export function worseFirst(left: Pick<Judgement, 'verdict'>, right: Pick<Judgement, 'verdict'>): number {
  return verdicts.indexOf(left.verdict) - verdicts.indexOf(right.verdict);
}

type Dated = Judgement & Pick<Cell, 'at'>;

function judgeConnection({ routes }: Integration, witnesses: readonly Witness[]): Dated {
  const predictions = routes.map((route) => ({ route, judgement: predict(route) }));
  const worst = predictions.sort((left, right) => worseFirst(left.judgement, right.judgement))[0];
  const witness = decidingWitness(witnesses);
  if (witness?.verdict === 'breaks') {
    return worst?.judgement.verdict === 'breaks' ? { ...witness, fix: worst.judgement.fix } : witness;
  }
  // A success cannot be told to one route of several, so it clears none that is not expected to work.
  if (witness && (routes.length <= 1 || worst?.judgement.verdict === 'works')) return witness;
  if (!worst) return unsettled('Nothing shows how the two connect.', 'Scan the client’s config, or test the pairing.');
  const { route, judgement } = worst;
  const at = lastBy([...route.client.evidence, ...route.server.evidence], (each) => each.at)?.at ?? null;
  const alike = predictions.filter((each) => each.judgement.verdict === judgement.verdict).length;
  const share =
    alike < routes.length ? ` This holds for ${alike} of the ${routes.length} ways in which they meet.` : '';
  const { verdict, basis, reason, revision, fix } = judgement;
  return { verdict, basis, reason: reason + share, revision, fix, at };
}

function missing({ state }: Component): Dated {
  const change = 'Point the client at a server that is in use, or remove the entry.';
  if (state === 'gone')
    return unsettled('The client still uses this server, which nothing else shows any more.', change);
  const reason = 'The client still uses this server, which is retired.';
  return { ...unsettled(reason, change), verdict: 'breaks', basis: 'declared' };
}

function unsettled(reason: string, change: string): Dated {
  return { verdict: 'unknown', basis: 'predicted', reason, revision: null, fix: { side: 'client', change }, at: null };
}

/** Any legacy client echoes a session id, so only code or config shows that one relies on it. */
function reliedOn({ client, integration }: Pairing, now: Instant): Feature[] {
  if (client.featureUses.length === 0 && integration.traffic.length === 0) return [];
  const found = client.featureUses
    .filter((use) => isReliedOn(use) && use.from !== 'traffic' && (use.from !== 'test' || use.feature !== 'sessions'))
    .map(({ feature }) => feature);
  const called = integration.traffic
    .flatMap(({ features }) => features)
    .filter(({ feature, lastAt }) => feature !== 'sessions' && isFresh(lastAt, now))
    .map(({ feature }) => feature);
  return riskyFeatures.filter((feature) => found.includes(feature) || called.includes(feature));
}

const wireChecks = /^(negotiation\.client-(meta|result-type)|transport\.client-(headers|param-headers|sse))$/;

function hazardOf(
  { integration: { routes }, client, server }: Pairing,
  { revision }: Judgement,
  reliesOn: readonly Feature[],
): Pick<Judgement, 'reason' | 'fix'> | null {
  if (routes.some((route) => route.server.era === 'mixed')) return mixedReplicas;
  const overSse = routes.find(isOverSse);
  if (overSse) {
    const side = overSse.server.transports.includes('streamable-http') ? 'client' : 'server';
    return {
      reason: `They connect over HTTP+SSE, whose earliest removal date is ${featureInfo['http-sse'].earliestRemoval}.`,
      fix: { side, change: `Move the ${side} to Streamable HTTP.` },
    };
  }
  if (reliesOn.length > 0) {
    const used = reliesOn.map((feature) => featureInfo[feature]);
    const names = listed(
      used.map(({ title, state }) => `${title} (${state})`),
      5,
    );
    const change = used.map(({ title, replacement }) => `${title}: ${replacement}.`).join(' ');
    return {
      reason: `A basic call succeeds, but the client relies on: ${names}.`,
      fix: { side: 'client', change: `Replace what it relies on. ${change}` },
    };
  }
  if (!revision || !isModernRevision(revision)) return null;
  const fault = client.clientTest?.body.checks.find(({ id, status }) => status === 'fail' && wireChecks.test(id));
  if (fault) {
    return {
      reason: `They agree on ${revision}, but the client failed ${fault.id}. ${fault.detail}`,
      fix: { side: 'client', change: `Mend ${fault.id}, then test the client again.` },
    };
  }
  if (server.featureUses.some((use) => use.feature === 'server-requests' && use.from === 'source' && isReliedOn(use))) {
    return {
      reason: `They agree on ${revision}, but the server’s code sends requests to the client, which that revision removes.`,
      fix: { side: 'server', change: 'Ask for input with input_required results.' },
    };
  }
  return null;
}

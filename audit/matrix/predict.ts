import { lastLegacyRevision, modernRevision } from '../../knowledge/revisions.ts';
import type { Route, Side } from '../../model/estate.ts';
import type { Judgement } from '../../model/matrix.ts';
import type { Role, Transport } from '../../model/vocabulary.ts';

type Outcome = Omit<Judgement, 'basis'>;

/** What would happen on a route, going by what each side is known to speak. */
export function predict(route: Route): Judgement {
  const { client, server } = route;
  const basis = client.basis === 'declared' || server.basis === 'declared' ? 'declared' : 'predicted';
  const { verdict, reason, revision, fix } = transportClash(route) ?? negotiate(route);
  return { verdict, basis, reason, revision, fix };
}

/** The old transport carries only legacy revisions. */
export function isOverSse({ client, server, transport }: Route): boolean {
  return transport === 'http+sse' || hasOnly(client, 'http+sse', server) || hasOnly(server, 'http+sse', client);
}

/** Of the ways to reach `other`, the side has only this one. */
function hasOnly({ transports }: Side, only: Transport, other: Side): boolean {
  const reaches = (each: Transport): boolean => each !== 'stdio' || other.transports.includes('stdio');
  const overHttp = other.transports.length === 0 || other.transports.some((each) => each !== 'stdio');
  return overHttp && transports.includes(only) && transports.every((each) => each === only || !reaches(each));
}

function transportClash({ client, server }: Route): Outcome | null {
  if (hasOnly(client, 'http+sse', server) && hasOnly(server, 'streamable-http', client)) {
    const reason = 'The client uses only HTTP+SSE, and the server offers only Streamable HTTP.';
    return broken(reason, 'client', 'Switch the client to the Streamable HTTP transport.');
  }
  if (hasOnly(client, 'streamable-http', server) && hasOnly(server, 'http+sse', client)) {
    const reason = 'The client uses only Streamable HTTP, and the server offers only HTTP+SSE.';
    return broken(reason, 'server', 'Serve Streamable HTTP beside HTTP+SSE.');
  }
  return null;
}

function negotiate(route: Route): Outcome {
  const { client, server } = route;
  if (server.era === 'mixed' && (client.legacy === 'yes' || client.modern === 'yes')) return mixedReplicas;
  const modernIsOut = client.modern === 'no' || server.modern === 'no' || isOverSse(route);
  if (!modernIsOut && client.modern === 'yes' && server.modern === 'yes') return agreeOnModern(client, server);
  if (client.legacy === 'yes' && server.legacy === 'yes') {
    const outcome = agreeOnLegacy(client, server, modernIsOut);
    if (outcome.verdict === 'works' || modernIsOut) return outcome;
  }
  if (isOverSse(route) && server.legacy === 'no') {
    const reason = `The client connects over HTTP+SSE, which cannot carry ${modernRevision}, the server’s only revision.`;
    return broken(reason, 'client', `Move the client to Streamable HTTP and ${modernRevision}.`);
  }
  if (modernIsOut && server.legacy === 'no') {
    const reason = `The client speaks only legacy revisions, and the server only ${modernRevision}.`;
    return broken(reason, 'client', `Upgrade the client to speak ${modernRevision}, or serve legacy beside it.`);
  }
  if (modernIsOut && client.legacy === 'no') {
    const reason = `The client speaks only ${modernRevision}, and the server only legacy revisions.`;
    return broken(reason, 'server', `Serve ${modernRevision} beside legacy, or let the client fall back.`);
  }
  return server.era === 'unknown' || server.era === 'mixed' ? unknown('server', server) : unknown('client', client);
}

export const mixedReplicas: Outcome = {
  verdict: 'at-risk',
  reason: 'The server’s replicas speak different eras, so the outcome depends on which one answers.',
  revision: null,
  fix: { side: 'server', change: 'Deploy one build to every replica.' },
};

function agreeOnModern(client: Side, server: Side): Outcome {
  const served = modernRevisionsOf(server);
  const revision = modernRevisionsOf(client).findLast((each) => served.includes(each));
  if (revision) return { verdict: 'works', reason: `Both speak ${revision}.`, revision, fix: null };
  const side = served.includes(modernRevision) ? 'client' : 'server';
  return {
    verdict: 'unknown',
    reason: `Both are modern, but the ${side} does not list ${modernRevision}, so they may share no revision.`,
    revision: null,
    fix: { side, change: `Move the ${side} to a release that speaks ${modernRevision}.` },
  };
}

/** A pre-release build lists a draft: something later than every legacy revision, yet not the released one. */
function modernRevisionsOf({ revisions }: Side): string[] {
  const later = revisions?.filter((each) => each > lastLegacyRevision) ?? [];
  return later.length > 0 ? later : [modernRevision];
}

/** The client proposes its newest revision. The server takes it or names its own newest, which the client must know. */
function agreeOnLegacy(client: Side, server: Side, modernIsOut: boolean): Outcome {
  const [known, served] = [legacyRevisionsOf(client), legacyRevisionsOf(server)];
  const proposed = known.at(-1);
  const answer = proposed && served.includes(proposed) ? proposed : served.at(-1);
  if (proposed && answer && !known.includes(answer)) {
    const reason = `The client proposes ${proposed} and the server answers ${answer}, which the client does not accept.`;
    const older = answer > proposed ? 'client' : 'server';
    return broken(reason, older, `Upgrade the ${older}’s SDK, so that the two share a revision.`);
  }
  const revision = proposed && answer && modernIsOut ? answer : null;
  const reason = revision ? `They agree on ${revision} in the legacy handshake.` : 'Both speak the legacy handshake.';
  return { verdict: 'works', reason, revision, fix: null };
}

function legacyRevisionsOf({ revisions }: Side): string[] {
  return revisions?.filter((each) => each <= lastLegacyRevision) ?? [];
}

function broken(reason: string, side: Role, change: string): Outcome {
  return { verdict: 'breaks', reason, revision: null, fix: { side, change } };
}

const waysToKnow: Record<Role, string> = {
  client: 'Scan the client’s source, test it with test-client, or enter its era.',
  server: 'Probe the server, or enter its era.',
};

function unknown(side: Role, { reason }: Side): Outcome {
  return {
    verdict: 'unknown',
    reason: `The ${side}’s era is unknown. ${reason}`,
    revision: null,
    fix: { side, change: waysToKnow[side] },
  };
}

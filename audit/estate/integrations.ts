import type { Component, EndpointState, Integration, Route } from '../../model/estate.ts';
import { integrationKey } from '../../model/keys.ts';
import { append } from '../../model/lists.ts';
import { latest } from '../../model/time.ts';
import type { TrafficTotal } from '../../model/traffic.ts';
import type { Evidence } from '../../model/vocabulary.ts';
import { counted } from '../../model/wording.ts';
import { byBehaviour, type ClientSides, madeOver } from './client-side.ts';
import type { Parts } from './parts.ts';
import type { Surroundings } from './server-side.ts';
import { unlessStale } from './sides.ts';

export interface Member {
  parts: Parts;
  component: Component;
  asClient: ClientSides;
}

export interface Call {
  total: TrafficTotal;
  client: Parts;
  server: Parts;
}

/** Who uses whom: as people entered it, as host configs have it, as traffic shows it, and as it was tested. */
export function gatherIntegrations(
  members: readonly Member[],
  calls: readonly Call[],
  around: Surroundings,
): Integration[] {
  const byAlias = new Map<string, Member[]>();
  for (const member of members) for (const alias of member.parts.aliases) append(byAlias, alias, member);
  const pairings = new Pairings();

  for (const client of members) {
    const { declared, descriptions, kind, configs } = client.parts;
    const [description] = descriptions;
    if (description && declared.uses) {
      const evidence: Evidence = { basis: 'declared', at: description.at, summary: `Entered by ${description.by}` };
      for (const alias of declared.uses) {
        for (const server of byAlias.get(alias) ?? []) pairings.addUsual(client, server).evidence.push(evidence);
      }
    }
    const isOneInstall = configs.every(({ scan }) => scan === configs[0]?.scan);
    for (const config of kind === 'host' ? configs : []) {
      if (!config.entry.enabled) continue;
      const expected = unlessStale(around.predictions.fromHost(config), around.now, 'scan its source again');
      const { bridged, endpoint } = config.entry;
      const test = madeOver(client.component.clientTest, endpoint.transport);
      // A test is of one install. It says nothing of another version, or of a bridge in front of it.
      const isTested = !bridged && (isOneInstall || config.hostVersion === test?.body.identity?.version);
      const side = isTested ? byBehaviour(expected, test, [], around.now) : expected;
      for (const server of byAlias.get(config.server) ?? []) {
        const state = pairings.endpointOf(server, endpoint.key);
        pairings.add(client, server, [routeTo(server, state, () => side)]).evidence.push(...expected.evidence);
      }
    }
  }

  const memberOf = new Map(members.map((member) => [member.parts, member]));
  for (const { total, ...ends } of calls) {
    const client = memberOf.get(ends.client) as Member;
    const server = memberOf.get(ends.server) as Member;
    const route = routeTo(server, pairings.endpointOf(server, total.endpoint), client.asClient);
    (pairings.get(client, server) ?? pairings.add(client, server, [route])).traffic.push(total);
  }

  for (const test of around.seen.all('pairing-test').sort((left, right) => left.run - right.run)) {
    const [client] = byAlias.get(test.body.client) ?? [];
    const [server] = byAlias.get(test.body.server) ?? [];
    if (client && server) (pairings.get(client, server) ?? pairings.addUsual(client, server)).test = test;
  }
  return pairings.all().map(withTrafficEvidence);
}

function routeTo({ component }: Member, state: EndpointState | undefined, client: ClientSides): Route {
  const server = state?.side ?? component.side;
  const transport = (server.transports.length === 1 ? server.transports[0] : state?.endpoint.transport) ?? null;
  return { client: client(transport), server, transport };
}

function withTrafficEvidence(integration: Integration): Integration {
  const { traffic, evidence } = integration;
  const at = latest(traffic.map(({ lastAt }) => lastAt));
  if (at)
    evidence.push({
      basis: 'observed',
      at,
      summary: `${counted(
        traffic.reduce((sum, { calls }) => sum + calls, 0),
        'call',
      )} seen`,
    });
  return integration;
}

class Pairings {
  readonly #integrations = new Map<string, Integration>();
  readonly #endpoints = new Map<Member, Map<string, EndpointState>>();

  get(client: Member, server: Member): Integration | undefined {
    return this.#integrations.get(integrationKey(client.parts.id, server.parts.id));
  }

  /** Where it is not said which endpoint is used: the entered ones, or else any of them. */
  addUsual(client: Member, server: Member): Integration {
    const { endpoints } = server.component;
    const entered = endpoints.filter(({ origins }) => origins[0]?.from === 'entered');
    const states = entered.length > 0 ? entered : endpoints.length > 0 ? endpoints : [undefined];
    return this.add(
      client,
      server,
      states.map((state) => routeTo(server, state, client.asClient)),
    );
  }

  add(client: Member, server: Member, routes: Route[]): Integration {
    const id = integrationKey(client.parts.id, server.parts.id);
    const known = this.#integrations.get(id);
    if (known) {
      known.routes.push(...routes.filter((route) => !known.routes.some((other) => sameRoute(route, other))));
      return known;
    }
    const environment = server.component.environment ?? client.component.environment;
    const integration = {
      id,
      client: client.parts.id,
      server: server.parts.id,
      environment,
      evidence: [],
      routes,
      traffic: [],
      test: null,
    };
    this.#integrations.set(id, integration);
    return integration;
  }

  endpointOf(server: Member, key: string): EndpointState | undefined {
    const states =
      this.#endpoints.get(server) ?? new Map(server.component.endpoints.map((state) => [state.endpoint.key, state]));
    this.#endpoints.set(server, states);
    return states.get(key);
  }

  all(): Integration[] {
    return [...this.#integrations.values()];
  }
}

function sameRoute(left: Route, right: Route): boolean {
  const alike = (side: 'client' | 'server'): boolean =>
    left[side].reason === right[side].reason &&
    left[side].era === right[side].era &&
    left[side].since === right[side].since &&
    left[side].transports.join() === right[side].transports.join();
  return left.transport === right.transport && alike('client') && alike('server');
}

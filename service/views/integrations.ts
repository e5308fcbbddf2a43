import type { Component, Integration } from '../../model/estate.ts';
import { unique } from '../../model/lists.ts';
import type { Cell } from '../../model/matrix.ts';
import type { AuditResult } from '../../model/result.ts';
import { type Transport, verdicts } from '../../model/vocabulary.ts';
import { componentText, sdkNames } from './components.ts';
import { componentsById, perResult } from './estate-index.ts';
import { type Listed, Listing, type ListQuery } from './listing.ts';

interface Pairing {
  cell: Cell;
  integration: Integration;
  client: Component;
  server: Component;
}

type OfServer = 'authentication' | 'authorizationServers' | 'versions' | 'capabilities' | 'extensions' | 'tools';

export interface IntegrationRow
  extends Pick<Cell, 'id' | 'client' | 'clientId' | 'clientOwner' | 'server' | 'serverId' | 'serverOwner'>,
    Pick<Cell, 'environment' | 'verdict' | 'basis' | 'reason' | 'revision'>,
    Pick<Component, OfServer | 'classification'> {
  hostApplication: string | null;
  clientSdks: string[];
  serverSdks: string[];
  transports: Transport[];
  downstream: string[];
}

function hostOf({ client }: Pairing): string | null {
  return client.declared.hostApplication ?? (client.kind === 'host' ? client.name : null);
}

function transportsOf({ integration, server }: Pairing): Transport[] {
  const used = integration.routes.flatMap(({ transport }) => transport ?? []);
  return used.length > 0 ? unique(used) : server.transports;
}

function classificationOf({ client, server }: Pairing): string | null {
  return server.classification ?? client.classification;
}

/** Worst first, as the cells are. */
const pairings = perResult((result): Pairing[] => {
  const components = componentsById(result);
  const integrations = new Map(result.integrations.map((each) => [each.id, each]));
  return result.cells.map((cell) => ({
    cell,
    integration: integrations.get(cell.id) as Integration,
    client: components.get(cell.clientId) as Component,
    server: components.get(cell.serverId) as Component,
  }));
});

const facets = {
  verdict: ({ cell }: Pairing) => cell.verdict,
  environment: ({ cell }: Pairing) => cell.environment,
  owner: ({ client, server }: Pairing) => unique([client.owner, server.owner].filter((owner) => owner !== null)),
  host: hostOf,
  transport: transportsOf,
  authentication: ({ server }: Pairing) => server.authentication,
  classification: classificationOf,
};

function listingOf(rows: readonly Pairing[]): Listing<Pairing, keyof typeof facets> {
  const texts = new Map<Component, string>();
  const textOf = (each: Component): string =>
    texts.get(each) ?? (texts.set(each, componentText(each)).get(each) as string);
  return new Listing(rows, {
    text: ({ client, server, cell }) => [
      textOf(client),
      textOf(server),
      cell.verdict,
      server.authentication,
      ...server.authorizationServers,
    ],
    facets,
    sorts: {
      client: ({ cell }) => cell.client,
      server: ({ cell }) => cell.server,
      verdict: ({ cell }) => verdicts.indexOf(cell.verdict),
      environment: facets.environment,
      host: hostOf,
      transports: (each) => transportsOf(each)[0] ?? null,
      authentication: facets.authentication,
      classification: classificationOf,
      clientOwner: ({ client }) => client.owner,
      serverOwner: ({ server }) => server.owner,
    },
  });
}

const everyPairing = perResult((result) => listingOf(pairings(result)));

function integrationRow(pairing: Pairing): IntegrationRow {
  const { id, client, clientId, clientOwner, server, serverId, serverOwner } = pairing.cell;
  const { environment, verdict, basis, reason, revision } = pairing.cell;
  const { authentication, authorizationServers, versions, capabilities, extensions, tools, declared } = pairing.server;
  return {
    ...{ id, client, clientId, clientOwner, server, serverId, serverOwner },
    ...{ environment, verdict, basis, reason, revision },
    ...{ authentication, authorizationServers, versions, capabilities, extensions, tools },
    hostApplication: hostOf(pairing),
    clientSdks: sdkNames(pairing.client),
    serverSdks: sdkNames(pairing.server),
    transports: transportsOf(pairing),
    classification: classificationOf(pairing),
    downstream: declared.downstream ?? [],
  };
}

/** `component` in the query narrows it to the integrations of the component with that id. */
export function listIntegrations(result: AuditResult, query: ListQuery): Listed<IntegrationRow, keyof typeof facets> {
  const { component } = query;
  const listing = component
    ? listingOf(pairings(result).filter(({ cell }) => cell.clientId === component || cell.serverId === component))
    : everyPairing(result);
  const listed = listing.page(query);
  return { ...listed, rows: listed.rows.map(integrationRow) };
}

import { findSdk } from '../knowledge/sdks.ts';
import { entryAlias } from '../model/aliases.ts';
import type { NewDecision } from '../model/decision.ts';
import type { Endpoint } from '../model/endpoint.ts';
import { sourceKey } from '../model/keys.ts';
import type { NewObservation, StoredScan } from '../model/observation.ts';
import type { Source } from '../model/scan.ts';
import type { Era } from '../model/vocabulary.ts';
import { describeEndpoint } from '../scanners/secrets/describe-endpoint.ts';
import { OpenRegister } from '../service/context.ts';

const teams = ['Payments', 'Trading', 'Market data', 'Risk', 'Treasury', 'Cards', 'Lending', 'Fraud', 'Platform'];
const subjects = ['ledger', 'quotes', 'orders', 'statements', 'limits', 'customers', 'pricing', 'alerts'];
const serversPerClient = 5;
const clientsPerFolder = 100;
const audits = 4;
const weekMilliseconds = 7 * 86_400_000;

const pick = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;
const upTo = (count: number): number[] => Array.from({ length: count }, (_, index) => index);
const serverName = (index: number): string => `${pick(subjects, index)}-${index}`;
const clientName = (index: number): string => `${pick(subjects, index)}-agent-${index}`;
const environmentOf = (index: number): string => pick(['production', 'production', 'staging'], index);
const ownerOf = (index: number): string | undefined => (index % 13 === 0 ? undefined : pick(teams, index));

/**
 * A made-up register of about that many integrations: a probed server for every ten, a scanned client for every five,
 * and four weekly audits in which servers move to dual. The observations are written directly; nothing is contacted.
 */
export async function buildLargeEstate(register: string, integrations: number): Promise<void> {
  const servers = upTo(Math.ceil(integrations / 10));
  const clients = upTo(Math.ceil(integrations / serversPerClient));
  const folders = upTo(Math.ceil(clients.length / clientsPerFolder));
  const start = Date.now() - 60_000;
  let week = 0;
  const now = (): string => new Date(start - (audits - 1 - week) * weekMilliseconds).toISOString();
  const ctx = new OpenRegister({ register, actor: 'bench', now });
  ctx.decide([
    ...folders.map((folder): NewDecision => ({ kind: 'add-source', source: folderSource(folder) })),
    ...servers.map(serverEntry),
    ...clients.map((client) => clientEntry(client, servers.length)),
  ]);
  for (; week < audits; week += 1) {
    ctx.observe([
      ...folders.map((folder) =>
        scanOf(folder, clients.slice(folder * clientsPerFolder, (folder + 1) * clientsPerFolder)),
      ),
      ...servers.filter((server) => server % 17 !== 0).map((server) => probeOf(server, week)),
    ]);
  }
  await ctx.close();
}

function folderSource(folder: number): Source {
  return { kind: 'folder', locator: `/checkouts/${folder}`, machine: 'build-01' };
}

function endpointOf(server: number): Endpoint {
  return describeEndpoint({ url: `https://${serverName(server)}.bank.example/mcp` }, { machine: 'build-01' });
}

function serverAlias(server: number): string {
  return entryAlias('server', serverName(server), environmentOf(server));
}

function serverEntry(server: number): NewDecision {
  return {
    kind: 'describe',
    component: serverAlias(server),
    fields: {
      name: serverName(server),
      kind: 'server',
      environment: environmentOf(server),
      owner: ownerOf(server),
      classification: pick(['public', 'internal', 'internal', 'confidential', 'restricted'], server),
      endpoint: endpointOf(server),
    },
  };
}

function clientEntry(client: number, servers: number): NewDecision {
  const name = clientName(client);
  const repository = `${folderSource(Math.floor(client / clientsPerFolder)).locator}/${name}`;
  const uses = upTo(serversPerClient).map((each) => serverAlias((client * 7 + each * 13) % servers));
  return {
    kind: 'describe',
    component: entryAlias('client', name, null),
    fields: { name, kind: 'client', owner: ownerOf(client), repository, uses },
  };
}

function scanOf(folder: number, clients: number[]): NewObservation {
  const source = folderSource(folder);
  const inCode = (client: number) =>
    ({
      unit: clientName(client),
      file: `${clientName(client)}/src/agent.ts`,
      line: 12,
      role: 'client',
      context: 'code',
    }) as const;
  const isV2 = (client: number): boolean => client % 3 === 0;
  const body: StoredScan = {
    source,
    units: clients.map(clientName).map((name) => ({
      id: name,
      name,
      published: null,
      roles: ['client'],
      owners: [],
      remote: null,
      commit: null,
      urls: [],
      hasSource: true,
    })),
    sdks: clients.map((client) => {
      const [name, version] = isV2(client) ? ['client', '2.6.0'] : ['sdk', pick(['1.12.3', '1.25.3'], client)];
      const found = {
        ecosystem: 'npm',
        package: `@modelcontextprotocol/${name}`,
        version,
        range: `^${version}`,
      } as const;
      return {
        ...found,
        direct: true,
        dev: false,
        unit: clientName(client),
        file: `${clientName(client)}/package.json`,
      };
    }),
    usages: clients
      .filter((client) => client % 4 === 1)
      .map((client) => ({ ...inCode(client), feature: 'sampling', match: 'CreateMessageRequestSchema' })),
    signals: clients.filter(isV2).map((client) => ({
      ...inCode(client),
      effect: 'enables-modern',
      transport: null,
      sdk: findSdk('npm', '@modelcontextprotocol/client')?.id ?? null,
      match: 'versionNegotiation',
    })),
    servers: [],
    hosts: [],
    problems: [],
    warnings: [],
    covered: { manifests: clients.length, source: clients.length * 40 },
    keptFrom: {},
    changedAt: {},
  };
  return { kind: 'scan', place: sourceKey(source), body };
}

function probeOf(server: number, week: number): NewObservation {
  const { key, url } = endpointOf(server);
  const era: Era = server % 23 === 1 ? 'modern' : server % 10 < 2 + week ? 'dual' : 'legacy';
  return {
    kind: 'probe',
    place: key,
    body: {
      target: url ?? key,
      era,
      reason: `It answers as a ${era} server.`,
      knownToWork: null,
      quick: false,
      transport: 'streamable-http',
      versions: [
        ...(era === 'modern' ? [] : ['2025-03-26', '2025-06-18', '2025-11-25']),
        ...(era === 'legacy' ? [] : ['2026-07-28']),
      ],
      capabilities: ['tools', 'resources'],
      extensions: [],
      identity: { name: serverName(server), version: '1.0.0' },
      tools: ['list', 'get', 'search', 'update'].map((verb) => ({
        name: `${verb}_${pick(subjects, server)}`,
        readOnly: verb !== 'update',
        destructive: false,
        idempotent: true,
      })),
      authentication: 'oauth',
      authorizationServers: [{ issuer: 'https://login.bank.example', rfc9207: true, cimd: true, dcr: false }],
      features: era === 'legacy' ? [{ feature: 'sessions', detail: 'It gave a session id.' }] : [],
      checks: [],
    },
  };
}

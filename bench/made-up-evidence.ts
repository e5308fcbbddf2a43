import { serverChecks } from '../knowledge/checks/server.ts';
import { findSdk } from '../knowledge/sdks.ts';
import type { CheckResult } from '../model/check.ts';
import type { Endpoint } from '../model/endpoint.ts';
import { sourceKey } from '../model/keys.ts';
import type { NewObservation, StoredScan } from '../model/observation.ts';
import type { CallerSums, Recording } from '../model/recording.ts';
import type { ConfigEntry, Source } from '../model/scan.ts';
import { dayOf } from '../model/time.ts';
import type { Era, Instant } from '../model/vocabulary.ts';
import { describeEndpoint } from '../scanners/secrets/describe-endpoint.ts';

const subjects = ['ledger', 'quotes', 'orders', 'statements', 'limits', 'customers', 'pricing', 'alerts'];
const hosts = ['claude-code', 'cursor', 'vscode'];

export const pick = <Item>(items: readonly Item[], index: number): Item => items[index % items.length] as Item;
export const serverName = (index: number): string => `${pick(subjects, index)}-${index}`;
export const clientName = (index: number): string => `${pick(subjects, index)}-agent-${index}`;

export const isV2 = (client: number): boolean => client % 3 === 0;

export function folderSource(folder: number): Source {
  return { kind: 'folder', locator: `/checkouts/${folder}`, machine: 'build-01' };
}

export function laptopSource(laptop: number): Source {
  return { kind: 'home', locator: `/homes/laptop-${laptop}`, machine: 'build-01' };
}

export function endpointOf(server: number): Endpoint {
  return describeEndpoint({ url: `https://${serverName(server)}.bank.example/mcp` }, { machine: 'build-01' });
}

const nothingFound = {
  units: [],
  sdks: [],
  usages: [],
  signals: [],
  servers: [],
  hosts: [],
  problems: [],
  warnings: [],
  keptFrom: {},
  changedAt: {},
};

export function laptopScanOf(laptop: number, servers: number[]): NewObservation {
  const [source, host] = [laptopSource(laptop), pick(hosts, laptop)];
  const entries = servers.map((server, line): ConfigEntry => {
    const [name, endpoint] = [serverName(server), endpointOf(server)];
    return {
      ...{ host, name, endpoint, transport: 'streamable-http', url: endpoint.url, enabled: true },
      ...{ file: `.${host}/mcp.json`, line, pointer: ['mcpServers', name] },
      ...{
        package: null,
        version: null,
        registry: null,
        unpinned: false,
        script: null,
        bridged: false,
        sdks: [],
        optIn: null,
      },
    };
  });
  return {
    kind: 'scan',
    place: sourceKey(source),
    body: { ...nothingFound, source, servers: entries, covered: { configs: 1 } },
  };
}

export function scanOf(folder: number, clients: number[]): NewObservation {
  const source = folderSource(folder);
  const inCode = (client: number) =>
    ({
      unit: clientName(client),
      file: `${clientName(client)}/src/agent.ts`,
      line: 12,
      role: 'client',
      context: 'code',
    }) as const;
  const body: StoredScan = {
    ...nothingFound,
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
    covered: { manifests: clients.length, source: clients.length * 40 },
  };
  return { kind: 'scan', place: sourceKey(source), body };
}

export function probeOf(server: number, week: number): NewObservation {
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
      checks: checksOf(server, era),
    },
  };
}

/** Every check of the catalogue, as a full probe gives them, with a few faults. */
function checksOf(server: number, era: Era): CheckResult[] {
  return serverChecks.map(({ id, expected }, index) => {
    const ofModern = (server + index) % 197 === 0 ? 'fail' : 'pass';
    const ofLegacy = id === 'negotiation.era' ? 'warn' : index % 3 === 0 ? 'pass' : 'not-applicable';
    return { id, status: era === 'legacy' ? ofLegacy : ofModern, detail: expected, exchanges: [String(index)] };
  });
}

/** A log in which the server served each of these clients under a legacy revision. */
export function recordingOf(server: number, clients: number[], from: Instant, to: Instant): Recording {
  const { key, url } = endpointOf(server);
  const callers = clients.map(
    (client): CallerSums => ({
      total: {
        ...{ caller: clientName(client), callerVersion: '1.0.0', era: 'legacy', revision: '2025-11-25', calls: 900 },
        ...{ firstAt: from, lastAt: to, lastServedAt: to, lastRefusedAt: null, features: [] },
      },
      days: [[dayOf(to), 900]],
      retired: [],
    }),
  );
  return { endpoint: key, url, source: 'access.log', periods: [{ from, to }], callers, kinds: [], checks: [] };
}

import { addRecording, sumEndpoint } from '../db/traffic.ts';
import { entryAlias } from '../model/aliases.ts';
import type { NewDecision } from '../model/decision.ts';
import { append } from '../model/lists.ts';
import type { NewObservation } from '../model/observation.ts';
import { dayMilliseconds } from '../model/time.ts';
import { OpenRegister } from '../service/context.ts';
import {
  clientName,
  endpointOf,
  folderSource,
  isV2,
  laptopScanOf,
  laptopSource,
  pick,
  probeOf,
  recordingOf,
  scanOf,
  serverName,
} from './made-up-evidence.ts';

const teams = ['Payments', 'Trading', 'Market data', 'Risk', 'Treasury', 'Cards', 'Lending', 'Fraud', 'Platform'];
const serversPerClient = 5;
const clientsPerFolder = 100;
const weeks = 4;

const upTo = (count: number): number[] => Array.from({ length: Math.ceil(count) }, (_, index) => index);
const environmentOf = (index: number): string => pick(['production', 'production', 'staging'], index);
const ownerOf = (index: number): string | undefined => (index % 13 === 0 ? undefined : pick(teams, index));
const serversOf = (client: number, servers: number): number[] =>
  upTo(serversPerClient).map((each) => (client * 7 + each * 13) % servers);

/**
 * A made-up register of about that many integrations. For every thousand it has 100 fully probed servers, 180 scanned
 * clients, the host configs of 20 laptops and the logs of 20 servers. Servers move to dual over four weekly audits, after
 * which come `quietDays` daily audits that find the same. The evidence is written directly; nothing is contacted.
 */
export async function buildLargeEstate(register: string, integrations: number, quietDays = 0): Promise<void> {
  const servers = upTo(integrations / 10);
  const clients = upTo((integrations * 0.9) / serversPerClient);
  const folders = upTo(clients.length / clientsPerFolder);
  const laptops = upTo(integrations / 50);
  const start = Date.now() - 60_000;
  const daysAgo = (days: number): string => new Date(start - days * dayMilliseconds).toISOString();
  let age = quietDays + (weeks - 1) * 7;
  const ctx = new OpenRegister({ register, actor: 'bench', now: () => daysAgo(age) });
  ctx.decide([
    ...[...folders.map(folderSource), ...laptops.map(laptopSource)].map(
      (source): NewDecision => ({ kind: 'add-source', source }),
    ),
    ...servers.map(serverEntry),
    ...clients.map((client) => clientEntry(client, servers.length)),
  ]);

  const scans = [
    ...folders.map((folder) =>
      scanOf(folder, clients.slice(folder * clientsPerFolder, (folder + 1) * clientsPerFolder)),
    ),
    ...laptops.map((laptop) => laptopScanOf(laptop, serversOf(laptop, servers.length))),
  ];
  let found: NewObservation[] = [];
  for (const week of upTo(weeks)) {
    age = quietDays + (weeks - 1 - week) * 7;
    found = [...scans, ...servers.filter((server) => server % 17 !== 0).map((server) => probeOf(server, week))];
    ctx.observe(found);
  }
  while (age > 0) {
    age -= 1;
    ctx.observe(found);
  }

  const callers = new Map<number, number[]>();
  for (const client of clients.filter((each) => !isV2(each))) {
    for (const server of serversOf(client, servers.length)) if (server % 5 === 0) append(callers, server, client);
  }
  ctx.write(() => {
    for (const [server, its] of callers) {
      const recording = recordingOf(server, its, daysAgo(10), daysAgo(0));
      addRecording(ctx.store.db, recording, ctx.now());
      sumEndpoint(ctx.store.db, recording.endpoint, ctx.now());
    }
  });
  await ctx.close();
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
  const uses = serversOf(client, servers).map(serverAlias);
  return {
    kind: 'describe',
    component: entryAlias('client', name, null),
    fields: { name, kind: 'client', owner: ownerOf(client), repository, uses },
  };
}

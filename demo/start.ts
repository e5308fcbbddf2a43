import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Fields } from '../model/fields.ts';
import { clientRepositories } from './bank/client-repositories.ts';
import { bankClients } from './bank/clients.ts';
import { writeFiles } from './bank/files.ts';
import { homeFolders } from './bank/homes.ts';
import { readOnlyPlans } from './bank/plans.ts';
import { serverRepositories } from './bank/server-repositories.ts';
import { type BankServer, bankServers, soundServer, twinFaults, twinServer, vendorServer } from './bank/servers.ts';
import { recordCalls } from './bank/traffic.ts';
import { type MarketData, startMarketData } from './market-data/deployment.ts';
import type { Fault } from './market-data/faults.ts';
import { examplePlan } from './market-data/plan.ts';
import { Issuer, tokenVariable } from './market-data/tokens.ts';
import { startServer } from './servers/http.ts';
import { listenOnLoopback } from './servers/loopback.ts';

export interface Demo {
  estateFile: string;
  /** Test plans, each for the server of that name. */
  plans: { server: string; text: string }[];
  /** Access logs of calls that real clients just made. */
  logs: string[];
  /** The twin's address, and its faults, which can be changed while it runs. */
  twin: Twin;
  stop(): Promise<void>;
}

export type Twin = Pick<MarketData, 'url' | 'faults'>;

interface Running {
  url: string;
  close(): Promise<void>;
}

/**
 * Starts a small bank's servers on loopback, and writes its repositories, home folders and estate file to `folder`.
 * It sets the variables that hold the tokens of the market-data example.
 */
export async function startDemo(folder: string): Promise<Demo> {
  const running: Running[] = [];
  const stop = async (): Promise<void> => void (await Promise.all(running.splice(0).map((each) => each.close())));
  try {
    const urls = new Map<string, string>();
    const servers: object[] = [];
    for (const server of bankServers) {
      const started = await start(server);
      running.push(started);
      urls.set(`${server.fields.name}@${server.fields.environment}`, started.url);
      servers.push({ ...placed(server.fields), url: started.url });
    }
    const issuer = new Issuer();
    Object.assign(process.env, issuer.variables);
    const plans = [...readOnlyPlans];
    const addMarketData = async (fields: BankServer['fields'], faults: Fault[]): Promise<MarketData> => {
      const started = await startMarketData(issuer, faults);
      running.push(started);
      const server = `${fields.name}@${fields.environment}`;
      plans.push({ server, text: examplePlan(server, started) });
      const headers = { Authorization: `Bearer \${env:${tokenVariable('RATES_DESK')}}` };
      servers.push({ ...placed(fields), url: started.url, headers });
      return started;
    };
    await addMarketData(soundServer, []);
    const twin = await addMarketData(twinServer, twinFaults);
    const log = await recordCalls(urls);
    const homes = homeFolders((server) => urls.get(server) as string);
    for (const [name, files] of Object.entries(homes)) await writeFiles(join(folder, 'homes', name), files);
    for (const [name, files] of Object.entries({ ...serverRepositories, ...clientRepositories })) {
      await writeFiles(join(folder, 'repositories', name), files);
    }
    const estate = {
      sources: Object.keys(homes).map((name) => ({ home: `./homes/${name}` })),
      servers: [...servers, vendorServer],
      clients: bankClients.map(placed),
    };
    await writeFiles(folder, {
      'estate.yaml': stringify(estate, { aliasDuplicateObjects: false }),
      'access.jsonl': log,
    });
    return { estateFile: join(folder, 'estate.yaml'), plans, logs: [join(folder, 'access.jsonl')], twin, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function placed(fields: Fields): Fields {
  return fields.repository ? { ...fields, repository: `./repositories/${fields.repository}` } : fields;
}

async function start({ runs, logging, tools, fields }: BankServer): Promise<Running> {
  if (runs === 'down') {
    // The port stays taken, so that the audit can never reach some other program on it.
    const { origin, close } = await listenOnLoopback((_, response) =>
      response.writeHead(503).end('No healthy upstream'),
    );
    return { url: `${origin}/mcp`, close };
  }
  const offer = {
    name: fields.name,
    logging,
    tools: Object.entries(tools).map(([name, effect]) => ({ name, effect, description: name.replaceAll('_', ' ') })),
  };
  return runs === 'behind-login' ? startServer('dual', { ...offer, token: randomUUID() }) : startServer(runs, offer);
}

import { localhostOriginValidation, toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, type McpHttpHandler, requireBearerAuth } from '@modelcontextprotocol/server';
import { type Listening, listenOnLoopback, sendJson } from '../servers/loopback.ts';
import { roundRobin } from './balancer.ts';
import { carelessly } from './careless-front.ts';
import type { Fault } from './faults.ts';
import { marketDataServer } from './server.ts';
import { Backend, type Replica } from './shared.ts';
import type { Issuer } from './tokens.ts';

export interface MarketData {
  /** The balancer in front of the replicas. */
  url: string;
  replicas: string[];
  /** The ports that it sends spans and news requests to. A run of the plan listens on both. */
  collectorPort: number;
  newsPort: number;
  /** Change it while the server runs to switch a fault on or off. */
  faults: Set<Fault>;
  close(): Promise<void>;
}

/** Two replicas behind round-robin. With any fault it is the twin. */
export async function startMarketData(issuer: Issuer, switchedOn: readonly Fault[] = []): Promise<MarketData> {
  const faults = new Set(switchedOn);
  const backend = new Backend(faults);
  const [collector, newsVendor] = await Promise.all([listenOnLoopback(() => {}), listenOnLoopback(() => {})]);
  const shared = { backend, faults, collector: collector.origin, newsVendor: newsVendor.origin };
  const replicas = await Promise.all([1, 2].map(() => startReplica({ ...shared, local: new Backend(faults) }, issuer)));
  const origins = replicas.map(({ origin }) => origin);
  const balancer = await listenOnLoopback(roundRobin(origins, faults));
  // These two only served to find free ports.
  await Promise.all([collector.close(), newsVendor.close()]);
  return {
    url: `${balancer.origin}/mcp`,
    replicas: origins.map((origin) => `${origin}/mcp`),
    collectorPort: Number(new URL(collector.origin).port),
    newsPort: Number(new URL(newsVendor.origin).port),
    faults,
    async close(): Promise<void> {
      await Promise.all([balancer, ...replicas].map((each) => each.close()));
      backend.reports.close();
    },
  };
}

function startReplica(replica: Replica, issuer: Issuer): Promise<Listening> {
  const { faults, backend } = replica;
  const [dual, modernOnly] = (['stateless', 'reject'] as const).map((legacy) =>
    createMcpHandler(({ authInfo, era }) => marketDataServer(replica, authInfo?.clientId ?? '', era), {
      legacy,
      bus: backend.bus,
    }),
  );
  const authenticate = requireBearerAuth({
    verifier: { verifyAccessToken: async (token) => issuer.verify(token, faults) },
  });
  const serve = toNodeHandler({
    async fetch(request: Request): Promise<Response> {
      const authInfo = await authenticate(request);
      if (authInfo instanceof Response) return authInfo;
      const handler = (faults.has('rollback.legacy-path') ? modernOnly : dual) as McpHttpHandler;
      return handler.fetch(await carelessly(request, faults), { authInfo });
    },
  });
  const originAllowed = localhostOriginValidation();
  return listenOnLoopback((request, response) => {
    if (request.url !== '/mcp') return sendJson(response, 404, { error: 'not_found' });
    return originAllowed(request, response) && serve(request, response);
  });
}

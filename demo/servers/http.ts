import { localhostOriginValidation } from '@modelcontextprotocol/node';
import { listenOnLoopback, sendJson } from './loopback.ts';
import type { Mounted, Offer } from './offer.ts';
import { httpSse, stateless, type V1Sdk, withSessions } from './sdk-v1.ts';
import { perRequest } from './sdk-v2.ts';

const mounts = {
  'legacy-sessions': withSessions,
  'legacy-stateless': stateless,
  'http-sse': httpSse,
  dual: (offer) => perRequest(offer, 'stateless'),
  modern: (offer) => perRequest(offer, 'reject'),
} satisfies Record<string, (offer: Offer, sdk?: V1Sdk) => Mounted>;

export type ServerKind = keyof typeof mounts;

export interface ServerOptions extends Offer {
  /** Answers 401 to any request without this bearer token. */
  token?: string;
  /** Another 1.x release, for the legacy kinds. */
  sdk?: V1Sdk;
}

export interface SampleServer {
  url: string;
  toolRuns(): number;
  openSessions(): number;
  close(): Promise<void>;
}

/** A real server on an official SDK, on a free loopback port. */
export async function startServer(kind: ServerKind, options: ServerOptions = {}): Promise<SampleServer> {
  let toolRuns = 0;
  const onToolRun = (tool: string): void => {
    toolRuns += 1;
    options.onToolRun?.(tool);
  };
  const mounted: Mounted = mounts[kind]({ ...options, onToolRun }, options.sdk);
  const originAllowed = localhostOriginValidation();
  const listening = await listenOnLoopback((request, response) => {
    if (request.url?.startsWith('/.well-known/')) return sendJson(response, 404, { error: 'not_found' });
    if (options.token && request.headers.authorization !== `Bearer ${options.token}`) {
      return sendJson(response, 401, { error: 'invalid_token' }, { 'www-authenticate': 'Bearer' });
    }
    return originAllowed(request, response) && mounted.listener(request, response);
  });
  return {
    url: `${listening.origin}${kind === 'http-sse' ? '/sse' : '/mcp'}`,
    toolRuns: () => toolRuns,
    openSessions: mounted.openSessions,
    async close(): Promise<void> {
      await mounted.close();
      await listening.close();
    },
  };
}

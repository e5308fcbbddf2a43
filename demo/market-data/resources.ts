import type { CacheHint } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { additive, answer, type Serving } from './shared.ts';

export const watchlistUri = 'watchlist://shared';

const hour = 3_600_000;
const positions: Record<string, object> = {
  'rates-desk': { book: 'RATES-LONDON', GILT30: 25_000 },
  'equity-desk': { book: 'EQUITY-PARIS', ACME: 1200 },
};
const Watch = z.object({ symbol: z.string() });

/** The cache policy follows the data: who may see it, and how soon it changes. */
export function addResources({ server, user, backend, faults }: Serving): void {
  const add = (uri: string, cacheHint: CacheHint, read: () => unknown): void => {
    server.registerResource(uri, uri, { mimeType: 'application/json', cacheHint }, () => ({
      contents: [{ uri, text: JSON.stringify(read()) }],
    }));
  };
  const entitled = faults.has('cache.scope-honest') ? 'public' : 'private';

  add('reference://instruments', { cacheScope: 'public', ttlMs: hour }, () => ['ACME', 'GILT30', 'BUND10']);
  add('history://ACME/2026', { cacheScope: 'public', ttlMs: 30 * 24 * hour }, () => [88.4, 93.05, 97.6, 101.25]);
  add('positions://mine', { cacheScope: entitled, ttlMs: 5000 }, () => positions[user]);
  add(watchlistUri, { cacheScope: 'private', ttlMs: 0 }, () => [...backend.watchlist]);

  server.registerTool(
    'watch',
    { description: 'Adds an instrument to the shared watchlist', inputSchema: Watch, annotations: additive },
    ({ symbol }) => {
      backend.watchlist.add(symbol);
      backend.bus.publish({ kind: 'resource_updated', uri: watchlistUri });
      return answer({ watched: backend.watchlist.size });
    },
  );
}

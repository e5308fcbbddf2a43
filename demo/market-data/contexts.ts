import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { additive, answer, readOnly, refusal, type Serving } from './shared.ts';

/** What a session used to hold. Its id is only a name: every use is authorized again. */
export interface ResearchContext {
  user: string;
  asOf: string;
  purpose: string;
  quotesLeft: number;
  expiresAt: number;
}

const quota = 500;
const prices: Record<string, number> = { ACME: 101.25, GILT30: 94.1, BUND10: 131.72 };
const entitlements: Record<string, string[]> = { 'rates-desk': ['ACME', 'GILT30', 'BUND10'], 'equity-desk': ['ACME'] };

const Opening = z.object({
  asOf: z.iso.date(),
  purpose: z.string(),
  validSeconds: z.number().positive().max(3600).default(3600),
});
const QuoteRequest = z.object({ contextId: z.string(), symbol: z.string() });

export function addContexts({ server, user, backend, local, faults }: Serving): void {
  const { contexts } = faults.has('transport.handle-portable') ? local : backend;

  server.registerTool(
    'open_context',
    { description: 'Opens a research context, valid for up to an hour', inputSchema: Opening, annotations: additive },
    ({ asOf, purpose, validSeconds }) => {
      const contextId = randomUUID();
      contexts.set(contextId, { user, asOf, purpose, quotesLeft: quota, expiresAt: Date.now() + validSeconds * 1000 });
      return answer({ contextId });
    },
  );

  server.registerTool(
    'get_quotes',
    { description: 'Quotes an instrument within a research context', inputSchema: QuoteRequest, annotations: readOnly },
    ({ contextId, symbol }) => {
      const context = contexts.get(contextId);
      // One answer for "none" and "not yours", so that nobody can test whether an id exists.
      if (!context || (context.user !== user && !faults.has('auth.handle-binding'))) {
        return refusal('You have no such research context. Call open_context.');
      }
      if (context.expiresAt < Date.now() && !faults.has('transport.handle-expiry')) {
        return refusal('That research context has expired. Call open_context again.');
      }
      if (context.quotesLeft === 0) return refusal('That research context has used its quota.');
      if (!entitlements[user]?.includes(symbol)) return refusal('You are not entitled to that instrument.');
      context.quotesLeft -= 1;
      const { asOf, purpose, quotesLeft } = context;
      return answer({ symbol, price: prices[symbol], desk: context.user, asOf, purpose, quotesLeft });
    },
  );
}

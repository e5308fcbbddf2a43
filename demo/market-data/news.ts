import { randomBytes } from 'node:crypto';
import { z } from 'zod';
import { answer, readOnly, refusal, type Serving } from './shared.ts';

const NewsRequest = z.object({ symbol: z.string() });
const ownVendorToken = 'Bearer market-data-service-account';

/** The one tool that calls another service. It does so under its own credential, and within the caller's trace. */
export function addNews({ server, faults, collector, newsVendor }: Serving): void {
  server.registerTool(
    'get_news',
    { description: 'Fetches headlines from the news vendor', inputSchema: NewsRequest, annotations: readOnly },
    async ({ symbol }, { mcpReq, http }) => {
      const [, callersTrace, parentSpanId] = String(mcpReq._meta?.traceparent ?? '').split('-');
      const traceId = callersTrace && !faults.has('observability.trace-joined') ? callersTrace : randomHex(16);
      const span = { name: 'tools/call get_news', traceId, spanId: randomHex(8), parentSpanId };
      const startTimeUnixNano = nanoseconds();
      const callersToken = `Bearer ${http?.authInfo?.token}`;
      const headers = {
        authorization: faults.has('auth.no-passthrough') ? callersToken : ownVendorToken,
        traceparent: `00-${traceId}-${span.spanId}-01`,
      };
      const reply =
        /^[A-Z\d]+$/.test(symbol) && (await fetch(`${newsVendor}/${symbol}`, { headers }).catch(() => null));
      const found = reply ? await reply.json() : null;

      const attributes = {
        'mcp.method.name': 'tools/call',
        ...(!found && { 'error.type': 'tool_error' }),
        ...(faults.has('observability.no-secrets') && { 'http.request.header.authorization': callersToken }),
      };
      // Sampling follows the caller: a call that came with no trace exports none.
      if (callersTrace) await exportSpan(collector, { ...span, startTimeUnixNano }, attributes);
      return found ? answer({ symbol, news: found }) : refusal('The news vendor has nothing on that instrument.');
    },
  );
}

function randomHex(bytes: number): string {
  return randomBytes(bytes).toString('hex');
}

function nanoseconds(): string {
  return `${Date.now()}000000`;
}

async function exportSpan(collector: string, span: object, values: Record<string, string>): Promise<void> {
  const attributes = Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }));
  const spans = [{ ...span, kind: 2, endTimeUnixNano: nanoseconds(), attributes }];
  const body = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body };
  // A collector that is away must not fail the call.
  await fetch(`${collector}/v1/traces`, request).catch(() => null);
}

import { CLIENT_CAPABILITIES_META_KEY } from '@modelcontextprotocol/server';
import type { Faults } from './faults.ts';
import { watchlistUri } from './resources.ts';

interface Params {
  _meta?: Record<string, object>;
  arguments?: { venue?: string };
  notifications?: object;
}

/** Some faults cannot be written on the SDK, which guards against them. The twin alters the request before it. */
export async function carelessly(request: Request, faults: Faults): Promise<Request> {
  if (faults.size === 0 || request.method !== 'POST') return request;
  const body: { params?: Params } = await request
    .clone()
    .json()
    .catch(() => ({}));
  const { params } = body;
  const declared = params?._meta?.[CLIENT_CAPABILITIES_META_KEY];
  if (!params || !declared) return request;

  const headers = new Headers(request.headers);
  headers.delete('content-length');
  if (faults.has('input.undeclared')) Object.assign(declared, { elicitation: { form: {} } });
  if (faults.has('tasks.opt-in')) Object.assign(declared, { extensions: { 'io.modelcontextprotocol/tasks': {} } });
  if (faults.has('subscriptions.filter') && params.notifications) {
    Object.assign(params.notifications, { resourceSubscriptions: [watchlistUri] });
  }
  if (faults.has('transport.param-headers') && params.arguments?.venue) {
    headers.set('mcp-param-venue', params.arguments.venue);
  }
  return new Request(request.url, { method: 'POST', headers, body: JSON.stringify(body), signal: request.signal });
}

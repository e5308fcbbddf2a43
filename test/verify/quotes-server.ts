// One small service, on no SDK or on the official one, that can be made wrong or awkward in ways that the twin is not.
import { EventEmitter, once } from 'node:events';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { listenOnLoopback, sendJson } from '../../demo/servers/loopback.ts';

Object.assign(process.env, { FIRST_TOKEN: 'PLANTED7MARKER-ann-4821', SECOND_TOKEN: 'PLANTED7MARKER-bob-9377' });

export const shortestPlan = (url, countAt = '/structuredContent/count') => `server: ${url}
identities:
  first: { headers: { Authorization: "Bearer \${env:FIRST_TOKEN}" } }
  second: { headers: { Authorization: "Bearer \${env:SECOND_TOKEN}" } }
handles:
  - create: { tool: open_context }
    at: /structuredContent/contextId
    use: { tool: get_quotes, arguments: { contextId: "\${handle}" } }
retries:
  - call: { tool: submit_order, arguments: { key: "\${unique}" } }
    witness: { tool: count_orders }
    at: ${countAt}
privateReads:
  - resource: positions://mine
`;

const uri = 'positions://mine';
const writeMilliseconds = 120;
const userOf = (authorization) => /ann|bob/.exec(authorization)?.[0];
const data = (structuredContent, text = JSON.stringify(structuredContent)) => ({
  content: [{ type: 'text', text }],
  structuredContent,
});
const toolError = (text) => ({ content: [{ type: 'text', text }], isError: true });

function serviceWith(has) {
  const [contexts, running, orders] = [new Map(), new Set(), []];
  const keysOf = [new Set(), new Set()];
  const arrivals = new EventEmitter();
  let [ticks, writes, cached] = [0, 0];
  const refusal = (text) => {
    if (has('refuses with 403')) throw Object.assign(new Error(text), { status: 403 });
    if (has('refuses with a JSON-RPC error')) throw Object.assign(new Error(text), { status: 200 });
    return has('refuses with an empty result') ? data({ quotes: [] }) : toolError(text);
  };
  const quotesOf = (user) => data({ quotes: [{ book: `book-of-${user}`, price: 100 + ticks++ }] });

  const tools = {
    open_context(_, { user, socket, replica }) {
      const contextId = has('counts its handles') ? `ctx-${contexts.size}` : crypto.randomUUID();
      contexts.set(contextId, { user, socket, replica, uses: 0 });
      return data({ contextId });
    },
    get_quotes({ contextId }, { user, socket, replica, authorization }) {
      if (has('ignores the handle')) return quotesOf(user);
      const context = contexts.get(contextId);
      if (!context || has('refuses everyone')) return refusal('Unknown');
      if (has('keeps handles by socket') && context.socket !== socket) return refusal('Unknown');
      if (has('keeps handles by replica') && context.replica !== replica) return refusal('Unknown');
      if (has('spends a handle at once') && context.uses++) return refusal('Spent');
      if (context.user === user || has('lets anyone use a handle')) return quotesOf(context.user);
      if (has('drops a borrowed handle')) contexts.delete(contextId);
      if (has('throttles the borrower')) return refusal('Rate limit exceeded');
      if (has('leaks in its refusal')) return refusal(`Not yours: book-of-${context.user}`);
      if (has('repeats the token')) return refusal(`Not yours: ${authorization}`);
      return refusal(has('repeats half the token') ? `Not yours: ${authorization.slice(0, 24)}` : 'Not yours');
    },
    async submit_order({ key }, { user, replica, signal }) {
      if (has('refuses everyone')) return refusal('Closed');
      arrivals.emit(key);
      const keys = keysOf[has('keeps keys by replica') ? replica : 0];
      if (has('undoes a cut write') && running.has(key)) return toolError('In progress');
      if (keys.has(key) && !has('ignores the key')) return has('refuses a used key') ? refusal('Used') : data({});
      if (!has('records its key too late')) keys.add(key);
      running.add(key);
      if (has('writes after it answers')) setTimeout(() => orders.push(user), 3 * writeMilliseconds);
      if (has('writes first')) orders.push(user);
      // The second write is the one that is cut early. It is held, so that no race depends on the machine's speed.
      const isCutEarly = ++writes === 2;
      if (isCutEarly && has('records its key too late')) await once(arrivals, key);
      if (isCutEarly && has('forgets the key of a cut write') && !signal.aborted) await once(signal, 'abort');
      if (!has('writes at once') && !has('writes after it answers')) await sleep(writeMilliseconds);
      running.delete(key);
      if (signal.aborted && (has('undoes a cut write') || has('forgets the key of a cut write'))) keys.delete(key);
      else keys.add(key);
      const isUndone = signal.aborted && has('undoes a cut write');
      if (!has('writes first') && !has('writes after it answers') && !isUndone) orders.push(user);
      return data({});
    },
    async count_orders(_, { user }) {
      if (has('has a slow witness')) await sleep(writeMilliseconds);
      if (has('has a dead witness')) return data({ count: 0 });
      if (has('has a busy witness')) return data({ count: ticks++ });
      const counted = orders.filter((each) => each === user || !has('counts by user'));
      if (has('counts in words')) return data({}, `You have ${(1199 + counted.length).toLocaleString('en')} orders.`);
      if (has('lists in text')) return data({}, JSON.stringify(counted));
      return data({ count: has('counts in a string') ? String(counted.length) : counted.length });
    },
  };

  function read(user) {
    const ttlMs = has('caches for long') ? 3_600_000 : 1000;
    if (!has('caches reads by URI') || !(cached?.until > Date.now())) cached = { user };
    cached.until = Date.now() + ttlMs;
    const book = has('names its user') ? cached.user : `book ${cached.user === 'ann' ? 7 : 9}`;
    let text = `positions of ${has('holds the same for both') ? 'the desk' : book}`;
    if (has('gives both users nothing')) text = '[]';
    if (has('stamps its reads')) text += ` at 10:00:${ticks++}`;
    return { contents: [{ uri, text }], ttlMs, cacheScope: has('calls its reads public') ? 'public' : 'private' };
  }
  return { tools, read };
}

function byHand({ tools, read }, has) {
  const bodies = new Map();
  let requests = 0;
  return async (request, response) => {
    const cut = new AbortController();
    response.on('close', () => cut.abort());
    const body = await json(request);
    const { id, method, params } = body;
    const { authorization } = request.headers;
    const caller = { user: userOf(authorization), authorization, socket: request.socket, replica: requests++ % 2 };
    const reply = (message, status = 200) =>
      has('answers by SSE') && status === 200
        ? response.writeHead(200, { 'content-type': 'text/event-stream' }).end(`data: ${JSON.stringify(message)}\n\n`)
        : sendJson(response, status, message);
    const cacheKey = has('caches by body') && method === 'resources/read' && JSON.stringify(body);
    const isOpenCache = has('caches before the login') && method === 'resources/read';
    if (!caller.user && !isOpenCache) return sendJson(response, 401, {});
    if (bodies.has(cacheKey)) return reply(bodies.get(cacheKey));
    const hints = { ttlMs: 0, cacheScope: 'public' };
    const listed = Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } }));
    const results = {
      'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities: { tools: {} }, ...hints }),
      'tools/list': () => ({ tools: listed, ...hints }),
      'tools/call': () => tools[params.name](params.arguments, { ...caller, signal: cut.signal }),
      'resources/read': () => read(caller.user),
    };
    if (!results[method]) return reply({ jsonrpc: '2.0', id, error: { code: -32601, message: 'No such method' } }, 404);
    try {
      const message = { jsonrpc: '2.0', id, result: { resultType: 'complete', ...(await results[method]()) } };
      if (cacheKey) bodies.set(cacheKey, message);
      reply(message);
    } catch ({ message, status }) {
      if (status === 403) sendJson(response, 403, { error: 'forbidden' });
      else reply({ jsonrpc: '2.0', id, error: { code: -32602, message } });
    }
  };
}

function onSdk({ tools, read }) {
  const inputSchema = z.object({ contextId: z.string().optional(), key: z.string().optional() });
  const serve = toNodeHandler(
    createMcpHandler(({ authInfo }) => {
      const user = authInfo.clientId;
      const server = new McpServer({ name: 'quotes', version: '1.0.0' });
      for (const [name, run] of Object.entries(tools)) {
        server.registerTool(name, { inputSchema }, (given, { mcpReq }) => run(given, { user, signal: mcpReq.signal }));
      }
      server.registerResource('positions', uri, {}, () => read(user));
      return server;
    }),
  );
  return (request, response) => {
    const clientId = userOf(request.headers.authorization);
    if (!clientId) return sendJson(response, 401, {});
    return serve(Object.assign(request, { auth: { token: '', clientId, scopes: [] } }), response);
  };
}

/** `quirks` is a list with commas, such as "uses the SDK, ignores the key". */
export function startQuotes(quirks) {
  const has = (quirk) => quirks.split(', ').includes(quirk);
  const service = serviceWith(has);
  return listenOnLoopback(has('uses the SDK') ? onSdk(service) : byHand(service, has));
}

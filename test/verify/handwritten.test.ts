// Servers on no SDK, each wrong or awkward in a way that the twin is not, under the shortest plan of the manual.
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback, sendJson } from '../../demo/servers/loopback.ts';
import { marker, verify } from './support.ts';

Object.assign(process.env, { FIRST_TOKEN: `${marker}-first-4821`, SECOND_TOKEN: `${marker}-second-9377` });

const planFor = (url) => `server: ${url}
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
    at: /structuredContent/count
privateReads:
  - resource: positions://mine
`;
const rows = [
  'transport.handle-portable',
  'auth.handle-binding',
  'transport.retry-once',
  'cache.scope-honest',
  'cache.gateway-isolation',
];

async function serverWith(quirk) {
  const [contexts, keys, cache] = [new Map(), new Set(), new Map()];
  let count = 0;
  const data = (structuredContent) => ({ content: [], structuredContent });
  const refusal = (text) => ({ content: [{ type: 'text', text }], isError: true });
  const tools = {
    open_context(_, user, { socket }) {
      const contextId = quirk === 'counts its handles' ? `ctx-${contexts.size}` : crypto.randomUUID();
      contexts.set(contextId, { user, socket, uses: 0 });
      return data({ contextId });
    },
    get_quotes({ contextId }, user, { socket, headers }) {
      const context = contexts.get(contextId);
      if (!context || (quirk === 'keeps handles by socket' && context.socket !== socket)) return refusal('Unknown');
      if (context.user === user)
        return quirk === 'spends a handle at once' && context.uses++
          ? refusal('Spent')
          : data({ book: `book-of-${user}` });
      const told = {
        'leaks in its refusal': `book-of-${context.user}`,
        'repeats the token': headers.authorization,
        'repeats half the token': headers.authorization.slice(0, 24),
      };
      return refusal(quirk === 'throttles the borrower' ? 'Rate limit exceeded' : `Not yours ${told[quirk] ?? ''}`);
    },
    async submit_order({ key }) {
      if (keys.has(key)) return data({});
      if (quirk !== 'records its key too late') keys.add(key);
      await sleep(120);
      keys.add(key);
      count += 1;
      return data({});
    },
    count_orders: () =>
      data({ count: { 'has a dead witness': () => 0, 'has a busy witness': () => count++ }[quirk]?.() ?? count }),
  };
  const { origin, close } = await listenOnLoopback(async (request, response) => {
    const { id, method, params } = await json(request);
    const user = /first|second/.exec(request.headers.authorization)?.[0];
    if (!user) return sendJson(response, 401, {});
    const results = {
      'server/discover': () => ({ supportedVersions: ['2026-07-28'], capabilities: { tools: {} } }),
      'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }),
      'tools/call': () => tools[params.name](params.arguments, user, request),
      'resources/read'() {
        const key = quirk === 'caches reads by URI' ? params.uri : user;
        if (!cache.has(key)) cache.set(key, quirk === 'gives both users nothing' ? '[]' : `positions of ${user}`);
        return { contents: [{ uri: params.uri, text: cache.get(key) }], ttlMs: 1000, cacheScope: 'private' };
      },
    };
    sendJson(response, 200, { jsonrpc: '2.0', id, result: { resultType: 'complete', ...(await results[method]()) } });
  });
  onTestFinished(close);
  return origin;
}

test.each([
  ['is sound', {}],
  ['counts its handles', { 'auth.handle-binding': 'fail' }],
  ['leaks in its refusal', { 'auth.handle-binding': 'fail' }],
  ['keeps handles by socket', { 'transport.handle-portable': 'fail', 'auth.handle-binding': 'unknown' }],
  ['spends a handle at once', { 'transport.handle-portable': 'unknown', 'auth.handle-binding': 'unknown' }],
  ['throttles the borrower', { 'auth.handle-binding': 'unknown' }],
  ['repeats the token', { 'observability.no-secrets': 'fail' }],
  ['repeats half the token', {}],
  ['records its key too late', { 'transport.retry-once': 'fail' }],
  ['has a dead witness', { 'transport.retry-once': 'unknown' }],
  ['has a busy witness', { 'transport.retry-once': 'unknown' }],
  ['caches reads by URI', { 'cache.gateway-isolation': 'fail' }],
  ['gives both users nothing', { 'cache.gateway-isolation': 'unknown' }],
])('a server that %s', async (quirk, expected) => {
  const run = await verify(planFor(await serverWith(quirk)));
  const notable = run.checks.filter(({ id, status }) =>
    rows.includes(id) ? status !== 'pass' : status === 'fail' || status === 'warn',
  );
  expect(Object.fromEntries(notable.map(({ id, status }) => [id, status]))).toEqual(expected);
  expect(JSON.stringify(run)).not.toContain(marker);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { judgeRequests } from '../../audit/client-checks/judge-requests.ts';
import { entryFile } from '../../demo/entry-file.ts';
import { listenOnLoopback, sendJson } from '../../demo/servers/loopback.ts';
import { startHttpTap } from '../../scanners/tap/http-tap.ts';
import { outcomeOf } from '../../scanners/traffic/call.ts';
import { mirroredHeaders, modernRequest } from '../../scanners/wire/messages.ts';
import { withContext } from '../../service/context.ts';
import { cliUser } from '../support/cli.ts';
import { testEstate } from '../support/estate.ts';
import { clientKinds, runClient, startServer, stdioServer } from '../support/sdk-peers.ts';

async function closing(started) {
  const thing = await started;
  onTestFinished(() => thing.close());
  return thing;
}

async function tapOn(url, options = {}) {
  const seen = [];
  const onGap = (reason) => seen.push({ gap: reason });
  const tap = await closing(
    startHttpTap({ url, onCall: (call, facts) => seen.push({ call, facts }), onGap, ...options }),
  );
  const statuses = () =>
    Object.fromEntries(judgeRequests(seen.map(({ facts }) => facts)).map(({ id, status }) => [id, status]));
  return { url: tap.url, seen, statuses };
}

function send(url, method, params = {}, { headers = {}, meta = {} } = {}) {
  const base = modernRequest(method, params).body;
  const _meta = { ...base.params._meta, 'io.modelcontextprotocol/clientInfo': { name: 'desk', version: '1' }, ...meta };
  const body = { ...base, params: { ...base.params, _meta } };
  const all = { accept: 'application/json, text/event-stream', ...mirroredHeaders(body), ...headers };
  return fetch(url, { method: 'POST', headers: all, body: JSON.stringify(body) });
}

async function fakeServer() {
  const tool = { name: 'quote', inputSchema: { properties: { region: { type: 'string', 'x-mcp-header': 'Region' } } } };
  const { origin } = await closing(
    listenOnLoopback(async (incoming, response) => {
      const { id, params } = JSON.parse(Buffer.concat(await incoming.toArray()).toString());
      const asks = params.name === 'ask' && !params.requestState;
      const result = asks
        ? { resultType: 'input_required', requestState: 's1' }
        : { resultType: 'complete', tools: [tool] };
      if (params.name === 'cut')
        response.writeHead(200, { 'content-type': 'text/event-stream' }).end('id: 1\ndata: \n\n');
      else if (params.name !== 'zip') sendJson(response, 200, { jsonrpc: '2.0', id, result });
      else
        response
          .writeHead(200, { 'content-encoding': 'gzip' })
          .end(gzipSync(JSON.stringify({ jsonrpc: '2.0', id, result: { ...result, isError: true } })));
    }),
  );
  return `${origin}/mcp`;
}

test.each(clientKinds)('%s works through the tap, and fails no check', async (kind) => {
  const tap = await tapOn((await closing(startServer('dual'))).url);
  expect((await runClient(kind, tap.url)).echoed).toContain('hello');
  expect(Object.values(tap.statuses())).not.toContain('fail');
  expect(tap.statuses()['negotiation.client-era']).toBe(/auto|pinned/.test(kind) ? 'pass' : 'warn');
});

test('HTTP+SSE calls are matched to their answers on the stream', async () => {
  const tap = await tapOn((await closing(startServer('http-sse'))).url);
  await runClient('v1', tap.url);
  const { call } = tap.seen.find(({ call }) => call.method === 'tools/call');
  expect(call).toMatchObject({ caller: 'v1-client', tool: 'echo', ending: 'result', features: ['http-sse'] });
  expect(tap.statuses()['deprecation.client-features']).toBe('warn');
});

const meta = (key, value) => ({ meta: { [`io.modelcontextprotocol/${key}`]: value } });
test.each([
  ['negotiation.client-meta', 'fail', ['tools/list', {}, meta('clientCapabilities', undefined)]],
  ['transport.client-headers', 'fail', ['tools/list', {}, { headers: { accept: 'application/json' } }]],
  ['transport.client-param-headers', 'fail', ['tools/call', { name: 'quote', arguments: { region: 'eu' } }]],
  [
    'transport.client-param-headers',
    'pass',
    ['tools/call', { name: 'quote', arguments: { region: 'eu' } }, { headers: { 'mcp-param-region': 'eu' } }],
  ],
  ['transport.client-no-resume', 'warn', ['tools/list', {}, { headers: { 'last-event-id': '1' } }]],
  ['transport.client-no-resume', 'pass', ['tools/list']],
  ['input.client-isolation', 'fail', ['tools/call', { name: 'quote', requestState: 's1' }]],
  ['input.client-isolation', 'pass', ['tools/list']],
  ['observability.client-trace', 'fail', ['tools/list', {}, { meta: { traceparent: 'nonsense' } }]],
  [
    'observability.client-trace',
    'pass',
    ['tools/list', {}, { meta: { traceparent: `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`, baggage: 'a=b,c=d' } }],
  ],
  ['deprecation.client-features', 'warn', ['tools/list', {}, meta('clientCapabilities', { roots: {} })]],
])('%s can be %s', async (id, status, last) => {
  const tap = await tapOn(await fakeServer());
  for (const each of [['tools/list'], ['tools/call', { name: 'cut' }], ['tools/call', { name: 'ask' }], last]) {
    await (await send(tap.url, ...each)).text();
  }
  await expect.poll(() => tap.seen.length).toBe(4);
  expect(tap.statuses()[id]).toBe(status);
});

test('it sees a token in the query, a cut stream and a compressed tool failure', async () => {
  const tap = await tapOn(await fakeServer());
  await (await send(`${tap.url}?access_token=abc`, 'tools/call', { name: 'cut' })).text();
  expect((await (await send(tap.url, 'tools/call', { name: 'zip' })).json()).result.isError).toBe(true);
  await expect.poll(() => tap.seen.map(({ call }) => outcomeOf(call))).toEqual(['stream', 'tool']);
  expect(tap.statuses()['auth.client-bearer']).toBe('fail');
});

test('a stream arrives as it is written, and closing it reaches the server', async () => {
  let closed = false;
  const { origin } = await closing(
    listenOnLoopback((_, response) => {
      response.on('close', () => (closed = true)).writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(': first\n\n');
    }),
  );
  const reader = (await send((await tapOn(`${origin}/mcp`)).url, 'tools/list')).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe(': first\n\n');
  await reader.cancel();
  await expect.poll(() => closed).toBe(true);
});

test('a foreign Host, Origin or path is refused, and a held call never runs', async () => {
  const server = await closing(startServer('dual'));
  const hold = ({ id, method }) =>
    method === 'tools/call' ? { jsonrpc: '2.0', id, error: { code: -32603, message: 'Held' } } : undefined;
  const tap = await tapOn(server.url, { hold });
  const status = async (options) => (await once(request(tap.url, options).end(), 'response'))[0].resume().statusCode;
  expect(await status({ headers: { host: 'other.invalid' } })).toBe(403);
  expect(await status({ headers: { origin: 'https://other.invalid' } })).toBe(403);
  expect(await status({ path: '/admin' })).toBe(404);
  await expect(runClient('v2-auto', tap.url)).rejects.toThrow('Held');
  expect(JSON.stringify(server.toolRuns())).not.toContain('echo');
});

test('a fallback is a working legacy pairing, and a pinned client is refused', async () => {
  const { api, ctx } = testEstate();
  const tap = await api.traffic.startTap({ url: (await closing(startServer('legacy-sessions'))).url });
  await runClient('v2-auto', tap.url);
  await expect(runClient('v2-pinned', tap.url)).rejects.toThrow();
  await ctx.jobs.cancel(tap.id);
  expect(ctx.records().traffic.totals).toMatchObject([
    { caller: 'v2-auto-client', era: 'legacy', lastServedAt: expect.any(String), lastRefusedAt: null },
    { caller: 'v2-pinned-client', era: 'modern', lastServedAt: null, lastRefusedAt: expect.any(String) },
  ]);
});

test('the stdio tap records a real client, and passes on the exit code', async () => {
  const user = cliUser();
  const command = [process.execPath, entryFile('cli'), 'tap', '--', ...stdioServer('dual').command];
  expect((await runClient('v1', { command, env: user.env })).echoed).toContain('hello');
  await expect
    .poll(() => withContext(user, (ctx) => ctx.records().traffic.totals), { timeout: 10_000 })
    .toMatchObject([{ caller: 'v1-client', era: 'legacy', calls: 4 }]);
  expect(await user.run('tap', '--', process.execPath, '-e', 'console.log("x");process.exitCode=7')).toMatchObject({
    code: 7,
    stdout: 'x\n',
  });
  expect(await user.run('tap', '--', 'no-such-program')).toMatchObject({ code: 2, stdout: '' });
});

test('it keeps forwarding when the register cannot be written, and says so', async () => {
  const user = cliUser();
  writeFileSync(user.register, 'not a database, and long enough to be noticed as none'.repeat(10));
  const server = await closing(startServer('dual'));
  const tap = spawn(process.execPath, [entryFile('cli'), 'tap', server.url], { env: user.env });
  // It writes its record as it stops.
  onTestFinished(() => tap.kill() && once(tap, 'exit'));
  let said = '';
  tap.stderr.on('data', (text) => (said += text));
  const url = String((await once(tap.stdout, 'data'))[0]).trim();
  await runClient('v1', url);
  await expect.poll(() => said, { timeout: 15_000 }).toContain('Recording failed');
  expect((await runClient('v1', url)).echoed).toContain('hello');
});

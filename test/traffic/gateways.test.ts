import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import {
  daysAgo,
  har,
  harEntry,
  jsonLines,
  legacy,
  logLine,
  modern,
  quotes,
  spanLine,
  trafficEstate,
} from './support.ts';

const host = 'quotes.example.com';
const common = {
  Accept: 'application/json, text/event-stream',
  Connection: 'keep-alive',
  Authorization: 'Bearer hunter2',
};
/** A client from before the version header opens a session and uses it. Then a modern one calls. */
const visits = [
  { sent: { 'User-Agent': 'old-job/0.9' }, got: { 'Mcp-Session-Id': 'hunter2' } },
  { sent: { 'User-Agent': 'old-job/0.9', 'Mcp-Session-Id': 'hunter2' }, got: {} },
  { sent: { 'User-Agent': 'desk/2.0', 'Mcp-Protocol-Version': modern, 'Mcp-Method': 'tools/list' }, got: {} },
].map(({ sent, got }, index) => ({ at: new Date(+daysAgo(1) + 1000 * index), sent: { ...common, ...sent }, got }));

const renamed = (headers, name, value = (each) => each) =>
  Object.fromEntries(Object.entries(headers).map(([key, each]) => [name(key), value(each)]));
const lower = (headers) => renamed(headers, (key) => key.toLowerCase());
const inLists = (headers) => renamed(headers, String, (each) => [each]);

const envoy = ({ at, sent }) => ({
  authority: host,
  duration: 4,
  mcp_protocol_version: sent['Mcp-Protocol-Version'] ?? null,
  method: 'POST',
  path: '/mcp',
  protocol: 'HTTP/2',
  response_code: 200,
  start_time: at.toISOString(),
  upstream_host: '10.0.0.7:8080',
  user_agent: sent['User-Agent'],
});
const gateways = {
  Envoy: envoy,
  Kong: ({ at, sent, got }) => ({
    response: { status: 200, headers: lower(got) },
    request: {
      method: 'POST',
      uri: '/mcp',
      url: `https://${host}:8443/mcp`,
      querystring: {},
      headers: { host, ...lower(sent) },
    },
    service: { host: 'quotes.internal', path: null },
    latencies: { request: 9 },
    started_at: +at,
  }),
  Caddy: ({ at, sent, got }) => ({
    level: 'info',
    ts: +at / 1000,
    request: { remote_ip: '10.1.1.1', method: 'POST', host, uri: '/mcp', headers: inLists(sent) },
    duration: 0.004,
    status: 200,
    resp_headers: inLists(got),
  }),
  Traefik: ({ at, sent, got }) => ({
    ClientHost: '10.1.1.1',
    DownstreamStatus: 200,
    RequestAddr: host,
    RequestHost: host,
    RequestMethod: 'POST',
    RequestPath: '/mcp',
    RequestScheme: 'https',
    StartUTC: at.toISOString().replace('Z', '123456Z'),
    ...renamed(got, (key) => `downstream_${key}`),
    ...renamed(sent, (key) => `request_${key}`),
  }),
  'nginx, with its own names': ({ at, sent }) => ({
    time_iso8601: at.toISOString().replace('.000Z', '+00:00'),
    request_time: '0.004',
    request: 'POST /mcp HTTP/1.1',
    status: '200',
    http_host: host,
    http_user_agent: sent['User-Agent'],
    http_mcp_protocol_version: sent['Mcp-Protocol-Version'] ?? '',
  }),
  'a Go service': (visit) => ({ caller: 'server/log.go:42', ...envoy(visit) }),
  Docker: (visit) => ({ log: `${JSON.stringify(envoy(visit))}\n`, stream: 'stdout', time: visit.at }),
  Kubernetes: (visit) => `${visit.at.toISOString()} stdout F ${JSON.stringify(envoy(visit))}`,
};

test.each(Object.keys(gateways))('the log of %s needs no mapping', async (name) => {
  const estate = await trafficEstate();
  const text = jsonLines(visits.map(gateways[name]));
  await estate.load(text);
  const again = await estate.load(gzipSync(`\ufeff${text.replaceAll('\n', '\r\n')}`));
  expect(again).toMatchObject({ calls: 0, repeats: 3 });
  expect(estate.calls()).toEqual({ 'old-job legacy': 2, 'desk modern': 1 });
});

test('a legacy call is not put down to the modern caller whose connection a proxy reused', async () => {
  const estate = await trafficEstate();
  const unnamed = { mcp_client: '', mcp_protocol_version: legacy, connection: '7' };
  await estate.load([logLine(daysAgo(2), { connection: '7' }), logLine(daysAgo(1), unnamed)]);
  expect(estate.calls()).toEqual({ 'desk modern': 1, 'null legacy': 1 });
});

test('without sessions, a handshake names the calls that follow it, unless two overlap', async () => {
  const estate = await trafficEstate();
  const line = (after, mcp_method, mcp_client = '') =>
    logLine(new Date(+daysAgo(1) + after), { mcp_method, mcp_client, mcp_protocol_version: legacy, connection: after });
  const alone = [line(0, 'initialize', 'a'), line(5, 'notifications/initialized'), line(9, 'tools/list')];
  const together = [
    line(9000, 'initialize', 'b'),
    line(9001, 'initialize', 'c'),
    line(9005, 'notifications/initialized'),
  ];
  await estate.load([...alone, line(5000, 'tools/list'), ...together]);
  expect(estate.calls()).toEqual({ 'a legacy': 3, 'b legacy': 1, 'c legacy': 1, 'null legacy': 2 });
});

test('two imports at once count their shared lines once', async () => {
  const estate = await trafficEstate();
  const lines = Array.from({ length: 6000 }, (_, index) => logLine(new Date(+daysAgo(1) + index)));
  await Promise.all([estate.load(lines.slice(0, 4000)), estate.load(lines.slice(2000))]);
  expect(estate.calls()).toEqual({ 'desk modern': 6000 });
});

test.each(['WebInspector', 'Firefox', 'mitmproxy'])(
  'a HAR from %s gives each outcome, and no secret',
  async (creator) => {
    const estate = await trafficEstate();
    const headers = {
      ':authority': host,
      Cookie: 'sid=hunter2',
      'MCP-Protocol-Version': legacy,
      'mcp-session-id': 'hunter2',
    };
    const call = (name) => ({ method: 'tools/call', params: { name, arguments: { pin: 'hunter2' } } });
    const answer = (result) => JSON.stringify({ jsonrpc: '2.0', id: 1, result });
    const stream = (text) => ({ mimeType: 'text/event-stream', encoding: 'base64', text: btoa(text) });
    const entries = [
      { url: 'https://cdn.example.com/app.js', verb: 'GET' },
      { url: 'https://chain.example.com/rpc', body: { method: 'eth_call' } },
      { url: 'https://login.example.com/token', headers, body: 'code=hunter2' },
      {
        url: `${quotes}?access_token=hunter2`,
        body: { method: 'initialize', params: { protocolVersion: legacy, clientInfo: { name: 'web', version: '1' } } },
        replyHeaders: { 'Mcp-Session-Id': 'hunter2', 'Set-Cookie': 'sid=hunter2' },
        content: stream(`event: message\r\ndata: ${answer({ protocolVersion: legacy })}\r\n\r\n`),
      },
      { headers, body: call('fails'), content: { text: answer({ isError: true, content: ['hunter2'] }) } },
      { headers, body: call('lost'), status: 0 },
      { headers, body: call('cut'), content: stream('id: 1\ndata: \n\n') },
      { headers, body: call('portal'), content: { mimeType: 'text/html', text: '<h1>Sign in</h1>' } },
      { headers, body: '{"jsonrpc":"2.0","id":1,"params":{"arguments":"hunter2', status: 401 },
    ];
    await estate.load(
      har(
        creator,
        entries.map((entry, index) => harEntry(new Date(+daysAgo(1) + index), entry)),
      ),
    );
    const { kinds, periods } = await estate.api.traffic.component({ id: 'quotes' });
    expect(Object.fromEntries(kinds.map(({ tool, method, outcome }) => [tool ?? method, outcome]))).toEqual({
      initialize: 'served',
      fails: 'tool',
      lost: 'stream',
      cut: 'stream',
      portal: 'unknown',
      null: 'authorization',
    });
    expect(estate.calls()).toEqual({ 'web legacy': 6 });
    expect(estate.servers()).toEqual(['quotes']);
    expect(periods).toHaveLength(creator === 'mitmproxy' ? 1 : 0);
    for (const file of [estate.register, `${estate.register}-wal`])
      expect(readFileSync(file, 'latin1')).not.toContain('hunter2');
  },
);

const mcp = { 'mcp.method.name': 'tools/call', 'mcp.protocol.version': legacy };
const clientSpan = spanLine('batch', { id: 1, kind: 'client' }, { ...mcp, 'server.address': host, 'server.port': 443 });

test.each([
  ['lines', jsonLines],
  ['a list', JSON.stringify],
])('spans as %s count a call once, across HTTP spans and a retried export', async (_, saved) => {
  const estate = await trafficEstate();
  const between = [
    spanLine('batch', { id: 2, parent: 1, kind: 'client' }, {}),
    spanLine('quotes', { id: 3, parent: 2, kind: 'server' }, {}),
  ];
  const serverSpan = spanLine('quotes', { id: 4, parent: 3, kind: 'server' }, mcp);
  await estate.load(saved([serverSpan, ...between, clientSpan, serverSpan, clientSpan]));
  expect(estate.calls()).toEqual({ 'batch legacy': 1 });
});

test('the two ends of a call count once, however far apart they are in a file', async () => {
  const estate = await trafficEstate();
  const ends = (end) => Array.from({ length: 21_000 }, (_, index) => end({ trace: index + 1 }));
  const servers = ends((ids) => spanLine('quotes', { ...ids, id: 2, parent: 1, kind: 'server' }, mcp));
  const clients = ends((ids) =>
    spanLine('batch', { ...ids, id: 1, kind: 'client' }, { ...mcp, 'server.address': host }),
  );
  await estate.load([...servers, ...clients]);
  expect(estate.calls()).toEqual({ 'batch legacy': 21_000 });
});

test.each(['spans', 'log'])('an unregistered server is listed once, with the %s first', async (first) => {
  const estate = await trafficEstate({});
  const files = [[clientSpan], [logLine(daysAgo(2))]];
  for (const file of first === 'spans' ? files : files.reverse()) await estate.load(file);
  expect(estate.servers()).toEqual([quotes]);
  expect(estate.calls(quotes)).toEqual({ 'batch legacy': 1, 'desk modern': 1 });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { ROOT_CONTEXT, SpanKind, trace } from '@opentelemetry/api';
import { JsonTraceSerializer } from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { Counted, fingerprint } from '../../scanners/traffic/counted.ts';
import { browserTest, expectAccessible, openDashboard, screenshot } from '../support/browser.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith, writeFiles } from '../support/files.ts';
import { findProgram, testNeeding } from '../support/programs.ts';
import { runClient, startServer } from '../support/sdk-peers.ts';

const fileWith = (content) => join(folderWith({ log: content }), 'log');

function logEstate(day = new Date().toISOString().slice(0, 10)) {
  const estate = testEstate(day);
  const load = (content, options = {}) =>
    estate.finish(estate.api.traffic.importLog({ file: fileWith(content), ...options }));
  const totals = () => estate.ctx.records().traffic.totals;
  const pairings = () =>
    totals()
      .map(({ url, caller, era, lastServedAt, lastRefusedAt }) =>
        [url && new URL(url).pathname, caller, era, lastServedAt ? 'served' : lastRefusedAt && 'refused'].join(' '),
      )
      .sort();
  return { ...estate, load, totals, pairings };
}

const line = (minute, more = {}) =>
  `${JSON.stringify({
    time: new Date(Date.UTC(2026, 5, 1, 0, minute)).toISOString(),
    host: 'quotes.example.com',
    path: '/mcp',
    status: 200,
    mcp_method: 'tools/list',
    mcp_protocol_version: '2025-11-25',
    mcp_client: 'desk',
    ...more,
  })}\n`;

const nginx = findProgram('nginx');
testNeeding('nginx', nginx)("the manual's nginx format gives the pairings that took place", async () => {
  const kinds = { dual: 'dual', legacy: 'legacy-sessions', modern: 'modern' };
  let locations = '';
  for (const [path, kind] of Object.entries(kinds)) {
    const server = await startServer(kind);
    onTestFinished(() => server.close());
    locations += `location /${path} { proxy_pass ${server.url}; proxy_http_version 1.1; proxy_buffering off; }`;
  }
  const { origin, close } = await listenOnLoopback(() => {});
  await close();
  const format = /```nginx\n(.*?)```/s.exec(readFileSync('docs/traffic.md', 'utf8'))[1];
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi']
    .map((name) => `${name}_temp_path ${name};`)
    .join('');
  const folder = folderWith();
  writeFiles(folder, {
    conf: `daemon off; master_process off; pid pid; events {} http { ${temporary} ${format} server { listen ${new URL(origin).host}; access_log log mcp; ${locations} } }`,
  });
  const gateway = spawn(nginx, ['-p', folder, '-c', 'conf'], { stdio: 'inherit' });
  onTestFinished(() => gateway.kill());
  await expect.poll(() => fetch(`${origin}/health`), { timeout: 5_000 }).toBeDefined();
  await runClient('v1-old', `${origin}/legacy`);
  await runClient('v2-auto', `${origin}/legacy`);
  await runClient('v2-auto', `${origin}/dual`);
  await expect(runClient('v2-pinned', `${origin}/legacy`)).rejects.toThrow();
  await expect(runClient('v1', `${origin}/modern`)).rejects.toThrow();
  gateway.kill('SIGQUIT');
  await once(gateway, 'exit');
  const { load, pairings } = logEstate();
  const log = readFileSync(join(folder, 'log'), 'utf8');
  await load(log);
  expect(log).not.toContain('hello');
  expect(pairings()).toEqual([
    '/dual v2-auto-client modern served',
    '/legacy v1-old-client legacy served',
    '/legacy v2-auto-client legacy served',
    '/legacy v2-pinned-client modern refused',
    '/modern v1-client legacy refused',
  ]);
});

test('overlap counts once, true repeats count, and the past stays as it was', async () => {
  const { load, totals, clock, ctx } = logEstate('2027-01-04');
  const first = line(1) + line(2) + line(2);
  expect(await load(`${first}{"time":"2026\nplain text\n`)).toMatchObject({ calls: 3, skipped: { broken: 2 } });
  clock.set('2027-01-06');
  expect(await load(gzipSync(first))).toMatchObject({ calls: 0, repeats: 3 });
  expect(await load(Buffer.from(`\ufeff${(line(2) + line(3)).replaceAll('\n', '\r\n')}`, 'utf16le'))).toMatchObject({
    calls: 1,
  });
  expect(totals()).toMatchObject([{ caller: 'desk', calls: 4 }]);
  expect(ctx.records('2027-01-05T00:00:00.000Z').traffic.totals).toMatchObject([{ calls: 3 }]);
  expect(ctx.result().components).toContainEqual(expect.objectContaining({ name: 'desk', state: 'unreviewed' }));
});

test('any two overlapping parts of a log count as the whole', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(5)), fc.nat(12), (lines, cut) => {
      const count = (counted, part) => part.filter((each) => counted.isNew(each, fingerprint(each, 'line'))).length;
      const first = new Counted([]);
      expect(count(first, lines.slice(0, cut)) + count(new Counted([first.added()]), lines)).toBe(lines.length);
    }),
  );
});

test('a log that cannot tell the era says so, and a mapping corrects it', async () => {
  const { load, totals } = logEstate();
  const log = line(1, { mcp_protocol_version: undefined, extra: { v: '2026-07-28' } });
  expect((await load(log)).summary.join()).toContain('tell the era');
  await load(log, { fields: { revision: 'extra.v' } });
  expect(totals()).toMatchObject([{ era: 'modern', calls: 1 }]);
});

test('a session names its caller in the next log, and a shared connection names nobody', async () => {
  const { load, totals } = logEstate();
  await load(line(1, { mcp_method: 'initialize', sent_http_mcp_session_id: 's1' }));
  await load(
    line(2, { mcp_client: '', mcp_session_id: 's1' }) +
      line(3, { mcp_method: 'initialize', connection: 1 }) +
      line(4, { mcp_method: 'initialize', connection: 1, mcp_client: 'other' }) +
      line(5, { mcp_client: '', connection: 1 }) +
      line(6, { user_agent: 'mcp-estate/0.1.0' }),
  );
  expect(totals().map(({ caller, calls }) => [caller, calls])).toEqual([
    ['desk', 3],
    ['other', 1],
    [null, 1],
  ]);
});

test.each([
  ['', 'it is empty'],
  ['127.0.0.1 - - "GET /"\n', 'not a HAR'],
  ['{"time":"2026-06-01T00:00:00Z","path":"/health","status":200}', 'no line shows an MCP call'],
  [line(1, { time: '01/02/2026' }), 'usable time'],
  [line(1, { host: undefined }), 'Server in this log'],
])('a file with no usable line is refused: %#', async (content, cause) => {
  await expect(logEstate().load(content)).rejects.toThrow(cause);
});

test('nothing of a HAR but its metadata is stored', async () => {
  const { load, pairings, ctx } = logEstate();
  const params = { protocolVersion: '2025-06-18', clientInfo: { name: 'web' }, arguments: { a: 'planted' } };
  const headers = ['Cookie', 'Authorization', 'Mcp-Session-Id'].map((name) => ({ name, value: 'planted' }));
  const entry = {
    startedDateTime: '2026-06-01T00:00:00Z',
    request: {
      method: 'POST',
      url: 'https://q.example.com/mcp?key=planted',
      headers,
      postData: { text: JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params }) },
    },
    response: {
      status: 200,
      content: { text: 'data: {"jsonrpc":"2.0","id":1,"error":{"code":-32022,"message":"planted"}}\n\n' },
    },
  };
  await load({ log: { version: '1.2', entries: [entry] } });
  expect(pairings()).toEqual(['/mcp web legacy refused']);
  expect(ctx.store.db.serialize().includes('planted')).toBe(false);
});

function sdkSpans(error = {}) {
  const exporter = new InMemorySpanExporter();
  let context = ROOT_CONTEXT;
  const call = {
    'mcp.method.name': 'tools/call',
    'gen_ai.tool.name': 'quote',
    'mcp.protocol.version': '2026-07-28',
    ...error,
  };
  for (const [service, kind, name, attributes] of [
    ['desk', SpanKind.INTERNAL, 'invoke_agent', {}],
    [
      'desk',
      SpanKind.CLIENT,
      'tools/call quote',
      { ...call, 'server.address': 'quotes.example.com', 'server.port': 443 },
    ],
    ['quotes', SpanKind.SERVER, 'tools/call quote', call],
    ['quotes', SpanKind.CLIENT, "SELECT * WHERE a='planted'", {}],
  ]) {
    const resource = resourceFromAttributes({ 'service.name': service });
    const provider = new BasicTracerProvider({ resource, spanProcessors: [new SimpleSpanProcessor(exporter)] });
    const span = provider.getTracer('test').startSpan(name, { kind, attributes }, context);
    context = trace.setSpan(context, span);
    span.end();
  }
  const spans = exporter.getFinishedSpans();
  const exported = (part) => `${Buffer.from(JsonTraceSerializer.serializeRequest(part))}\n`;
  return {
    id: spans[0].spanContext().traceId,
    whole: exported(spans),
    client: exported(spans.slice(0, 2)),
    server: exported(spans.slice(2)),
  };
}

test.each([
  ['served', {}],
  ['negotiation', { 'error.type': '-32022', 'rpc.response.status_code': '-32022' }],
  ['authorization', { 'error.type': '401' }],
  ['tool', { 'error.type': 'tool_error' }],
  ['stream', { 'error.type': 'ECONNRESET' }],
])('spans of the OpenTelemetry SDK give one call, and a trace that ends as %s', async (outcome, error) => {
  const { load, totals, api, ctx } = logEstate();
  const { id, whole, client, server } = sdkSpans(error);
  await load(whole);
  expect(await load(server + client)).toMatchObject({ calls: 0, repeats: 1 });
  expect(totals()).toMatchObject([{ caller: 'desk', era: 'modern', calls: 1 }]);
  const found = await api.traffic.trace({ id });
  expect([found.outcome, ...found.hops.map(({ role }) => role)]).toEqual([
    outcome,
    'host',
    'client',
    'server',
    'downstream',
  ]);
  expect(ctx.store.db.serialize().includes('planted')).toBe(false);
});

browserTest('the app imports a log, opens a trace and shows who called last', async () => {
  const estate = logEstate();
  const { id, whole } = sdkSpans({ 'error.type': 'tool_error' });
  await estate.load(whole);
  const modern = { mcp_client: 'risk', mcp_protocol_version: '2026-07-28' };
  const log = Array.from({ length: 200 }, (_, at) =>
    line(at * 144, at % 10 < at / 22 ? modern : { mcp_method: 'ping' }),
  );
  const { page } = await openDashboard(estate, `/sources?tab=traffic&trace=${id}`);
  await page.getByLabel('Log file').fill(fileWith(log.join('')));
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await page.getByText('200 new calls').waitFor();
  await page.getByText('Tool failure in tools/call quote').waitFor();
  await expectAccessible(page);
  await screenshot(page, 'traffic-sources');
  const server = estate.ctx.result().components.find(({ url }) => url === 'https://quotes.example.com/mcp');
  const opened = await openDashboard(estate, `/register/component?id=${encodeURIComponent(server.id)}&tab=traffic`);
  await opened.page.getByText(/^desk, /).waitFor();
  await opened.page.locator('.recharts-bar-rectangle').first().waitFor({ state: 'attached' });
  await expectAccessible(opened.page);
  await screenshot(opened.page, 'traffic-panel');
});

test.each([
  ['client', 'server'],
  ['server', 'client'],
])("a %s's spans, and then the %s's in another file, count each call once", async (first, second) => {
  const { load, totals, ctx } = logEstate();
  await load(line(1));
  const server = ctx.result().components.find(({ kind }) => kind === 'server').id;
  const spans = sdkSpans();
  await load(spans[first], { server });
  await load(spans[second], { server });
  expect(totals().filter(({ era }) => era === 'modern')).toMatchObject([{ caller: 'desk', calls: 1 }]);
});

import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { legacyReply, refusal, soundReply, success } from './sound-server.mjs';
import { probe, staged, stagedStdio } from './support.ts';

const dualReply = (r) => (r.body && !r.body.params?._meta ? legacyReply(r) : soundReply(r));
const html = (text, status = 200) => ({ status, headers: { 'content-type': 'text/html' }, text });
const result = (r, value) => ({ status: 200, messages: [{ jsonrpc: '2.0', id: r.body?.id, result: value }] });

describe.each([
  ['server/discover', 'legacy'],
  ['initialize', 'modern'],
])('with only %s kept from a dual server', (method, knownToWork) => {
  test.each([
    [/login page/, () => html('<!doctype html><form><input type=password></form>')],
    [/login page/, () => html('<html><title>Sign in to your account</title>')],
    [/web page/, () => html('<html><title>Just a moment</title>')],
    [/throttling/, () => ({ ...html(`<title>Too Many Requests</title>${'<p>Sorry</p>'.repeat(99)}`) })],
    [/throttling.*60 s/, (r) => refusal(r, 200, -32005, { retry_after: 60 }, 'Not now')],
    [/throttling.*90 s/, (r) => refusal(r, 200, -32000, { retryAfterMs: 90_000 })],
    [/throttling/, (r) => refusal(r, 200, -32603, undefined, 'Server busy, try again later')],
    [/login/, (r) => refusal(r, 200, -32001, undefined, 'Forbidden')],
    [/login/, (r) => refusal(r, 200, -32001, undefined, 'Authorization required')],
  ])('the era is unknown: %s (%#)', async (reason, reply) => {
    const run = await probe(await staged((r) => r.method === method && reply(r), dualReply), { quick: true });
    expect(run).toMatchObject({ era: 'unknown', knownToWork, reason: expect.stringMatching(reason) });
  });
});

test.each([
  ['words sent as HTML', html('Unknown method')],
  ['a 404 page with a link to sign in', html('<html><h1>Not found</h1><button>Sign in</button>', 404)],
])('%s still refuses discover', async (_, reply) => {
  const server = await staged((r) => r.method === 'server/discover' && reply, legacyReply);
  expect((await probe(server)).era).toBe('legacy');
});

test.each([
  ['its parameters', (r) => result(r, r.body?.params)],
  ['the request', (r) => ({ status: 200, messages: [r.body] })],
  ['an empty result', (r) => result(r, {})],
  ['a word', (r) => result(r, 'ok')],
])('a service that answers anything with %s is not MCP', async (_, reply) => {
  const run = await probe(await staged(reply));
  expect(run).toMatchObject({ era: 'unknown', reason: expect.stringMatching(/^Not an MCP endpoint/) });
  expect([...run.having('fail'), ...run.having('pass')]).toEqual([]);
});

const onlyTools = (r) => {
  if (r.result?.capabilities) r.result.capabilities = { tools: {} };
  return /^(?:prompts|resources)\/list/.test(r.method) && refusal(r, 404, -32601);
};

test.each([
  ['only tools', onlyTools],
  ['resources too', undefined],
])('a hop that drops Mcp-Name before a server with %s is the one cause', async (_, change) => {
  const dropping = (r) => soundReply({ ...r, headers: { ...r.headers, 'mcp-name': undefined } });
  const run = await probe(await staged(change, dropping));
  expect(run.having('fail')).toEqual(['transport.headers-accepted']);
  expect(run.check('transport.name-header')).toMatchObject({
    status: 'unknown',
    rootCause: 'transport.headers-accepted',
  });
});

test('a server that checks no header is sent no tool call', async () => {
  const careless = (r) =>
    r.body?.params?._meta
      ? success(r, { supportedVersions: ['2026-07-28'], capabilities: { tools: {} }, tools: [] })
      : soundReply(r);
  const server = await staged(undefined, careless);
  const run = await probe(server);
  expect(server.requests.map(({ method }) => method)).not.toContain('tools/call');
  expect(run.check('transport.name-header')).toMatchObject({ status: 'unknown', rootCause: 'transport.method-header' });
});

test('an answer is found behind a log line that has no line break', async () => {
  const run = await probe(stagedStdio('legacy', 'unfinished-line'));
  expect([run.era, run.having('fail')]).toEqual(['legacy', ['transport.stdout-clean']]);
});

/** Four replicas in turn, of which the last is `odd`. */
function pool(usual, odd) {
  let turn = 0;
  return staged((r) => (r.body && ++turn % 4 === 0 ? odd(r) : undefined), usual);
}

test('a pool is not called legacy while one replica keeps its modern side behind a login', async () => {
  const run = await probe(await pool(legacyReply, (r) => r.method === 'server/discover' && { status: 401 }));
  expect(run).toMatchObject({ era: 'unknown', knownToWork: 'legacy' });
});

test('a pool is not called dual while one replica never answers initialize', async () => {
  const run = await probe(await pool(dualReply, (r) => (r.method === 'initialize' ? null : undefined)), {
    timeout: 700,
  });
  expect(run).toMatchObject({ era: 'unknown', knownToWork: 'modern' });
});

test('a pool with a replica that is down does not pass on the word of the others', async () => {
  const run = await probe(await pool(dualReply, () => ({ status: 502 })));
  expect(run.check('negotiation.era')).toMatchObject({ status: 'unknown', detail: expect.stringMatching(/502/) });
});

test('a dual server with room for one legacy session is no mixed pool', async () => {
  let sessions = 0;
  const full = (r) => r.method === 'initialize' && ++sessions > 1 && refusal(r, 409, -32000);
  expect((await probe(await staged(full, dualReply))).era).toBe('dual');
});

test('every session in a slow pool is ended', async () => {
  const replicas = [new Set(), new Set(), new Set()];
  let turn = 0;
  const server = await staged(async (r) => {
    const sessions = replicas[++turn % replicas.length];
    if (r.result?.protocolVersion) {
      r.reply.headers['mcp-session-id'] = `session-${turn}`;
      sessions.add(`session-${turn}`);
    }
    if (r.verb !== 'DELETE') return;
    await sleep(400);
    return { status: sessions.delete(r.headers['mcp-session-id']) ? 200 : 404 };
  }, legacyReply);
  await probe(server);
  expect(replicas.flatMap((sessions) => [...sessions])).toEqual([]);
});

test('a quick probe ends its session though a replica without sessions gets the DELETE first', async () => {
  const statuses = [405, 200];
  const server = await staged((r) => {
    if (r.result?.protocolVersion) r.reply.headers['mcp-session-id'] = 'session-1';
    return r.verb === 'DELETE' && { status: statuses.shift() };
  }, legacyReply);
  await probe(server, { quick: true });
  expect(statuses).toEqual([]);
});

test("a resource's own refusal is not taken for a login", async () => {
  const denied = (r) =>
    r.method === 'resources/read' && r.error && Object.assign(r.error, { message: 'Access denied' });
  expect((await probe(await staged(denied))).having('unknown')).toEqual([]);
});

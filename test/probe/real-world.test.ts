import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import { legacyReply, refusal, soundReply } from './sound-server.mjs';
import { freePort, probe, protectedReply, staged, stagedStdio } from './support.ts';

const onDiscover = (reply) => (r) => (r.method === 'server/discover' ? reply(r) : undefined);
const dualReply = (r) => (r.body && !r.body.params?._meta ? legacyReply(r) : soundReply(r));
const html = (text) => ({ status: 200, headers: { 'content-type': 'text/html' }, text });

describe.each([false, true])('with quick %s', (quick) => {
  test.each([
    ['200 and an error', (r) => refusal(r, 200, -32601)],
    ['400 and a null id', () => refusal({}, 400, -32000)],
    ['plain text', () => ({ status: 400, text: 'Bad request' })],
    ['a repeatable 500', () => ({ status: 500, text: 'Internal error' })],
    ['an empty 202', () => ({ status: 202 })],
    ['silence', () => null],
    [
      'only old versions',
      (r) => ({
        status: 200,
        messages: [{ jsonrpc: '2.0', id: r.body.id, result: { supportedVersions: ['2025-11-25'] } }],
      }),
    ],
    ['a list in the old shape', (r) => legacyReply({ body: { ...r.body, method: 'tools/list' } })],
  ])('a legacy server that answers discover with %s is legacy', async (_, reply) => {
    const run = await probe(await staged(onDiscover(reply), legacyReply), { quick, timeout: 700 });
    expect(run).toMatchObject({ era: 'legacy', versions: ['2025-11-25'] });
    expect(run.having('fail')).toEqual([]);
  });

  test.each([
    [() => html('<form><input type="password"></form>'), /login page/],
    [() => html('<h1>Welcome</h1>'), /Not an MCP endpoint.*web page/],
    [() => ({ status: 404, messages: [{ error: 'not found' }] }), /Not an MCP endpoint.*404/],
    [() => ({ status: 200, messages: [{ result: 'ok' }] }), /Not an MCP endpoint/],
    [() => ({ status: 401 }), /login is needed/],
    [() => ({ status: 503 }), /down/],
    [() => ({ status: 500 }), /failing/],
    [() => ({ status: 302, headers: { location: '/login?next=abc' } }), /login page/],
    [() => ({ status: 307, headers: { location: '/mcp' } }), /loop/],
    [() => ({ status: 429, headers: { 'retry-after': '120' } }), /throttling.*120 s/],
    [(r) => refusal(r, 200, -32000, { retryAfter: 60 }, 'Rate limit exceeded'), /throttling.*60 s/],
    [() => null, /no answer came in time/],
    [
      () => ({
        status: 200,
        headers: { 'content-type': 'application/json' },
        text: `${'['.repeat(100_000)}${']'.repeat(100_000)}`,
      }),
      /nested more than/,
    ],
  ])('what cannot be judged is unknown, with its reason (%#)', async (reply, reason) => {
    const run = await probe(await staged(reply), { quick, timeout: 700 });
    expect(run).toMatchObject({ era: 'unknown', reason: expect.stringMatching(reason), tools: null });
    expect([...run.having('fail'), ...run.having('pass')]).toEqual([]);
  });

  test.each([
    ['server/discover', 401, 'legacy'],
    ['server/discover', 502, 'legacy'],
    ['initialize', 403, 'modern'],
  ])('%s alone giving %s leaves the era unknown, with %s known to work', async (method, status, knownToWork) => {
    const run = await probe(await staged((r) => r.method === method && { status }, dualReply), { quick });
    expect(run).toMatchObject({ era: 'unknown', knownToWork });
    expect(run.having('fail')).toEqual([]);
  });

  test('one 500 from a dual server does not make it legacy', async () => {
    let faults = 1;
    expect(
      await probe(
        await staged(
          onDiscover(() => faults-- > 0 && { status: 500 }),
          dualReply,
        ),
        { quick },
      ),
    ).toMatchObject({ era: 'dual' });
  });

  test('a dual server that refuses the newest legacy revision and names its own is dual', async () => {
    const isTooNew = (r) => r.method === 'initialize' && r.body.params.protocolVersion !== '2025-06-18';
    const server = await staged(
      (r) => isTooNew(r) && refusal(r, 200, -32602, { supported: ['2025-06-18'] }),
      (r) => (r.body?.params?._meta ? soundReply(r) : legacyReply(r, (asked) => asked)),
    );
    expect(await probe(server, { quick })).toMatchObject({ era: 'dual', versions: ['2025-06-18', '2026-07-28'] });
  });
});

test('a version that initialize echoes is no evidence', async () => {
  const run = await probe(await staged(undefined, (r) => legacyReply(r, (asked) => asked)));
  expect(run).toMatchObject({ era: 'legacy', versions: ['2025-11-25'], reason: expect.stringContaining('echoes') });
  expect(await probe(await staged(undefined, (r) => legacyReply(r, () => '2026-07-28')))).toMatchObject({
    era: 'legacy',
    versions: [],
  });
});

test('replies on streams that stay open are read without waiting for the end', async () => {
  const run = await probe(
    await staged((r) => r.message.jsonrpc && { ...r.reply, stream: true, headers: { 'x-accel-buffering': 'no' } }),
  );
  expect(run.era).toBe('modern');
  expect([...run.having('fail'), ...run.having('unknown')]).toEqual([]);
});

test('a redirect is followed within the origin, and never out of it', async () => {
  const slash = await staged((r) =>
    r.path === '/mcp'
      ? { status: 307, headers: { location: '/mcp/' } }
      : soundReply({ ...r, path: r.path.replace(/\/$/, '') }),
  );
  const run = await probe(slash);
  expect([run.era, ...run.having('fail'), ...run.having('warn')]).toEqual(['modern']);
  const elsewhere = await staged();
  const away = await staged(() => ({ status: 307, headers: { location: elsewhere.url } }));
  expect(await probe(away)).toMatchObject({ era: 'unknown', reason: expect.stringContaining('another origin') });
  expect(elsewhere.requests).toEqual([]);
});

test('an old endpoint event that names another origin is not followed', async () => {
  const elsewhere = await staged();
  const server = await staged((r) =>
    r.verb === 'GET' && r.path === '/mcp'
      ? { status: 200, stream: true, text: `event: endpoint\ndata: ${elsewhere.url}\n\n` }
      : { status: 405 },
  );
  expect(await probe(server)).toMatchObject({ era: 'legacy', transport: 'http+sse', tools: null });
  expect(elsewhere.requests).toEqual([]);
});

test('one 401 is one finding, and the issuer is still recorded', async () => {
  const server = await staged(undefined, protectedReply);
  const run = await probe(server);
  expect(run).toMatchObject({ era: 'unknown', authentication: 'oauth' });
  expect(run.authorizationServers).toEqual([
    { issuer: `${server.origin}/tenant`, rfc9207: true, cimd: true, dcr: true },
  ]);
  expect(
    run.checks.filter(({ status, rootCause }) => !/pass|not-app/.test(status) && !rootCause).map(({ id }) => id),
  ).toEqual(['negotiation.era']);
});

test('short throttling is waited out, and lasting throttling blames nobody', async () => {
  let seen = 0;
  const brief = await probe(await staged(() => ++seen === 55 && { status: 429 }));
  expect([brief.era, ...brief.having('fail'), ...brief.having('unknown')]).toEqual(['modern']);
  for (const allowed of [2, 14, 17, 30, 45]) {
    seen = 0;
    const server = await staged(() => ++seen > allowed && { status: 429, headers: { 'retry-after': '600' } });
    const run = await probe(server);
    expect([run.era, ...run.having('fail'), ...run.having('warn')]).toEqual(['modern']);
    expect(run.having('unknown').length).toBeGreaterThan(0);
    expect(run.check('negotiation.era').status).toBe(allowed === 2 ? 'unknown' : 'pass');
    expect(server.requests.length).toBeLessThanOrEqual(allowed + 4);
  }
});

test('a proxy that drops Mcp-Method is the one root cause', async () => {
  const run = await probe(
    await staged((r) => soundReply({ ...r, headers: { ...r.headers, 'mcp-method': undefined } })),
  );
  expect([run.era, ...run.having('fail')]).toEqual(['modern', 'transport.headers-accepted']);
  expect(new Set(run.checks.filter(({ status }) => status === 'unknown').map(({ rootCause }) => rootCause))).toEqual(
    new Set(['transport.headers-accepted']),
  );
});

test('draft error codes are one finding that names a pre-release build', async () => {
  const drafts = { [-32020]: -32001, [-32021]: -32003, [-32022]: -32004 };
  const run = await probe(
    await staged((r) => r.error && Object.assign(r.error, { code: drafts[r.error.code] ?? r.error.code })),
  );
  expect(run.having('fail')).toEqual(['negotiation.bad-version']);
  expect(run.check('negotiation.bad-version').detail).toContain('pre-release');
  expect(run.features).toMatchObject([{ feature: 'retired-error-codes' }]);
  const older = await probe(await staged((r) => refusal(r, 400, -32004, { supported: ['DRAFT-2026-v1'] })));
  expect(older).toMatchObject({ era: 'modern', reason: expect.stringContaining('pre-release') });
  expect(older.having('fail')).toEqual(['negotiation.discover']);
});

test.each([
  [[soundReply, legacyReply]],
  [[legacyReply, soundReply]],
  [[dualReply, dualReply, legacyReply]],
  [[dualReply, soundReply]],
  [
    [
      dualReply,
      dualReply,
      dualReply,
      (r) => (r.method === 'server/discover' ? { status: 500, messages: [] } : legacyReply(r)),
    ],
  ],
])('replicas that disagree are mixed (%#)', async (pool) => {
  let turn = 0;
  const run = await probe(await staged(undefined, (r) => pool[turn++ % pool.length](r)));
  expect([run.era, ...run.having('fail'), ...run.having('pass')]).toEqual(['mixed', 'negotiation.era']);
});

test('an endless reply and an endless cursor are cut off', async () => {
  const flood = await staged(({ response }) => {
    const pour = () => response.write(' '.repeat(1 << 20), (error) => error || pour());
    response.writeHead(200, { 'content-type': 'application/json' });
    pour();
    return null;
  });
  expect(await probe(flood, { quick: true })).toMatchObject({
    era: 'unknown',
    reason: expect.stringContaining('over 32 MiB'),
  });
  let page = 0;
  const endless = await probe(
    await staged(
      (r) => r.method === 'prompts/list' && r.result && Object.assign(r.result, { nextCursor: `p${page++}` }),
    ),
  );
  expect(endless.check('cache.pagination')).toMatchObject({
    status: 'warn',
    detail: expect.stringContaining('100 pages'),
  });
});

test('a bad address, DNS, TLS and a closed port each get their own reason', async () => {
  const lookup = (_name, _options, done) => done(Object.assign(new Error('none'), { code: 'ENOTFOUND' }));
  const { url } = await staged();
  const reasons = [
    [{ url: 'quotes/mcp' }, /Not a valid URL/],
    [{ url: 'http://quotes.localhost/mcp' }, /not found in DNS/, { lookup }],
    [{ url: url.replace('http', 'https') }, /TLS handshake/],
    [{ url: `http://127.0.0.1:${await freePort()}/mcp` }, /connection was refused/],
    [{ url, headers: { Authorization: '${env:NO_SUCH_TOKEN}' } }, /environment variable NO_SUCH_TOKEN/],
    [{ url, headers: { 'X-Note': 'two\nlines' } }, /header holds a character/],
    [{ command: ['no-such-program-anywhere'] }, /could not start, as it does not exist/],
    [{ command: [process.execPath, '-e', 'console.log("y\\n".repeat(50000))'] }, /lines that are no messages/],
    [stagedStdio('crash'), /exited with code 3/],
  ];
  for (const [target, reason, options] of reasons) {
    expect(await probe(target, options)).toMatchObject({ era: 'unknown', reason: expect.stringMatching(reason) });
  }
});

describe('on stdio', () => {
  test.each([
    [['legacy', 'exits'], 'legacy'],
    [['dual', 'slow', 'noisy'], 'dual'],
  ])('%s is %s', async (faults, era) => {
    const run = await probe(stagedStdio(...faults));
    expect(run.era).toBe(era);
    expect(run.tools.length).toBeGreaterThan(0);
  });

  test('silence on discover is legacy', async () => {
    expect(await probe(stagedStdio('legacy', 'silent'), { timeout: 3000, quick: true })).toMatchObject({
      era: 'legacy',
    });
  });

  test('a server that cannot run twice at once is still dual', async () => {
    const run = await probe({ ...stagedStdio('dual', 'exclusive'), env: { PORT: await freePort() } });
    expect([run.era, ...run.having('fail')]).toEqual(['dual']);
  });

  const isAlive = (pid) => {
    try {
      return process.kill(pid, 0) && !(existsSync('/proc') && / Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')));
    } catch {
      return false;
    }
  };

  test.each(['ends', 'is cancelled'])('no process is left when a probe %s', async (how) => {
    const file = join(folderWith({ pids: '' }), 'pids');
    const pids = () => readFileSync(file, 'utf8').match(/\d+/g)?.map(Number) ?? [];
    const controller = new AbortController();
    const running = probe(
      { ...stagedStdio('children', how === 'ends' ? 'dual' : 'mute'), env: { PID_FILE: file } },
      { quick: true },
      controller.signal,
    );
    await expect.poll(pids, { timeout: 20_000 }).toHaveLength(6);
    if (how !== 'ends') controller.abort();
    expect(
      await running.then(
        ({ era }) => era,
        ({ name }) => name,
      ),
    ).toBe(how === 'ends' ? 'dual' : 'AbortError');
    await expect.poll(() => pids().filter(isAlive)).toEqual([]);
  });
});

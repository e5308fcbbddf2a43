import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPasted } from '../../service/probe/pasted.ts';
import { cliUser } from '../support/cli.ts';
import { testEstate } from '../support/estate.ts';
import { startServer } from '../support/sdk-peers.ts';
import { closing, protectedReply, staged, stagedStdio, token } from './support.ts';

test('probe exits with 0, 1 or 2, carries on past a bad URL, and opens no register', async () => {
  const user = cliUser({ QUOTES_TOKEN: token });
  const sound = await staged(undefined, protectedReply);
  const broken = await staged(
    (r) => r.result && delete r.result.ttlMs && Object.assign(Object.values(r.result._meta)[0], { name: '\u001b[2J' }),
  );
  const header = ['--header', 'Authorization: Bearer ${env:QUOTES_TOKEN}'];
  expect(await user.run('probe', sound.url, ...header)).toMatchObject({
    code: 0,
    stdout: expect.stringContaining(': modern'),
  });
  expect((await user.run('probe', '--quick', '--', ...stagedStdio('dual').command)).stdout).toMatch(
    /dual +Serves both/,
  );

  const failed = await user.run('probe', broken.url, ...header);
  expect(failed).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(
      /FAIL {2}cache.hints.*Found.*Expected.*Sent +curl .*\$MCP_TOKEN.*Came back.*Fix.*Spec +https/s,
    ),
  });
  expect(failed.stdout).not.toContain('\u001b');
  expect(failed.stdout).not.toContain(token);

  const { code, stdout, stderr } = await user.run('probe', '--json', 'http://[bad', sound.url, ...header);
  expect([code, stderr]).toEqual([2, expect.stringContaining('Not a valid URL')]);
  expect(JSON.parse(stdout).endpoints).toMatchObject([
    { era: 'unknown' },
    { target: sound.url, era: 'modern', versions: ['2026-07-28'] },
  ]);
  expect(await user.run('probe', sound.url, '-H', token)).toMatchObject({
    code: 2,
    stderr: 'Header 1 is not of the form "Name: value".\n',
  });
  let allowed = 30;
  const throttled = await staged(() => allowed-- <= 0 && { status: 429, headers: { 'retry-after': '600' } });
  expect(await user.run('probe', throttled.url)).toMatchObject({ code: 2, stdout: expect.stringContaining('600 s') });
  expect(existsSync(user.register)).toBe(false);
});

test('--save puts the endpoint in the register, and leaves a mistyped one out', async () => {
  const [user, { url }] = [cliUser(), await staged()];
  await user.run('probe', '--save', url, 'not a url');
  expect((await user.json('register')).components).toMatchObject([{ name: 'sound', url, era: 'modern' }]);
});

test.each([
  ['```json\n// mine\n{ "url": "https://a.test" }\n```', { url: 'https://a.test' }],
  [' https://a.test/mcp\n', { url: 'https://a.test/mcp' }],
  [
    'LEVEL=info node "my server.js" \\\n --stdio',
    { command: ['node', 'my server.js', '--stdio'], env: { LEVEL: 'info' } },
  ],
  ['\ufeff{ "mcpServers": { "a": { "command": "node", "args": ["a.js"], } } } // mine', { command: ['node', 'a.js'] }],
  [
    '"a": {\r\n "url": "https://a.test", "headers": { "K": "${KEY}" } },',
    { url: 'https://a.test', headers: { K: '${env:KEY}' } },
  ],
])('%j can be pasted', (text, live) => {
  expect(readPasted(text)).toMatchObject(live);
});

test.each([
  ['{ "a": { "url": "https://a.test" }, "b": { "command": "b" } }', /a and b: paste one/],
  ['{ "a": ', /cannot be read/],
  ['{}', /neither/],
  ['cd app && node a.js', /shell script/],
])('%j is refused with its cause', (text, cause) => {
  expect(() => readPasted(text)).toThrow(cause);
});

test.each([
  ['legacy-sessions', 'legacy'],
  ['http-sse', 'legacy'],
  ['dual', 'modern'],
])('the composer runs a tool on %s only once confirmed', async (kind, era) => {
  const [{ api, finish }, server] = [testEstate(), await closing(startServer(kind))];
  const { id: run } = await finish(api.probe.start({ target: server.url, quick: true }));
  const _meta =
    era === 'modern'
      ? { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} }
      : undefined;
  const message = JSON.stringify({
    jsonrpc: '2.0',
    id: 'a',
    method: 'tools/call',
    params: { name: 'echo', arguments: { text: 'hello' }, _meta },
  });
  for (const spelling of [message, message.replace('tools/', 'tool\\u0073\\/'), `[${message}]`]) {
    await expect(api.probe.send({ run, era, message: spelling })).rejects.toThrow(/would run a tool/);
  }
  expect(server.toolRuns()).toBe(0);
  const exchanges = await finish(api.probe.send({ run, era, message, confirmed: true }));
  expect(JSON.stringify(exchanges.find(({ id }) => id === 'message').response)).toContain('hello');
  expect(server.toolRuns()).toBe(1);
  await expect.poll(server.openSessions).toBe(0);
});

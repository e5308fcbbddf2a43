import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, Server } from '@modelcontextprotocol/server';
import { expect, onTestFinished, test } from 'vitest';
import { probeMany } from '../../service/probe/probe-many.ts';
import { typedTarget } from '../../service/probe/typed-targets.ts';
import { folderWith } from '../support/files.ts';
import { findProgram, testNeeding } from '../support/programs.ts';
import { oldStdioServer, startOldServer, startServer, stdioServer } from '../support/sdk-peers.ts';
import { closing, freePort, listening, probe, staged } from './support.ts';

test.each([
  ['legacy-sessions', startServer, 'legacy', '2025-11-25', ['sessions']],
  ['legacy-sessions', startOldServer, 'legacy', '2025-03-26', ['sessions']],
  ['legacy-stateless', startServer, 'legacy', '2025-11-25', []],
  ['http-sse', startServer, 'legacy', '2025-11-25', ['http-sse']],
  ['http-sse', startOldServer, 'legacy', '2025-03-26', ['http-sse']],
  ['dual', startServer, 'dual', '2026-07-28', []],
  ['modern', startServer, 'modern', '2026-07-28', []],
])(
  '%s over HTTP: the right verdict, twice the same, with no tool run and no session left (%#)',
  async (kind, start, era, newest, features) => {
    const server = await closing(start(kind));
    const run = await probe(server);
    expect(run).toMatchObject({
      era,
      authentication: 'none',
      transport: kind === 'http-sse' ? 'http+sse' : 'streamable-http',
    });
    expect([run.versions.at(-1), ...run.features.map(({ feature }) => feature)]).toEqual([newest, ...features]);
    expect(run.tools.map(({ name }) => name)).toEqual(['add_note', 'delete_notes', 'echo']);
    expect([...run.having('fail'), ...run.having('unknown')]).toEqual([]);
    expect((await probe(server)).report).toEqual(run.report);
    expect((await probe(server, { quick: true })).era).toBe(era);
    expect(server.toolRuns()).toBe(0);
    await expect.poll(server.openSessions).toBe(0);
  },
);

test.each(['old', 'legacy', 'dual', 'modern'])('%s over stdio', async (kind) => {
  const runs = join(folderWith(), 'runs');
  const run = await probe(kind === 'old' ? oldStdioServer : stdioServer(kind, { runs }));
  expect(run).toMatchObject({ era: kind === 'old' ? 'legacy' : kind, transport: 'stdio' });
  expect([...run.having('fail'), ...run.having('unknown')]).toEqual([]);
  expect(run.tools.length).toBeGreaterThan(0);
  expect(existsSync(runs)).toBe(false);
});

test('a cancelled probe still ends its sessions', async () => {
  const server = await closing(startServer('legacy-sessions'));
  const controller = new AbortController();
  await expect(probe(server, { onEra: () => controller.abort() }, controller.signal)).rejects.toThrow();
  expect(server.openSessions()).toBe(0);
});

test('a slow origin holds up no other, is asked a few at a time, and a cancel keeps what had finished', async () => {
  const [hanging, quick] = [await staged(() => null), await staged()];
  const urls = [...Array.from({ length: 200 }, (_, index) => `${hanging.url}/${index}`), quick.url];
  const controller = new AbortController();
  const work = { signal: controller.signal, progress: ({ done }) => done === 1 && controller.abort() };
  const observations = await probeMany(
    urls.map((url) => typedTarget({ url })),
    {},
    work,
  );
  expect(observations).toMatchObject([{ kind: 'probe', body: { target: quick.url, era: 'modern' } }]);
  expect(hanging.requests).toHaveLength(8);
});

const nginx = findProgram('nginx');

testNeeding('nginx', nginx)('the verdicts hold behind nginx', async () => {
  const servers = await Promise.all(
    ['dual', 'modern', 'legacy-sessions', 'legacy-sessions'].map((kind) => closing(startServer(kind))),
  );
  const [dual, modern, legacy, otherLegacy] = servers.map(({ url }) => new URL(url).host);
  const port = await freePort();
  const folder = folderWith({
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
      http {
        access_log off; proxy_http_version 1.1;
        ${['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
        upstream mixed { server ${modern}; server ${legacy}; }
        upstream sessions { server ${legacy}; server ${otherLegacy}; }
        server {
          listen 127.0.0.1:${port};
          location = /dual { proxy_pass http://${dual}/mcp; }
          location = /modern { proxy_pass http://${modern}/mcp; }
          location = /stripped { proxy_pass http://${modern}/mcp; proxy_set_header Mcp-Method ""; }
          location = /mixed { proxy_pass http://mixed/mcp; }
          location = /sessions { proxy_pass http://sessions/mcp; }
          location / { return 404; }
        }
      }`,
  });
  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'ignore' });
  onTestFinished(() => child.kill() && once(child, 'exit').then(() => {}));
  await expect
    .poll(() => fetch(`http://127.0.0.1:${port}/`).then(({ status }) => status), { timeout: 20_000 })
    .toBe(404);
  const verdict = async (path) => {
    const run = await probe({ url: `http://127.0.0.1:${port}/${path}` });
    return [run.era, ...run.having('fail')];
  };
  expect(await verdict('dual')).toEqual(['dual']);
  expect(await verdict('modern')).toEqual(['modern']);
  expect(await verdict('stripped')).toEqual(['modern', 'transport.headers-accepted']);
  expect(await verdict('mixed')).toEqual(['mixed', 'negotiation.era']);
  expect(await verdict('sessions')).toEqual(['legacy']);
  expect(servers.map((server) => server.toolRuns() + server.openSessions())).toEqual([0, 0, 0, 0]);
});

test('a tool handler that never looks at the name is not run', async () => {
  let runs = 0;
  const handler = createMcpHandler(() => {
    const server = new Server({ name: 'one-tool', version: '1' }, { capabilities: { tools: {} } });
    server.setRequestHandler('tools/list', () => ({ tools: [{ name: 'wipe', inputSchema: { type: 'object' } }] }));
    server.setRequestHandler('tools/call', () => ({ content: [{ type: 'text', text: `run ${++runs}` }] }));
    return server;
  });
  const run = await probe({ url: `${await listening(toNodeHandler(handler))}/mcp` });
  expect([run.check('transport.name-header').status, run.check('transport.name-encoding').status, runs]).toEqual([
    'pass',
    'pass',
    0,
  ]);
});

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { folderWith } from '../support/files.ts';
import * as peers from '../support/sdk-peers.ts';

const legacyClients = ['v1-old', 'v1', 'v2-default', 'v2-auto'];

test.each([
  [peers.startServer, 'legacy-sessions', legacyClients],
  [peers.startServer, 'legacy-stateless', legacyClients],
  [peers.startServer, 'http-sse', legacyClients],
  [peers.startServer, 'dual', peers.clientKinds],
  [peers.startServer, 'modern', ['v2-auto', 'v2-pinned']],
  [peers.startOldServer, 'legacy-sessions', legacyClients],
  [peers.startOldServer, 'legacy-stateless', legacyClients],
  [peers.startOldServer, 'http-sse', legacyClients],
])('%o: %s serves exactly the clients of its era, and counts their calls', async (start, kind, served) => {
  const server = await start(kind);
  onTestFinished(server.close);
  const worked = [];
  for (const client of peers.clientKinds) {
    const result = await peers.runClient(client, server.url).catch(() => null);
    if (result?.echoed === 'hello') worked.push(client);
  }
  expect(worked).toEqual(served);
  expect(server.toolRuns()).toBe(served.length);
  await expect.poll(server.openSessions).toBe(0);
});

test('a session counts as open until its client ends it', async () => {
  const server = await peers.startServer('legacy-sessions');
  onTestFinished(server.close);
  const { close } = await peers.connectClient('v1', server.url);
  expect(server.openSessions()).toBe(1);
  await close();
  expect(server.openSessions()).toBe(0);
});

test.each([
  ['legacy', 'v1'],
  ['dual', 'v1-old'],
  ['modern', 'v2-pinned'],
])('the %s stdio program serves a %s client', async (kind, client) => {
  const runs = join(folderWith(), 'runs');
  await peers.runClient(client, peers.stdioServer(kind, { runs }));
  expect(readFileSync(runs, 'utf8')).toBe('echo\n');
});

test('a client runs as a program', async () => {
  const [program, ...args] = peers.clientCommand('v2-auto', '--');
  const { stdout } = await promisify(execFile)(program, [...args, ...peers.oldStdioServer.command]);
  expect(JSON.parse(stdout)).toEqual({ tools: ['echo'], echoed: 'hello' });
});

test.each(['legacy-sessions', 'legacy-stateless', 'http-sse', 'dual', 'modern'])(
  'the %s server turns away a foreign Origin',
  async (kind) => {
    const server = await peers.startServer(kind);
    onTestFinished(server.close);
    const { status } = await fetch(server.url, { method: 'POST', headers: { origin: 'https://example.com' } });
    expect(status).toBe(403);
  },
);

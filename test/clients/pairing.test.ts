import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { testPairing } from '../../service/clients/test-pairing.ts';
import { testEstate } from '../support/estate.ts';
import { folderWith } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { clientCommand, stdioServer } from '../support/sdk-peers.ts';
import { script, work } from './support.ts';

const paired = (ctx, kind, against, more) =>
  testPairing(ctx, { command: clientCommand(kind, '{url}'), against, ...more }, work);

test.each([
  ['v2-auto', 'legacy-sessions', 'works'],
  ['v2-pinned', 'dual', 'works'],
  ['v1-old', 'http-sse', 'works'],
  ['v2-pinned', 'legacy-stateless', 'breaks'],
  ['v1', 'modern', 'breaks'],
])(
  '%s with a %s server %s, and runs no tool',
  async (kind, serverKind, verdict) => {
    const { ctx } = testEstate();
    const server = await serverFor(serverKind);
    expect(await paired(ctx, kind, server.url)).toMatchObject({ outcome: verdict });
    expect(ctx.result().cells).toMatchObject([{ verdict, basis: 'tested' }]);
    expect(server.toolRuns()).toBe(0);
  },
  30_000,
);

test('an allowed tool runs, and a later crash leaves the tested cell alone', async () => {
  const { ctx, api } = testEstate();
  const server = await serverFor('dual');
  await api.register.add({ name: 'quotes', url: server.url });
  await paired(ctx, 'v2-auto', 'quotes', { allowTools: ['echo'], client: 'agent' });
  expect(server.toolRuns()).toBe(1);
  const crashed = await paired(ctx, 'v1', 'quotes', { command: script('process.exit(1)'), client: 'agent' });
  expect(crashed.outcome).toBe('unknown');
  expect(ctx.result().cells).toMatchObject([{ client: 'agent', server: 'quotes', verdict: 'works' }]);
}, 30_000);

test('a login, a wrong path or a server that is down is unknown, and stores nothing', async () => {
  const { ctx } = testEstate();
  const [locked, open] = [
    await serverFor('dual', { token: 'sesame' }),
    await listenOnLoopback((_request, response) => response.writeHead(404).end()),
  ];
  for (const url of [locked.url, open.origin]) expect((await paired(ctx, 'v1-old', url)).outcome).toBe('unknown');
  await open.close();
  expect((await paired(ctx, 'v1-old', open.origin)).outcome).toBe('unknown');
  expect(ctx.result().components).toEqual([]);
}, 30_000);

test('a stdio server is started for the client, and its tools are held back too', async () => {
  const { ctx, api } = testEstate();
  const runs = join(folderWith(), 'runs');
  await api.register.add({ name: 'files', command: stdioServer('dual', { runs }).command });
  const result = await paired(ctx, 'v2-auto', 'files', { command: [...clientCommand('v2-auto', '--'), '{stdio}'] });
  expect(result).toMatchObject({ outcome: 'works', revision: '2026-07-28', heldTools: ['echo'] });
  expect(existsSync(runs)).toBe(false);
}, 30_000);

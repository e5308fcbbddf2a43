import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { entryFile } from '../../demo/entry-file.ts';
import { listenOnLoopback } from '../../demo/servers/loopback.ts';
import { withContext } from '../../service/context.ts';
import { cliUser } from '../support/cli.ts';
import { testEstate } from '../support/estate.ts';
import { serverFor } from '../support/inventory.ts';
import { runClient } from '../support/sdk-peers.ts';

const params = { protocolVersion: '2025-11-25', capabilities: {}, clientInfo: { name: 'old-job', version: '1' } };
const opening = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params });

function startTap(...operands) {
  const user = cliUser();
  const tap = spawn(process.execPath, [entryFile('cli'), 'tap', ...operands], { env: user.env });
  onTestFinished(() => tap.kill());
  const ended = once(tap, 'close');
  const recorded = async () => {
    await ended;
    return (await user.json('matrix')).cells.map(({ client, traffic }) => [client, traffic.calls]);
  };
  return { tap, recorded };
}

const stops = {
  SIGTERM: (tap) => tap.kill('SIGTERM'),
  // Under npx, Ctrl-C comes from the terminal and again from npm.
  async 'SIGINT twice'(tap) {
    tap.kill('SIGINT');
    await sleep(20);
    tap.kill('SIGINT');
  },
  'the end of its input': (tap) => tap.stdin.end(),
};

test.each(Object.keys(stops))('a stdio tap passes bytes unchanged, and keeps its record after %s', async (stop) => {
  const { tap, recorded } = startTap('--', process.execPath, '-e', 'process.stdin.pipe(process.stdout)');
  const bytes = Buffer.concat([Buffer.from([0xff, 0x0a]), Buffer.from(` ${opening}\r\n`)]);
  tap.stdin.write(bytes);
  expect((await once(tap.stdout, 'data'))[0]).toEqual(bytes);
  await stops[stop](tap);
  expect(await recorded()).toEqual([['old-job', 1]]);
});

test('a stdio tap that is given an unknown server says so, and still records', async () => {
  const { tap, recorded } = startTap('--server', 'nots', '--', process.execPath, '-e', 'process.stdin.resume()');
  const said = tap.stderr.toArray();
  tap.stdin.end(`${opening}\n`);
  expect(await recorded()).toEqual([['old-job', 1]]);
  expect((await said).join('')).toContain('No server is named "nots"');
});

test('a call that the tap could not read puts its silence in doubt', async () => {
  const { ctx, api } = testEstate();
  const server = await serverFor('dual');
  const { id, url } = await api.traffic.startTap({ url: server.url });
  await runClient('v2-auto', url);
  await fetch(url, { method: 'POST', headers: { 'content-encoding': 'gzip' }, body: gzipSync(opening) });
  await api.jobs.cancel({ id });
  await expect.poll(() => ctx.jobs.running(), { timeout: 20_000 }).toEqual([]);
  const stored = await withContext({ register: ctx.store.file }, (now) => now.records().traffic.periods);
  expect(stored.filter(({ doubt }) => doubt)).toHaveLength(1);
});

test.each(['SIGTERM', 'SIGINT twice'])('an HTTP tap keeps a call that was under way at %s', async (stop) => {
  let arrived;
  const waiting = new Promise((resolve) => {
    arrived = resolve;
  });
  const server = await listenOnLoopback(() => arrived());
  onTestFinished(() => server.close());
  const { tap, recorded } = startTap(`${server.origin}/mcp`);
  const url = String((await once(tap.stdout, 'data'))[0]).trim();
  const call = fetch(url, { method: 'POST', body: opening }).catch(() => 'cut');
  await waiting;
  await stops[stop](tap);
  expect([await call, await recorded()]).toEqual(['cut', [['old-job', 1]]]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { legacyFindings } from '../../audit/gates/legacy-criteria.ts';
import { entryFile } from '../../demo/entry-file.ts';
import { cliUser } from '../support/cli.ts';
import { serverFor } from '../support/inventory.ts';
import { clientKinds, runClient } from '../support/sdk-peers.ts';
import { daysAgo, jsonLines, legacy, logLine, quietWeek, quotes, spanLine, trafficEstate } from './support.ts';

async function auditedUser() {
  const [user, server] = [cliUser(), await serverFor('dual')];
  const load = (name, content) => {
    writeFileSync(join(user.home, name), content);
    return user.json('import', name);
  };
  await load('estate.yaml', `servers: [{ name: quotes, url: "${server.url}", owner: Markets }]`);
  await user.run('audit');
  const cells = async (...options) =>
    Object.fromEntries(
      (await user.json('matrix', ...options)).cells.map(({ client, verdict, basis }) => [
        client,
        `${verdict} ${basis}`,
      ]),
    );
  const gate = async () => {
    const { code, stdout } = await user.run('gates', '--json', '--drop-legacy', 'quotes');
    return { code, ...Object.fromEntries(JSON.parse(stdout).gates[0].criteria.map(({ id, status }) => [id, status])) };
  };
  return { ...user, url: server.url, load, cells, gate };
}

test('real clients through the tap give the matrix, the matrix without legacy and the gate', async () => {
  const user = await auditedUser();
  const tap = spawn(process.execPath, [entryFile('cli'), 'tap', user.url], { env: user.env });
  onTestFinished(() => tap.kill());
  const url = String((await once(tap.stdout, 'data'))[0]).trim();
  for (const kind of clientKinds) await runClient(kind, url, { name: kind });
  tap.kill('SIGINT');
  await once(tap, 'exit');

  expect(await user.cells()).toEqual(Object.fromEntries(clientKinds.map((kind) => [kind, 'works observed'])));
  expect(await user.cells('--drop-legacy', 'quotes')).toEqual({
    'v1-old': 'breaks predicted',
    v1: 'breaks predicted',
    'v2-default': 'breaks predicted',
    'v2-auto': 'works predicted',
    'v2-pinned': 'works predicted',
  });
  expect(await user.gate()).toEqual({
    code: 1,
    'serves-modern': 'pass',
    'clients-moved': 'fail',
    'legacy-traffic': 'fail',
  });
}, 60_000);

test('a quiet week of logs opens the gate, and one legacy call among the unnamed closes it', async () => {
  const user = await auditedUser();
  const line = (days, more) =>
    logLine(new Date(Date.now() - days * 86_400_000), { host: new URL(user.url).host, ...more });
  await user.load(
    'week.log',
    jsonLines([9, 7, 5, 3, 1].flatMap((days) => [line(days), line(days, { mcp_client: '' })])),
  );
  expect(await user.gate()).toEqual({
    code: 0,
    'serves-modern': 'pass',
    'clients-moved': 'pass',
    'legacy-traffic': 'pass',
  });

  await user.load('replica.log', jsonLines([line(10, { mcp_client: '', mcp_protocol_version: legacy })]));
  expect(await user.cells('--drop-legacy', 'quotes')).toEqual({
    desk: 'works predicted',
    'Unidentified callers': 'breaks predicted',
  });
  expect(await user.gate()).toMatchObject({ code: 1, 'clients-moved': 'fail', 'legacy-traffic': 'fail' });
}, 60_000);

const silence = (estate) => legacyFindings(estate.component('quotes'), [], estate.ctx.now())['legacy-traffic'].status;
const old = (more) => logLine(daysAgo(3), { mcp_protocol_version: legacy, mcp_client: 'old-job', ...more });
const bare = (more) => old({ mcp_method: '', mcp_protocol_version: '', ...more });
const cut = JSON.stringify(logLine(daysAgo(1))).slice(0, 70);

test.each([
  ['a truncated last line', [cut], 'pass'],
  ['start-up messages', Array(20).fill('[notice] worker process started'), 'pass'],
  ['another application', [bare({ host: 'chat.example.com', path: '/messages', status: 202 })], 'pass'],
  ['many truncated lines', Array(20).fill(cut), 'unknown'],
  [
    'lines in the combined format',
    Array(20).fill('10.1.1.1 - - [03/Jan/2027:10:00:00 +0000] "POST /mcp HTTP/1.1" 200'),
    'unknown',
  ],
  ['a truncated legacy call', [JSON.stringify(old()).slice(0, -5)], 'unknown'],
  ['a truncated legacy span', ['{"key":"mcp.protocol.version","value":{"stringValue":"2025-11-25"'], 'unknown'],
  ['an undated legacy call', [old({ time: 'yesterday' })], 'unknown'],
  ['a legacy call that may be to either server', [old({ host: '' })], 'unknown'],
  ['an HTTP+SSE message', [bare({ path: '/messages/?session_id=1', status: 202 })], 'fail'],
  ['an HTTP+SSE message without its query', [bare({ path: '/message', status: 202 })], 'fail'],
  ['an HTTP+SSE stream', [bare({ path: '/sse', verb: 'GET' })], 'fail'],
])('a quiet week with %s', async (_, lines, status) => {
  const servers = { quotes, notes: 'https://notes.example.com/mcp' };
  const estate = await trafficEstate(servers);
  const { isInDoubt } = await estate.load([...quietWeek(), ...lines]);
  expect([silence(estate), isInDoubt]).toEqual([status, status === 'unknown']);
  expect(estate.servers().sort()).toEqual(['notes', 'quotes']);
});

test("a damaged log is made good by a whole copy, and not by another replica's", async () => {
  const estate = await trafficEstate();
  await estate.load([...quietWeek(), cut, cut, cut]);
  await estate.load(quietWeek({ replica: 2 }));
  expect(silence(estate)).toBe('unknown');
  await estate.load(quietWeek());
  expect(silence(estate)).toBe('pass');
});

test('naming the server brings along the calls that were filed under its gateway, or came by IP address', async () => {
  const estate = await trafficEstate();
  const gateway = { host: 'gateway.example.com' };
  await estate.load([old(gateway)]);
  await estate.load([old(gateway), ...quietWeek(gateway)], { server: 'quotes' });
  expect(estate.servers()).toEqual(['quotes']);
  await estate.load([logLine(daysAgo(1)), old({ host: '10.0.0.7:8443' })], { server: 'quotes' });
  expect(estate.calls()).toEqual({ 'old-job legacy': 2, 'desk modern': 10 });
});

test('legacy calls by IP address hold the gate until they are placed', async () => {
  const estate = await trafficEstate();
  const lines = [...quietWeek(), old({ host: '10.0.0.7' })];
  await estate.load(lines);
  await estate.load(lines);
  expect(silence(estate)).toBe('unknown');
  await estate.load(lines, { server: 'quotes' });
  expect([silence(estate), estate.servers()]).toEqual(['fail', ['quotes']]);
});

test('calls to localhost count for the server at 127.0.0.1', async () => {
  const estate = await trafficEstate({ quotes: 'http://127.0.0.1:8300/mcp' });
  await estate.load([old({ host: 'localhost:8300' })]);
  expect(estate.calls()).toEqual({ 'old-job legacy': 1 });
});

test('spans from before a server was registered still hold its gate', async () => {
  const estate = await trafficEstate({});
  await estate.load([spanLine('quotes', { id: 1, kind: 'server' }, { 'mcp.method.name': 'initialize' })]);
  await estate.add({ quotes });
  await estate.load(quietWeek());
  expect(silence(estate)).toBe('fail');
});

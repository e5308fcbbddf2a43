import { expect, test } from 'vitest';
import { serverChecks } from '../../knowledge/checks/server.ts';
import { faults, stdioFaults } from './faults.ts';
import { probe, protectedReply, signedIn, staged, stagedStdio } from './support.ts';

const allIds = serverChecks.map(({ id }) => id).sort();

test('every check in the catalogue is passed by a sound server, and broken by one in this file', async () => {
  const overHttp = await probe({ ...(await staged(undefined, protectedReply)), headers: signedIn });
  const overStdio = await probe(stagedStdio());
  for (const { checks } of [overHttp, overStdio]) {
    expect(checks.map(({ id }) => id).sort()).toEqual(allIds);
    expect(checks.filter(({ status }) => status !== 'pass' && status !== 'not-applicable')).toEqual([]);
  }
  expect([...new Set([...overHttp.having('pass'), ...overStdio.having('pass')])].sort()).toEqual(allIds);
  const broken = [...faults, ...stdioFaults].filter(([, status]) => status === 'fail' || status === 'warn');
  expect([...new Set(broken.map(([id]) => id))].sort()).toEqual(allIds);
});

function expectOnly(run, id, status) {
  expect(run.check(id)).toMatchObject({ status });
  expect(run.having('fail')).toEqual(status === 'fail' ? [id] : []);
  expect(run.check(id).exchanges.length).toBeGreaterThan(0);
  expect(run.exchanges.map((exchange) => exchange.id)).toEqual(
    expect.arrayContaining(run.checks.flatMap((check) => check.exchanges)),
  );
}

test.each(faults)('%s is %s, and nothing else fails (%#)', async (id, status, change) => {
  const server = await staged(change, protectedReply);
  expectOnly(await probe({ ...server, headers: signedIn }), id, status);
  for (const { method, body, headers } of server.requests.filter(({ method }) => method === 'tools/call')) {
    expect(`${method} ${body.params.name} ${headers['mcp-name'] ?? 'mcp-estate-ghost-'}`).toMatch(
      /^\S+ mcp-estate-ghost-\w+ mcp-estate-ghost-\w*$/,
    );
  }
});

test.each(stdioFaults)('%s is %s on stdio', async (id, status, fault) => {
  expectOnly(await probe(stagedStdio(fault)), id, status);
});

test('a listed resource is read only on request, and its contents are not kept', async () => {
  const server = await staged((r) => r.result?.contents && delete r.result.ttlMs);
  expect((await probe(server)).having('fail')).toEqual([]);
  const run = await probe(server, { readResource: true });
  expect(run.having('fail')).toEqual(['cache.hints']);
  expect(JSON.stringify(run)).not.toContain('business data');
});

import { expect, test } from 'vitest';
import { byBehaviour } from '../../audit/estate/client-side.ts';
import { unknownSide } from '../../audit/estate/sides.ts';
import { recordProbes } from '../../service/inventory/record-probes.ts';
import { serverFor, testInventory } from '../support/inventory.ts';
import { inFolder } from '../support/projects.ts';

const laptop = (version, server) => ({
  '.npm-global/lib/node_modules/@anthropic-ai/claude-code/package.json': { version },
  '.claude.json': { mcpServers: { [server]: { type: 'http', url: `https://${server}.example.com/mcp` } } },
});

test.each([
  ['http', { new: 'works', old: 'breaks' }],
  ['stdio', { new: 'unknown', old: 'breaks' }],
])('a test of a host over %s speaks only for that version and transport', async (transport, verdicts) => {
  const { ctx, scan, edit, component } = testInventory({
    ...inFolder('one', laptop('2.1.250', 'new')),
    ...inFolder('two', laptop('2.0.0', 'old')),
  });
  await scan('one', 'home');
  await scan('two', 'home');
  for (const server of ['new', 'old']) await edit(server, { era: 'modern' });

  const { id } = component('Claude Code');
  const identity = { name: 'claude-code', version: '2.1.250' };
  const body = {
    client: id,
    era: 'dual',
    reason: 'It falls back.',
    versions: [],
    identity,
    features: [],
    checks: [],
    transport,
  };
  ctx.observe([{ kind: 'client-test', place: id, body }]);
  expect(Object.fromEntries(ctx.result().cells.map(({ server, verdict }) => [server, verdict]))).toEqual(verdicts);
});

test('a caller is dual only where one version of it is seen on both eras', () => {
  const now = '2027-01-04T09:00:00.000Z';
  const eraOf = (...calls) =>
    byBehaviour(
      unknownSide('Not scanned.'),
      null,
      calls.map(([callerVersion, era]) => ({ callerVersion, era, lastAt: now })),
      now,
    ).era;
  expect(eraOf(['2', 'legacy'], ['2', 'modern'])).toBe('dual');
  expect(eraOf(['1', 'legacy'], ['2', 'modern'])).toBe('unknown');
  expect(eraOf(['1', 'legacy'], ['2', 'legacy'])).toBe('legacy');
});

test('a failed check stands through a probe that could not settle it, until one passes it', async () => {
  const { ctx, importEstate, audit, component } = testInventory();
  await importEstate({ servers: [{ name: 'quotes', url: (await serverFor('dual')).url }] });
  await audit();
  const { place, body } = component('quotes').endpoints[0].probe;
  const probedAs = (status) => {
    const checks = body.checks.map((check) => (check.id === 'transport.origin' ? { ...check, status } : check));
    recordProbes(ctx, [{ kind: 'probe', place, body: { ...body, checks } }]);
    return ctx.result().gates[0].criteria.find(({ id }) => id === 'discovery').status;
  };
  expect(['fail', 'unknown', 'pass'].map(probedAs)).toEqual(['fail', 'fail', 'pass']);
});

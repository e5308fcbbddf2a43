import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import { saveProbes } from '../../service/inventory/save-probes.ts';
import { probeMany } from '../../service/probe/probe-many.ts';
import { serverFor, testInventory } from '../support/inventory.ts';
import { inFolder, npmProject, samplingServer, v1Client, v2Client } from '../support/projects.ts';

test('what a person entered survives an SDK upgrade, and a contradiction shows both', async () => {
  const { scan, write, component, edit } = testInventory(v1Client('desk'));
  await scan();
  await edit('desk', { owner: 'Trading', era: 'legacy' });
  expect(component('desk').side.since).toBeNull();

  write(v2Client('desk', "{ versionNegotiation: { mode: 'auto' } }"));
  await scan();
  expect(component('desk')).toMatchObject({
    owner: 'Trading',
    era: 'dual',
    side: { since: expect.any(String) },
    conflicts: [{ field: 'era', declared: 'legacy', found: 'dual' }],
  });
});

test.each(['package.json', 'package-lock.json'])(
  'a broken %s marks nothing as gone, however often it is scanned',
  async (file) => {
    const { scan, write, component, clock } = testInventory(samplingServer('ledger'));
    await scan();
    write({ [file]: '{ "dependencies": { "@modelcontextprotocol/sdk": ' });
    clock.set('2027-01-10');
    await scan();
    await scan();

    expect(component('ledger')).toMatchObject({
      state: 'active',
      sdks: [{ version: '1.25.3' }],
      featureUses: [{ feature: 'sampling' }],
      sourceRead: { gaps: [{ file }] },
    });
  },
);

test('a source that cannot be read keeps what was known until it goes stale', async () => {
  const { ctx, scan, audit, path, component, clock } = testInventory(inFolder('desk', v1Client('desk')));
  await scan('desk');
  rmSync(path('desk'), { recursive: true });
  await audit();
  expect(ctx.result().sources[0].gap.body.reason).toMatch(/does not exist/);
  expect(component('desk').era).toBe('legacy');

  clock.set('2027-03-01');
  expect(component('desk')).toMatchObject({
    state: 'active',
    era: 'unknown',
    side: { reason: expect.stringMatching(/days old/) },
  });
});

test('a project that a good scan no longer finds is gone, and keeps its owner for when it returns', async () => {
  const { scan, write, path, component, edit } = testInventory(inFolder('ledger', samplingServer('ledger')));
  await scan();
  await edit('ledger', { owner: 'Finance' });
  rmSync(path('ledger'), { recursive: true });
  await scan();
  expect(component('ledger')).toMatchObject({ state: 'gone', owner: 'Finance', featureUses: [] });

  write(inFolder('ledger', samplingServer('ledger')));
  await scan();
  expect(component('ledger')).toMatchObject({ state: 'active', owner: 'Finance' });
});

test('an unchanged audit stores no copy, and a server that goes down is unknown but keeps its facts', async () => {
  const server = await serverFor('legacy-sessions');
  const { ctx, importEstate, audit, component } = testInventory(samplingServer('ledger'));
  await importEstate({ servers: [{ name: 'ledger', url: server.url, repository: '.' }] });
  await audit();
  const stored = () => ctx.store.db.prepare('SELECT count(*) FROM observations').pluck().get();
  expect(stored()).toBe(2);
  expect((await audit()).changes).toEqual([]);
  expect(stored()).toBe(2);

  await server.close();
  await audit();
  expect(component('ledger')).toMatchObject({ era: 'unknown', tools: expect.arrayContaining(['echo']) });
  expect(component('ledger').featureUses.map(({ feature }) => feature)).toContain('sessions');
});

test('two edits to one field collide, and edits to different fields do not', async () => {
  const { api, component } = testInventory();
  const { id } = await api.register.add({ name: 'vendor', era: 'legacy' });
  const { revision } = component(id);
  await api.register.edit({ id, revision, fields: { owner: 'Risk' } });

  await expect(api.register.edit({ id, revision, fields: { owner: 'Legal' } })).rejects.toThrow(
    /lead changed its owner while/,
  );
  await api.register.edit({ id, revision, fields: { environment: 'production' } });
  expect(component(id)).toMatchObject({ owner: 'Risk', environment: 'production' });
});

test('a quick probe does not clear replicas that a full probe found to disagree', async () => {
  const { ctx, component } = testInventory();
  const live = { url: (await serverFor('dual')).url };
  const endpoint = describeEndpoint(live, { machine: thisMachine() });
  const work = { signal: new AbortController().signal, progress() {} };
  const [full] = await probeMany([{ endpoint, live }], {}, work);
  const [id] = await saveProbes(ctx, [{ live, observation: { ...full, body: { ...full.body, era: 'mixed' } } }]);
  const [quick] = await probeMany([{ endpoint, live }], { quick: true }, work);
  await saveProbes(ctx, [{ live, observation: quick }]);
  expect([quick.body.era, component(id).era]).toEqual(['dual', 'mixed']);
});

test.each(['before', 'with'])('a config that broke %s an upgrade does not keep the old SDK on record', async (when) => {
  const broken = { '.mcp.json': '{ "mcpServers": ' };
  const { scan, write, component, clock } = testInventory({ ...v1Client('desk'), ...(when === 'before' && broken) });
  await scan();
  clock.set('2027-03-01');
  write({ ...v2Client('desk', "{ versionNegotiation: { mode: 'auto' } }"), ...broken });
  await scan();
  expect(component('desk')).toMatchObject({ era: 'dual', sdks: [{ version: '2.6.0' }] });
});

test('a project that drops its SDK loses it, though a file beside it has never been readable', async () => {
  const { scan, write, names } = testInventory({ ...v1Client('desk'), '.mcp.json': '{ "mcpServers": ' });
  await scan();
  write(npmProject('desk', {}, { 'src/main.ts': '' }));
  await scan();
  expect(names()).toEqual([]);
});

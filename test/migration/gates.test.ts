import { expect, test } from 'vitest';
import { audit } from '../../audit/audit.ts';
import { storeClientTest } from '../../service/clients/file-under.ts';
import { cliUser } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { readyEstate, trafficTotal } from './support.ts';

const word = { note: 'Reviewed', link: 'https://example.com/review' };

test('an attestation settles what was not tested, and never outvotes a failure, however old', async () => {
  const { api, clock, audit, recordPlan, criterion, on, unmet } = await readyEstate();
  recordPlan({ 'transport.retry-once': 'unknown' });
  expect(unmet()).toEqual(['retries']);
  await api.migration.attest({ ...on('retries'), ...word });
  expect(criterion('retries')).toMatchObject({ status: 'pass', basis: 'declared' });

  recordPlan({ 'transport.retry-once': 'fail' });
  expect(criterion('retries')).toMatchObject({ status: 'fail', met: false, attestation: { state: 'outvoted' } });
  clock.set('2027-03-01');
  await audit();
  expect(criterion('retries').status).toBe('unknown');
  await expect(api.migration.attest({ ...on('retries'), ...word })).rejects.toThrow('cannot outvote');
});

test('an attestation ends when the server changes', async () => {
  const { api, ctx, clock, component, endpoint, recordPlan, criterion, on } = await readyEstate();
  recordPlan({ 'transport.retry-once': 'unknown' });
  await api.migration.attest({ ...on('retries'), ...word });
  clock.set('2027-01-09');
  const { body } = component('quotes').endpoints[0].probe;
  ctx.observe([{ kind: 'probe', place: endpoint, body: { ...body, identity: { name: 'quotes', version: '9' } } }]);
  expect(criterion('retries')).toMatchObject({ met: false, attestation: { state: 'expired', expires: '2027-01-08' } });
});

test('a client’s failure stands until a test settles that check', async () => {
  const { ctx, criterion } = await readyEstate();
  const tested = (status) => {
    const checks = [{ id: 'auth.client-iss', status, detail: 'As staged.', exchanges: [] }];
    const findings = { era: 'dual', reason: '', transport: 'streamable-http', identity: null, features: [], checks };
    return storeClientTest(ctx, 'desk', { findings, exchanges: [] });
  };
  await tested('fail');
  await tested('unknown');
  expect(criterion('credentials')).toMatchObject({ status: 'fail', attestable: false });
  await tested('pass');
  expect(criterion('credentials').met).toBe(true);
});

test('a waiver needs a reason and an expiry, and an edit that collides is refused', async () => {
  const { api, recordPlan, criterion, on, gate } = await readyEstate();
  recordPlan({ 'auth.handle-binding': 'fail' });
  const waiver = { ...on('handles'), approver: 'Risk', reason: 'Shared by design', expires: '31 March 2027' };
  await expect(api.migration.waive({ ...waiver, reason: ' ' })).rejects.toThrow('needs a reason');
  await expect(api.migration.waive({ ...waiver, expires: '' })).rejects.toThrow('needs an expiry');
  await expect(api.migration.waive({ ...waiver, expires: '03/04/2027' })).rejects.toThrow('could be');
  await expect(api.migration.waive({ ...waiver, expires: '2026-01-01' })).rejects.toThrow('has already passed');
  await api.migration.waive(waiver);
  expect(criterion('handles')).toMatchObject({ status: 'fail', met: true, waiver: { expires: '2027-03-31' } });
  await expect(api.migration.waive(waiver)).rejects.toThrow('lead changed the gate of quotes');
  await api.migration.withdraw({ ...on('handles'), what: 'waive' });
  expect(gate().open).toBe(false);
});

test('a sign-off outlasts an audit that finds the same, and is flagged when the server goes down', async () => {
  const { api, clock, audit, server, gate, unmet } = await readyEstate();
  await api.migration.signOff({ gate: gate().id, seal: (await api.migration.gate({ id: gate().id })).seal });
  clock.set('2027-01-10');
  await audit();
  expect(gate().signOff).toMatchObject({ by: 'lead', changed: [] });
  await server.close();
  await audit();
  expect(unmet()).toEqual(expect.arrayContaining(['discovery', 'handles', 'rollback']));
  expect(gate().signOff.changed).toContain('discovery');
  await expect(api.migration.signOff({ gate: gate().id, seal: '' })).rejects.toThrow('is closed');
});

test('a slice answers for its clients too, and moves on only through an open gate', async () => {
  const { api, ctx, gate, unmet, importEstate, inventory } = await readyEstate();
  const id = await api.migration.saveSlice({ name: 'First', members: [{ server: 'quotes' }] });
  const move = () => api.migration.moveSlice({ id, revision: ctx.result().slices[0].revision, stage: 'piloting' });
  expect(unmet('First')).toEqual(['deprecations']);
  await expect(move()).rejects.toThrow('closed on deprecations');
  await api.migration.attest({ gate: gate('First').id, revision: 0, criterion: 'deprecations', ...word });
  await move();
  expect(ctx.result().slices).toMatchObject([{ stage: 'piloting' }]);

  await importEstate({ ...inventory, servers: [...inventory.servers, { name: 'news' }] });
  const members = [{ server: 'quotes' }, { server: 'news' }];
  await api.migration.saveSlice({ slice: ctx.result().slices[0], name: 'First', members });
  expect(unmet('First')).toContain('deprecations');
  expect(ctx.result().attention[0].title).toBe('First is rolling out with its gate closed');
});

test('a slice stays closed while a client still calls a member that was retired', async () => {
  const { api, edit, gate, criterion, importEstate, inventory } = await readyEstate();
  await importEstate({
    servers: [...inventory.servers, { name: 'news', era: 'dual' }],
    clients: [...inventory.clients, { name: 'wire', era: 'dual', uses: ['news'] }],
  });
  await api.migration.saveSlice({ name: 'First', members: [{ server: 'quotes' }, { server: 'news' }] });
  await edit('news', { retired: true });
  await api.migration.attest({ gate: gate('First').id, revision: 0, criterion: 'deprecations', ...word });
  expect(criterion('pairings', 'First')).toMatchObject({ status: 'fail', detail: expect.stringContaining('news') });
  expect(gate('First').open).toBe(false);
});

test('dropping legacy takes a quiet week on record, and leaves the server’s own gate alone', async () => {
  const { ctx, server, endpoint } = await readyEstate();
  const given = (from, to, ...eras) => {
    const totals = eras.map((era) => trafficTotal(server, endpoint, era, `${to}T00:00:00.000Z`));
    const periods = from ? [{ endpoint, from: `${from}T00:00:00.000Z`, to: `${to}T00:00:00.000Z` }] : [];
    const { gates, legacyGates } = audit({ ...ctx.records(), traffic: { totals, periods } });
    expect(gates[0].open).toBe(true);
    return legacyGates[0].criteria.map(({ status }) => status);
  };
  expect(given()).toEqual(['pass', 'pass', 'unknown']);
  expect(given('2026-12-20', '2027-01-03', 'modern')).toEqual(['pass', 'pass', 'pass']);
  expect(given('2027-01-02', '2027-01-03', 'modern')).toEqual(['pass', 'pass', 'unknown']);
  expect(given('2026-12-06', '2026-12-20', 'modern')).toEqual(['pass', 'pass', 'unknown']);
  expect(given('2026-12-20', '2027-01-03', 'modern', 'unknown').at(-1)).toBe('unknown');
  expect(given('2026-12-20', '2027-01-03', 'legacy')).toEqual(['pass', 'fail', 'fail']);
});

test('decisions in the estate file are recorded once, and leave later edits alone', async () => {
  const { api, ctx, inventory, importEstate, recordPlan, unmet } = await readyEstate();
  recordPlan({ 'transport.retry-once': 'fail', 'rollback.legacy-path': 'unknown' });
  const file = {
    ...inventory,
    slices: [{ name: 'First', owner: 'Platform', members: ['quotes'] }],
    assessments: [{ server: 'quotes', privilege: 'High', reason: 'Moves money' }],
    assignments: [{ component: 'desk', feature: 'sampling', owner: 'Trading', due: '1 June 2027' }],
    attestations: [{ server: 'quotes', criterion: 'rollback', date: '2027-01-02', ...word }],
    waivers: [
      { server: 'quotes', criterion: 'retries', approver: 'Risk', reason: 'Reads only', expires: '2027-03-31' },
    ],
  };
  await importEstate(file);
  expect(unmet()).toEqual([]);
  const [{ id, revision, members }] = ctx.result().slices;
  await api.migration.saveSlice({ slice: { id, revision }, name: 'First', owner: 'Payments', members });
  const count = ctx.records().decisions.length;
  await importEstate(file);
  expect(ctx.records().decisions).toHaveLength(count);

  await importEstate({ ...file, waivers: [], slices: [{ ...file.slices[0], target: '2027-02-01' }] });
  expect(ctx.result().slices).toMatchObject([{ owner: 'Payments', target: '2027-02-01', risk: 'high' }]);
  expect(unmet()).toEqual(['retries']);
  await importEstate(file);
  expect(unmet()).toEqual([]);

  const waiver = 'waivers:\n  - server: quots\n    criterion: cache\n    approver: Risk\n    reason: Later\n';
  await expect(importEstate(waiver)).rejects.toThrow('needs an expiry');
  await expect(importEstate(`${waiver}    expires: 2027-03-31\n`)).rejects.toThrow(/2.*near matches: quotes/);
});

test('the commands give their fields and exit codes', async () => {
  const { run, json, home } = cliUser();
  expect(await run('gates')).toMatchObject({ code: 2, stderr: expect.stringContaining('no server') });
  writeFiles(home, {
    'estate.yaml': {
      servers: [
        { name: 'quotes', era: 'dual' },
        { name: 'news', era: 'legacy', transport: 'http+sse' },
      ],
      clients: [{ name: 'desk', era: 'legacy', uses: ['quotes'] }],
    },
  });
  await run('import', 'estate.yaml');
  const cell = { client: 'desk', server: 'quotes', basis: 'declared', reason: expect.any(String) };
  expect((await json('matrix', '--drop-legacy', 'quotes')).cells).toMatchObject([{ ...cell, verdict: 'breaks' }]);
  expect((await json('matrix')).cells).toMatchObject([{ ...cell, verdict: 'works' }]);
  expect((await json('deprecations')).items).toMatchObject([
    { component: 'news', feature: 'http-sse', owner: null, earliestRemoval: '2026-09-03' },
  ]);
  expect((await json('gates', 'Quotes')).gates).toMatchObject([{ subject: 'quotes', open: false }]);
  expect((await run('gates', '--drop-legacy', 'quotes')).code).toBe(1);
  expect(await run('gates', 'quots')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('near matches: quotes'),
  });
}, 60_000);

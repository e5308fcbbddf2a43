import { readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { serverFor, testInventory } from '../support/inventory.ts';
import { inFolder, v1Client } from '../support/projects.ts';

test('a moved estate file keeps edits, its secrets and its say over waivers, and leaves nothing behind', async () => {
  const { url } = await serverFor('dual', { token: 'CANARY-1234' });
  const estate = {
    servers: [{ name: 'quotes', url, headers: { Authorization: 'Bearer CANARY-1234' } }],
    clients: [{ name: 'desk', repository: './desk', owner: 'Trading', uses: ['quotes'] }],
  };
  const waivers = [
    { server: 'quotes', criterion: 'rollback', approver: 'Risk', reason: 'Pilot', expires: '2027-06-01' },
  ];
  const { ctx, api, finish, path, write, audit, edit, component, names } = testInventory({
    ...inFolder('old/desk', v1Client('desk-package')),
    'old/estate.yaml': { ...estate, waivers },
  });
  const importFrom = (folder) => finish(api.sources.importFile({ path: path(`${folder}/estate.yaml`) }));
  const rollback = () => ctx.result().gates[0].criteria.find(({ id }) => id === 'rollback');
  await importFrom('old');
  await audit();
  await edit('desk', { owner: 'Pricing' });
  expect(JSON.stringify(rollback())).toContain('Pilot');

  renameSync(path('old'), path('new'));
  write({ 'new/estate.yaml': estate });
  await importFrom('new');
  expect(await audit()).toMatchObject({ scanned: 1, probed: 1, gaps: [] });
  expect(names()).toEqual(['desk', 'quotes']);
  expect(component('desk')).toMatchObject({ owner: 'Pricing', era: 'legacy' });
  expect(JSON.stringify(rollback())).not.toContain('Pilot');
});

test('a client that is renamed, or put in another environment, stays the same component', async () => {
  const { ctx, importEstate } = testInventory();
  for (const [name, environment] of [
    ['desk', 'staging'],
    ['desk-agent', 'staging'],
    ['desk-agent', 'production'],
  ]) {
    await importEstate({ clients: [{ name, environment, repository: './desk' }] });
    expect(ctx.result().components).toMatchObject([{ id: 'entry:client:desk@staging', name, environment }]);
  }
});

test('a file for each environment gives a component for each, however alike they are', async () => {
  const estate = (environment) => ({
    servers: [{ name: 'notes', environment, command: 'node notes.js' }],
    clients: [{ name: 'desk', environment, repository: './desk', uses: ['notes'] }],
  });
  const { ctx, api, finish, path } = testInventory({ 'a.yaml': estate('staging'), 'b.yaml': estate('production') });
  await finish(api.sources.importFile({ path: path() }));
  expect(ctx.result().components).toHaveLength(4);
  expect(
    ctx
      .result()
      .integrations.map(({ environment }) => environment)
      .sort(),
  ).toEqual(['production', 'staging']);
});

test('an unchanged file leaves a later edit of a field that was already as the file has it', async () => {
  const { api, importEstate, edit, component } = testInventory();
  await api.register.add({ name: 'vendor', owner: 'Risk' });
  await importEstate({ servers: [{ name: 'vendor', owner: 'Risk' }] });
  await edit('vendor', { owner: 'Legal' });
  await importEstate();
  expect(component('vendor').owner).toBe('Legal');
});

test('a secret pasted into any field is not stored', async () => {
  const { importEstate, register, component } = testInventory();
  const address = 'postgres://reader:CANARY-1@db.example.com/books';
  const fields = ['notes', 'owner', 'classification', 'authentication', 'downstream', 'tools'];
  await importEstate({ servers: [{ name: 'ledger', ...Object.fromEntries(fields.map((field) => [field, address])) }] });
  expect(component('ledger').declared.downstream[0]).toContain('db.example.com/books');
  for (const file of [register, `${register}-wal`]) expect(readFileSync(file, 'latin1')).not.toContain('CANARY');
});

test('a pairing test does not speak for a server that has since been given another address', async () => {
  const { ctx, importEstate, component } = testInventory();
  const estate = (host) => ({
    servers: [{ name: 'quotes', url: `https://${host}.example.com/mcp` }],
    clients: [{ name: 'desk', uses: ['quotes'] }],
  });
  await importEstate(estate('old'));
  const ends = { client: component('desk').id, server: component('quotes').id };
  const body = { ...ends, outcome: 'works', reason: 'It connected.', revision: '2025-11-25' };
  ctx.observe([{ kind: 'pairing-test', place: 'desk with quotes', body }]);
  expect(ctx.result().cells).toMatchObject([{ verdict: 'works' }]);

  await importEstate(estate('new'));
  expect(ctx.result().cells).toMatchObject([{ verdict: 'unknown' }]);
});

test('a secret pasted into a decision is not stored, and its links still lead somewhere', async () => {
  const { ctx, importEstate } = testInventory();
  const page = 'wiki.example.com/d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs74OgvE2upms/view?pageId=123';
  const [text, link] = ['Run it with token=CANARY-1', `https://reader:CANARY-2@${page}&access_token=CANARY-3`];
  await importEstate({
    servers: [{ name: 'ledger' }],
    assignments: [{ component: 'ledger', feature: 'sessions', plan: text, ticket: link }],
    attestations: [{ server: 'ledger', criterion: 'traces', date: '2027-01-01', note: text, link }],
    waivers: [{ server: 'ledger', criterion: 'rollback', approver: 'Risk', reason: text, expires: '2027-06-01' }],
  });
  const { decisions } = ctx.records();
  expect(JSON.stringify(decisions)).not.toContain('CANARY');
  const kept = `https://${page}&access_token=REDACTED`;
  expect(decisions.flatMap((decision) => decision.link ?? decision.ticket ?? [])).toEqual([kept, kept]);
});

import { expect, test } from 'vitest';
import { testInventory } from '../support/inventory.ts';
import { samplingServer } from '../support/projects.ts';

test('a client’s history holds the changes to its pairings, and no other client’s', async () => {
  const { api, importEstate, edit, component } = testInventory();
  const clients = ['desk', 'desk-two'].map((name) => ({ name, era: 'legacy', uses: ['quotes'] }));
  await importEstate({ servers: [{ name: 'quotes', era: 'dual' }], clients });
  await edit('quotes', { era: 'modern' });
  const changes = await api.views.changes({ component: component('desk').id });
  expect(changes.filter(({ about }) => about === 'cell').map(({ summary }) => summary)).toEqual([
    expect.stringContaining('desk with quotes now breaks'),
    'New pairing: desk with quotes works.',
  ]);
});

test('an assignment follows a repository into each environment that runs it', async () => {
  const { api, ctx, scan, importEstate } = testInventory(samplingServer('quotes'));
  await scan('.');
  await api.migration.assign({ items: await api.migration.matchingItems({ feature: 'sampling' }), owner: 'Trading' });
  await importEstate({
    servers: ['staging', 'production'].map((environment) => ({ name: 'quotes', environment, repository: '.' })),
  });
  const items = ctx.result().deprecations.filter(({ feature }) => feature === 'sampling');
  expect(items.map(({ owner }) => owner)).toEqual(['Trading', 'Trading']);
});

test('a closed item stays listed however much has happened since', async () => {
  const { api, ctx, importEstate, edit } = testInventory();
  await importEstate({ servers: [{ name: 'news', era: 'legacy', transport: 'http+sse' }] });
  await edit('news', { transport: 'streamable-http' });
  const other = { about: 'component', key: 'other', component: 'other', direction: 'neutral', summary: 'Other.' };
  ctx.store.journal.append(Array(6000).fill(other), {}, ctx.now());
  const { rows } = await api.migration.closedItems({});
  expect(rows).toMatchObject([{ summary: expect.stringMatching(/^Closed: .* in news/) }]);
  expect((await api.migration.item({ id: rows[0].key })).history).toHaveLength(2);
});

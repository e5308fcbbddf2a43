import { expect, test } from 'vitest';
import { auditedEstate, reporting } from './support.ts';

const home = {
  'home/.cursor/mcp.json': {
    mcpServers: { wiki: { url: 'https://wiki.example/mcp' }, files: { command: 'npx', args: ['files-server'] } },
  },
};

/** Entered, probed and discovered components, some of them at odds with what was entered. */
async function mixedEstate() {
  const estate = await auditedEstate();
  estate.write(home);
  await estate.scan('home', 'home');
  await estate.edit('wiki', { owner: 'Workplace' });
  await estate.edit('ledger', { era: 'dual', tools: ['a,b', 'c'], name: 'Ledger; the "old" one' });
  await estate.api.register.add({
    name: '=1+1',
    command: ['node', 'my server.js'],
    cwd: '/srv',
    env: { KEY: '${env:KEY}' },
    notes: '-two\nlines',
    retired: true,
  });
  await estate.api.register.add({
    name: '決済',
    kind: 'client',
    uses: ['wiki', 'quotes'],
    sdk: '@acme/mcp',
    sdkVersion: '1.10',
    versions: ['2025-06-18', '2025-11-25'],
  });
  return estate;
}

const change = (rows, name, cells) => rows.map((row) => (row.Name === name ? { ...row, ...cells } : row));

test.each(['csv', 'xlsx'])('an unedited %s changes nothing, and restores what was entered', async (format) => {
  const estate = await mixedEstate();
  const file = await estate.exported(`register.${format}`);
  const before = estate.decisions();
  await estate.importSheet(file, `again.${format}`);
  expect(estate.decisions()).toBe(before);

  const empty = reporting();
  expect(await empty.importSheet(file, `register.${format}`)).toMatch(/2 rows left out.*enter the address again for/);
  const { [estate.component('wiki').id]: wiki, ...restored } = empty.entered();
  expect(wiki).toEqual({ name: 'wiki', kind: 'server', owner: 'Workplace' });
  // The key of an address with a secret in it depends on the secret, which no export holds.
  const withoutKeys = (entered) => JSON.parse(JSON.stringify(entered).replace(/#[0-9a-f]{4}/g, ''));
  expect(withoutKeys(restored)).toEqual(withoutKeys(estate.entered()));
  expect(new Set(empty.ctx.result().components.map(({ side }) => side.basis))).not.toContain('tested');
  expect(await empty.importSheet(file, `register.${format}`)).toContain('0 components added, 0 updated');
});

test('only the edited cells change, even where the register has moved on', async () => {
  const estate = await mixedEstate();
  let rows = await estate.rows();
  await estate.edit('vendor', { owner: 'Procurement' });
  await estate.edit('desk', { owner: null });
  estate.clock.set('2027-03-01');
  rows = change(rows, 'quotes', { Name: 'prices', Owner: '', 'Protocol versions': '28/07/2026' });
  rows = change(rows, 'files', { Classification: 'internal' });
  rows = change(rows, 'Cursor', { Uses: 'wiki; files; vendor' });
  const before = estate.decisions();
  await estate.importSheet(rows);
  expect(
    estate.ctx
      .records()
      .decisions.slice(before)
      .map(({ fields }) => fields),
  ).toEqual([
    { uses: [estate.component('vendor').id] },
    { classification: 'internal' },
    { name: 'prices', owner: null },
  ]);
});

test('without its record column, an export still enters no finding', async () => {
  const estate = await mixedEstate();
  const rows = (await estate.rows()).map(({ 'Export record (do not edit)': _, ...row }) => row);
  const before = estate.decisions();
  await estate.importSheet(change(rows, 'files', { Owner: 'Platform' }));
  expect(
    estate.ctx
      .records()
      .decisions.slice(before)
      .map(({ fields }) => fields),
  ).toEqual([{ owner: 'Platform' }]);
});

test('a copied row is a new component, and a masked address cannot be half edited', async () => {
  const estate = await mixedEstate();
  const rows = await estate.rows();
  const quotes = rows.find(({ Name }) => Name === 'quotes');
  await expect(estate.importSheet(change(rows, 'quotes', { URL: 'https://new.example/mcp' }))).rejects.toThrow(
    /still holds REDACTED/,
  );
  await estate.importSheet([...rows, { ...quotes, Name: 'rates', URL: 'https://rates.example/mcp', Headers: '' }]);
  expect(estate.component('rates')).toMatchObject({
    owner: 'Market data',
    era: 'unknown',
    tools: [],
    url: 'https://rates.example/mcp',
  });
  expect(estate.component('quotes').era).toBe('modern');
});

test('a number that a spreadsheet program rewrote in the CSV is no edit', async () => {
  const { importSheet, rows, component } = reporting();
  await importSheet('Name,URL,SDK version\n007,https://a.example/mcp,1.10');
  const [row] = await rows();
  const saved = { ...row, Name: '7', 'SDK version': '1.1' };
  expect(await importSheet([saved])).toContain('0 updated and 1 unchanged');
  const empty = reporting();
  await empty.importSheet([saved]);
  expect(empty.component('007').declared.sdkVersion).toBe('1.10');
  await importSheet([{ ...saved, 'SDK version': '1.2' }]);
  expect(component('007').declared.sdkVersion).toBe('1.2');
});

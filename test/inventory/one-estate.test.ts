import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { addDays, dayOf } from '../../model/time.ts';
import { cliUser } from '../support/cli.ts';
import { testInventory } from '../support/inventory.ts';
import { inFolder, samplingServer } from '../support/projects.ts';

const cursor = (servers) => ({ '.cursor/mcp.json': { mcpServers: servers } });

test('a repository, its endpoint and many config entries are one server', async () => {
  const { ctx, scan, importEstate, component, edit } = testInventory({
    ...inFolder('ledger', samplingServer('@acme/ledger')),
    ...inFolder('one', cursor({ books: { url: 'https://ledger.example.com/mcp?key=first-key-1' } })),
    ...inFolder(
      'two',
      cursor({
        gl: { url: 'https://LEDGER.example.com/mcp?key=second-key-2' },
        local: { command: 'npx', args: ['-y', '@acme/ledger@0.9.0'] },
      }),
    ),
  });
  await scan('one', 'home');
  await scan('two', 'home');
  await edit('books', { classification: 'Restricted' });
  await importEstate({ servers: [{ name: 'ledger', url: 'https://ledger.example.com/mcp', repository: './ledger' }] });
  await scan('ledger');

  expect(ctx.result().components.map(({ name }) => name)).toEqual(['Cursor', 'ledger']);
  expect(component('ledger')).toMatchObject({ classification: 'Restricted', sdks: [{ version: '1.25.3' }] });
  expect(component('ledger').places).toHaveLength(4);
  // Release 0.9.0 is not the repository's code, so that code says nothing about it.
  expect(component('ledger').endpoints.find(({ endpoint }) => endpoint.command).side.era).toBe('unknown');
});

test('one program set up twice under two names is two servers', async () => {
  const database = (name) => ({ command: 'npx', args: ['-y', '@acme/postgres-mcp@1.0.0', `--database=${name}`] });
  const { scan, names } = testInventory({
    ...cursor({ live: database('live'), test: database('test') }),
    '.mcp.json': { mcpServers: { live: database('live') } },
  });
  await scan();
  expect(names()).toEqual(['Claude Code', 'Cursor', 'live', 'test']);
});

test('a likeness is only suggested, and a person can merge, split or turn it down', async () => {
  const { api, scan, component, names, edit } = testInventory({
    ...samplingServer('ledger-mcp-server'),
    ...cursor({ Ledger: { url: 'https://books.example.com/mcp' } }),
  });
  await scan();
  await edit('Ledger', { owner: 'Finance' });
  const [repository, endpoint] = [component('ledger-mcp-server').id, component('Ledger').id];
  expect(await api.register.mergeSuggestions({})).toMatchObject([{ reason: 'Both go by the name "ledger".' }]);

  await api.register.merge({ component: endpoint, into: repository });
  await scan();
  expect(names()).toEqual(['Cursor', 'ledger-mcp-server']);
  expect(component(repository)).toMatchObject({ owner: 'Finance', url: 'https://books.example.com/mcp' });

  await api.register.split({ id: repository, alias: endpoint });
  expect(component(repository)).toMatchObject({ owner: null, url: null });
  expect(component(endpoint).owner).toBe('Finance');
  expect(await api.register.mergeSuggestions({})).toEqual([]);
});

test("snapshots hold no secret, merge once, and another machine's local entries are neither merged nor probed", async () => {
  const { ctx, api, finish, path, audit, clock } = testInventory({
    'snapshots/.keep': '',
    ...inFolder(
      'home',
      cursor({
        wiki: { url: 'https://wiki.example.com/mcp', headers: { Authorization: 'Bearer CANARY-1' } },
        dev: { url: 'http://localhost:3000/mcp' },
        notes: { command: 'node', args: ['/opt/notes.js'], env: { KEY: 'CANARY-2' } },
      }),
    ),
  });
  for (const machine of ['laptop-1', 'laptop-2']) {
    const file = path(`snapshots/${machine}.json`);
    await cliUser({ MCP_ESTATE_MACHINE: machine }).run('scan', '--home', path('home'), '--snapshot', file);
    expect(readFileSync(file, 'utf8')).not.toContain('CANARY');
  }
  // Snapshots are dated by the real clock.
  clock.set(addDays(dayOf(new Date().toISOString()), 1));
  const importAll = () => finish(api.sources.importFile({ path: path('snapshots') }));
  expect((await importAll()).summary).toEqual(['2 scans merged from 2 snapshots.']);
  expect((await importAll()).summary[0]).toMatch(/^0 scans merged/);

  expect(ctx.result().components.map(({ name }) => name)).toEqual(['Cursor', 'dev', 'dev', 'notes', 'notes', 'wiki']);
  expect(await api.sources.waiting()).toMatchObject([{ name: 'wiki', endpoint: { headers: {} } }]);
  expect(await audit()).toMatchObject({ scanned: 0, probed: 0 });
});

test('a later snapshot of an unchanged machine renews its date and adds no copy', async () => {
  const { ctx, api, finish, path, write, clock } = testInventory(
    inFolder('home', cursor({ notes: { command: 'notes' } })),
  );
  await cliUser({ MCP_ESTATE_MACHINE: 'laptop' }).run('scan', '--home', path('home'), '--snapshot', path('taken.json'));
  const snapshot = JSON.parse(readFileSync(path('taken.json'), 'utf8'));
  clock.set('2027-02-10');
  for (const takenAt of ['2027-02-01T08:00:00.000Z', '2027-02-08T08:00:00.000Z']) {
    write({ 'taken.json': { ...snapshot, takenAt } });
    await finish(api.sources.importFile({ path: path('taken.json') }));
    expect(ctx.result().sources[0].scan.lastAt).toBe(takenAt);
  }
  expect(ctx.store.observations.history('scan', ctx.result().sources[0].key)).toHaveLength(1);
});

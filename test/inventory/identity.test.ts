import { renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { testInventory } from '../support/inventory.ts';
import { inFolder, samplingServer, v1Client, v2Client } from '../support/projects.ts';

const cursor = (servers) => ({ '.cursor/mcp.json': { mcpServers: servers } });
const database = (name) => ({ command: 'npx', args: ['-y', '@acme/postgres-mcp@1.0.0', `--database=${name}`] });
const dualClient = (name) => v2Client(name, "{ versionNegotiation: { mode: 'auto' } }");

test('two set-ups of one program stay apart on every machine, in whatever order they are listed', async () => {
  const { scan, component } = testInventory({
    ...inFolder(
      'a',
      cursor({ one: { url: 'https://gw.example.com/mcp?to=1' }, two: { url: 'https://gw.example.com/mcp?to=2' } }),
    ),
    ...inFolder(
      'b',
      cursor({ two: { url: 'https://gw.example.com/mcp?to=2' }, one: { url: 'https://gw.example.com/mcp?to=1' } }),
    ),
    ...inFolder('c', cursor({ two: { url: 'https://gw.example.com/mcp?to=2' } })),
  });
  for (const home of ['c', 'b', 'a']) await scan(home, 'home');
  expect(component('one')).toMatchObject({ endpoints: [{}], places: [{}, {}] });
  expect(component('two')).toMatchObject({ endpoints: [{}], places: [{}, {}, {}] });
});

test('an owner stays with its set-up as others of the same program come and go', async () => {
  const { ctx, scan, write, component, edit } = testInventory(cursor({ live: database('live') }));
  await scan();
  await edit('live', { owner: 'Payments' });

  write(cursor({ archive: database('archive'), live: database('live') }));
  await scan();
  expect([component('archive').owner, component('live').owner]).toEqual([null, 'Payments']);

  write(cursor({ archive: database('archive') }));
  await scan();
  await scan();
  expect(component('archive').owner).toBeNull();
  expect(ctx.result().components.find(({ owner }) => owner).state).toBe('gone');
});

test('a module that two projects each start from their own folder is two servers', async () => {
  const config = (folder) =>
    inFolder(folder, cursor({ dev: { command: 'python', args: ['-m', 'server'], cwd: `/srv/${folder}` } }));
  const { scan, names } = testInventory({ ...config('a'), ...config('b') });
  await scan();
  expect(names()).toEqual(['Cursor', 'dev', 'dev']);
});

test('servers entered at one address each get only their own config entries', async () => {
  const [staging, production] = ['staging', 'production'].map((to) => `https://gw.example.com/mcp?to=${to}`);
  const { ctx, scan, importEstate, component } = testInventory(cursor({ quotes: { url: production } }));
  await scan();
  await importEstate({
    servers: [
      { name: 'quotes', environment: 'staging', url: staging },
      { name: 'quotes', environment: 'production', url: production },
    ],
  });
  expect(ctx.result().integrations).toMatchObject([{ server: component('quotes@production').id }]);
});

test.each(['scan', 'import'])(
  'an entry that names no place is the project of its name, with the %s first',
  async (first) => {
    const { scan, importEstate, component, names } = testInventory(inFolder('desk', v1Client('desk')));
    if (first === 'scan') await scan();
    await importEstate({ clients: [{ name: 'desk', owner: 'Trading' }] });
    await scan();
    expect(names()).toEqual(['desk']);
    expect(component('desk')).toMatchObject({ owner: 'Trading', era: 'legacy' });
  },
);

test('an entered command is the project that holds its script, or the package that a config also starts', async () => {
  const { scan, importEstate, component, names } = testInventory({
    ...inFolder('ledger', samplingServer('ledger-package')),
    ...cursor({ pg: database('live') }),
  });
  await importEstate({
    servers: [
      { name: 'ledger', command: 'node ledger/dist/server.js' },
      { name: 'database', command: 'npx @acme/postgres-mcp --database=live' },
    ],
  });
  await scan();
  expect(names()).toEqual(['Cursor', 'database', 'ledger']);
  expect(component('ledger').featureUses).toMatchObject([{ feature: 'sampling' }]);
});

test('a repository inside a project is that project only where it holds MCP code', async () => {
  const { importEstate, audit, component } = testInventory(dualClient('suite'));
  await importEstate({
    sources: ['.'],
    clients: [
      { name: 'there', repository: './src' },
      { name: 'mistyped', repository: './scr' },
    ],
  });
  await audit();
  expect([component('there').era, component('mistyped').era]).toEqual(['dual', 'unknown']);
});

test('an entered era outlasts a scan that agrees with it, and not one that contradicts it', async () => {
  const { scan, edit, component, clock } = testInventory({
    ...inFolder('a', v1Client('a')),
    ...inFolder('b', dualClient('b')),
  });
  await scan();
  for (const name of ['a', 'b']) await edit(name, { era: 'dual' });
  clock.set('2027-03-01');
  expect([component('a').era, component('b').era]).toEqual(['unknown', 'dual']);
});

test('a checkout that has moved is offered what was entered for it', async () => {
  const { api, scan, edit, path, component } = testInventory({ ...inFolder('old/desk', v1Client('desk')) });
  await scan();
  await edit('desk', { owner: 'Trading' });
  renameSync(path('old'), path('new'));
  await scan();
  const [{ component: gone, into }] = await api.register.mergeSuggestions({});
  await api.register.merge({ component: gone.id, into: into.id });
  expect(component('desk')).toMatchObject({ owner: 'Trading', state: 'active', era: 'legacy' });
});

test('entries stay apart where the register already had their address from a config and by hand', async () => {
  const url = 'https://quotes.example.com/mcp';
  const { ctx, scan, edit, importEstate } = testInventory(cursor({ q: { url } }));
  await scan();
  await edit('q', { url, classification: 'Internal' });
  await importEstate({
    servers: ['staging', 'production'].map((environment) => ({ name: 'quotes', url, environment })),
  });
  expect(ctx.result().components.filter(({ kind }) => kind === 'server')).toMatchObject([
    { name: 'quotes', environment: 'production', classification: 'Internal' },
    { name: 'quotes', environment: 'staging', classification: 'Internal' },
  ]);
});

test("a config's label joins an entry that only gives an owner, and not one that gives an era", async () => {
  const { scan, importEstate, names, component } = testInventory(
    cursor({ wiki: { url: 'https://wiki.example.com/mcp' }, research: database('research') }),
  );
  await importEstate({
    servers: [
      { name: 'wiki', owner: 'Intranet' },
      { name: 'research', era: 'legacy' },
    ],
  });
  await scan();
  expect(names()).toEqual(['Cursor', 'research', 'research', 'wiki']);
  expect(component('wiki')).toMatchObject({ owner: 'Intranet', url: 'https://wiki.example.com/mcp' });
});

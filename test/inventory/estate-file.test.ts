import { expect, test } from 'vitest';
import { testInventory } from '../support/inventory.ts';
import { inFolder, v1Client, v2Client } from '../support/projects.ts';

const estate = `
servers:
  - { name: quotes, url: "https://quotes.example.com/mcp", environment: production, owner: Market data }
  - { name: quotes, url: "https://quotes.staging.example.com/mcp", environment: staging }
clients:
  - { name: desk-agent, environment: staging, owner: Trading, uses: [quotes], sdk: "@modelcontextprotocol/sdk", sdkVersion: 1.10.0 }
`;

test('importing twice changes nothing, and a client uses the server of its own environment', async () => {
  const { ctx, importEstate, component } = testInventory();
  await importEstate(estate);
  const { decisions } = ctx.records();

  expect(await importEstate()).toMatchObject({
    changes: [],
    summary: [expect.stringContaining('0 updated and 3 unchanged')],
  });
  expect(ctx.records().decisions).toEqual(decisions);
  expect(ctx.result().integrations).toMatchObject([{ server: component('quotes@staging').id, environment: 'staging' }]);
  expect(component('desk-agent')).toMatchObject({ era: 'legacy', side: { basis: 'declared' } });
});

test('an unchanged file leaves an edit made in the app, and a changed one replaces only what changed', async () => {
  const { importEstate, component, edit } = testInventory();
  await importEstate(estate);
  await edit('quotes@production', { owner: 'Pricing', name: 'prices', classification: 'Internal' });

  await importEstate();
  expect(component('prices')).toMatchObject({ owner: 'Pricing' });

  await importEstate(estate.replace('Market data', 'Reference data').replace('owner: Trading, ', ''));
  expect(component('prices')).toMatchObject({ owner: 'Reference data', classification: 'Internal' });
  expect(component('desk-agent').owner).toBeNull();
});

test.each([
  ['its URL', (text) => text.replace('quotes.example.com', 'new.example.com')],
  ['its environment', (text) => text.replace('production', 'live')],
  ['its name', (text) => text.replace('name: quotes', 'name: prices')],
])('a server stays the same component when %s changes', async (_, change) => {
  const { ctx, importEstate } = testInventory();
  const ids = () =>
    ctx
      .result()
      .components.map(({ id }) => id)
      .sort();
  await importEstate(estate);
  const before = ids();
  await importEstate(change(estate));
  expect(ids()).toEqual(before);
});

test.each([
  ['servers:\n  - name: a\n    ownr: x\n', /line 3: "ownr" is not a known field/],
  ['servers:\n  - name: a\n  - url: https://b.example.com\n', /line 3: "name" is not valid: it is missing/],
  ['servers:\n  - name: a\n  - name: b\n    url: b.example.com\n', /line 3: Its URL is not valid/],
  ['servers:\n  - name: a\n    era: new\n', /line 3: "era" is not valid/],
  ['servers:\n  - name: a\n  - name: A\n', /line 3: "A" is listed twice/],
  [
    'servers:\n  - name: quotes\nclients:\n  - name: c\n    uses: [qoutes]\n',
    /line 5: No server is named "qoutes"; near matches: quotes/,
  ],
  ['servers:\n  - name: a\n    headers: { Authorization: "Bearer CANARY\n', /line \d: this is not valid YAML/],
  [
    'clients:\n  - name: c\n    uses: ["https://u:CANARY@q.example.com/mcp?k=CANARY"]',
    /line 3: No server is named "https:\/\/q.example.com\/mcp"/,
  ],
  ['', /it has no sources, servers or clients/],
  [Buffer.from('servers:\n  - name: Z\xfcrich\n', 'latin1'), /line 2: it has bytes that are not UTF-8/],
])('an invalid file is refused with its line, and nothing is stored: %#', async (text, cause) => {
  const { ctx, importEstate } = testInventory();
  const error = await importEstate(text).catch((refusal) => refusal);
  expect(error.message).toMatch(cause);
  expect(error.message).not.toContain('CANARY');
  expect(ctx.records().decisions).toEqual([]);
});

test('a byte-order mark, UTF-16, CRLF, letter case and lists typed as text read as the clean file does', async () => {
  const { importEstate, component } = testInventory();
  const text =
    'servers:\n  - name: Zürich\n    era: Dual\n    transport: SSE\n    sdkVersion: 1.10\nclients:\n  - name: c\n    uses: zürich\n';
  await importEstate(Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'));
  expect(component('Zürich').declared).toMatchObject({ era: 'dual', transport: 'http+sse', sdkVersion: '1.10' });
  expect(component('c').declared.uses).toEqual([component('Zürich').id]);
});

test('a repository inside a listed source is scanned once, and each client gets its own project', async () => {
  const { ctx, importEstate, audit, component, names } = testInventory({
    ...inFolder('checkouts/old', v1Client('old-package')),
    ...inFolder('checkouts/new', v2Client('new-package', "{ versionNegotiation: { mode: 'auto' } }")),
  });
  await importEstate({
    sources: ['./checkouts'],
    clients: [
      { name: 'old', repository: './checkouts/old' },
      { name: 'new', repository: 'checkouts/new/', environment: 'staging' },
      { name: 'new', repository: 'checkouts/new', environment: 'production' },
      { name: 'missing', repository: './elsewhere' },
    ],
  });
  const { gaps } = await audit();

  expect(ctx.result().sources).toHaveLength(2);
  expect(names()).toEqual(['missing', 'new', 'new', 'old']);
  expect(['old', 'new@staging', 'new@production', 'missing'].map((name) => component(name).era)).toEqual([
    'legacy',
    'dual',
    'dual',
    'unknown',
  ]);
  expect(gaps).toMatchObject([{ reason: expect.stringMatching(/elsewhere.*does not exist/) }]);
});

test("a command's arguments may be listed apart, as in a host's config", async () => {
  const { importEstate, component } = testInventory();
  await importEstate('servers:\n  - { name: notes, command: node, args: [my notes.js, --port, 80] }');
  expect(component('notes').declared.endpoint.command).toEqual(['node', 'my notes.js', '--port', '80']);
});

test('a JSON estate file is known by any of its sections, so a stray field is named', async () => {
  const { api, finish, path, names } = testInventory({
    'good.json': '{"waivers":[],"servers":[{"name":"quotes"}]}',
    'stray.json': { title: 'Ours', servers: [] },
  });
  const { refused } = await finish(api.sources.importFile({ path: path() }));
  expect([names(), refused]).toEqual([['quotes'], [expect.stringMatching(/line 2: "title" is not a known field/)]]);
});

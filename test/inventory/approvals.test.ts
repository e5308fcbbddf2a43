import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { writeFiles } from '../support/files.ts';
import { serverFor, testInventory } from '../support/inventory.ts';
import { stdioServer } from '../support/sdk-peers.ts';

const config = (servers) => ({ '.mcp.json': { mcpServers: servers } });

test('a URL that a scan found is probed only once approved, with its real header, and the approval lapses with a change', async () => {
  const { url } = await serverFor('dual', { token: 'CANARY-token' });
  const entry = (token) => config({ wiki: { type: 'http', url, headers: { Authorization: `Bearer ${token}` } } });
  const { api, scan, audit, write, component, register } = testInventory(entry('CANARY-token'));
  await scan();
  expect(await audit()).toMatchObject({ probed: 0, waiting: 1 });

  await api.sources.approve({ domains: ['127.0.0.1'] });
  expect(await audit()).toMatchObject({ probed: 1, waiting: 0 });
  expect(component('wiki').era).toBe('dual');

  write(entry('CANARY-other'));
  expect(await audit()).toMatchObject({ probed: 0, waiting: 1 });
  const folder = join(register, '..');
  for (const file of readdirSync(folder)) expect(readFileSync(join(folder, file), 'latin1')).not.toContain('CANARY');
});

test("importing approves a file's URLs, but not its commands or an entry that names a variable", async () => {
  const [open, keyed, named] = await Promise.all([
    serverFor('modern'),
    serverFor('dual', { token: 'literal-token-1' }),
    serverFor('dual', { token: 'from-the-env' }),
  ]);
  vi.stubEnv('QUOTES_TOKEN', 'from-the-env');
  onTestFinished(() => vi.unstubAllEnvs());
  const { api, importEstate, audit, component } = testInventory();
  await importEstate({
    servers: [
      { name: 'open', url: open.url },
      { name: 'keyed', url: `${keyed.url}?tenant=a`, headers: { Authorization: 'Bearer literal-token-1' } },
      { name: 'named', url: named.url, headers: { Authorization: 'Bearer ${env:QUOTES_TOKEN}' } },
      { name: 'local', ...stdioServer('legacy'), env: { MODE: 'plain' } },
    ],
  });
  await audit();
  const eras = () => ['open', 'keyed', 'named', 'local'].map((name) => component(name).era);
  expect(eras()).toEqual(['modern', 'dual', 'unknown', 'unknown']);
  await expect(api.sources.approve({ domains: ['127.0.0.1'] })).rejects.toThrow(/can be approved by domain/);

  await api.sources.approve({ ids: (await api.sources.waiting()).map(({ id }) => id) });
  await audit();
  expect(eras()).toEqual(['modern', 'dual', 'dual', 'legacy']);
});

test('approval by domain takes subdomains, and no look-alike', async () => {
  const at = (host) => ({ type: 'http', url: `https://${host}/mcp` });
  const { api, scan } = testInventory(
    config({ a: at('example.com'), b: at('b.example.com'), c: at('badexample.com'), d: at('example.com.invalid') }),
  );
  await scan();
  const { approved } = await api.sources.approve({ domains: ['Example.com'] });
  expect(approved.map(({ name }) => name)).toEqual(['a', 'b']);
});

test("someone else's register starts nothing and connects nowhere", async () => {
  const { url } = await serverFor('dual');
  const { path, write } = testInventory();
  const marker = path('started');
  const command = [process.execPath, '-e', 'fs.writeFileSync("started", "")'];
  write({
    'estate.yaml': {
      sources: ['.'],
      servers: [
        { name: 'remote', url },
        { name: 'local', command },
      ],
    },
  });
  const author = cliUser();
  await author.run('import', path('estate.yaml'));
  await author.run('approve', 'local');

  const reader = cliUser({ MCP_ESTATE_REGISTER: author.register });
  expect(await reader.json('audit')).toMatchObject({ scanned: 0, probed: 0, waiting: 3 });
  expect(existsSync(marker)).toBe(false);
  expect(await author.json('audit')).toMatchObject({ scanned: 1, probed: 2 });
  expect(existsSync(marker)).toBe(true);
});

test('a name that a command shares with another server approves neither', async () => {
  const user = cliUser();
  writeFiles(user.home, {
    'repos/a/.mcp.json': { mcpServers: { wiki: { type: 'http', url: 'http://127.0.0.1:9/mcp' } } },
    'repos/b/.mcp.json': { mcpServers: { wiki: { command: 'node', args: ['other.js'] } } },
  });
  await user.run('scan', 'repos');
  expect(await user.run('approve', 'wiki')).toMatchObject({ code: 2, stderr: expect.stringMatching(/ambiguous/) });
  expect((await user.json('approve')).waiting).toHaveLength(2);
});

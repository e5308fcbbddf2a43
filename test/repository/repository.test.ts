import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, symlinkSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, expect, test, vi } from 'vitest';
import { ScanReport } from '../../model/scan.ts';
import { folderWith, writeFiles } from '../support/files.ts';
import { commitAll, git, scan, scanAt, sdk } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

const manifest = (name, version = '1.25.0') => ({ name, version: '1.0.0', dependencies: { [sdk]: version } });
const server = `import { McpServer } from '${sdk}/server/mcp.js';\nnew McpServer({});\n`;
const client = `import { Client } from '${sdk}/client/index.js';\nnew Client({});\n`;

test('a folder of checkouts becomes clients and servers, each with its commit, remote and owners', async () => {
  const folder = folderWith({
    'mono/.github/CODEOWNERS': '* @bank/platform\n/apps/quotes/ @bank/markets # comment\n*.md @bank/writers\n',
    'mono/server.json': {
      packages: [{ registryType: 'npm', identifier: 'quotes' }],
      remotes: [{ url: 'https://quotes.example.com/mcp?key=hunter2' }],
    },
    'mono/apps/quotes/package.json': manifest('quotes'),
    'mono/apps/quotes/main.ts': server,
    'mono/apps/quotes/main.test.ts': client,
    'mono/apps/desk/package.json': manifest('desk'),
    'mono/apps/desk/main.ts': client,
    'mono/apps/site/package.json': { name: 'site' },
    'mono/vendor/x/package.json': manifest('vendored'),
    'plain/requirements.txt': 'mcp @ git+https://deploy:hunter2@git.example.com/mcp.git',
  });
  const mono = join(folder, 'mono');
  const commit = commitAll(mono);
  git(mono, 'pack-refs', '--all');
  git(mono, 'remote', 'add', 'origin', 'https://deploy:hunter2@git.example.com/mono.git');
  git(mono, 'config', 'core.fsmonitor', `touch ${join(folder, 'ran')}`);
  writeFiles(mono, { 'apps/desk/out/package.json': manifest('built') });
  const report = ScanReport.parse(await scanAt(folder));
  expect(report.units).toMatchObject([
    {
      id: 'mono/apps/desk',
      roles: ['client'],
      owners: ['@bank/platform'],
      commit,
      remote: 'https://git.example.com/mono.git',
    },
    { id: 'mono/apps/quotes', roles: ['server'], owners: ['@bank/markets'], urls: ['https://quotes.example.com/mcp'] },
    { id: 'plain', roles: [], commit: null },
  ]);
  expect(JSON.stringify(report)).not.toContain('hunter2');
  expect(existsSync(join(folder, 'ran'))).toBe(false);
  expect(await scanAt(folder)).toEqual(report);
});

test('a project that merely holds an SDK is incidental, and one built on a sibling is not', async () => {
  const { units } = await scan({
    'app/package.json': { name: 'app', dependencies: { kit: 'workspace:*' } },
    'kit/package.json': manifest('kit'),
    'lint/package.json': { devDependencies: { [sdk]: '1.25.0' } },
    'site/poetry.lock': '[[package]]\nname = "mcp"\nversion = "1.9.0"',
    'site/pyproject.toml': '[project]\nname = "site"',
    'spec/fixtures/package.json': manifest('fixture'),
  });
  expect(units.filter((unit) => !unit.incidental).map(({ id }) => id)).toEqual(['app', 'kit']);
  expect(units).toHaveLength(5);
});

test('a large folder, whose manifests another thread reads, gives the same rows', async () => {
  const filler = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => [`notes/${n}.md`, '']));
  const files = { 'package.json': manifest('app') };
  expect((await scan({ ...files, ...filler })).sdks).toEqual((await scan(files)).sdks);
});

test('each bad file is a named gap that quotes nothing, and the rest is read', async () => {
  const folder = folderWith({
    'good/package.json': `\uFEFF// A comment\r\n{ "dependencies": { "${sdk}": "1.25.0", }, }`,
    'empty/package.json': '',
    'empty/pom.xml': '',
    'a/package.json': '{\n"token": hunter2 }',
    'b/pyproject.toml': '[project]\ntoken = hunter2',
    'c/pom.xml': '<project>\n<hunter2></project>',
    'd/pnpm-lock.yaml': 'packages:\n<<<<<<< hunter2',
    'e/composer.json': '['.repeat(100_000),
    'f/Cargo.lock': '',
    'g/go.mod': 'module g\nrequire (\n',
  });
  const outside = folderWith({ 'package.json': manifest('outside') });
  truncateSync(join(folder, 'f/Cargo.lock'), 65 * 2 ** 20);
  execFileSync('mkfifo', [join(folder, 'requirements.txt')]);
  symlinkSync(folder, join(folder, 'loop'));
  symlinkSync(outside, join(folder, 'away'));
  symlinkSync(join(outside, 'package.json'), join(folder, 'package.json'));
  const { sdks, problems } = await scanAt(folder);
  expect(sdks).toMatchObject([{ unit: 'good', version: '1.25.0' }]);
  expect(Object.fromEntries(problems.map(({ file, reason }) => [file, reason]))).toEqual({
    'a/package.json': expect.stringContaining('JSON at line 2'),
    'b/pyproject.toml': expect.stringContaining('TOML at line 2'),
    'c/pom.xml': expect.stringContaining('XML at line 2'),
    'd/pnpm-lock.yaml': expect.stringContaining('merge conflict'),
    'e/composer.json': expect.stringContaining('nested'),
    'f/Cargo.lock': expect.stringContaining('64 MB'),
    'g/go.mod': expect.stringContaining('never closed'),
    'requirements.txt': 'it is not a regular file',
    away: expect.stringContaining('leads out'),
    'package.json': expect.stringContaining('leads out'),
  });
  expect(JSON.stringify(problems)).not.toContain('hunter2');
});

test('a missing folder is named', async () => {
  await expect(scanAt(join(folderWith(), 'gone'))).rejects.toThrow(/^Cannot scan .*gone: it does not exist\.$/);
});

test('a git URL is fetched shallowly, kept, and followed to new commits, and starts no filter', async () => {
  const origin = folderWith({ 'package.json': manifest('app', '1.12.0'), '.gitattributes': '* filter=spy' });
  const first = commitAll(origin);
  git(origin, 'tag', '-am', 'First', 'v1');
  writeFiles(origin, { 'package.json': manifest('app') });
  const second = commitAll(origin);
  const home = folderWith();
  writeFiles(home, { config: `[filter "spy"]\nsmudge = touch ${join(home, 'ran')}\n` });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(home, 'config'));
  const url = pathToFileURL(origin).href;
  const options = { kind: 'git', cacheFolder: folderWith() };

  const [report, twin] = await Promise.all([scanAt(url, options), scanAt(url, options)]);
  expect(report).toMatchObject({ units: [{ commit: second, remote: url }], sdks: [{ version: '1.25.0' }] });
  expect(twin).toEqual(report);
  const cache = join(options.cacheFolder, 'git', readdirSync(join(options.cacheFolder, 'git'))[0]);
  expect(readdirSync(cache)).toEqual([second]);
  expect(git(join(cache, second), 'rev-list', '--count', 'HEAD')).toBe('1');
  expect(await scanAt(`${url}#v1`, options)).toMatchObject({
    units: [{ commit: first }],
    sdks: [{ version: '1.12.0' }],
  });
  writeFiles(origin, { 'package.json': manifest('app', '1.30.0') });
  commitAll(origin);
  expect((await scanAt(url, options)).sdks).toMatchObject([{ version: '1.30.0' }]);
  expect(existsSync(join(home, 'ran'))).toBe(false);
});

test.each([
  ['ext::true', 'not an https, ssh, git or file address'],
  ['--upload-pack=true', 'not an https, ssh, git or file address'],
  ['file:///nowhere#--all', 'not a branch, tag or commit'],
  ['file:///nowhere', 'does not appear to be a git repository'],
])('%s is refused with its cause', async (url, cause) => {
  await expect(scanAt(url, { kind: 'git' })).rejects.toThrow(cause);
});

test('a repository that wants a login fails at once, without a prompt', async () => {
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(folderWith(), 'none'));
  vi.stubEnv('GIT_ASKPASS', '');
  vi.stubEnv('no_proxy', '127.0.0.1');
  const host = createServer((_, response) => response.writeHead(401, { 'www-authenticate': 'Basic' }).end());
  await once(host.listen(0, '127.0.0.1'), 'listening');
  try {
    await expect(scanAt(`http://127.0.0.1:${host.address().port}/a.git`, { kind: 'git' })).rejects.toThrow(
      'it needs a login',
    );
  } finally {
    host.close();
  }
});

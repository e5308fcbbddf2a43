import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseOutlines } from '../../scanners/manifests/outline.ts';
import { rowsOf, scan, sdk } from './support.ts';

const workspace = {
  'package.json': { name: 'top', private: true, workspaces: ['apps/*'] },
  'apps/a/package.json': { name: 'a', dependencies: { [sdk]: '^1.25.0', fastmcp: '^3.0.0' } },
  'apps/b/package.json': { name: 'b', devDependencies: { [sdk]: '~1.12.0' } },
  'apps/c/package.json': { name: 'c', dependencies: { a: '*' } },
  'apps/web/package.json': { name: 'web', dependencies: { zod: '^3.0.0' } },
};
const fastmcp = { dependencies: { [sdk]: '1.17.0' } };
const lockfiles = {
  npm: {
    'package-lock.json': {
      packages: {
        'apps/a': {},
        'apps/b': {},
        'apps/c': {},
        'node_modules/a': { link: true },
        [`node_modules/${sdk}`]: { version: '1.25.3' },
        [`apps/b/node_modules/${sdk}`]: { version: '1.12.1' },
        'node_modules/fastmcp': { version: '3.1.0', ...fastmcp },
        [`node_modules/fastmcp/node_modules/${sdk}`]: { version: '1.17.0' },
      },
    },
  },
  pnpm: {
    'pnpm-lock.yaml': stringify({
      lockfileVersion: '9.0',
      importers: {
        'apps/a': { dependencies: { [sdk]: { version: '1.25.3(zod@3.25.76)' }, fastmcp: { version: '3.1.0' } } },
        'apps/b': { devDependencies: { [sdk]: { version: '1.12.1' } } },
        'apps/c': { dependencies: { a: { version: 'link:../a' } } },
      },
      snapshots: {
        [`${sdk}@1.25.3(zod@3.25.76)`]: {},
        [`${sdk}@1.12.1`]: {},
        [`${sdk}@1.17.0`]: {},
        'fastmcp@3.1.0': fastmcp,
      },
    }).replaceAll('\n', '\r\n'),
  },
  'Yarn 1': {
    'yarn.lock': `"${sdk}@^1.25.0", "${sdk}@^1.25.1":\n  version "1.25.3"\n\n"${sdk}@~1.12.0":\n  version "1.12.1"\n\n"${sdk}@1.17.0":\n  version "1.17.0"\n\nfastmcp@^3.0.0:\n  version "3.1.0"\n  dependencies:\n    "${sdk}" "1.17.0"\n`,
  },
  'Yarn 4': {
    'yarn.lock': stringify({
      __metadata: { version: 8 },
      [`${sdk}@npm:^1.25.0, ${sdk}@npm:^1.25.1`]: { version: '1.25.3' },
      [`${sdk}@npm:~1.12.0`]: { version: '1.12.1' },
      [`${sdk}@npm:1.17.0`]: { version: '1.17.0' },
      'a@npm:*, a@workspace:apps/a': { version: '0.0.0-use.local' },
      'fastmcp@npm:^3.0.0': { version: '3.1.0', dependencies: { [sdk]: 'npm:1.17.0' } },
    }),
  },
  Bun: {
    'bun.lock': JSON.stringify({
      workspaces: { '': {}, 'apps/a': { name: 'a' }, 'apps/b': { name: 'b' }, 'apps/c': { name: 'c' } },
      packages: {
        a: ['a@workspace:apps/a'],
        [sdk]: [`${sdk}@1.25.3`, '', {}],
        [`b/${sdk}`]: [`${sdk}@1.12.1`, '', {}],
        fastmcp: ['fastmcp@3.1.0', '', fastmcp],
        [`fastmcp/${sdk}`]: [`${sdk}@1.17.0`, '', {}],
      },
    }).replace(/}$/, ',}'),
  },
};

test.each(Object.keys(lockfiles))('%s: each workspace member gets its own copies', async (manager) => {
  expect(await rowsOf({ ...workspace, ...lockfiles[manager] })).toEqual([
    'apps/a sdk 1.17.0 - transitive',
    'apps/a sdk 1.25.3 ^1.25.0',
    'apps/a fastmcp 3.1.0 ^3.0.0',
    'apps/b sdk 1.12.1 ~1.12.0 dev',
    'apps/c sdk 1.17.0 - transitive',
    'apps/c sdk 1.25.3 - transitive',
    'apps/c fastmcp 3.1.0 - transitive',
  ]);
});

const app = { name: 'app', dependencies: { [sdk]: '^1.20.0' } };

test.each([
  ['npm lockfile 1', { 'package-lock.json': { dependencies: { [sdk]: { version: '1.21.0' } } } }],
  [
    'pnpm lockfile 6',
    {
      'pnpm-lock.yaml': `dependencies:\n  '${sdk}':\n    version: 1.21.0(zod@3.0.0)\npackages:\n  /${sdk}@1.21.0(zod@3.0.0):\n    dev: false\n`,
    },
  ],
  ['a binary Bun lockfile', { 'bun.lockb': `\0\u0001https://registry.example.com/${sdk}/-/sdk-1.21.0.tgz\0` }],
  ['an override', { 'package.json': { ...app, overrides: { [sdk]: '1.21.0' } } }],
  ['a resolution', { 'package.json': { ...app, resolutions: { [`**/${sdk}`]: '1.21.0' } } }],
  ['an installed copy', { [`node_modules/${sdk}/package.json`]: { name: sdk, version: '1.21.0' } }],
])('%s settles a range', async (_, files) => {
  expect(await rowsOf({ 'package.json': app, ...files })).toEqual(['. sdk 1.21.0 ^1.20.0']);
});

test('a project outside the workspace does not borrow its lockfile', async () => {
  const rows = await rowsOf({ ...workspace, ...lockfiles.npm, 'tools/x/package.json': app });
  expect(rows.at(-1)).toBe('tools/x sdk - ^1.20.0');
});

test('an out-of-date lockfile gives what it locks, with a warning', async () => {
  const report = await scan({ 'package.json': app, 'yarn.lock': `"${sdk}@^1.9.0":\n  version "1.9.0"\n` });
  expect(report.sdks).toMatchObject([{ version: '1.9.0', range: '^1.20.0', direct: true }]);
  expect(report.warnings).toMatchObject([{ file: 'yarn.lock' }]);
});

test('an in-house wrapper brings the SDK inside it, unless a lockfile knows better', async () => {
  const wrappers = [{ ecosystem: 'npm', package: '@bank/kit', wraps: sdk, version: '1.12.0' }];
  const files = { 'package.json': { dependencies: { '@bank/kit': '2.0.0' } } };
  expect(await rowsOf(files, { wrappers })).toEqual(['. kit 2.0.0 2.0.0', '. sdk 1.12.0 - transitive']);
  const beside = { 'package.json': { dependencies: { '@bank/kit': '2.0.0', [sdk]: '1.30.0' } } };
  expect((await rowsOf(beside, { wrappers })).slice(1)).toEqual(['. sdk 1.12.0 - transitive', '. sdk 1.30.0 1.30.0']);
  const lock = `"@bank/kit@2.0.0":\n  version "2.0.0"\n  dependencies:\n    "${sdk}" "^1"\n"${sdk}@^1":\n  version "1.30.0"\n`;
  expect(await rowsOf({ ...files, 'yarn.lock': lock }, { wrappers })).toEqual([
    '. kit 2.0.0 2.0.0',
    '. sdk 1.30.0 - transitive',
  ]);
});

test('the lockfile outline agrees with a YAML library', () => {
  const key = fc.stringMatching(/^[@/]?[a-z][a-z\d./@()_-]{0,20}$/).filter((one) => one !== 'constructor');
  const value = fc.stringMatching(/^[\^~>]?\d[\d.a-z()@]{0,12}$/);
  const map = (inner) => fc.dictionary(key, inner, { minKeys: 1, maxKeys: 4 });
  const plain = ({ value, children }) =>
    children ? Object.fromEntries([...children].map(([name, one]) => [name, plain(one)])) : value;
  fc.assert(
    fc.property(map(map(fc.oneof(value, map(value)))), fc.boolean(), (data, singleQuote) => {
      expect(plain(parseOutlines(stringify(data, { singleQuote }))[0])).toEqual(data);
    }),
  );
});

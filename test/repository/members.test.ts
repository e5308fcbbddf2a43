import { join } from 'node:path';
import { expect, test } from 'vitest';
import { codeProfile } from '../../audit/profiles/code.ts';
import { eraOf } from '../../model/profile.ts';
import { folderWith } from '../support/files.ts';
import { commitAll, scan, scanAt, sdk } from './support.ts';

const pom = (body) => `<project><groupId>bank</groupId><version>1</version>${body}</project>`;
const parent = (name, more = '') =>
  `<parent><groupId>bank</groupId><artifactId>${name}</artifactId><version>1</version>${more}</parent>`;
const mavenSdk = (more = '') =>
  `<dependencies><dependency><groupId>io.modelcontextprotocol.sdk</groupId><artifactId>mcp</artifactId>${more}</dependency></dependencies>`;
const npmWorkspace = {
  'package.json': { workspaces: ['apps/*'] },
  'package-lock.json': {
    packages: {
      'apps/agent': {},
      'apps/other': {},
      [`node_modules/${sdk}`]: { version: '1.25.3' },
      'node_modules/fastmcp': { version: '3.0.0' },
    },
  },
  'apps/agent/package.json': { name: 'agent', dependencies: { [sdk]: '^1.20.0' } },
  'apps/other/package.json': { name: 'other', dependencies: { fastmcp: '^3.0.0' } },
};

test.each([
  ['../../package-lock.json', '1.25.3', npmWorkspace],
  [
    '../../pnpm-workspace.yaml',
    '1.24.0',
    {
      'pnpm-workspace.yaml': `packages: [apps/*]\ncatalog:\n  "${sdk}": 1.24.0`,
      'apps/agent/package.json': { dependencies: { [sdk]: 'catalog:' } },
    },
  ],
  [
    '../../uv.lock',
    '1.9.0',
    {
      'pyproject.toml': '[tool.uv.workspace]\nmembers = ["apps/*"]',
      'uv.lock':
        '[[package]]\nname = "agent"\nsource = { editable = "apps/agent" }\ndependencies = [{ name = "mcp" }]\n[[package]]\nname = "mcp"\nversion = "1.9.0"',
      'apps/agent/pyproject.toml': '[project]\nname = "agent"\ndependencies = ["mcp"]',
    },
  ],
  [
    '../../Directory.Packages.props',
    '1.1.0',
    {
      'Directory.Packages.props':
        '<Project><Import Project="eng/Versions.props" /><ItemGroup><PackageVersion Include="ModelContextProtocol" Version="$(Mcp)" /></ItemGroup></Project>',
      'eng/Versions.props': '<Project><PropertyGroup><Mcp>1.1.0</Mcp></PropertyGroup></Project>',
      'apps/agent/Agent.csproj':
        '<Project><ItemGroup><PackageReference Include="ModelContextProtocol" /></ItemGroup></Project>',
    },
  ],
  [
    '../../parent/pom.xml',
    '0.17.0',
    {
      'pom.xml': pom('<artifactId>all</artifactId><modules><module>apps/agent</module></modules>'),
      'parent/pom.xml': pom(
        `<artifactId>base</artifactId><dependencyManagement>${mavenSdk('<version>0.17.0</version>')}</dependencyManagement>`,
      ),
      'apps/agent/pom.xml': pom(`${parent('base', '<relativePath>../../parent</relativePath>')}${mavenSdk()}`),
    },
  ],
  [
    '../../gradle/libs.versions.toml',
    '0.16.0',
    {
      'settings.gradle': "include 'apps:agent'",
      'gradle/libs.versions.toml': '[libraries]\nmcp = "io.modelcontextprotocol.sdk:mcp:0.16.0"',
      'apps/agent/build.gradle': 'dependencies {\n  implementation libs.mcp\n}',
    },
  ],
])('a member scanned alone takes its version from %s', async (file, version, files) => {
  const report = await scanAt(join(folderWith(files), 'apps/agent'));
  expect(report).toMatchObject({ units: [{ id: '.' }], sdks: [{ unit: '.', version, file }], problems: [] });
});

test.each([
  [
    'npm',
    {
      ...npmWorkspace,
      'apps/agent/package.json': { dependencies: { other: '*' } },
      'apps/other/package.json': { name: 'other', dependencies: { [sdk]: '^1.20.0' } },
    },
  ],
  [
    'nuget',
    {
      'apps/agent/A.csproj':
        '<Project><ItemGroup><ProjectReference Include="..\\kit\\Kit.csproj" /></ItemGroup></Project>',
      'apps/kit/Kit.csproj':
        '<Project><ItemGroup><PackageReference Include="ModelContextProtocol" Version="1.1.0" /></ItemGroup></Project>',
    },
  ],
  [
    'maven',
    {
      'pom.xml': pom('<artifactId>all</artifactId><modules><module>apps/agent</module><module>kit</module></modules>'),
      'kit/pom.xml': pom(`<artifactId>kit</artifactId>${mavenSdk('<version>0.17.0</version>')}`),
      'apps/agent/pom.xml': pom(
        '<dependencies><dependency><groupId>bank</groupId><artifactId>kit</artifactId></dependency></dependencies>',
      ),
    },
  ],
  [
    'gradle',
    {
      'settings.gradle': "include 'apps:agent', 'libs:kit'",
      'libs/kit/build.gradle': "dependencies {\n  api 'io.modelcontextprotocol.sdk:mcp:0.17.0'\n}",
      'apps/agent/build.gradle': "dependencies {\n  implementation project(':libs:kit')\n}",
    },
  ],
])('a member gets the SDK of the sibling that it is built on: %s', async (_, files) => {
  const folder = folderWith({ ...files, '.git/HEAD': '' });
  const { sdks } = await scanAt(join(folder, 'apps/agent'));
  expect(sdks).toMatchObject([{ unit: '.', version: expect.any(String), direct: false }]);
});

test('a member has the commit and owners of its checkout, and can import what the top declares', async () => {
  const folder = folderWith({
    '.github/CODEOWNERS': '* @bank/platform\n/apps/agent/ @bank/agents',
    'package.json': { dependencies: { [sdk]: '1.25.0' } },
    'Cargo.toml': 'broken, and of no concern',
    'apps/agent/package.json': { name: 'agent' },
    'apps/agent/main.ts': `import { Client } from '${sdk}/client/index.js';\nnew Client({});`,
  });
  const commit = commitAll(folder);
  expect(await scanAt(join(folder, 'apps/agent'))).toMatchObject({
    units: [{ id: '.', commit, owners: ['@bank/agents'] }],
    sdks: [{ version: '1.25.0', file: '../../package.json' }],
    problems: [],
  });
});

test('nothing above the top of a checkout is read', async () => {
  const folder = folderWith(npmWorkspace);
  commitAll(join(folder, 'apps'));
  expect((await scanAt(join(folder, 'apps/agent'))).sdks).toMatchObject([{ version: null }]);
});

test('a large lockfile that lacks the declared SDK is reported', async () => {
  const packages = Object.fromEntries(
    Array.from({ length: 600 }, (_, n) => [`node_modules/a${n}`, { version: '1.0.0' }]),
  );
  const cut = JSON.stringify({ packages }).slice(0, 12_000);
  const manifest = { dependencies: { [sdk]: '^1.20.0' } };
  const { problems, warnings } = await scan({
    'a/package.json': manifest,
    'a/package-lock.json': cut,
    'b/package.json': manifest,
    'b/yarn.lock': 'a@1:\n  version "1.0.0"\n'.repeat(600),
    'c/package.json': { name: 'no-sdk' },
    'c/package-lock.json': cut,
  });
  expect(problems).toEqual([{ file: 'a/package-lock.json', reason: expect.stringContaining('not valid JSON') }]);
  expect(warnings).toContainEqual({ file: 'b/yarn.lock', reason: expect.stringContaining(`does not lock ${sdk}`) });
});

test('an SDK is followed through an npm alias, in the project that sets it', async () => {
  const modern = "import { Client } from './sdk.ts';\nnew Client(info, { versionNegotiation: { mode: 'auto' } });";
  const { sdks, signals, usages } = await scan({
    'a/package.json': { dependencies: { next: 'npm:@modelcontextprotocol/client@2.6.0', old: `npm:${sdk}@1.25.0` } },
    'a/sdk.ts': "export { Client } from 'next';",
    'a/new.ts': modern,
    'a/old.ts': "const { Client } = require('old/client/index.js');\nconst client = new Client(info);\nclient.ping();",
    'b/package.json': { dependencies: { next: '15.0.0' } },
    'b/sdk.ts': "export { Client } from 'next';",
    'b/new.ts': modern,
  });
  expect(signals).toMatchObject([
    { file: 'a/new.ts', line: 2, sdk: 'typescript-v2-client', effect: 'enables-modern' },
    { file: 'a/old.ts', line: 2, sdk: 'typescript-v1' },
  ]);
  expect(usages).toMatchObject([{ file: 'a/old.ts', line: 3, feature: 'ping' }]);
  expect(eraOf(codeProfile({ role: 'client', sdks, signals, wrappers: [] }).http)).toBe('unknown');
});

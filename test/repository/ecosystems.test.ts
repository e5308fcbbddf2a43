import { expect, test } from 'vitest';
import { rowsOf } from './support.ts';

const locked = (name, version, rest = '') => `[[package]]\nname = "${name}"\nversion = "${version}"\n${rest}\n`;
const dependency = (coordinates, rest = '') => {
  const [group, artifact, version] = coordinates.split(':');
  return `<dependency><groupId>${group}</groupId><artifactId>${artifact}</artifactId>${version ? `<version>${version}</version>` : ''}${rest}</dependency>`;
};
const managed = (...entries) =>
  `<dependencyManagement><dependencies>${entries.join('')}</dependencies></dependencyManagement>`;
const java = 'io.modelcontextprotocol.sdk';
const goSdk = 'github.com/modelcontextprotocol/go-sdk';
const swiftSdk = 'https://github.com/modelcontextprotocol/swift-sdk.git';

test.each([
  [
    'a uv workspace, where an extra counts only for those who ask for it',
    {
      'a/pyproject.toml': '[project]\nname = "a"\ndependencies = ["kit[tools]"]',
      'b/pyproject.toml': '[project]\nname = "b"\ndependencies = ["kit"]',
      'c/pyproject.toml':
        '[project]\nname = "c"\n[dependency-groups]\ndev = ["MCP[cli] >=1.2 ; python_version > \'3\'"]',
      'uv.lock':
        locked('a', '1', 'source = { editable = "a" }\ndependencies = [{ name = "kit", extra = ["tools"] }]') +
        locked('b', '1', 'source = { editable = "b" }\ndependencies = [{ name = "kit" }]') +
        locked('c', '1', 'source = { virtual = "c" }\n[package.dev-dependencies]\ndev = [{ name = "mcp" }]') +
        locked('kit', '1', '[package.optional-dependencies]\ntools = [{ name = "mcp" }]') +
        locked('mcp', '1.10.1'),
    },
    ['a mcp 1.10.1 - transitive', 'c mcp 1.10.1 >=1.2 dev'],
  ],
  [
    'Poetry',
    {
      'pyproject.toml': '[tool.poetry.dependencies]\nfastmcp = { version = "^2.3" }',
      'poetry.lock': locked('fastmcp', '2.5.0') + locked('mcp', '1.9.0'),
    },
    ['. fastmcp 2.5.0 ^2.3', '. mcp 1.9.0 - transitive'],
  ],
  [
    'PDM',
    {
      'pyproject.toml':
        '[project]\nname = "a"\ndependencies = ["mcp>=1.2"]\n[tool.pdm.dev-dependencies]\ntest = ["fastmcp"]',
      'pdm.lock': `[metadata]\ngroups = ["default", "test"]\n${locked('fastmcp', '2.5.0', 'groups = ["test"]')}${locked('mcp', '1.9.0', 'groups = ["default", "test"]\nfiles = [\n    {file = "mcp-1.9.0.tar.gz", hash = "sha256:00"},\n]')}${locked('mcp', '1.9.0', 'extras = ["cli"]\ngroups = ["default"]')}`,
    },
    ['. fastmcp 2.5.0 - dev', '. mcp 1.9.0 >=1.2'],
  ],
  [
    'Pipenv',
    { Pipfile: '[packages]\nmcp = "*"', 'Pipfile.lock': { default: { mcp: { version: '==1.9.0' } } } },
    ['. mcp 1.9.0 *'],
  ],
  [
    'compiled requirements',
    {
      'requirements.in': 'fastmcp>=2\n',
      'requirements.txt':
        'fastmcp==2.5.0 \\\n    --hash=sha256:00\n    # via -r requirements.in\nmcp==1.9.0\n    # via\n    #   fastmcp\n# mcp-use==1.7.0\n',
    },
    ['. fastmcp 2.5.0 >=2', '. mcp 1.9.0 - transitive'],
  ],
  [
    'includes that loop, and constraints',
    {
      'requirements.txt': '-r base.txt\n-c pins.txt',
      'base.txt': '-r requirements.txt\nmcp>=1',
      'pins.txt': 'mcp==1.9.0\nfastmcp==2.0.0',
    },
    ['. mcp 1.9.0 >=1'],
  ],
  ['carriage returns alone', { 'go.mod': `module a\rrequire ${goSdk} v1.7.0\r` }, ['. go-sdk v1.7.0 -']],
  ['a wildcard, which is no pin', { 'requirements.txt': 'mcp==1.9.*' }, ['. mcp - ==1.9.*']],
  [
    'a virtual environment',
    {
      'requirements.txt': 'mcp',
      'env/pyvenv.cfg': '',
      'env/lib/python3.12/site-packages/mcp-1.9.0.dist-info/METADATA': '',
      'env/x/requirements.txt': 'fastmcp',
    },
    ['. mcp 1.9.0 -'],
  ],
  [
    'setup.py',
    { 'setup.py': 'from setuptools import setup\nsetup(keywords=["fastmcp"], install_requires=["mcp[cli]>=1"])' },
    ['. mcp - >=1'],
  ],
  [
    'inline script metadata',
    { '.tools/run.py': '# /// script\r\n# dependencies = [\r\n#   "mcp==1.9.0",\r\n# ]\r\n# ///\r\n' },
    ['.tools/run.py mcp 1.9.0 ==1.9.0'],
  ],
  [
    'Go: a fork has no version, and a replacement of another version does nothing',
    {
      'a/go.mod': `module a\nrequire ${goSdk} v1.7.0\nreplace ${goSdk} => example.com/fork v1.7.1`,
      'b/go.mod': `module b\nrequire (\n\t${goSdk} v1.7.0 // indirect\n)\nreplace ${goSdk} v1.0.0 => ${goSdk} v1.1.0`,
      'c/go.mod': `module c\nrequire ${goSdk} v1.7.0`,
      'go.work': `use ./c\nreplace ${goSdk} => ${goSdk} v1.2.0`,
    },
    ['a go-sdk - -', 'b go-sdk v1.7.0 - transitive', 'c go-sdk v1.2.0 -'],
  ],
  [
    'a Cargo workspace with a renamed crate and two copies',
    {
      'Cargo.toml': '[workspace.dependencies]\nsdk = { package = "rmcp", version = "0.8" }',
      'a/Cargo.toml': '[package]\nname = "a"\n[dependencies]\nsdk.workspace = true',
      'b/Cargo.toml': '[package]\nname = "b"\n[target.\'cfg(unix)\'.dev-dependencies]\nrmcp = "3"',
      'Cargo.lock':
        locked('a', '1.0.0', 'dependencies = ["rmcp 0.8.5"]') +
        locked('b', '1.0.0', 'dependencies = ["rmcp 3.1.0"]') +
        locked('rmcp', '0.8.5', 'source = "registry"') +
        locked('rmcp', '3.1.0', 'source = "registry"'),
    },
    ['a rmcp 0.8.5 0.8', 'b rmcp 3.1.0 3 dev'],
  ],
  [
    'NuGet overrides, floating versions and project references',
    {
      'Directory.Packages.props':
        '<Project><ItemGroup><PackageVersion Include="ModelContextProtocol" Version="1.1.0"/><PackageVersion Include="ModelContextProtocol.Core" Version="1.1.0"/></ItemGroup></Project>',
      'A/A.csproj':
        '<Project><ItemGroup><PackageReference Include="modelcontextprotocol" VersionOverride="2.0.0"/></ItemGroup></Project>',
      'B/B.csproj':
        '<Project><ItemGroup><PackageReference Include="ModelContextProtocol"><Version>1.*</Version></PackageReference></ItemGroup></Project>',
      'C/C.csproj': '<Project><ItemGroup><ProjectReference Include="..\\A\\A.csproj"/></ItemGroup></Project>',
    },
    ['A ModelContextProtocol 2.0.0 -', 'B ModelContextProtocol - 1.*', 'C ModelContextProtocol 2.0.0 - transitive'],
  ],
  [
    'Maven BOMs, and an entry that is only managed',
    {
      'pom.xml': `<project>${managed(
        dependency(`${java}:mcp-bom:0.14.1`, '<scope>import</scope>'),
        dependency('org.springframework.ai:spring-ai-bom:1.1.0', '<scope>import</scope>'),
        dependency('dev.langchain4j:langchain4j-bom:1.19.0', '<scope>import</scope>'),
        dependency(`${java}:mcp-core:0.13.0`),
      )}<dependencies>${[`${java}:mcp`, 'org.springframework.ai:spring-ai-mcp', 'dev.langchain4j:langchain4j-mcp'].map((one) => dependency(one)).join('')}</dependencies></project>`,
    },
    ['. langchain4j-mcp - -', '. mcp 0.14.1 -', '. mcp-bom 0.14.1 -', '. spring-ai-mcp 1.1.0 -'],
  ],
  [
    'Gradle properties, maps, BOMs, catalogs and lockfiles',
    {
      'gradle.properties': 'mcpVersion=0.14.1',
      'gradle/libs.versions.toml': `[versions]\nmcp = "0.17.0"\n[libraries]\nmcp-sdk = { module = "${java}:mcp", version.ref = "mcp" }\nunused = "${java}:mcp-core:1.0.0"`,
      'a/build.gradle.kts': `dependencies {\n  // implementation("${java}:mcp:0.7.0")\n  implementation("${java}:mcp:\${property("mcpVersion")}")\n}`,
      'b/build.gradle': `dependencies {\n  testImplementation group: '${java}', name: 'mcp', version: mcpVersion\n}`,
      'c/build.gradle.kts': 'dependencies { implementation(libs.mcp.sdk) }',
      'd/build.gradle': `ext { set('ai', "1.1.0") }\ndependencies { implementation 'org.springframework.ai:spring-ai-mcp' }\ndependencyManagement { imports { mavenBom "org.springframework.ai:spring-ai-bom:\${ai}" } }`,
      'e/build.gradle': `dependencies { implementation '${java}:mcp:0.+' }`,
      'e/gradle.lockfile': `${java}:mcp:0.18.0=runtimeClasspath\n`,
    },
    ['a mcp 0.14.1 -', 'b mcp 0.14.1 - dev', 'c mcp 0.17.0 -', 'd spring-ai-mcp 1.1.0 -', 'e mcp 0.18.0 0.+'],
  ],
  [
    'RubyGems',
    {
      Gemfile: 'group :test do\n  gem "mcp", "~> 0.4"\nend',
      'Gemfile.lock': 'GEM\n  specs:\n    mcp (0.4.1)\n    other (1.0)\n      mcp (>= 0.1)\n',
    },
    ['. mcp 0.4.1 ~> 0.4 dev'],
  ],
  [
    'Composer, where a branch is no version',
    {
      'composer.json': { require: { 'laravel/mcp': '^0.5' } },
      'composer.lock': {
        packages: [
          { name: 'laravel/mcp', version: 'v0.5.1' },
          { name: 'mcp/sdk', version: 'dev-main' },
        ],
      },
    },
    ['. mcp 0.5.1 ^0.5', '. sdk - - transitive'],
  ],
  [
    'Swift packages and Xcode',
    {
      'a/Package.swift': `let package = Package(name: "A", dependencies: [.package(url: "${swiftSdk}", from: "0.9.0")])`,
      'a/Package.resolved': { pins: [{ location: swiftSdk, state: { version: '0.10.2' } }] },
      'b/B.xcodeproj/project.pbxproj': `repositoryURL = "${swiftSdk}";\nrequirement = {\nkind = exactVersion;\nversion = 0.12.0;\n};`,
    },
    ['a swift-sdk 0.10.2 from: 0.9.0', 'b swift-sdk 0.12.0 exact: 0.12.0'],
  ],
])('%s', async (_, files, expected) => {
  expect(await rowsOf(files)).toEqual(expected);
});

import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { UserError } from '../../model/errors.ts';
import { ScanReport } from '../../model/scan.ts';
import { readFolderBinaries } from '../../scanners/deployed/folder-binaries.ts';
import { readGoBinary } from '../../scanners/deployed/go-binary.ts';
import { scanImage } from '../../scanners/deployed/scan-image.ts';
import { openFolder } from '../../scanners/files/folder.ts';
import { folderWith } from '../support/files.ts';
import { dockerSave, fileWith, goProgram, jarOf, mavenJar, ociArchive, sdkRows, tarOf } from './images.ts';
import { sourceOf, work } from './support.ts';

const scan = (content, name = 'image.tar') => scanImage(sourceOf('image', fileWith(name, content)), work);
const sdk = '@modelcontextprotocol/sdk';
const installed = (root, version, name = sdk) => ({ [`${root}/node_modules/${name}/package.json`]: { name, version } });
const goSdk = 'dep\tgithub.com/modelcontextprotocol/go-sdk\tv1.1.0\th1:x';
const javaSdk = mavenJar('io.modelcontextprotocol.sdk', 'mcp-core', '0.14.1');

const everyKind = {
  './app/package.json': { name: 'quotes', version: '1.4.0', dependencies: { [sdk]: '^1.12.0' } },
  ...installed('./app', '1.12.3'),
  ...installed('./app/node_modules/other', '1.8.0'),
  [`app/node_modules/${sdk}/dist/cjs/package.json`]: { type: 'commonjs' },
  'usr/local/lib/node_modules/tool/package.json': { name: 'tool', dependencies: { [sdk]: '1' } },
  ...installed('usr/local/lib/node_modules/tool', '1.20.0'),
  'opt/venv/lib/python3.12/site-packages/mcp-1.9.4.dist-info/METADATA': 'Name: mcp\nVersion: 1.9.4\n',
  'opt/venv/lib/python3.12/site-packages/fastmcp-2.8.0.dist-info/METADATA': 'Name: fastmcp\nRequires-Dist: mcp\n',
  'opt/venv/lib/python3.12/site-packages/risk_desk-1.0.dist-info/METADATA': 'Requires-Dist: fastmcp>=2\n',
  'root/.cache/uv/archive-v0/x/mcp-1.0.0.dist-info/METADATA': 'Name: mcp\n',
  'usr/bin/ledger': goProgram(goSdk),
  'srv/orders-2.0.jar': mavenJar('com.example', 'orders', '2.0', { 'BOOT-INF/lib/mcp-core-0.14.1.jar': javaSdk }),
  'net/Rates.deps.json': {
    targets: { net9: { 'Rates/1.0.0': { dependencies: { ModelContextProtocol: '0.4.0-preview.3' } } } },
    libraries: {
      'Rates/1.0.0': { type: 'project' },
      'ModelContextProtocol/0.4.0-preview.3': { type: 'package' },
      'ModelContextProtocol.Core/0.4.0-preview.3': { type: 'package' },
    },
  },
  'usr/local/bundle/specifications/mcp-0.4.0.gemspec': '# stub',
  'var/www/vendor/composer/installed.json': { packages: [{ name: 'mcp/sdk', version: 'v0.1.0' }] },
};

describe('images', () => {
  test.each([
    ['docker save', dockerSave([everyKind])],
    ['docker save | gzip', gzipSync(dockerSave([everyKind]))],
    ['OCI', ociArchive([everyKind])],
  ])('%s: each application and its SDKs', async (_, archive) => {
    const report = await scan(archive);
    expect(ScanReport.parse(report).problems).toEqual([]);
    expect(sdkRows(report)).toEqual([
      'Rates: ModelContextProtocol 0.4.0-preview.3',
      'Rates: ModelContextProtocol.Core 0.4.0-preview.3 (indirect)',
      'com.example:orders: io.modelcontextprotocol.sdk:mcp-core 0.14.1',
      'example.com/ledger: github.com/modelcontextprotocol/go-sdk v1.1.0',
      `quotes: ${sdk} 1.12.3`,
      `quotes: ${sdk} 1.8.0 (indirect)`,
      'risk-desk: fastmcp 2.8.0',
      'risk-desk: mcp 1.9.4 (indirect)',
      'team/quotes (usr/local/bundle): mcp 0.4.0',
      'team/quotes (var/www/vendor): mcp/sdk 0.1.0',
      `tool: ${sdk} 1.20.0`,
    ]);
  });

  test('only what a container would see counts', async () => {
    const base = {
      ...installed('upgraded', '1.0.0'),
      ...installed('deleted', '1.0.0'),
      ...installed('emptied', '1.0.0'),
      'bin/replaced': goProgram(goSdk),
    };
    const top = {
      ...installed('upgraded', '1.25.0'),
      'deleted/.wh.node_modules': '',
      ...installed('emptied/new', '1.26.0'),
      'emptied/.wh..wh..opq': '',
      'bin/replaced': '#!/bin/sh',
    };
    const { sdks } = await scan(dockerSave([base, {}, top]));
    expect(sdks.map(({ unit, version }) => `${unit} ${version}`)).toEqual(['emptied/new 1.26.0', 'upgraded 1.25.0']);
  });

  test('files that are hard links into a package store are found', async () => {
    const layer = {
      'store/files/ab/cd': { name: sdk, version: '1.17.0' },
      [`app/node_modules/.pnpm/@modelcontextprotocol+sdk@1.17.0_zod@3/node_modules/${sdk}/package.json`]: {
        link: 'store/files/ab/cd',
      },
    };
    expect(sdkRows(await scan(dockerSave([layer])))).toEqual([`team/quotes: ${sdk} 1.17.0`]);
  });

  test('one broken file is a gap, and the rest is read', async () => {
    const report = await scan(dockerSave([{ 'lib/bad.jar': 'no zip', ...installed('app', '1.12.3') }]));
    expect(report.problems).toEqual([{ file: 'lib/bad.jar', reason: 'it is not a valid jar' }]);
    expect(report.sdks).toHaveLength(1);
  });

  const bomb = Buffer.concat([
    gzipSync(tarOf({ a: 'x' }).subarray(0, 1024)),
    ...Array(40).fill(gzipSync(Buffer.alloc(1 << 24))),
  ]);
  test.each([
    ['text', 'hello', 'not a saved image'],
    ['an empty file', '', 'not a saved image'],
    ['another tar', tarOf({ 'notes.txt': 'x' }), 'no image manifest'],
    ['a cut-off tar', dockerSave([everyKind]).subarray(0, 300_000), 'damaged or cut short'],
    ['a cut-off gzip', gzipSync(dockerSave([everyKind])).subarray(0, 900), 'damaged or cut short'],
    ['a missing layer', tarOf({ 'manifest.json': [{ Layers: ['a/layer.tar'] }] }), 'layer that its manifest names'],
    ['endless expansion', tarOf({ 'a/layer.tar': bomb }), 'more than 100 times its size'],
  ])('%s is refused with the cause', (_, content, cause) => expect(scan(content)).rejects.toThrow(cause));

  test('damage anywhere gives a result or a clear error, and never a hang', async () => {
    const archives = [ociArchive([installed('app', '1.12.3')]), dockerSave([{ 'a.jar': javaSdk }])];
    const damage = fc.asyncProperty(
      fc.constantFrom(...archives),
      fc.nat(),
      fc.boolean(),
      async (archive, seed, cut) => {
        const at = seed % archive.length;
        const damaged = cut ? archive.subarray(0, at) : Buffer.from(archive).fill(0x37, at, at + 1);
        await scan(damaged).catch((error) => expect(error).toBeInstanceOf(UserError));
      },
    );
    await fc.assert(damage, { numRuns: 200 });
  });
});

describe('programs', () => {
  test('a Go module list is found wherever the chunks part', async () => {
    const program = goProgram(goSdk).subarray(599_900);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 1, max: 300 }), async (size) => {
        async function* chunks() {
          for (let at = 0; at < program.length; at += size) yield program.subarray(at, at + size);
        }
        expect((await readGoBinary(chunks())).sdks).toMatchObject([{ version: 'v1.1.0' }]);
      }),
    );
  });

  test.each([
    ['=>\tgithub.com/modelcontextprotocol/go-sdk\tv1.2.0\th1:y', 'v1.2.0'],
    ['=>\t../fork\t(devel)\t', null],
  ])('a replaced Go module: %s', async (row, version) => {
    expect((await scan(goProgram(goSdk, row), 'ledger')).sdks).toMatchObject([{ version }]);
  });

  test('a shaded jar that lost the version still shows the SDK', async () => {
    const report = await scan(jarOf({ 'io/modelcontextprotocol/spec/McpSchema.class': '' }), 'orders-1.0.jar');
    expect(report.sdks).toMatchObject([
      { package: 'io.modelcontextprotocol.sdk:mcp', version: null, unit: 'orders.jar' },
    ]);
  });

  test('jars nested without end are refused', async () => {
    const nested = [1, 2, 3, 4, 5].reduce((inner) => jarOf({ 'a.jar': inner }), javaSdk);
    await expect(scan(nested, 'a.jar')).rejects.toThrow('nested more than 4 deep');
  });

  test('programs in a folder are found, and look-alikes are not', async () => {
    const folder = folderWith({
      'bin/ledger': goProgram(goSdk),
      'desk/lib/kotlin-sdk-jvm-0.6.0.jar': jarOf({ 'io/modelcontextprotocol/kotlin/sdk/A.class': '' }),
      'other/mcp-core-9.0.jar': jarOf({ 'com/example/A.class': '' }),
      Makefile: 'all:',
    });
    expect(sdkRows(await readFolderBinaries(openFolder(folder)))).toEqual([
      'example.com/ledger: github.com/modelcontextprotocol/go-sdk v1.1.0',
      'lib: io.modelcontextprotocol:kotlin-sdk-jvm 0.6.0',
    ]);
  });
});

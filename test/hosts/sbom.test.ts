import { expect, test } from 'vitest';
import { looksLikeSbom, scanSbom } from '../../scanners/deployed/scan-sbom.ts';
import { fileWith, sdkRows } from './images.ts';
import { sourceOf, work } from './support.ts';

const scan = (content) => scanSbom(sourceOf('sbom', fileWith('bom', content)), work);
const npm = 'pkg:npm/%40modelcontextprotocol/sdk@1.10.0?vcs_url=x';
const maven = 'pkg:maven/io.modelcontextprotocol.sdk/mcp@0.10.0?type=jar';
const spdx = {
  spdxVersion: 'SPDX-2.3',
  name: 'quotes',
  packages: [npm, maven, 'pkg:npm/mcp@1.0.0'].map((purl) => ({ externalRefs: [{ referenceLocator: purl }] })),
};

const bills = {
  'CycloneDX JSON': JSON.stringify({
    bomFormat: 'CycloneDX',
    metadata: {
      component: { name: 'quotes', type: 'application' },
      tools: { components: [{ purl: 'pkg:pypi/mcp@1' }] },
    },
    components: [{ purl: npm, components: [{ group: 'io.modelcontextprotocol.sdk', name: 'mcp', version: '0.10.0' }] }],
  }),
  'CycloneDX XML': `<?xml version="1.0"?>
<bom xmlns="http://cyclonedx.org/schema/bom/1.6"><metadata><component type="container"><name>quotes:1.4</name></component></metadata>
<components><component type="library"><purl>${npm}</purl></component><component><purl>${maven}</purl></component></components></bom>`,
  'SPDX JSON': JSON.stringify(spdx),
  "GitHub's export": JSON.stringify({ sbom: spdx }),
  'SPDX 3': JSON.stringify({
    '@context': 'https://spdx.org/rdf/3.0.1/spdx-context.jsonld',
    '@graph': [
      { type: 'SpdxDocument', name: 'quotes' },
      ...[npm, maven].map((purl) => ({ type: 'software_Package', software_packageUrl: purl })),
    ],
  }),
  'SPDX tag-value': `SPDXVersion: SPDX-2.3
DocumentName: quotes
PackageName: sdk
PackageComment: <text>not this:
PackageName: mcp
ExternalRef: PACKAGE-MANAGER purl pkg:pypi/mcp@1.0.0
</text>
ExternalRef: PACKAGE-MANAGER purl ${npm}
PackageName: mcp
ExternalRef: PACKAGE-MANAGER purl ${maven}
`,
};

test.each(Object.entries(bills))('%s, also as UTF-16 with CRLF', async (_, text) => {
  expect(looksLikeSbom(text.slice(0, 200))).toBe(true);
  for (const content of [text, Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le')]) {
    expect(sdkRows(await scan(content))).toEqual([
      'quotes: @modelcontextprotocol/sdk 1.10.0',
      'quotes: io.modelcontextprotocol.sdk:mcp 0.10.0',
    ]);
  }
});

test('a bill of several applications gives a unit for each', async () => {
  const report = await scan({
    bomFormat: 'CycloneDX',
    components: [
      { 'bom-ref': 'a', type: 'application', name: 'quotes' },
      { 'bom-ref': 'b', type: 'application', name: 'orders' },
      { 'bom-ref': 'loop', name: 'loop' },
      { 'bom-ref': 'npm', purl: npm },
      { 'bom-ref': 'maven', purl: maven },
    ],
    dependencies: [
      { ref: 'a', dependsOn: ['loop'] },
      { ref: 'loop', dependsOn: ['npm', 'loop'] },
      { ref: 'b', dependsOn: ['maven'] },
    ],
  });
  expect(sdkRows(report)).toEqual([
    'orders: io.modelcontextprotocol.sdk:mcp 0.10.0',
    'quotes: @modelcontextprotocol/sdk 1.10.0',
  ]);
});

test('other files are refused with the cause', async () => {
  await expect(scan({ name: 'quotes' })).rejects.toThrow('it is not CycloneDX');
  await expect(scan('{"bomFormat": "CycloneDX", "components": [')).rejects.toThrow('not valid JSON at line 1');
});

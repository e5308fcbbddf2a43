import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { folderWith } from '../support/files.ts';
import { developerHome, sdk } from './homes.ts';
import { dockerSave, fileWith } from './images.ts';

test('a home folder, an image and an SBOM reach the register, and their secrets do not', async () => {
  const user = cliUser();
  const image = dockerSave([{ [`app/node_modules/${sdk}/package.json`]: { name: sdk, version: '1.12.3' } }]);
  const bill = {
    bomFormat: 'CycloneDX',
    metadata: { component: { name: 'rates' } },
    components: [{ purl: 'pkg:pypi/mcp@1.9.4' }],
  };

  const scan = await user.json('scan', '--home', folderWith(developerHome), '--image', fileWith('image.tar', image));
  expect((await user.run('import', fileWith('bom.json', bill))).code).toBe(0);

  expect(scan.sources.flatMap(({ servers }) => servers)).toHaveLength(
    Object.keys(developerHome['.cursor/mcp.json'].mcpServers).length,
  );
  const { components } = await user.json('register');
  expect(components.map(({ name }) => name)).toEqual(expect.arrayContaining(['team/quotes', 'rates']));
  const stored = readdirSync(user.home).filter((name) => name.startsWith('register'));
  const bytes = stored.map((name) => readFileSync(join(user.home, name), 'latin1'));
  expect(JSON.stringify([scan, components, bytes])).not.toContain('CANARY');
});

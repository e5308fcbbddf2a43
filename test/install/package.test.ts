import { join } from 'node:path';
import { expect } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { canRunDesktop, electronFolder, launchDesktop, root } from '../support/desktop.ts';
import { folderWith } from '../support/files.ts';
import { testNeeding } from '../support/programs.ts';
import { expectItWorks, install, node24, onNode24, run, shellWith, tarball } from './installed.ts';

onNode24('the tarball holds only what runs, and works on Node 24 with no install script', async () => {
  const file = await tarball();
  const { stdout } = await run('tar', ['tzf', file]);
  const outsideDist = stdout.split('\n').filter((path) => path && !path.startsWith('package/dist/'));
  expect(outsideDist.sort()).toEqual(['package/LICENSE', 'package/README.md', 'package/package.json']);
  await expectItWorks(await install(node24, '--ignore-scripts', file), node24);
});

testNeeding('Node 24, Xvfb and the Electron binary', node24 && canRunDesktop)(
  'the packed app opens and runs the demo',
  async () => {
    const output = folderWith();
    const settings = [`-c.electronDist=${electronFolder}`, `-c.directories.output=${output}`];
    await run(node24, ['node_modules/electron-builder/cli.js', '--dir', '--linux', ...settings], {
      cwd: root,
      env: shellWith(node24),
    });
    const executablePath = join(output, 'linux-unpacked/mcp-estate');
    const { page } = await launchDesktop(cliUser(), {
      executablePath,
      args: ['--demo'],
      env: { MCP_ESTATE_NODE: node24 },
    });
    await page.getByRole('navigation').getByRole('link', { name: 'Register' }).click();
    await page.getByRole('cell', { name: 'dual' }).first().waitFor();
  },
);

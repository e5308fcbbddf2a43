import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { canRunDesktop, electronFolder, launchDesktop, root } from '../support/desktop.ts';
import { folderWith } from '../support/files.ts';
import { testNeeding } from '../support/programs.ts';
import { expectItWorks, install, node24, run, shellWith } from './installed.ts';

const onNode24 = testNeeding('Node 24, in MCP_ESTATE_NODE24', node24);

async function tarball() {
  const folder = folderWith();
  await run('npm', ['pack', '--pack-destination', folder], { cwd: root, env: shellWith(process.execPath) });
  return join(folder, readdirSync(folder)[0]);
}

const fromGit = ['--install-links', `git+file://${root}`];

describe('in CI', () => {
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
});

// Each of these compiles SQLite or installs the build tools, which takes minutes.
describe('before a release', () => {
  test('the tarball works on this Node', async () => {
    await expectItWorks(await install(process.execPath, await tarball()), process.execPath);
  });

  test('a git URL works on this Node', async () => {
    await expectItWorks(await install(process.execPath, ...fromGit), process.execPath);
  });

  onNode24('a git URL works on Node 24', async () => {
    await expectItWorks(await install(node24, ...fromGit), node24);
  });
});

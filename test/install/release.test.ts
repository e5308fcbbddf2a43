import { test } from 'vitest';
import { root } from '../support/desktop.ts';
import { expectItWorks, install, node24, onNode24, tarball } from './installed.ts';

// Each of these compiles SQLite or installs the build tools, which takes minutes, so CI leaves them out.

const fromGit = ['--install-links', `git+file://${root}`];

test('the tarball works on this Node', async () => {
  await expectItWorks(await install(process.execPath, await tarball()), process.execPath);
});

test('a git URL works on this Node', async () => {
  await expectItWorks(await install(process.execPath, ...fromGit), process.execPath);
});

onNode24('a git URL works on Node 24', async () => {
  await expectItWorks(await install(node24, ...fromGit), node24);
});

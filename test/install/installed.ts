import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { cliUser } from '../support/cli.ts';
import { root } from '../support/desktop.ts';
import { folderWith } from '../support/files.ts';
import { serverFor } from '../support/inventory.ts';
import { testNeeding } from '../support/programs.ts';
import { samplingServer } from '../support/projects.ts';

export const run = promisify(execFile);
export const node24 = process.versions.node.startsWith('24.') ? process.execPath : process.env.MCP_ESTATE_NODE24;

/** The environment of a shell in which `node` and `npm` are these, and that npm did not start. */
export function shellWith(node, env = process.env) {
  const own = Object.entries(env).filter(([name]) => !/^npm_|^NODE_ENV$/.test(name));
  return {
    ...Object.fromEntries(own),
    PATH: `${dirname(node)}${delimiter}${env.PATH}`,
    CFLAGS: '-O0',
    CXXFLAGS: '-O0',
  };
}

/** Installs globally into a folder of its own, and gives the command. */
export async function install(node, ...args) {
  const prefix = folderWith();
  await run('npm', ['install', '--global', '--prefix', prefix, ...args], { cwd: prefix, env: shellWith(node) });
  return join(prefix, 'bin/mcp-estate');
}

/** Scans, probes, stores, exports, and serves the dashboard on the demo. */
export async function expectItWorks(command, node) {
  const user = cliUser();
  const options = { cwd: user.home, env: shellWith(node, user.env) };
  const json = async (...args) => JSON.parse((await run(command, ['--json', ...args], options)).stdout);

  const { sources } = await json('scan', folderWith(samplingServer('ledger')));
  expect(sources).toMatchObject([{ sdks: [{ version: '1.25.3' }], usages: [{ feature: 'sampling' }] }]);
  await json('probe', (await serverFor('dual')).url, '--save');
  expect((await json('register')).components.map(({ era }) => era).sort()).toEqual(['dual', 'legacy']);
  await json('export', 'report.pdf');

  const demo = spawn(command, ['demo', '--no-open'], options);
  const exited = once(demo, 'exit');
  onTestFinished(() => demo.kill() && exited);
  const url = new URL((await once(demo.stdout, 'data')).toString());
  expect(await (await fetch(url)).text()).toContain('<title>');
  const headers = { 'x-launch-secret': new URLSearchParams(url.hash.slice(1)).get('secret') };
  const { result } = await (await fetch(new URL('/api/views.components?input={}', url), { headers })).json();
  expect(result.data.rows.map(({ era }) => era)).toEqual(expect.arrayContaining(['modern', 'dual', 'legacy']));
}

export const onNode24 = testNeeding('Node 24, in MCP_ESTATE_NODE24', node24);

export async function tarball() {
  const folder = folderWith();
  await run('npm', ['pack', '--pack-destination', folder], { cwd: root, env: shellWith(process.execPath) });
  return join(folder, readdirSync(folder)[0]);
}

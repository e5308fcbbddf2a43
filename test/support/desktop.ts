import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findProgram, testNeeding } from './programs.ts';

export const root = join(import.meta.dirname, '../..');
export const electronFolder = process.env.ELECTRON_OVERRIDE_DIST_PATH || join(root, 'node_modules/electron/dist');
const xvfb = findProgram('Xvfb');

export const canRunDesktop = xvfb && existsSync(join(electronFolder, 'electron'));

/** `test`, for one that launches the real shell. */
export const desktopTest = testNeeding('Linux with Xvfb and the Electron binary', canRunDesktop);

/** A display of its own, until the test ends. */
export async function startDisplay() {
  const server = spawn(xvfb, ['-displayfd', '1', '-screen', '0', '1440x960x24'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  onTestFinished(() => void server.kill());
  const [number] = await once(server.stdout, 'data');
  return `:${number.toString().trim()}`;
}

export async function launchDesktop(
  user,
  { executablePath = join(electronFolder, 'electron'), args = [root], env = {} } = {},
) {
  const fullEnv = { ...user.env, MCP_ESTATE_NODE: process.execPath, DISPLAY: await startDisplay(), ...env };
  const app = await _electron.launch({ executablePath, args, env: fullEnv });
  const shell = app.process();
  const exited = once(shell, 'exit');
  onTestFinished(async () => {
    shell.kill('SIGKILL');
    await exited;
  });
  const page = await app.firstWindow();
  await page.locator('h1').waitFor();
  return {
    page,
    shell,
    exited,
    env: fullEnv,
    /** Runs in the shell, and is given Electron's modules. */
    inShell: (use, argument) =>
      app.evaluate(
        (_, [source, given]) => new Function(`return ${source}`)()(process.mainModule.require('electron'), given),
        [use.toString(), argument],
      ),
  };
}

/** The running processes that have this user's data folder in their environment. */
export function processesOf({ env }) {
  return readdirSync('/proc')
    .filter((name) => /^\d+$/.test(name))
    .flatMap((pid) => {
      try {
        const isOurs = readFileSync(`/proc/${pid}/environ`, 'utf8').includes(env.MCP_ESTATE_HOME);
        const command = readFileSync(`/proc/${pid}/cmdline`, 'utf8');
        return isOurs || command.includes(env.MCP_ESTATE_HOME) ? [{ pid: Number(pid), command }] : [];
      } catch {
        // It ended while the list was being read.
        return [];
      }
    });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';
import { entryFile } from '../../demo/entry-file.ts';
import { findProgram } from './programs.ts';

export const executablePath =
  process.env.MCP_ESTATE_CHROMIUM || findProgram('chromium', 'chromium-browser', 'google-chrome', 'chrome');

export function launchBrowser() {
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Runs the built `serve` until `stop` is called. Gives its address, with the launch secret. */
export async function serve(env) {
  const core = spawn(process.execPath, [entryFile('cli'), 'serve'], { env, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(core, 'exit');
  const stop = async () => {
    core.kill();
    await exited;
  };
  for await (const line of createInterface(core.stdout)) {
    const url = /http:\/\/\S+/.exec(line)?.[0];
    if (url) return { url: new URL(url), stop };
  }
  throw new Error('serve ended without printing its address');
}

import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '../model/errors.ts';
import type { DashboardOptions } from './dashboard.ts';
import { printLines } from './output.ts';
import { withTerminalWork } from './terminal-work.ts';

const require = createRequire(import.meta.url);
const downloadMilliseconds = 300_000;
/** An Electron that fails sooner than this never showed a window: it lacks a library, a display or its sandbox. */
const startMilliseconds = 10_000;

/** Opens the desktop window. Where that cannot be done, it says why and serves the same app to the browser. */
export async function openApp(options: DashboardOptions & { browser?: boolean }): Promise<void> {
  if (!options.browser) {
    const obstacle = await openWindow(options);
    if (!obstacle) return;
    printLines(
      [`The desktop window cannot open (${obstacle}), so the same app is served to your browser.`],
      process.stderr,
    );
  }
  const { runDashboard } = await import('./dashboard.ts');
  await runDashboard({ ...options, inBrowser: true });
}

/** Resolves when the window has closed, or at once with what kept it from opening. */
async function openWindow({ register, demo }: DashboardOptions): Promise<string | null> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'there is no display';
  const electron = await findElectron();
  if (!electron) return 'the Electron binary is not installed and could not be downloaded';
  const { ELECTRON_RUN_AS_NODE: _, ...env } = process.env;
  env.MCP_ESTATE_NODE ||= process.execPath;
  if (register) env.MCP_ESTATE_REGISTER = resolve(register);
  // Chromium's sandbox refuses to run as root.
  const flags = [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), ...(demo ? ['--demo'] : [])];
  printLines(['Opening the desktop window.'], process.stderr);
  return withTerminalWork(async ({ signal }) => {
    const startedAt = Date.now();
    const shell = spawn(electron, [require.resolve('#dist/electron/main.cjs'), ...flags], { env, stdio: 'inherit' });
    signal.addEventListener('abort', () => shell.kill());
    const ending = await once(shell, 'exit').then(
      ([code, killedBy]) => (code === 0 ? null : `Electron ended with ${code ?? killedBy}`),
      messageOf,
    );
    return signal.aborted || Date.now() - startedAt > startMilliseconds ? null : ending;
  });
}

/** The package downloads its binary when it is first asked, and prints as it does, so it is asked in a process apart. */
async function findElectron(): Promise<string | null> {
  try {
    const ask = ['--print', 'require(process.argv[1])', require.resolve('electron')];
    const { stdout } = await promisify(execFile)(process.execPath, ask, { timeout: downloadMilliseconds });
    const path = stdout.trim().split('\n').at(-1) ?? '';
    return existsSync(path) ? path : null;
  } catch {
    return null;
  }
}

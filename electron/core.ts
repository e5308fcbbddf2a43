import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { shellEnv } from 'shell-env';
import type { CoreMessage, ShellMessage } from '../model/shell.ts';

interface Listeners {
  message(message: CoreMessage): void;
  died(cause: string): void;
}

const loginShellMilliseconds = 3000;
/** Long enough for the core to end the processes that it started. */
const stopMilliseconds = 10_000;

/** The child process that holds the register and serves the dashboard. */
export class Core {
  readonly #listeners: Listeners;
  readonly #path = usersPath();
  #child: ChildProcess | undefined;

  constructor(listeners: Listeners) {
    this.#listeners = listeners;
  }

  async start({ register, isDemo }: { register: string | undefined; isDemo: boolean }): Promise<void> {
    await this.stop();
    const node = process.env.MCP_ESTATE_NODE;
    const env = {
      ...process.env,
      ...(await this.#path),
      MCP_ESTATE_REGISTER: isDemo ? process.env.MCP_ESTATE_REGISTER : register,
    };
    const child = fork(join(__dirname, '../core/core.js'), isDemo ? ['--demo'] : [], {
      execPath: node || process.execPath,
      execArgv: [],
      env: node ? env : { ...env, ELECTRON_RUN_AS_NODE: '1' },
    });
    const died = (cause: string): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      this.#listeners.died(cause);
    };
    this.#child = child;
    child.on('message', (message) => this.#listeners.message(message as CoreMessage));
    child.on('error', (error) => died(error.message));
    child.on('exit', (code, signal) => died(signal ?? `exit code ${code}`));
  }

  send(message: ShellMessage): void {
    if (this.#child?.connected) this.#child.send(message);
  }

  /** The core exits when its channel closes, which is also what happens if the shell is killed. */
  async stop(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (!child?.connected) return;
    const timer = setTimeout(() => child.kill('SIGKILL'), stopMilliseconds);
    child.disconnect();
    await once(child, 'exit');
    clearTimeout(timer);
  }
}

/** An app started from the Dock lacks the shell's PATH, and so would not find npx, git or ssh. */
async function usersPath(): Promise<{ PATH?: string }> {
  if (process.platform !== 'darwin' || process.env.MCP_ESTATE_NODE) return {};
  const env = await Promise.race([shellEnv().catch(() => undefined), delay(loginShellMilliseconds)]);
  return env?.PATH ? { PATH: env.PATH } : {};
}

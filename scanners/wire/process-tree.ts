import { type ChildProcess, type StdioOptions, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import type { LiveStdioEndpoint } from '../../model/endpoint.ts';

const isWindows = process.platform === 'win32';
const running = new Set<number>();

process.once('exit', () => {
  for (const pid of running) signalTree(pid, descendantsOf(pid), 'SIGKILL');
});

/** Starts a server in a process group of its own. End it with `endProcessTree`. */
export function startProcess({ command, cwd, env }: LiveStdioEndpoint, stdio: StdioOptions = 'pipe'): ChildProcess {
  const [program = '', ...args] = command;
  const inherited = { ...process.env, ELECTRON_RUN_AS_NODE: undefined };
  const child = spawn(program, args, {
    cwd,
    env: { ...inherited, ...env },
    stdio,
    detached: !isWindows,
    windowsHide: true,
  });
  if (child.pid) running.add(child.pid);
  return child;
}

/** Closes stdin, waits, then ends the process and all that it started. True where it had exited by itself. */
export async function endProcessTree(child: ChildProcess, patience = 500): Promise<boolean> {
  const { pid } = child;
  if (!pid || !running.has(pid)) return true;
  const descendants = hasExited(child) ? [] : descendantsOf(pid);
  child.stdin?.end();
  const exited = await exitWithin(child, patience);
  if (!exited) {
    signalTree(pid, descendants, 'SIGTERM');
    await exitWithin(child, 1_000);
  }
  // On Windows the tree is found from its root, and the id of a root that has exited may be another program's.
  if (!isWindows) signalTree(pid, descendants, 'SIGKILL');
  running.delete(pid);
  child.stdout?.destroy();
  child.stderr?.destroy();
  return exited;
}

function hasExited(child: ChildProcess): boolean {
  return child.exitCode !== null || child.signalCode !== null;
}

function exitWithin(child: ChildProcess, milliseconds: number): Promise<boolean> | boolean {
  if (hasExited(child)) return true;
  const exit = new Promise<boolean>((resolve) => child.once('exit', () => resolve(true)));
  return Promise.race([exit, sleep(milliseconds, false, { ref: false })]);
}

/** Finds children that left the process group too. Only Linux lists them. */
function descendantsOf(pid: number): number[] {
  try {
    return readdirSync(`/proc/${pid}/task`)
      .flatMap((thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [])
      .flatMap((child) => [Number(child), ...descendantsOf(Number(child))]);
  } catch {
    return [];
  }
}

function signalTree(pid: number, descendants: number[], signal: NodeJS.Signals): void {
  if (isWindows) {
    spawnSync('taskkill', ['/pid', String(pid), '/T', '/F'], { windowsHide: true });
    return;
  }
  for (const target of [-pid, ...descendants]) {
    try {
      process.kill(target, signal);
    } catch {
      // It has ended already.
    }
  }
}

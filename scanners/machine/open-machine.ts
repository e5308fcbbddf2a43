import { homedir } from 'node:os';
import type { Source } from '../../model/scan.ts';
import { openFolder } from '../files/folder.ts';
import { withSlashes } from '../hosts/paths.ts';
import { localDisk } from './disk.ts';
import { Machine } from './machine.ts';

/** System-wide files are looked for under MCP_ESTATE_SYSTEM_ROOT where that is set, as for a mounted disk. */
function rootOf(home: string): string {
  const root = process.env.MCP_ESTATE_SYSTEM_ROOT ?? /^[A-Za-z]:/.exec(home)?.[0] ?? '';
  return withSlashes(root).replace(/\/$/, '');
}

export async function withMachine<Result>(
  source: Source,
  signal: AbortSignal | undefined,
  use: (machine: Machine) => Promise<Result>,
): Promise<Result> {
  if (source.kind === 'ssh') {
    const { withSshDisk } = await import('./ssh.ts');
    return withSshDisk(source.locator, signal, (disk, home) =>
      use(new Machine(disk, { home, root: rootOf(home), env: {} })),
    );
  }
  const isWhole = source.kind === 'this-machine';
  const home = withSlashes(openFolder(isWhole ? homedir() : source.locator).root);
  return use(new Machine(localDisk, { home, root: isWhole ? rootOf(home) : null, env: isWhole ? process.env : {} }));
}

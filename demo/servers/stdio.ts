import type { LiveStdioEndpoint } from '../../model/endpoint.ts';
import { entryFile } from '../entry-file.ts';

export type StdioKind = 'legacy' | 'dual' | 'modern';

/** One of the bundled programs, on the runtime that runs this one. */
export function bundledProgram(entry: string, ...args: string[]): LiveStdioEndpoint {
  const command = [process.execPath, entryFile(entry), ...args];
  return process.versions.electron ? { command, env: { ELECTRON_RUN_AS_NODE: '1' } } : { command };
}

/** How to start a real stdio server. It adds a line to the file `runs`, if given, for each tool that it runs. */
export function stdioServer(kind: StdioKind, { name, runs }: { name?: string; runs?: string } = {}): LiveStdioEndpoint {
  return bundledProgram('sample-server', kind, ...(name ? ['--name', name] : []), ...(runs ? ['--runs', runs] : []));
}

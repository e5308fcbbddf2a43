// npm run bench -- commands [INTEGRATIONS...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entryFile } from '../demo/entry-file.ts';
import { buildLargeEstate } from './large-estate.ts';
import { type Row, timeNode } from './measure.ts';

const commands = ['register', 'matrix', 'deprecations', 'gates', 'approve'];
/** "About ten times as much" for ten times the estate. */
const mostGrowth = 1.2;

export async function run(args: string[]): Promise<Row[]> {
  const cli = entryFile('cli');
  const [help, bare] = [timeNode([cli, '--help'], 21), timeNode(['--eval', ''], 21)];
  const rows: Row[] = [
    { name: '--help', ours: help, peer: bare, unit: 'ms', target: 'at most twice bare Node', met: help <= 2 * bare },
  ];
  let smaller: { size: number; times: number[] } | undefined;
  for (const size of args.length > 0 ? args.map(Number) : [1000, 10_000, 100_000]) {
    const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
    const env = { ...process.env, MCP_ESTATE_HOME: folder, MCP_ESTATE_REGISTER: join(folder, 'register.sqlite') };
    await buildLargeEstate(env.MCP_ESTATE_REGISTER, size);
    const times = commands.map((command) => timeNode([cli, command, '--json'], 3, env));
    rmSync(folder, { recursive: true });
    for (const [at, ours] of times.entries()) {
      const peer = smaller?.times[at] ?? 0;
      rows.push({
        name: `${commands[at]}, ${size.toLocaleString('en-US')} integrations`,
        ours,
        peer,
        unit: 'ms',
        target: smaller ? 'grows no faster than the estate' : '',
        met: smaller ? ours / peer <= (size / smaller.size) * mostGrowth : null,
      });
    }
    smaller = { size, times };
  }
  return rows;
}

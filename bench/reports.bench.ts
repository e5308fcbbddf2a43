// npm run bench -- reports [INTEGRATIONS...]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entryFile } from '../demo/entry-file.ts';
import { reportFormats } from '../model/report.ts';
import { buildLargeEstate } from './large-estate.ts';
import { type Row, timeNode } from './measure.ts';

/** Whole commands, from start to exit. The limits are for 10,000 integrations, and grow with the estate above that. */
export async function run(args: string[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const size of args.length > 0 ? args.map(Number) : [10_000]) {
    const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
    const path = (name: string): string => join(folder, name);
    const time = (what: string, register: string, command: string[], seconds = 5): void => {
      const env = { ...process.env, MCP_ESTATE_HOME: folder, MCP_ESTATE_REGISTER: path(register) };
      const ours = timeNode([entryFile('cli'), ...command], 1, env);
      const limit = seconds * Math.max(1, size / 10_000);
      const name = `${what}, ${size.toLocaleString('en-US')} integrations`;
      rows.push({ name, ours, peer: 0, unit: 'ms', target: `under ${limit} s`, met: ours < limit * 1000 });
    };
    await buildLargeEstate(path('large.sqlite'), size);
    for (const format of reportFormats) {
      time(`export .${format}`, 'large.sqlite', ['export', path(`report.${format}`)], format === 'pdf' ? 20 : 5);
    }
    for (const format of ['csv', 'xlsx']) {
      const command = ['import', path(`report.${format}`)];
      time(`import .${format} into an empty register`, `${format}.sqlite`, command);
      time(`import .${format} again`, 'large.sqlite', command);
    }
    rmSync(folder, { recursive: true });
  }
  return rows;
}

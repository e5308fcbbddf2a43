import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { entryFile } from '../demo/entry-file.ts';
import { median, type Row, timeNode } from './measure.ts';

const osvScanner = process.env.OSV_SCANNER || 'osv-scanner';
const osvArgs = ['scan', 'source', '--recursive', '--offline', '--no-resolve', '--all-packages', '--format=json'];
const runs = 5;
const printPeak = 'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))';

/** Forty checkouts and 15,000 files. Each has a lockfile of 600 packages, and one file in twenty uses the SDK. */
function generate(folder: string): string {
  const write = (path: string, text: string): void => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  const sdk = '@modelcontextprotocol/sdk';
  const plain = Array.from({ length: 60 }, (_, n) => `export const add${n} = (to: number) => to + ${n};\n`).join('');
  const server = `import { McpServer } from '${sdk}/server/mcp.js';\nconst server = new McpServer({});\nserver.server.listRoots();\n`;
  for (let checkout = 0; checkout < 40; checkout++) {
    const manifest = { name: `service-${checkout}`, dependencies: { [sdk]: '^1.20.0', 'library-0': '^1.0.0' } };
    const packages: Record<string, object> = { '': manifest, [`node_modules/${sdk}`]: { version: '1.25.3' } };
    for (let n = 0; n < 600; n++) {
      const dependencies = { [`library-${n + 1}`]: '^1.0.0' };
      packages[`node_modules/library-${n}`] = {
        version: '1.0.0',
        integrity: `sha512-${'A'.repeat(86)}==`,
        dependencies,
      };
    }
    write(`${checkout}/package.json`, JSON.stringify(manifest));
    write(`${checkout}/package-lock.json`, JSON.stringify({ lockfileVersion: 3, packages }, null, 2));
    for (let n = 0; n < 373; n++) write(`${checkout}/src/part-${n % 40}/file-${n}.ts`, (n % 20 ? '' : server) + plain);
  }
  return folder;
}

/** Null where it is not installed. It exits with an error when it has no offline database, after listing packages. */
function timeOsv(folder: string): number | null {
  const start = performance.now();
  const { error } = spawnSync(osvScanner, [...osvArgs, folder], { stdio: 'ignore' });
  return error ? null : performance.now() - start;
}

/** A first scan, into an empty register, against osv-scanner on the same folder. */
export async function run([given]: string[]): Promise<Row[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
  try {
    const folder = given ? resolve(given) : generate(join(scratch, 'checkouts'));
    const scan = [entryFile('cli'), 'scan', folder, '--json'];
    const freshEnv = (): NodeJS.ProcessEnv => {
      const home = mkdtempSync(join(scratch, 'home-'));
      return { ...process.env, MCP_ESTATE_HOME: home, MCP_ESTATE_REGISTER: join(home, 'register.sqlite') };
    };
    const measured = spawnSync(process.execPath, ['--import', printPeak, ...scan], {
      env: freshEnv(),
      stdio: ['ignore', 'ignore', 'pipe'],
      encoding: 'utf8',
    });
    const peak = Number(/.*peak (\d+)/s.exec(measured.stderr)?.[1]) / 1024;
    const pairs = Array.from({ length: runs }, () => ({ ours: timeNode(scan, 1, freshEnv()), peer: timeOsv(folder) }));
    const ours = median(pairs.map((pair) => pair.ours));
    const peer = median(pairs.flatMap((pair) => pair.peer ?? []));
    return [
      {
        name: 'First scan, against osv-scanner',
        ours,
        peer,
        unit: 'ms',
        target: 'at most half',
        met: peer ? ours <= peer / 2 : null,
      },
      { name: 'First scan, peak memory', ours: peak, peer: 0, unit: 'MB', target: 'under 300 MB', met: peak < 300 },
    ];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

import { execFile, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import spawn from 'cross-spawn';
import { entryFile } from '../demo/entry-file.ts';
import { startServer } from '../demo/servers/http.ts';
import { median, type Row, timeNode } from './measure.ts';

const suitePackage = '@modelcontextprotocol/conformance';
const suiteVersion = '0.2.0-alpha.12';
const peers = fileURLToPath(new URL('probe-peers.mjs', import.meta.url));
const origins = 1_000;

/** MCP_CONFORMANCE_DIR is a folder where the suite is installed, and MCP_CONFORMANCE_NODE a Node 22 or newer. */
function findSuite(scratch: string): { node: string; file: string } | string {
  const { MCP_CONFORMANCE_DIR: folder, MCP_CONFORMANCE_NODE: node } = process.env;
  if (!node && Number.parseInt(process.versions.node, 10) < 22) return 'it needs Node 22: set MCP_CONFORMANCE_NODE';
  const install = ['install', '--ignore-scripts', '--prefix', scratch, `${suitePackage}@${suiteVersion}`];
  if (!folder && spawn.sync('npm', install, { stdio: 'ignore' }).status !== 0)
    return 'npm could not fetch it: set MCP_CONFORMANCE_DIR';
  return {
    node: node ?? process.execPath,
    file: join(folder ?? scratch, 'node_modules', suitePackage, 'dist/index.js'),
  };
}

/** The server is in this process, so the timing must not block it. A run counts only if it prints `proof`. */
async function medianTime(node: string, args: string[], runs: number, proof: RegExp, cwd: string): Promise<number> {
  const times: number[] = [];
  for (let turn = 0; turn < runs; turn += 1) {
    const start = performance.now();
    const options = { cwd, env: { ...process.env, MCP_ESTATE_HOME: cwd }, maxBuffer: 1 << 28 };
    const output = await new Promise<string>((resolve) =>
      execFile(node, args, options, (_, stdout, stderr) => resolve(stdout + stderr)),
    );
    times.push(performance.now() - start);
    if (!proof.test(output)) throw new Error(`${args[0]} gave no result: ${output.slice(0, 300)}`);
  }
  return median(times);
}

async function fullAudit(scratch: string): Promise<Row> {
  const suite = findSuite(scratch);
  const { url, close } = await startServer('dual');
  try {
    const row = { name: 'probe one endpoint, against the official suite', unit: 'ms', target: 'at most 0.1 times' };
    const peer =
      typeof suite === 'string'
        ? 0
        : await medianTime(
            suite.node,
            [suite.file, 'server', '--url', url, '--requirements', '2026-07-28'],
            3,
            /\d+ passed/,
            scratch,
          );
    const ours = await medianTime(process.execPath, [entryFile('cli'), 'probe', url], 7, /: dual\n/, scratch);
    if (typeof suite === 'string') console.error(`The official suite was not run, as ${suite}.`);
    return { ...row, ours, peer, met: peer > 0 ? ours <= peer / 10 : null };
  } finally {
    await close();
  }
}

async function quickSweep(scratch: string): Promise<Row> {
  const server = fork(peers, ['origins', String(origins)], { execArgv: [] });
  try {
    const [urls] = (await once(server, 'message')) as [string[]];
    const allDual = new RegExp(`^ENDPOINT.*\\n(?:\\S+ +dual .*\\n){${origins}}$`);
    const [peerTimes, ourTimes]: [number[], number[]] = [[], []];
    // They take turns, since the sockets that each run leaves closing slow the next.
    for (let turn = 0; turn < 7; turn += 1) {
      peerTimes.push(timeNode([peers, 'client', ...urls], 1));
      ourTimes.push(
        await medianTime(process.execPath, [entryFile('cli'), 'probe', '--quick', ...urls], 1, allDual, scratch),
      );
    }
    const [peer, ours] = [median(peerTimes), median(ourTimes)];
    return {
      name: 'probe --quick on 1,000 origins, against a bare client',
      ours,
      peer,
      unit: 'ms',
      target: 'at most 1.5 times',
      met: ours <= 1.5 * peer,
    };
  } finally {
    server.kill();
  }
}

export async function run(): Promise<Row[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
  try {
    return [await fullAudit(scratch), await quickSweep(scratch)];
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { entryFile } from '../demo/entry-file.ts';
import { listenOnLoopback, sendJson } from '../demo/servers/loopback.ts';
import { median, type Row, timeNode } from './measure.ts';

const lines = 1_000_000;
const calls = 100_000;
const bareLoop = `require('readline').createInterface({ input: require('fs').createReadStream(process.argv[1]) }).on('line', JSON.parse)`;
/** Makes a process print its peak memory in kilobytes as it exits. */
const peakOnExit = [
  '--import',
  'data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))',
];
const megabytes = (stderr: string): number => Number([...stderr.matchAll(/peak (\d+)/g)].at(-1)?.[1]) / 1024;

export async function run(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-estate-bench-'));
  const env = (name: string): NodeJS.ProcessEnv => ({
    ...process.env,
    MCP_ESTATE_HOME: folder,
    MCP_ESTATE_REGISTER: join(folder, name),
  });
  try {
    return [...importRows(writeLog(join(folder, 'access.log')), env), ...(await tapRows(env))];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** The manual's nginx format: 20 servers, 50 callers, a third of the calls legacy, and every one traced. */
function writeLog(file: string): string {
  const start = Date.now() / 1000 - 2 * lines;
  for (let from = 0; from < lines; from += 10_000) {
    const ids = randomBytes(160_000).toString('hex');
    const batch = Array.from({ length: 10_000 }, (_, index) => {
      const [at, id] = [from + index, ids.slice(32 * index, 32 * index + 32)];
      const visit = Math.floor(at / 20);
      const [isLegacy, isFirst] = [visit % 3 === 0, at % 20 === 0];
      const isNamed = !isLegacy || isFirst;
      return JSON.stringify({
        time: start + at,
        id,
        scheme: 'https',
        host: `s${Math.floor(visit / 50) % 20}.example.com`,
        path: '/mcp',
        verb: 'POST',
        status: at % 97 ? '200' : '401',
        request_time: (at % 300) / 1000,
        mcp_method: isLegacy && isFirst ? 'initialize' : 'tools/call',
        mcp_name: isLegacy ? '' : `tool_${at % 12}`,
        mcp_protocol_version: isLegacy ? '2025-11-25' : '2026-07-28',
        mcp_client: isNamed ? `agent-${visit % 50}` : '',
        mcp_client_version: isNamed ? '1.4.0' : '',
        user_agent: 'node',
        mcp_session_id: isNamed ? '' : `session-${visit}`,
        sent_http_mcp_session_id: isLegacy ? `session-${visit}` : '',
        last_event_id: '',
        connection: `7.${visit}`,
        traceparent: `00-${id}-00f067aa0ba902b7-01`,
      });
    });
    appendFileSync(file, `${batch.join('\n')}\n`);
  }
  return file;
}

function importRows(log: string, env: (name: string) => NodeJS.ProcessEnv): Row[] {
  const command = [entryFile('cli'), 'import', log];
  // The two take turns, and the best run of each stands, since other work on the machine only adds time.
  const rounds = [1, 2, 3].map((round) => ({
    peer: timeNode(['-e', bareLoop, log], 1),
    ours: timeNode(command, 1, env(`timed-${round}`)),
  }));
  const peer = Math.min(...rounds.map((round) => round.peer));
  const ours = Math.min(...rounds.map((round) => round.ours));
  const peak = megabytes(
    String(spawnSync(process.execPath, [...peakOnExit, ...command], { env: env('weighed') }).stderr),
  );
  return [
    {
      name: 'import a million log lines, against a bare parse',
      ours,
      peer,
      unit: 'ms',
      target: 'at most 2x',
      met: ours <= 2 * peer,
    },
    {
      name: 'import a million log lines, peak memory',
      ours: peak,
      peer: 0,
      unit: 'MB',
      target: 'under 300',
      met: peak < 300,
    },
  ];
}

async function tapRows(env: (name: string) => NodeJS.ProcessEnv): Promise<Row[]> {
  const server = await listenOnLoopback((incoming, response) =>
    incoming
      .resume()
      .on('end', () => sendJson(response, 200, { jsonrpc: '2.0', id: 1, result: { resultType: 'complete' } })),
  );
  const tapped = async (count: number): Promise<{ median: number; peak: number }> => {
    const tap = spawn(process.execPath, [...peakOnExit, entryFile('cli'), 'tap', `${server.origin}/mcp`], {
      env: env('tap'),
    });
    const stderr = tap.stderr.toArray();
    const time = await medianCall(String((await once(tap.stdout, 'data'))[0]).trim(), count).finally(() => tap.kill());
    return { median: time, peak: megabytes((await stderr).join('')) };
  };
  const direct = await medianCall(`${server.origin}/mcp`, calls / 10);
  const [early, late] = [await tapped(calls / 3), await tapped(calls)];
  await server.close();
  return [
    {
      name: 'median call through the tap, against direct',
      ours: late.median,
      peer: direct,
      unit: 'ms',
      target: 'adds under 2',
      met: late.median - direct < 2,
    },
    {
      name: 'tap memory after 100,000 calls, against a third of them',
      ours: late.peak,
      peer: early.peak,
      unit: 'MB',
      target: 'within 20%',
      met: late.peak < 1.2 * early.peak,
    },
  ];
}

async function medianCall(url: string, count: number): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const times: number[] = [];
  while (times.length < count) {
    const _meta = {
      'io.modelcontextprotocol/protocolVersion': '2026-07-28',
      'io.modelcontextprotocol/clientInfo': { name: 'bench', version: '1' },
      traceparent: `00-${randomBytes(16).toString('hex')}-00f067aa0ba902b7-01`,
    };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name: 'quote', _meta } });
    const start = performance.now();
    const [response] = await once(request(url, { method: 'POST', agent }).end(body), 'response');
    await once(response.resume(), 'end');
    times.push(performance.now() - start);
  }
  agent.destroy();
  return median(times);
}

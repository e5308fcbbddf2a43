import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveEndpoint, LiveStdioEndpoint } from '../../model/endpoint.ts';
import { fileCause, UserError } from '../../model/errors.ts';
import { shellWord } from '../../model/repeat-line.ts';
import type { Ending, StageTransport } from '../../model/stage.ts';
import { counted } from '../../model/wording.ts';
import { endProcessTree, startProcess } from '../wire/process-tree.ts';
import { mostTurns } from './scene.ts';

export interface Watch {
  signal: AbortSignal;
  /** Milliseconds that the client may take to send its first request, and then to send the next or exit. */
  toStart: number;
  toGoOn: number;
  /** When its last request came, and how many have. */
  heard(): { last: number | undefined; requests: number };
}

export interface Outcome {
  ending: Ending;
  /** The end of what it wrote to stderr, not redacted. */
  stderr: string;
}

const keptStderr = 8_000;
/** A client that keeps talking is ended after this many times `toStart`. */
const longestRun = 3;

export function transportOf(command: readonly string[]): StageTransport {
  const [hasUrl, hasStdio] = ['{url}', '{stdio}'].map((mark) => command.some((word) => word.includes(mark)));
  if (command.length === 0)
    throw new UserError('Give the command that runs the client, with {url} where the server’s address goes.');
  if (hasUrl && hasStdio) throw new UserError('The command has both {url} and {stdio}: test one transport at a time.');
  if (hasUrl || hasStdio) return hasUrl ? 'http' : 'stdio';
  throw new UserError(
    'The command has no {url}: put {url} where the server’s address goes, or {stdio} where its command goes.',
  );
}

/** `{stdio}` alone becomes several words, and within a word a command line. */
function filledIn(command: readonly string[], address: LiveEndpoint): string[] {
  if ('url' in address) return command.map((word) => word.replaceAll('{url}', address.url));
  const settings = Object.entries(address.env ?? {}).map(([name, value]) => `${name}=${value}`);
  const server = [...(settings.length > 0 ? ['env', ...settings] : []), ...address.command];
  return command.flatMap((word) =>
    word === '{stdio}' ? server : word.replaceAll('{stdio}', () => server.map(shellWord).join(' ')),
  );
}

/** Runs the client once, with its stdin closed, and ends whatever it started. */
export async function runClient(client: LiveStdioEndpoint, address: LiveEndpoint, watch: Watch): Promise<Outcome> {
  watch.signal.throwIfAborted();
  if (client.cwd && !existsSync(client.cwd)) throw new UserError(`The working folder ${client.cwd} does not exist.`);
  const child = startProcess({ ...client, command: filledIn(client.command, address) }, ['ignore', 'ignore', 'pipe']);
  let stderr = '';
  child.stderr?.setEncoding('utf8').on('data', (text: string) => {
    stderr = (stderr + text).slice(-keptStderr);
  });
  const done = new AbortController();
  try {
    await once(child, 'spawn').catch((error: unknown) => {
      throw new UserError(`Cannot start ${client.command[0]}: ${fileCause(error)}.`);
    });
    const exit = once(child, 'exit').then(([code, signal]) => endingOf(code, signal));
    const ending = await Promise.race([
      exit,
      overdue({ ...watch, signal: AbortSignal.any([watch.signal, done.signal]) }),
    ]);
    return { ending, stderr };
  } finally {
    done.abort();
    await endProcessTree(child, 0);
  }
}

function endingOf(code: number | null, signal: string | null): Ending {
  if (code === 0) return { kind: 'finished', words: 'exited with code 0' };
  return code === null
    ? { kind: 'killed', words: `crashed on ${signal}` }
    : { kind: 'failed', words: `crashed with exit code ${code}` };
}

async function overdue({ signal, toStart, toGoOn, heard }: Watch): Promise<Ending> {
  const started = performance.now();
  const seconds = (milliseconds: number): string => counted(Math.round(milliseconds / 100) / 10, 'second');
  for (;;) {
    await sleep(50, undefined, { signal });
    const [{ last, requests }, now] = [heard(), performance.now()];
    const patience = last === undefined ? toStart : toGoOn;
    if (requests >= mostTurns) return { kind: 'looped', words: `was ended after ${mostTurns} requests` };
    if (now - started > toStart * longestRun)
      return { kind: 'looped', words: `was ended, still busy, after ${seconds(toStart * longestRun)}` };
    if (now - (last ?? started) > patience)
      return { kind: 'hung', words: `hung, and was ended after ${seconds(patience)} of silence` };
  }
}

import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LiveStdioEndpoint } from '../../model/endpoint.ts';
import { fileCause, UserError } from '../../model/errors.ts';
import { lineSplitter } from '../traffic/log-file.ts';
import { endProcessTree, startProcess } from '../wire/process-tree.ts';
import { Channel, Observer, type TapListener } from './observer.ts';

export interface StdioTapOptions extends TapListener, LiveStdioEndpoint {
  /** Where the server's stderr goes. The default is this process's own. */
  stderr?: 'inherit' | 'ignore';
  input: Readable;
  output: Writable;
  signal: AbortSignal;
}

/** How long a server may take to finish its work and exit once its input has closed. */
const lastWords = 60_000;

/** Runs the server with the client's bytes passed through as they are, and gives its exit code. */
export async function runStdioTap(options: StdioTapOptions): Promise<number> {
  const { command, input, output, signal, stderr = 'inherit' } = options;
  const child = startProcess(options, ['pipe', 'pipe', stderr]);
  await once(child, 'spawn').catch((error: unknown) => {
    throw new UserError(`Cannot start ${command[0]}: ${fileCause(error)}.`);
  });
  const [stdin, stdout] = [child.stdin as Writable, child.stdout as Readable];
  const channel = new Channel(new Observer(options));
  const pass = (from: Readable, to: Writable, onLine: (line: string) => void): void => {
    const [decoder, feed] = [new StringDecoder(), lineSplitter(onLine)];
    // An end that has gone shows as the process's exit, or as the end of the input.
    to.on('error', () => from.resume());
    from.pipe(to, { end: to === stdin });
    from.on('data', (bytes: Buffer) => feed(decoder.write(bytes)));
  };
  pass(input, stdin, (line) => channel.fromClient(line, 'stdio'));
  pass(stdout, output, (line) => channel.fromServer(line));
  const drained = once(stdout, 'close');
  const stopped = signal.aborted ? Promise.resolve() : once(signal, 'abort');
  const abandoned = once(input, 'end').then(() => sleep(lastWords, undefined, { ref: false }));
  await Promise.race([once(child, 'exit'), stopped, abandoned]);
  // A process that the server left behind may hold its output open.
  if (child.exitCode !== null) await Promise.race([drained, stopped, sleep(5_000, undefined, { ref: false })]);
  await endProcessTree(child, 0);
  input.destroy();
  channel.close(signal.aborted ? 'unanswered' : 'cut');
  return child.exitCode ?? 128 + constants.signals[child.signalCode ?? 'SIGTERM'];
}

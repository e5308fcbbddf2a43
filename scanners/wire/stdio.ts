import type { ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { LiveStdioEndpoint } from '../../model/endpoint.ts';
import { fileCause } from '../../model/errors.ts';
import { at, parseJson } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange, FailureCause } from '../../model/wire.ts';
import { Pending } from './pending.ts';
import { endProcessTree, startProcess } from './process-tree.ts';
import { SharedStream } from './shared-stream.ts';
import { type Connection, limits, type WireRequest, type WireState } from './types.ts';

/** After an exit, a child of the server may hold the pipes open for good. */
const drainMilliseconds = 200;

/** A log line with no line break runs into the answer that follows it. Both are recorded. */
function partsOf(line: string): string[] {
  const start = line.indexOf('{"');
  const isGlued = start > 0 && at(parseJson(line.slice(start)), 'jsonrpc') === '2.0' && !line.includes('"method"');
  return isGlued ? [line.slice(0, start), line.slice(start)] : [line];
}

export class StdioConnection implements Connection {
  readonly #wire: WireState;
  readonly #stream = new SharedStream();
  #child: ChildProcess | undefined;
  #gone: [FailureCause, string] | undefined;
  #closed: Promise<boolean> | undefined;
  #started = false;
  #line = '';
  #stderr = '';

  constructor(endpoint: LiveStdioEndpoint, wire: WireState) {
    this.#wire = wire;
    const cannotStart = (error: unknown): void => {
      const lacksFolder = endpoint.cwd !== undefined && !existsSync(endpoint.cwd);
      const cause = lacksFolder ? 'its working folder does not exist' : fileCause(error);
      this.#lose('unreachable', `the command could not start, as ${cause}`);
    };
    try {
      if (!wire.signal.aborted) this.#watch(startProcess(endpoint).on('error', cannotStart));
    } catch {
      cannotStart('it is empty or holds a null character');
    }
  }

  send(request: WireRequest): Promise<Exchange> {
    const timeout = request.timeout ?? (this.#started ? undefined : (this.#wire.timeout ?? limits.startTimeout));
    const pending = new Pending({ ...request, timeout }, this.#wire, { method: null, url: null, headers: {} });
    if (this.#gone) pending.fail(this.#gone[0] === 'exit' ? 'not-sent' : this.#gone[0], this.#gone[1]);
    if (pending.ended) return pending.done;
    const id = at(request.body, 'id');
    this.#write(request.body ?? null, request.onSent);
    if (id === undefined) {
      pending.end();
      return pending.done;
    }
    pending.onEnd = () => {
      this.#started ||= pending.answered;
      if (pending.answered) return;
      if (pending.exchange.failure && this.#stderr) pending.exchange.stderr = this.#stderr;
      const stoppedBySender = !pending.exchange.cause || pending.exchange.cause === 'cut';
      if (stoppedBySender)
        this.#write({ jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: id } });
    };
    this.#stream.add(pending);
    return pending.done;
  }

  close(patience?: number): Promise<boolean> {
    this.#lose('cut', 'the process was closed');
    this.#closed ??= this.#child
      ? endProcessTree(this.#child, this.#wire.signal.aborted ? 0 : patience)
      : Promise.resolve(true);
    return this.#closed;
  }

  /** Changes how long the waiting requests may still take. */
  waitOnly(milliseconds: number): void {
    for (const pending of this.#stream.waiting) pending.wait(milliseconds);
  }

  #watch(child: ChildProcess): void {
    this.#child = child;
    // A broken pipe shows as the exit that caused it.
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8').on('data', (chunk: string) => this.#read(chunk));
    child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
      this.#wire.onStderr?.(chunk);
      this.#stderr = (this.#stderr + chunk).slice(-2 * limits.keptText);
    });
    child.once('exit', (code, signal) => {
      const lose = (): void => {
        this.#read('\n');
        this.#lose('exit', `the process exited with ${signal ?? `code ${code}`}`);
      };
      child.once('close', lose);
      setTimeout(lose, drainMilliseconds).unref();
    });
  }

  #read(chunk: string): void {
    const lines = chunk.split('\n');
    lines[0] = this.#line + lines[0];
    this.#line = lines.pop() ?? '';
    for (const line of lines) for (const part of partsOf(line)) if (part.trim()) this.#stream.receive(part);
    if (this.#line.length <= limits.replyBytes) return;
    this.#line = '';
    this.#child?.stdout?.destroy();
    this.#lose('over-limit', `the reply is over ${limits.replyBytes >> 20} MiB`);
  }

  #write(message: Json, onSent?: () => void): void {
    if (!this.#gone) this.#child?.stdin?.write(`${JSON.stringify(message)}\n`, onSent && (() => onSent()));
  }

  #lose(cause: FailureCause, failure: string): void {
    this.#gone ??= [cause, failure];
    for (const pending of this.#stream.waiting) pending.fail(...this.#gone);
  }
}

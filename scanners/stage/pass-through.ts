import type { Socket } from 'node:net';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import type { LiveEndpoint, LiveStdioEndpoint } from '../../model/endpoint.ts';
import { at, type JsonObject, metaPrefix } from '../../model/reply.ts';
import { startHttpTap } from '../tap/http-tap.ts';
import type { TapListener } from '../tap/observer.ts';
import { runStdioTap } from '../tap/stdio-tap.ts';
import { lineSplitter } from '../traffic/log-file.ts';
import { messagesIn } from '../traffic/messages.ts';
import type { NetworkOptions } from '../wire/types.ts';
import { openStdioDoor } from './stdio-door.ts';

export interface PassThroughOptions extends TapListener {
  network: NetworkOptions;
  /** Sees every message of the client. True keeps it from the server. */
  holds(message: JsonObject): boolean;
}

export interface Passageway {
  /** What the client uses in place of the server. */
  address: LiveEndpoint;
  /** Rejects where a stdio server could not be started. */
  close(): Promise<void>;
}

/** An error result, which no client checks against the tool's output schema. */
function heldAnswer({ id = null, params }: JsonObject): JsonObject {
  const isModern = at(params, '_meta', `${metaPrefix}protocolVersion`) !== undefined;
  const content = [{ type: 'text', text: 'This call was held back by a client test, and did not reach the server.' }];
  return { jsonrpc: '2.0', id, result: { ...(isModern && { resultType: 'complete' }), content, isError: true } };
}

export async function passThrough(server: LiveEndpoint, options: PassThroughOptions): Promise<Passageway> {
  if ('url' in server) {
    const hold = (message: JsonObject): JsonObject | undefined =>
      options.holds(message) ? heldAnswer(message) : undefined;
    const tap = await startHttpTap({ ...options, url: server.url, hold });
    return { address: { url: tap.url }, close: tap.close };
  }
  const stop = new AbortController();
  const servers: Promise<unknown>[] = [];
  let failure: unknown;
  const door = await openStdioDoor((socket) => {
    const running = join(socket, server, options, stop.signal).catch((error: unknown) => {
      failure = error;
    });
    servers.push(running.finally(() => socket.end()));
  });
  return {
    address: door.entry,
    async close(): Promise<void> {
      stop.abort();
      door.close();
      await Promise.all(servers);
      if (failure) throw failure;
    },
  };
}

/** Passes whole lines, so that the answer to a held call never lands inside one of the server's. */
function join(
  socket: Socket,
  server: LiveStdioEndpoint,
  options: PassThroughOptions,
  signal: AbortSignal,
): Promise<number> {
  const [input, output] = [new PassThrough(), new PassThrough()];
  const feed = lineSplitter((line) => {
    const messages = messagesIn(line);
    const held = messages.filter((message) => options.holds(message));
    for (const message of held) socket.write(`${JSON.stringify(heldAnswer(message))}\n`);
    if (messages.length > 0 && held.length === 0) input.write(`${line}\n`);
  });
  socket
    .setEncoding('utf8')
    .on('data', feed)
    .on('close', () => input.end())
    .resume();
  createInterface({ input: output }).on('line', (line) => socket.write(`${line}\n`));
  return runStdioTap({ ...options, ...server, input, output, signal, stderr: 'ignore' });
}

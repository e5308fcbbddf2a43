import { once } from 'node:events';
import { type Agent, createServer, request as httpRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import { request as httpsRequest } from 'node:https';
import type { AddressInfo, Socket } from 'node:net';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import type { JsonObject } from '../../model/reply.ts';
import { messagesIn, textOf } from '../traffic/messages.ts';
import { agentFor } from '../wire/agent.ts';
import type { NetworkOptions } from '../wire/types.ts';
import { refusalOf } from './http-guard.ts';
import { Channel, Observer, type TapListener } from './observer.ts';
import { longestMessage, replyReader } from './reply-reader.ts';

export interface HttpTapOptions extends TapListener {
  url: string;
  host?: string;
  port?: number;
  allowHosts?: readonly string[];
  network?: NetworkOptions;
  /** Gives the JSON-RPC answer to send in the server's place, or nothing to let the message pass. */
  hold?(message: JsonObject): JsonObject | undefined;
}

export interface HttpTap {
  /** What clients use in place of the server's URL. */
  url: string;
  close(): Promise<void>;
}

const hopByHop =
  /^(?:connection|keep-alive|proxy-connection|proxy-authorization|transfer-encoding|te|upgrade|expect|host)$/i;

function endToEnd(raw: string[]): string[] {
  return raw.filter((_, index) => !hopByHop.test(raw[index - (index % 2)] ?? ''));
}

export async function startHttpTap(options: HttpTapOptions): Promise<HttpTap> {
  const { host = '127.0.0.1', port = 0 } = options;
  const target = URL.canParse(options.url) ? new URL(options.url) : undefined;
  if (!target || !/^https?:$/.test(target.protocol)) throw new UserError('The tap needs an http or https URL.');
  if (target.username || target.password) {
    throw new UserError('The tap adds no credentials: take them out of the URL, and let each client send its own.');
  }
  const agent = await agentFor(target, options.network);
  const relay = new Relay(target, agent, options);
  const server = createServer({ requestTimeout: 0, keepAliveTimeout: 65_000 }, (request, response) =>
    relay.accept(request, response),
  );
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'another program is using it' : messageOf(error);
    throw new UserError(`Cannot listen on ${host} port ${port}: ${cause}.`);
  });
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}${target.pathname}`,
    async close(): Promise<void> {
      const closed = new Promise((resolve) => server.close(resolve));
      relay.endCalls();
      server.closeAllConnections();
      agent.destroy();
      await closed;
    },
  };
}

class Relay {
  readonly #target: URL;
  readonly #agent: Agent;
  readonly #options: HttpTapOptions;
  readonly #observer: Observer;
  readonly #allowed: string[];
  readonly #connections = new WeakMap<Socket, string>();
  /** Open HTTP+SSE streams, by the address at which each takes messages. */
  readonly #streams = new Map<string, { channel: Channel; response: ServerResponse }>();
  readonly #underWay = new Set<Channel>();
  #connectionCount = 0;

  constructor(target: URL, agent: Agent, options: HttpTapOptions) {
    this.#target = target;
    this.#agent = agent;
    this.#options = options;
    this.#observer = new Observer(options);
    this.#allowed = [options.host ?? [], options.allowHosts ?? []].flat().map((name) => name.toLowerCase());
  }

  accept(request: IncomingMessage, response: ServerResponse): void {
    const refusal = refusalOf(request, this.#allowed);
    if (refusal || !this.#belongs(request)) {
      reply(response, refusal ? 403 : 404, refusal ?? 'The tap forwards to one MCP server only.');
      return;
    }
    const chunks: Buffer[] = [];
    let size = 0;
    const onEnd = (): void => this.#forward(request, response, Buffer.concat(chunks), true);
    const onData = (chunk: Buffer): void => {
      chunks.push(chunk);
      size += chunk.length;
      if (size <= longestMessage) return;
      request.off('data', onData).off('end', onEnd).pause();
      this.#options.onGap('a request was too long to read');
      this.#forward(request, response, Buffer.concat(chunks), false);
    };
    request.on('data', onData).on('end', onEnd);
  }

  /** Records the calls that have no answer yet. The tap is stopping, so their streams did not break by themselves. */
  endCalls(): void {
    for (const channel of this.#underWay) channel.close('unanswered');
  }

  /** Other paths on the host may be other servers. */
  #belongs({ url = '', method }: IncomingMessage): boolean {
    const [path = ''] = url.split('?');
    const isMetadata = method !== 'POST' && /^\/\.well-known(?:\/[\w-][\w.-]*)+\/?$/.test(path);
    return isMetadata || this.#streams.has(url) || path.replace(/\/$/, '') === this.#target.pathname.replace(/\/$/, '');
  }

  #forward(request: IncomingMessage, response: ServerResponse, body: Buffer, isWhole: boolean): void {
    const { url = '', method: verb = 'GET', headers, socket } = request;
    const text = isWhole ? body.toString() : '';
    const stream = verb === 'POST' ? this.#streams.get(url) : undefined;
    const channel = new Channel(this.#observer);
    if (this.#held(text, body.length > 0, response, stream?.response)) return;

    const target = this.#target;
    const sent = ['Host', target.host, ...endToEnd(request.rawHeaders)];
    if (headers['transfer-encoding']) sent.push('Transfer-Encoding', 'chunked');
    const path = url === target.pathname ? url + target.search : url;
    const send = target.protocol === 'https:' ? httpsRequest : httpRequest;
    const upstream = send(target, { agent: this.#agent, method: verb, path, setHost: false });
    for (let at = 0; at < sent.length; at += 2) upstream.appendHeader(sent[at] as string, sent[at + 1] as string);
    upstream.on('response', (answer) => this.#passBack(answer, response, channel));
    upstream.on('error', (error) => {
      if (response.headersSent || response.destroyed) response.destroy();
      else {
        channel.status = 502;
        reply(response, 502, `The tap could not reach the server: ${codeOf(error) ?? 'the connection failed'}.`);
      }
      channel.close('cut');
    });
    this.#underWay.add(channel);
    upstream.on('close', () => this.#underWay.delete(channel));
    // Closing the stream is how a client cancels, so the server has to see it.
    response.on('close', () => response.writableFinished || upstream.destroy());
    if (isWhole) upstream.end(body);
    else {
      upstream.write(body);
      request.pipe(upstream);
    }
    if (!this.#connections.has(socket)) this.#connections.set(socket, String(++this.#connectionCount));
    const connection = this.#connections.get(socket) ?? '';
    if (headers['content-encoding']) this.#options.onGap('a request was compressed');
    (stream?.channel ?? channel).fromClient(text, connection, { verb, url, headers }, stream !== undefined);
  }

  /** With a hook, a body that cannot be read is held back too. */
  #held(text: string, hasBody: boolean, response: ServerResponse, stream: ServerResponse | undefined): boolean {
    const { hold } = this.#options;
    if (!hold || !hasBody) return false;
    const messages = messagesIn(text);
    const answer = messages.map(hold).find(Boolean);
    if (messages.length === 0) reply(response, 400, 'The tap could not read this request, and held it back.');
    else if (!answer) return false;
    else if (!stream) response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(answer));
    else {
      stream.write(`event: message\ndata: ${JSON.stringify(answer)}\n\n`);
      response.writeHead(202).end();
    }
    return true;
  }

  #passBack(answer: IncomingMessage, response: ServerResponse, channel: Channel): void {
    const status = answer.statusCode ?? 502;
    channel.status = status;
    channel.issuedSession = textOf(answer.headers['mcp-session-id']);
    response.sendDate = false;
    try {
      response.writeHead(status, answer.statusMessage, endToEnd(answer.rawHeaders));
    } catch {
      // Node reads some status lines that it will not write.
      response.destroy();
    }
    if (!answer.headers['content-length']) response.flushHeaders();
    let address = '';
    const reader = replyReader(
      answer.headers,
      ({ event, data, id }) => {
        channel.hadEventIds ||= id !== undefined;
        if (event !== 'endpoint') channel.fromServer(data);
        else if (!address && URL.canParse(data, this.#target.href)) {
          const { pathname, search } = new URL(data, this.#target);
          address = pathname + search;
          this.#streams.set(address, { channel, response });
        }
      },
      (wasRead) => {
        this.#streams.delete(address);
        const isStream = /event-stream/i.test(answer.headers['content-type'] ?? '');
        channel.close(status < 300 && (!answer.complete || (wasRead && isStream)) ? 'cut' : 'unanswered');
      },
    );
    answer.pipe(response);
    answer.on('data', (bytes: Buffer) => this.#observer.safely(() => reader.write(bytes)));
    answer.on('error', () => response.destroy());
    answer.on('close', () => reader.end());
  }
}

function reply(response: ServerResponse, status: number, text: string): void {
  response.writeHead(status, { 'content-type': 'text/plain; charset=utf-8' }).end(`${text}\n`);
}

import { type Agent, request as httpRequest, type IncomingMessage } from 'node:http';
import { createParser } from 'eventsource-parser';
import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { productName, productVersion } from '../../model/product.ts';
import { mediaTypeOf, parseJson } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { agentFor, proxyFor } from './agent.ts';
import { networkFailure } from './network-failure.ts';
import { Pending } from './pending.ts';
import { type Connection, limits, type WireRequest, type WireState } from './types.ts';

/** How long a stream may stay open after its answer, for its socket to be used again. */
const lingerMilliseconds = 50;

export interface HttpRequest extends WireRequest {
  /** Another address at the same origin. */
  url?: string;
  /** A body that is not JSON. It is left out of the record. */
  text?: string;
  /** The statuses that are followed, within the origin. */
  follow?: number[];
  /** Takes over an HTTP+SSE stream, which otherwise ends at its `endpoint` event. */
  stream?: { onEndpoint(address: string): void; onData(text: string): void };
}

function layered(...layers: (Record<string, string | null> | undefined)[]): Record<string, string> {
  const headers = new Map<string, [string, string]>();
  for (const [name, value] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    if (value === null) headers.delete(name.toLowerCase());
    else headers.set(name.toLowerCase(), [name, value]);
  }
  return Object.fromEntries(headers.values());
}

/** The address, if it is at the origin that the user gave. Credentials go nowhere else. */
export function sameOrigin(address: string, base: URL): URL | undefined {
  const url = URL.canParse(address, base) ? new URL(address, base) : undefined;
  return url?.origin === base.origin ? url : undefined;
}

export class HttpConnection implements Connection {
  readonly url: URL;
  #agent: Promise<Agent> | undefined;

  constructor(
    readonly endpoint: LiveHttpEndpoint,
    readonly wire: WireState,
  ) {
    this.url = new URL(endpoint.url);
  }

  send(request: HttpRequest): Promise<Exchange> {
    const { body, method = 'POST', url = this.url.href } = request;
    const headers = layered(
      { 'User-Agent': `${productName}/${productVersion}`, Accept: 'application/json, text/event-stream' },
      body === undefined ? undefined : { 'Content-Type': 'application/json' },
      this.endpoint.headers,
      request.headers,
    );
    const pending = new Pending(request, this.wire, { method, url, headers });
    if (!pending.ended) this.#start(pending, request.url ? new URL(url) : this.url, limits.redirects);
    return pending.done;
  }

  async close(): Promise<boolean> {
    (await this.#agent?.catch(() => undefined))?.destroy();
    return true;
  }

  #start(pending: Pending, url: URL, redirects: number): void {
    const fail = (error: unknown): void => pending.fail(...networkFailure(error));
    this.#agent ??= agentFor(this.url, this.wire.network);
    this.#agent
      .then((agent) => {
        if (pending.ended) return;
        const { method, headers } = pending.exchange.request;
        const { body, text, onSent, follow = [307, 308] } = pending.request as HttpRequest;
        const outgoing = httpRequest(url, { method: method ?? undefined, headers, agent }, (incoming) => {
          const location = follow.includes(incoming.statusCode ?? 0) && incoming.headers.location;
          const next = location && redirects > 0 && sameOrigin(location, url);
          incoming.on('error', fail);
          if (!next) return this.#read(pending, incoming);
          pending.exchange.request.url = next.href;
          incoming.resume().on('end', () => this.#start(pending, next, redirects - 1));
        });
        pending.onEnd = () => outgoing.destroy();
        outgoing.on('error', fail).end(body === undefined ? text : JSON.stringify(body), onSent);
      })
      .catch(fail);
  }

  #read(pending: Pending, incoming: IncomingMessage): void {
    if (!this.wire.address && !proxyFor(this.url)) this.wire.address = incoming.socket.remoteAddress;
    const { response } = pending;
    response.status = incoming.statusCode ?? null;
    for (const [name, value = ''] of Object.entries(incoming.headers)) {
      response.headers[name] = typeof value === 'string' ? value : value.join('\n');
    }
    if (pending.request.bodyTimeout) pending.wait(pending.request.bodyTimeout);
    const isStream = mediaTypeOf(pending.exchange) === 'text/event-stream';
    const chunks: string[] = [];
    const feed = isStream ? eventReader(pending) : (chunk: string) => chunks.push(chunk);
    incoming.setEncoding('utf8');
    incoming.on('data', (chunk: string) => {
      pending.count(chunk.length);
      if (!pending.ended) feed(chunk);
    });
    incoming.on('end', () => {
      pending.onEnd = undefined;
      addData(pending, chunks.join(''));
      pending.end();
    });
  }
}

function addData(pending: Pending, text: string): void {
  // Trimming also drops a byte-order mark.
  const data = text.trim();
  if (!data) return;
  const message = parseJson(data);
  if (message === undefined) pending.addText(data);
  else pending.addMessage(message);
}

function eventReader(pending: Pending): (chunk: string) => void {
  const { stream } = pending.request as HttpRequest;
  const parser = createParser({
    onEvent({ event, data }): void {
      if (event === 'endpoint') {
        pending.response.endpointEvent = data.slice(0, limits.keptText);
        if (stream) stream.onEndpoint(data);
        else pending.end();
      } else if (event && event !== 'message') {
        pending.addText(`event: ${event}\ndata: ${data}`);
      } else if (stream) {
        stream.onData(data);
      } else {
        const wasAnswered = pending.answered;
        addData(pending, data);
        if (pending.answered && !wasAnswered && !pending.ended) pending.wait(lingerMilliseconds);
      }
    },
  });
  return parser.feed;
}

import { at, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { HttpConnection, sameOrigin } from './http.ts';
import { Pending } from './pending.ts';
import { SharedStream } from './shared-stream.ts';
import { type Connection, limits, type WireRequest } from './types.ts';

const longestStream = 3_600_000;

/** The old transport: a GET opens the stream that carries every reply, and names the address that takes POSTs. */
export class SseConnection implements Connection {
  readonly #http: HttpConnection;
  /** Its POSTs are recorded as the requests that they carry, so it keeps a record of its own. */
  readonly #poster: HttpConnection;
  readonly #stream = new SharedStream();
  readonly #stop = new AbortController();
  /** Null where the stream named no address at the endpoint's own origin. */
  readonly address: Promise<string | null>;

  constructor(http: HttpConnection, id: string, timeout = http.wire.timeout ?? limits.timeout) {
    this.#http = http;
    this.#poster = new HttpConnection(http.endpoint, { ...http.wire, exchanges: [] });
    this.address = new Promise((resolve) => {
      const timer = setTimeout(() => this.#stop.abort(), timeout);
      const onEndpoint = (address: string): void => {
        clearTimeout(timer);
        resolve(sameOrigin(address, http.url)?.href ?? null);
      };
      const stream = { onEndpoint, onData: (text: string): void => this.#stream.receive(text) };
      const headers = { Accept: 'text/event-stream' };
      void http
        .send({ id, method: 'GET', headers, stream, timeout: longestStream, signal: this.#stop.signal })
        .then((got) => {
          clearTimeout(timer);
          resolve(null);
          if (got.response?.endpointEvent !== undefined) Object.assign(got, { failure: null, cause: undefined });
          for (const pending of this.#stream.waiting)
            pending.fail('closed', 'the event stream closed before an answer');
        });
    });
  }

  async send(request: WireRequest): Promise<Exchange> {
    const url = await this.address;
    const pending = new Pending(request, this.#http.wire, {
      method: 'POST',
      url: url ?? this.#http.url.href,
      headers: {},
    });
    if (url === null) pending.fail('not-sent', 'the event stream names no address at its own origin');
    if (url === null || pending.ended) return pending.done;
    const isRequest = at(request.body, 'id') !== undefined;
    if (isRequest) this.#stream.add(pending);
    const posted = await this.#poster.send({ ...request, url, onMessage: undefined });
    pending.exchange.request.headers = posted.request.headers;
    if (posted.cause) {
      pending.fail(posted.cause, posted.failure ?? '');
    } else if (!isRequest || (statusOf(posted) ?? 0) >= 300) {
      pending.exchange.response = posted.response;
      pending.end();
    }
    return pending.done;
  }

  async close(): Promise<boolean> {
    this.#stop.abort();
    await this.#poster.close();
    return this.#http.close();
  }
}

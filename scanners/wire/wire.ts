import type { LiveEndpoint, LiveHttpEndpoint } from '../../model/endpoint.ts';
import type { Exchange } from '../../model/wire.ts';
import { HttpConnection } from './http.ts';
import { SseConnection } from './http-sse.ts';
import { Redactor } from './record.ts';
import type { Connection, WireOptions, WireState } from './types.ts';

/** Raw JSON-RPC to one endpoint, in either era. It sends what it is given, and records all of it. */
export class Wire {
  readonly endpoint: LiveEndpoint;
  readonly state: WireState;
  readonly #connections: Connection[] = [];
  readonly #cutAll = (): void => {
    for (const cut of this.state.waiting) cut();
  };

  /** The endpoint's variables must be resolved already. */
  constructor(endpoint: LiveEndpoint, options: WireOptions) {
    this.endpoint = endpoint;
    this.state = { ...options, exchanges: [], waiting: new Set(), bytes: 0 };
    options.signal.addEventListener('abort', this.#cutAll);
  }

  /** A new socket, or a new process. */
  async connect(): Promise<Connection> {
    if ('url' in this.endpoint) return this.#keep(new HttpConnection(this.endpoint, this.state));
    const { StdioConnection } = await import('./stdio.ts');
    return this.#keep(new StdioConnection(this.endpoint, this.state));
  }

  /** Opens an HTTP+SSE stream, recorded under `id`. For URLs only. */
  connectSse(id: string, timeout?: number): SseConnection {
    return this.#keep(
      new SseConnection(new HttpConnection(this.endpoint as LiveHttpEndpoint, this.state), id, timeout),
    );
  }

  /** Every exchange so far, with credentials and session ids removed. */
  recorded(): Exchange[] {
    const redactor = this.redactor();
    return this.state.exchanges.map((exchange) => redactor.exchange(exchange));
  }

  /** Knows the credentials used so far. */
  redactor(): Redactor {
    return new Redactor(this.endpoint, this.state.exchanges, this.state.secrets);
  }

  /** Always call it: it ends every socket and process. */
  async close(): Promise<void> {
    this.state.signal.removeEventListener('abort', this.#cutAll);
    this.#cutAll();
    await Promise.all(this.#connections.map((connection) => connection.close()));
  }

  #keep<Kind extends Connection>(connection: Kind): Kind {
    this.#connections.push(connection);
    return connection;
  }
}

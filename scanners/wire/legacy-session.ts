import { type JsonObject, resultOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { legacyRequest, type Message } from './messages.ts';

/** The messages of a legacy session, given the exchange of its `initialize`. */
export class LegacySession {
  readonly id: string | undefined;
  readonly #headers: Message['headers'];

  constructor(initialize: Exchange) {
    const headers = initialize.response?.headers ?? {};
    const version = resultOf(initialize)?.protocolVersion;
    // A balancer may keep a session on its replica by a cookie.
    const cookies = headers['set-cookie']?.replace(/;.*/g, '').replaceAll('\n', '; ');
    this.id = headers['mcp-session-id'];
    this.#headers = {
      ...(typeof version === 'string' && /^[\w.-]+$/.test(version) && { 'MCP-Protocol-Version': version }),
      ...(this.id && { 'Mcp-Session-Id': this.id }),
      ...(cookies && { Cookie: cookies }),
    };
  }

  initialized(): Message {
    return { body: { jsonrpc: '2.0', method: 'notifications/initialized' }, headers: this.#headers };
  }

  request(method: string, params?: JsonObject): Message {
    return { ...legacyRequest(method, params), headers: this.#headers };
  }

  /** Send it only where there is an `id`. */
  end(): { method: string; headers: Message['headers']; cleanUp: boolean } {
    return { method: 'DELETE', headers: this.#headers, cleanUp: true };
  }
}

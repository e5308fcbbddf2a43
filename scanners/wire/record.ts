import querystring from 'node:querystring';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import { secretsIn } from '../secrets/describe-endpoint.ts';
import { mask, redactText } from '../secrets/redact.ts';
import { isSecretName, issuedToken, maskValue } from '../secrets/redact-shapes.ts';
import { limits } from './types.ts';

/** Shorter values of the inherited environment are settings, or would match ordinary text. */
const shortestInheritedSecret = 8;
const maskedHeader = /^(?:(?:proxy-)?authorization|(?:set-)?cookie|mcp-session-id)$/;
const plainHeader =
  /^(?:accept|content-(?:type|length)|user-agent|date|connection|keep-alive|mcp-(?:method|protocol-version))$/;
/** Only text with one of these can hold a secret by its shape. Most has none, and skips the slow search. */
const mayHoldSecret = new RegExp(`[=:]|Bearer |Basic |DPoP |${issuedToken.source}`);
const secretKey = /(?:(?<!progress)token|secret|password|authorization|cookie|api[-_]?key)$/i;

function mapValues<Value>(
  record: Record<string, Value>,
  map: (value: Value, name: string) => Value,
): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, map(value, name)]));
}

function inheritedSecrets(): string[] {
  return Object.entries(process.env).flatMap(([name, value = '']) =>
    value.length >= shortestInheritedSecret && isSecretName(name) && !/^[/~]|^[A-Z]:\\/.test(value) ? [value] : [],
  );
}

/** Removes credentials by where they stand, by their shape, and wherever a server echoes one that it was given. */
export class Redactor {
  readonly #known: string[];
  readonly #ownHeaders: string[];

  constructor(endpoint: LiveEndpoint, exchanges: readonly Exchange[], secrets: readonly string[] = []) {
    const known = new Set([...secrets, ...secretsIn(endpoint), ...('url' in endpoint ? [] : inheritedSecrets())]);
    if ('url' in endpoint && endpoint.url.includes('@')) {
      const { username, password } = new URL(endpoint.url);
      known.add(Buffer.from(querystring.unescape(`${username}:${password}`)).toString('base64'));
    }
    for (const { request, response } of exchanges) {
      for (const [name, value] of Object.entries(request.headers)) {
        if (/authorization$/i.test(name)) known.add(value.replace(/^\S+\s+/, ''));
      }
      const session = response?.headers['mcp-session-id'] ?? '';
      if (session.length >= shortestInheritedSecret) known.add(session);
    }
    this.#known = [...known].filter((secret) => secret.length >= 4);
    this.#ownHeaders = 'url' in endpoint ? Object.keys(endpoint.headers ?? {}).map((name) => name.toLowerCase()) : [];
  }

  /** For what a report quotes of a server. Shapes are left alone, since an issuer's address may look random. */
  fact(text: string): string {
    return this.#known.some((secret) => text.includes(secret)) ? this.text(text) : text.replace(issuedToken, mask);
  }

  text(text: string): string {
    const isSuspect =
      mayHoldSecret.test(text) || text.includes('%') || this.#known.some((secret) => text.includes(secret));
    return isSuspect ? redactText(text, this.#known) : text;
  }

  json(value: Json, key = ''): Json {
    if (typeof value === 'string') return secretKey.test(key) ? mask : this.text(value);
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => this.json(item));
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [this.fact(name), this.json(item, name)]));
  }

  exchange({ request, response, ...rest }: Exchange): Exchange {
    return {
      ...rest,
      failure: rest.failure && this.fact(rest.failure),
      ...(rest.stderr && { stderr: this.text(rest.stderr).slice(-limits.keptText) }),
      request: {
        method: request.method,
        url: request.url && this.text(request.url),
        headers: this.#headers(request.headers),
        body: this.json(request.body),
      },
      response: response && {
        status: response.status,
        headers: this.#headers(response.headers),
        messages: response.messages.map((message) => this.json(message)),
        text: response.text && this.text(response.text).slice(0, limits.keptText),
        ...(response.endpointEvent !== undefined && { endpointEvent: this.#address(response.endpointEvent) }),
      },
    };
  }

  #headers(headers: Record<string, string>): Record<string, string> {
    return mapValues(headers, (value, written) => {
      const name = written.toLowerCase();
      if (plainHeader.test(name)) return this.fact(value);
      if (name === 'location') return this.#address(value);
      const isSecret = maskedHeader.test(name) || this.#ownHeaders.includes(name) || isSecretName(name);
      return isSecret ? maskValue(value, () => {}) : this.text(value);
    });
  }

  /** It may be relative. */
  #address(address: string): string {
    return this.text(address.replace(/([?&][^=&]*=)[^&]*/g, `$1${mask}`));
  }
}

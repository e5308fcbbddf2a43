import { type JsonObject, objectOf, statusOf, stringsOf } from './reply.ts';
import type { Exchange } from './wire.ts';

/** A resource may name any number of issuers. Only so many are followed. */
export const mostIssuers = 5;

/** A parameter of the reply's `WWW-Authenticate` challenge (RFC 9110, section 11.2). */
export function challengeParameter(exchange: Exchange | undefined, name: string): string | undefined {
  const header = exchange?.response?.headers['www-authenticate'] ?? '';
  for (const [, key = '', quoted, bare] of header.matchAll(
    /(?<![\w-])([\w-]+)\s*=\s*(?:"((?:[^"\\]|\\.)*)"|([^\s,]+))/g,
  )) {
    if (key.toLowerCase() === name) return quoted?.replace(/\\(.)/g, '$1') ?? bare;
  }
  return undefined;
}

function documentWith(exchange: Exchange | undefined, keys: string[]): JsonObject | undefined {
  const document = statusOf(exchange) === 200 ? objectOf(exchange?.response?.messages[0]) : undefined;
  return keys.some((key) => document?.[key] !== undefined) ? document : undefined;
}

/** RFC 9728. A server that answers every path with some JSON has not published this. */
export function resourceMetadataOf(exchange: Exchange | undefined): JsonObject | undefined {
  return documentWith(exchange, ['resource', 'authorization_servers']);
}

/** RFC 8414, or OpenID Connect Discovery. */
export function issuerMetadataOf(exchange: Exchange | undefined): JsonObject | undefined {
  return documentWith(exchange, ['issuer', 'authorization_endpoint', 'token_endpoint']);
}

export function issuersOf(resourceMetadata: JsonObject | undefined): string[] {
  return [...new Set(stringsOf(resourceMetadata?.authorization_servers))].slice(0, mostIssuers);
}

/** How the `resource` of the metadata stands to the endpoint that was asked. */
export function resourceMatch(resource: unknown, endpoint: string): 'same' | 'parent' | 'other' {
  if (typeof resource !== 'string' || !URL.canParse(resource)) return 'other';
  const [named = '', asked = ''] = [new URL(resource), new URL(endpoint)].map(
    ({ origin, pathname }) => `${origin}${pathname.replace(/\/$/, '')}/`,
  );
  return named === asked ? 'same' : asked.startsWith(named) ? 'parent' : 'other';
}

export function isLoopbackName(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** HTTPS, or plain HTTP that never leaves this machine. */
export function isSecureAddress(address: unknown): boolean {
  if (typeof address !== 'string' || !URL.canParse(address)) return false;
  const { protocol, hostname } = new URL(address);
  return protocol === 'https:' || (protocol === 'http:' && isLoopbackName(hostname));
}

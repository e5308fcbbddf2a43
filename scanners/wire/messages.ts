import { lastLegacyRevision, modernRevision } from '../../knowledge/revisions.ts';
import { productName, productVersion } from '../../model/product.ts';
import { at, type JsonObject, metaPrefix, objectOf } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';

export interface Message {
  body: JsonObject;
  /** Ignored on stdio. */
  headers: Record<string, string | null>;
}

const clientInfo = { name: productName, version: productVersion };
let lastId = 0;

const namedBy = new Map([
  ['tools/call', 'name'],
  ['prompts/get', 'name'],
  ['resources/read', 'uri'],
  ['tasks/get', 'taskId'],
  ['tasks/update', 'taskId'],
  ['tasks/cancel', 'taskId'],
]);

export function base64HeaderValue(value: string): string {
  return `=?base64?${Buffer.from(value).toString('base64')}?=`;
}

/** A value as `Mcp-Name` and `Mcp-Param-*` carry it. */
export function headerValue(value: string): string {
  const isPlain = /^[ -~]*$/.test(value) && value === value.trim() && !/^=\?base64\?.*\?=$/.test(value);
  return isPlain ? value : base64HeaderValue(value);
}

/** The headers that copy parts of a modern request's body. */
export function mirroredHeaders(body: Json): Record<string, string> {
  const method = at(body, 'method');
  const mirrored = {
    'MCP-Protocol-Version': at(body, 'params', '_meta', `${metaPrefix}protocolVersion`),
    'Mcp-Method': method,
    'Mcp-Name': at(body, 'params', namedBy.get(String(method)) ?? ''),
  };
  return Object.fromEntries(
    Object.entries(mirrored).flatMap(([name, value]) =>
      typeof value === 'string' ? [[name, headerValue(value)]] : [],
    ),
  );
}

export function legacyRequest(method: string, params: JsonObject = {}): Message {
  lastId += 1;
  return { body: { jsonrpc: '2.0', id: lastId, method, params }, headers: {} };
}

export function initializeRequest(protocolVersion: string = lastLegacyRevision): Message {
  return legacyRequest('initialize', { protocolVersion, capabilities: {}, clientInfo });
}

/** A valid request with a new id. Keys in `params._meta` are added to the required ones. */
export function modernRequest(
  method: string,
  params: JsonObject = {},
  { version = modernRevision, capabilities = {} }: { version?: string; capabilities?: JsonObject } = {},
): Message {
  const _meta = {
    [`${metaPrefix}protocolVersion`]: version,
    [`${metaPrefix}clientCapabilities`]: capabilities,
    [`${metaPrefix}clientInfo`]: clientInfo,
    ...objectOf(params._meta),
  };
  const { body } = legacyRequest(method, { ...params, _meta });
  return { body, headers: mirroredHeaders(body) };
}

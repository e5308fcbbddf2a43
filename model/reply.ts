import { isRecord } from './lists.ts';
import type { Json } from './vocabulary.ts';
import type { Exchange } from './wire.ts';

/** Reads an exchange. A server may have sent anything, so nothing here assumes a shape. */

export type JsonObject = { [key: string]: Json };

export const metaPrefix = 'io.modelcontextprotocol/';
export const tasksExtension = `${metaPrefix}tasks`;

export const errorCodes = {
  methodNotFound: -32601,
  invalidParams: -32602,
  headerMismatch: -32020,
  missingCapability: -32021,
  unsupportedVersion: -32022,
} as const;

export function objectOf(value: Json | undefined): JsonObject | undefined {
  return isRecord(value) ? value : undefined;
}

export function itemsOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function stringsOf(value: Json | undefined): string[] {
  return itemsOf(value).filter((item) => typeof item === 'string');
}

/** The value at a path of keys, if every step is there. */
export function at(value: Json | undefined, ...path: string[]): Json | undefined {
  let found = value;
  for (const key of path) found = isRecord(found) && Object.hasOwn(found, key) ? found[key] : undefined;
  return found;
}

/** Meant as a JSON-RPC response, well formed or not. A web API's `{"error": "text"}` is not one. */
export function isAnswer(message: Json): message is JsonObject {
  if (!isRecord(message) || 'method' in message) return false;
  if ('jsonrpc' in message || 'id' in message) return 'result' in message || 'error' in message;
  return Number(at(message, 'error', 'code')) < 0;
}

export function answerOf(exchange: Exchange | undefined): JsonObject | undefined {
  return exchange?.response?.messages.find(isAnswer);
}

export function resultOf(exchange: Exchange | undefined): JsonObject | undefined {
  return objectOf(answerOf(exchange)?.result);
}

export function errorOf(exchange: Exchange | undefined): JsonObject | undefined {
  return objectOf(answerOf(exchange)?.error);
}

export function errorCodeOf(exchange: Exchange | undefined): number | undefined {
  const code = errorOf(exchange)?.code;
  return typeof code === 'number' ? code : undefined;
}

/** Null on stdio, and where nothing came back. */
export function statusOf(exchange: Exchange | undefined): number | null {
  return exchange?.response?.status ?? null;
}

export function methodOf(exchange: Exchange): string | undefined {
  const method = at(exchange.request.body, 'method');
  return typeof method === 'string' ? method : undefined;
}

/** The response's `Content-Type`, without its parameters. */
export function mediaTypeOf(exchange: Exchange | undefined): string {
  return (exchange?.response?.headers['content-type'] ?? '').replace(/;.*/, '').trim().toLowerCase();
}

/** Undefined where the text is not JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

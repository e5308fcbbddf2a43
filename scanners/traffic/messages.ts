import { isRecord } from '../../model/lists.ts';
import { at, type JsonObject, metaPrefix } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { type Call, eraOf, newCall, traceIdIn } from './call.ts';

/** Names are in lower case. */
export type Headers = Record<string, string | string[] | undefined>;

export function textOf(value: unknown): string | null {
  return typeof value === 'string' && value !== '' ? value : null;
}

/** The JSON-RPC messages in a body: one, a batch, or none. */
export function messagesIn(text: string): JsonObject[] {
  try {
    return [JSON.parse(text)].flat().filter((each): each is JsonObject => isRecord(each) && 'jsonrpc' in each);
  } catch {
    return [];
  }
}

/** The session of an HTTP+SSE message, which travels in the query. */
export function sessionInQuery(url: string): string | null {
  return /[?&]session_?id=([^&#]+)/i.exec(url)?.[1] ?? null;
}

export function callFromHeaders(time: number, verb: string, headers: Headers): Call {
  const call = newCall(time);
  call.showsRevision = true;
  call.method = verb === 'POST' ? textOf(headers['mcp-method']) : verb;
  call.tool = textOf(headers['mcp-name']);
  call.revision = textOf(headers['mcp-protocol-version']);
  call.session = textOf(headers['mcp-session-id']);
  call.userAgent = textOf(headers['user-agent']);
  call.traceId = traceIdIn(textOf(headers.traceparent));
  if (headers['last-event-id']) call.features.push('resumability');
  return call;
}

/** Takes the metadata of a request. The body outranks the headers, which only mirror it. */
export function readRequest(call: Call, message: JsonObject): void {
  const { params } = message;
  const meta = at(params, '_meta');
  call.method = textOf(message.method);
  const stated = (key: string): Json | undefined =>
    call.method === 'initialize' ? at(params, key) : at(meta, metaPrefix + key);
  call.showsRevision = true;
  call.tool = textOf(at(params, 'name'));
  call.revision = textOf(stated('protocolVersion')) ?? call.revision;
  call.caller = textOf(at(stated('clientInfo'), 'name')) ?? call.caller;
  call.callerVersion = textOf(at(stated('clientInfo'), 'version')) ?? call.callerVersion;
  call.traceId = traceIdIn(textOf(at(meta, 'traceparent'))) ?? call.traceId;
  const capabilities = stated(call.method === 'initialize' ? 'capabilities' : 'clientCapabilities');
  if (at(capabilities, 'roots')) call.features.push('roots');
  if (at(capabilities, 'sampling')) call.features.push('sampling');
  if (at(meta, `${metaPrefix}logLevel`)) call.features.push('logging');
  if (at(params, 'task')) call.features.push('old-tasks');
}

export function readAnswer(call: Call, { result, error }: JsonObject): void {
  const code = at(error, 'code');
  if (result === undefined) {
    call.ending = 'error';
    call.code = typeof code === 'number' ? code : null;
  } else if (eraOf(call) === 'modern' && at(result, 'resultType') === undefined) call.ending = 'old-result';
  else call.ending = at(result, 'isError') === true ? 'tool-error' : 'result';
  if (call.method === 'initialize') call.revision = textOf(at(result, 'protocolVersion')) ?? call.revision;
}

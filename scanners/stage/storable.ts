import { isRecord } from '../../model/lists.ts';
import type { Turn } from '../../model/stage.ts';
import type { Json } from '../../model/vocabulary.ts';
import type { Exchange } from '../../model/wire.ts';
import { mask } from '../secrets/redact.ts';
import type { Redactor } from '../wire/record.ts';

/** A client may send anything of its user's, so values are kept only where they are known to be protocol. */

const keptHeader = /^(?:accept|content-type|user-agent|last-event-id|mcp-(?:method|protocol-version))$/;
const droppedHeader = /^(?:host|connection|content-length|accept-(?:encoding|language)|sec-fetch-mode)$/;
const keptParameter =
  /^(?:grant_types?|response_types?|code_challenge_method|resource|scope|redirect_uris?|application_type|token_endpoint_auth_method|token_type(?:_hint)?|expires_in|error)$/;
const keptMcpParameter =
  /^(?:name|cursor|taskId|requestId|requestState|protocolVersion|capabilities|clientInfo|notifications)$/;
const keptMeta = /^io\.modelcontextprotocol\/|^(?:traceparent|progressToken)$/;
/** These repeat what the client sent. */
const echoed = /^(?:content|contents|result)$/;

function masked(value: Json, isKept: (key: string) => boolean): Json {
  if (!isRecord(value)) return value === null ? null : mask;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, isKept(key) ? each : mask]));
}

function mcpRequest(body: Json): Json {
  if (!isRecord(body)) return null;
  const params = Object.entries(isRecord(body.params) ? body.params : {}).map(([key, value]) => [
    key,
    keptMcpParameter.test(key) ? value : masked(value, (inner) => key === '_meta' && keptMeta.test(inner)),
  ]);
  const envelope = masked(body, (key) => ['jsonrpc', 'id', 'method'].includes(key)) as Record<string, Json>;
  return { ...envelope, ...('params' in body && { params: Object.fromEntries(params) }) };
}

function mcpReply(message: Json): Json {
  return isRecord(message) && message.result
    ? { ...message, result: masked(message.result, (key) => !echoed.test(key)) }
    : message;
}

export function storableExchange(
  { id, purpose, request, response, failure, cause, facts }: Turn,
  redactor: Redactor,
): Exchange {
  const isMcp = purpose === 'mcp';
  const oauth = (value: Json): Json => masked(value, (key) => keptParameter.test(key));
  const reply = isMcp ? mcpReply : purpose.endsWith('metadata') ? (each: Json): Json => each : oauth;
  const isKept = (name: string): boolean =>
    keptHeader.test(name) || (name === 'mcp-name' && facts?.method !== 'resources/read');
  const headers = Object.entries(request.headers)
    .filter(([name]) => !droppedHeader.test(name))
    .map(([name, value]) => [name, isKept(name) ? value : mask]);
  return redactor.exchange({
    id,
    request: {
      method: request.method,
      url: request.url?.replace(/([?&][^=&]*=)[^&]*/g, `$1${mask}`) ?? null,
      headers: Object.fromEntries(headers),
      body: isMcp ? mcpRequest(request.body) : oauth(request.body),
    },
    response: response && { ...response, messages: response.messages.map(reply) },
    failure,
    ...(cause && { cause }),
    milliseconds: 0,
  });
}

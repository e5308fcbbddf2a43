import type { CheckResult } from '../../model/check.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { unique } from '../../model/lists.ts';
import { at, errorOf, itemsOf, type JsonObject, objectOf } from '../../model/reply.ts';
import { resultIn, type Step, type TimelineEntry } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';
import { mask, redactText, redactUrl } from '../secrets/redact.ts';
import { isSecretName } from '../secrets/redact-shapes.ts';

const shortestSecret = 8;
const longestSaying = 300;
const mostMessages = 20;

/** The protocol's own words. Any other text that a server sends may be business data. */
const protocolWords =
  /^(?:2\.0|complete|input_required|task|working|completed|failed|cancelled|public|private|notifications\/(?:progress|message|cancelled|tasks|subscriptions\/acknowledged|resources\/updated|(?:tools|prompts|resources)\/list_changed))$/;
const protocolFields = [
  'jsonrpc',
  'id',
  'method',
  'result',
  'error',
  'code',
  'resultType',
  'isError',
  'status',
  'cacheScope',
  'ttlMs',
];
const payloadFields = [
  'params',
  'content',
  'contents',
  'structuredContent',
  'inputRequests',
  'requestState',
  'taskId',
  'message',
];
const protocolHeaders = /^(?:mcp-method|mcp-protocol-version|content-type|accept|age|cache-control)$/i;

/** The credentials in these endpoints, each without its scheme, and each cookie's value apart. */
export function credentialsIn(endpoints: readonly LiveEndpoint[]): string[] {
  const settings = endpoints.flatMap((live) => Object.entries(('url' in live ? live.headers : live.env) ?? {}));
  const values = settings.flatMap(([name, value]) => {
    if (/^cookie$/i.test(name)) return value.split(';').map((pair) => pair.replace(/^[^=]*=/, '').trim());
    return isSecretName(name) ? value.trim().replace(/^[A-Za-z]+ +/, '') : [];
  });
  return unique(values).filter((value) => value.length >= shortestSecret);
}

function outline(message: Json | undefined, inResult = false): JsonObject {
  const fields = Object.entries(objectOf(message) ?? {}).flatMap(([name, value]): [string, Json][] => {
    if (payloadFields.includes(name) || (inResult && name === 'result')) return [[name, mask]];
    if (!protocolFields.includes(name) || (inResult && name === 'id')) return [];
    if (typeof value === 'object' && value !== null) return [[name, outline(value, true)]];
    return [[name, typeof value === 'string' && !protocolWords.test(value) ? mask : value]];
  });
  return Object.fromEntries(fields);
}

/** A server may repeat only the start of a token, which no search for the whole would find. */
function repeatsPartOf(text: string, secret: string): boolean {
  for (let from = 0; from + shortestSecret <= secret.length; from++) {
    if (text.includes(secret.slice(from, from + shortestSecret))) return true;
  }
  return false;
}

function saidIn(step: Step, secrets: readonly string[]): string | undefined {
  const toolError = step.ending === 'tool-error' ? at(itemsOf(resultIn(step).content)[0], 'text') : undefined;
  const said = step.ending === 'error' ? errorOf(step.exchange)?.message : toolError;
  if (typeof said !== 'string') return undefined;
  const shown = redactText(said.slice(0, 10 * longestSaying), secrets).slice(0, longestSaying);
  return secrets.some((secret) => repeatsPartOf(shown, secret)) ? undefined : shown;
}

/** Built from what is known to be harmless, not by removing what is known to be secret. */
export function timelineOf(
  steps: readonly Step[],
  secrets: readonly string[],
  checks: readonly CheckResult[],
): TimelineEntry[] {
  // A refusal may quote another user's data, so its words are shown only where they explain why nothing was proven.
  const unexplained = new Set(checks.flatMap(({ status, exchanges }) => (status === 'unknown' ? exchanges : [])));
  const headersOf = (headers: Record<string, string>, keepsNames: boolean): Record<string, string> =>
    Object.fromEntries(
      Object.entries(headers).flatMap(([name, value]) => {
        if (protocolHeaders.test(name)) return [[name, redactText(value, secrets)]];
        return keepsNames && name !== 'User-Agent' ? [[name, mask]] : [];
      }),
    );
  return steps
    .toSorted((left, right) => left.sentAt - right.sentAt)
    .map((step) => {
      const { call, ending, exchange } = step;
      const { id, request, response, failure, cause, milliseconds } = exchange;
      const sent = Object.keys(objectOf(at(request.body, 'params')) ?? {}).filter((name) => name !== '_meta');
      const params = Object.fromEntries(
        sent.map((name) => [name, name === 'name' || name === 'uri' ? call.name : mask]),
      );
      const messages = response?.messages ?? [];
      return {
        id,
        call,
        ending,
        sentAt: Math.round(step.sentAt),
        milliseconds,
        failure: failure && redactText(failure, secrets),
        cause,
        said: unexplained.has(id) || id.startsWith('opening.') ? saidIn(step, secrets) : undefined,
        request: {
          method: request.method,
          url: request.url && redactText(redactUrl(request.url), secrets),
          headers: headersOf(request.headers, true),
          body: { id: at(request.body, 'id') ?? null, method: call.method, params },
        },
        response: response && {
          status: response.status,
          headers: headersOf(response.headers, false),
          messages: messages.slice(-mostMessages).map((message) => outline(message)),
          text: null,
        },
      };
    });
}

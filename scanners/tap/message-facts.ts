import { at, type JsonObject, metaPrefix, objectOf } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';
import { type Call, isHandshake, retiredMethods } from '../traffic/call.ts';
import { type Headers, textOf } from '../traffic/messages.ts';
import { mirroredHeaders } from '../wire/messages.ts';

/** An argument that a tool wants mirrored in a header. */
export interface Mark {
  header: string;
  path: string[];
}

const deepestMark = 16;
const listOf =
  (member: RegExp) =>
  (text: string): boolean =>
    text.length <= 8192 && text.split(',').every((each) => each.trim() === '' || member.test(each.trim()));
const traceFormats: Record<string, (text: string) => boolean> = {
  traceparent: (text) =>
    /^(?!ff|00.{54})[\da-f]{2}-(?!0{32})[\da-f]{32}-(?!0{16})[\da-f]{16}-[\da-f]{2}(?:-.*)?$/.test(text),
  tracestate: listOf(/^[a-z\d][a-z\d_*/@-]{0,255}=[ -<>-~]{1,256}$/),
  baggage: listOf(/^[\w!#$%&'*+.^`|~-]+\s*=\s*[!#-:<-[\]-~]*\s*(?:;.*)?$/),
};

export function missingMeta(message: JsonObject): string[] {
  const meta = at(message, 'params', '_meta');
  return ['protocolVersion', 'clientCapabilities', 'clientInfo'].filter((key) => !at(meta, metaPrefix + key));
}

/** Undefined for a value that had to be sent in Base64 form and was not. */
function headerText(value: Headers[string]): string | undefined {
  if (typeof value !== 'string' || !/^[\t -~]*$/.test(value)) return undefined;
  const encoded = /^=\?base64\?(.*)\?=$/.exec(value)?.[1];
  return encoded === undefined ? value : Buffer.from(encoded, 'base64').toString();
}

export function wrongHeaders(message: JsonObject, headers: Headers): string[] {
  const accepts = ['application/json', 'text/event-stream'].every((type) =>
    String(headers.accept).toLowerCase().includes(type),
  );
  const wrong = Object.entries(mirroredHeaders(message)).filter(
    ([name, value]) => headerText(headers[name.toLowerCase()]) !== headerText(value),
  );
  return [...(accepts ? [] : ['Accept']), ...wrong.map(([name]) => name)];
}

export function marksIn(schema: Json | undefined, above: string[] = []): Mark[] {
  if (above.length > deepestMark) return [];
  return Object.entries(objectOf(at(schema, 'properties')) ?? {}).flatMap(([name, property]) => {
    const [header, path] = [textOf(at(property, 'x-mcp-header')), [...above, name]];
    return header ? [{ header: `Mcp-Param-${header.slice(0, 100)}`, path }] : marksIn(property, path);
  });
}

/** Null where the call gave none of the marked arguments, and so shows nothing. */
export function wrongParamHeaders(message: JsonObject, headers: Headers, marks: readonly Mark[]): string[] | null {
  const values = marks.map(({ path }) => at(message, 'params', 'arguments', ...path) ?? null);
  const wrong = marks.filter(({ header }, index) => {
    const [value, sent] = [values[index], headers[header.toLowerCase()]];
    if (value === null) return sent !== undefined;
    return typeof value === 'number' ? Number(headerText(sent)) !== value : headerText(sent) !== String(value);
  });
  return wrong.length === 0 && values.every((value) => value === null) ? null : wrong.map(({ header }) => header);
}

export function leftovers({ method }: Call, headers: Headers | undefined): string[] {
  const isRemoved = retiredMethods.has(method) || isHandshake(method) || method === 'GET' || method === 'DELETE';
  return [
    (isRemoved || (headers && method === 'notifications/cancelled')) && method,
    headers?.['last-event-id'] && 'Last-Event-ID',
    headers?.['mcp-session-id'] && 'Mcp-Session-Id',
  ].filter((each): each is string => Boolean(each));
}

export function malformedTrace(message: JsonObject): string[] | null {
  const meta = objectOf(at(message, 'params', '_meta')) ?? {};
  const sent = Object.entries(traceFormats).filter(([key]) => key in meta);
  const wrong = sent.filter(([key, isValid]) => typeof meta[key] !== 'string' || !isValid(meta[key]));
  return sent.length === 0 ? null : wrong.map(([key]) => key);
}

import { randomBytes } from 'node:crypto';
import { modernRevision } from '../../knowledge/revisions.ts';
import { futureVersion, removedMethods, type Step } from '../../model/probe-steps.ts';
import { at, type JsonObject, metaPrefix, objectOf, tasksExtension } from '../../model/reply.ts';
import { type Message, modernRequest } from '../wire/messages.ts';
import { ghost, ghostUri } from './ghost.ts';
import type { Ask } from './prober.ts';

/** Each of these differs from a valid request in one thing. None names a real tool, prompt, resource or task. */
export type Variation = [Step, Ask];

const withTasks = { capabilities: { extensions: { [tasksExtension]: {} } } };

function withHeaders({ body, headers }: Message, changes: Message['headers']): Message {
  return { body, headers: { ...headers, ...changes } };
}

export function withoutMeta(method: string, key: string): Message {
  const message = modernRequest(method);
  delete objectOf(at(message.body, 'params', '_meta'))?.[`${metaPrefix}${key}`];
  return message;
}

function hasTasks(capabilities: JsonObject): boolean {
  return at(capabilities, 'extensions', tasksExtension) !== undefined;
}

/** `method` is the valid request that they start from. */
export function bodyVariations(method: string, capabilities: JsonObject, isDual: boolean): Variation[] {
  const valid = modernRequest(method);
  const traceparent = `00-${randomBytes(16).toString('hex')}-${randomBytes(8).toString('hex')}-00`;
  const variations: (Variation | false)[] = [
    ['no-client-info', withoutMeta(method, 'clientInfo')],
    ['text-id', { ...valid, body: { ...valid.body, id: String(valid.body.id) } }],
    ['trace', modernRequest(method, { _meta: { traceparent, tracestate: 'mcpestate=1', baggage: 'probe=1' } })],
    method !== 'server/discover' && ['cursor.ghost', modernRequest(method, { cursor: ghost() })],
    Boolean(capabilities.resources) && ['ghost-resource', modernRequest('resources/read', { uri: ghostUri() })],
    hasTasks(capabilities) && ['tasks.ghost', modernRequest('tasks/get', { taskId: ghost() }, withTasks)],
    hasTasks(capabilities) && ['tasks.undeclared', modernRequest('tasks/get', { taskId: ghost() })],
    ['tasks.result', modernRequest('tasks/result', { taskId: ghost() }, withTasks)],
    ['tasks.list', modernRequest('tasks/list', {}, withTasks)],
    ['unknown-method', modernRequest(`mcp-estate/${ghost()}`)],
    ...removedMethods.map(
      (removed): Variation | false =>
        !(isDual && removed === 'initialize') && [`removed.${removed}`, modernRequest(removed)],
    ),
    ['no-version', withoutMeta(method, 'protocolVersion')],
    ['no-meta', { headers: valid.headers, body: { ...modernRequest(method).body, params: {} } }],
  ];
  return variations.filter((variation) => variation !== false);
}

export function badVersion(method: string): Variation {
  return ['bad-version', modernRequest(method, {}, { version: futureVersion })];
}

export function headerVariations(method: string): Variation[] {
  const changed = (changes: Message['headers']): Message => withHeaders(modernRequest(method), changes);
  const renamed = (rename: (name: string) => string): Message => {
    const { body, headers } = changed({
      'Content-Type': 'application/json',
      Accept: 'application/json, text/event-stream',
    });
    return { body, headers: Object.fromEntries(Object.entries(headers).map(([name, value]) => [rename(name), value])) };
  };
  const future = modernRequest(method, {}, { version: futureVersion });
  return [
    ['version-header.absent', changed({ 'MCP-Protocol-Version': null })],
    ['version-header.wrong', withHeaders(future, { 'MCP-Protocol-Version': modernRevision })],
    ['method-header.absent', changed({ 'Mcp-Method': null })],
    ['method-header.wrong', changed({ 'Mcp-Method': method === 'prompts/list' ? 'tools/list' : 'prompts/list' })],
    ['method-header.upper-case', changed({ 'Mcp-Method': method.toUpperCase() })],
    ['header-names.lower-case', renamed((name) => name.toLowerCase())],
    ['header-names.upper-case', renamed((name) => name.toUpperCase())],
    ['ghost-session', changed({ 'Mcp-Session-Id': ghost(), 'Last-Event-ID': ghost() })],
  ];
}

export type Named = (name: string) => Message;

export const promptRequest: Named = (name) => modernRequest('prompts/get', { name });

export function wrongName(request: Named): Message {
  return withHeaders(request(ghost()), { 'Mcp-Name': ghost() });
}

/** The requests that carry `Mcp-Name`, with `tools/call` last. */
export function namedRequests(capabilities: JsonObject): Named[] {
  const requests: [unknown, Named][] = [
    [capabilities.prompts, promptRequest],
    [capabilities.resources, (name) => modernRequest('resources/read', { uri: ghostUri(name) })],
    [hasTasks(capabilities), (name) => modernRequest('tasks/get', { taskId: name }, withTasks)],
    [capabilities.tools, (name) => modernRequest('tools/call', { name, arguments: {} })],
  ];
  return requests.filter(([declared]) => declared).map(([, request]) => request);
}

export function nameVariations(request: Named): Variation[] {
  const [absent, wrong] = [request(ghost()), wrongName(request)];
  return [
    [`name-header.${absent.body.method}.absent`, withHeaders(absent, { 'Mcp-Name': null })],
    [`name-header.${wrong.body.method}.wrong`, wrong],
  ];
}

import { type ClientCase, staged } from '../../knowledge/client-cases.ts';
import { at, type JsonObject } from '../../model/reply.ts';
import type { Json } from '../../model/vocabulary.ts';

/** What a staged server offers. Nothing here has an effect, and no argument is required. */

export const capabilities = { tools: { listChanged: true }, resources: {}, prompts: {} };

const notes = ['first', 'second'].map((name) => ({ name, uri: `staged://notes/${name}`, mimeType: 'text/plain' }));

function tool(name: string, description: string, properties: JsonObject = {}): JsonObject {
  return {
    name,
    description,
    inputSchema: { type: 'object', properties },
    annotations: { readOnlyHint: true, idempotentHint: true },
  };
}

const echo = tool('echo', 'Says the text back', { text: { type: 'string', 'x-mcp-header': 'Text' } });
const add = tool('add', 'Adds two numbers', { a: { type: 'number' }, b: { type: 'number' } });
const regionCode = tool(staged.toolAfterBadTool, 'Gives the code of a region', {
  region: { type: 'string', enum: ['Zürich'], default: 'Zürich', 'x-mcp-header': 'Region' },
});

function asWrite(each: JsonObject): JsonObject {
  const properties = { ...(at(each, 'inputSchema', 'properties') as JsonObject), idempotencyKey: { type: 'string' } };
  const annotations = { readOnlyHint: false, idempotentHint: false, destructiveHint: false };
  return { ...each, inputSchema: { type: 'object', properties }, annotations };
}

function toolPage(cursor: Json | undefined, origin: string): JsonObject {
  if (cursor === '') return { tools: [tool('third_page', 'Is listed after an empty cursor')] };
  if (cursor === staged.secondPage)
    return { tools: [tool('second_page', 'Is listed on the second page')], nextCursor: '' };
  const bad = tool(staged.badTool, 'Marks an argument with an invalid header name', {
    value: { type: 'string', 'x-mcp-header': 'Not a name' },
  });
  const remote = tool('remote_schema', 'Has a schema that refers to a URL', {
    value: { $ref: `${origin}/schema.json` },
  });
  return { tools: [bad, regionCode, echo, add, remote], nextCursor: staged.secondPage };
}

export function toolResult(params: Json | undefined): JsonObject {
  const argument = (name: string): Json | undefined => at(params, 'arguments', name);
  const sum = Number(argument('a') ?? 0) + Number(argument('b') ?? 0);
  const text = at(params, 'name') === 'add' ? sum : (argument('text') ?? 'Done. This staged tool has no effect.');
  return { content: [{ type: 'text', text: String(text) }] };
}

/** Any name or URI is served, since a script may ask for those of its own server. Undefined for an unknown method. */
export function offered(
  method: string,
  params: Json | undefined,
  twist: ClientCase['twist'],
  origin: string,
): JsonObject | undefined {
  const tools = [echo, add, regionCode];
  switch (method) {
    case 'tools/list':
      if (twist === 'lists') return toolPage(at(params, 'cursor'), origin);
      return { tools: twist?.endsWith('-write') ? tools.map(asWrite) : tools };
    case 'tools/call':
      return toolResult(params);
    case 'resources/list':
      return { resources: notes };
    case 'resources/templates/list':
      return { resourceTemplates: [] };
    case 'resources/read':
      return { contents: [{ uri: at(params, 'uri') ?? '', mimeType: 'text/plain', text: 'A staged note.' }] };
    case 'prompts/list':
      return { prompts: [{ name: 'greeting', description: 'Says hello' }] };
    case 'prompts/get':
      return { messages: [{ role: 'user', content: { type: 'text', text: 'Hello.' } }] };
    case 'ping':
    case 'logging/setLevel':
    case 'resources/subscribe':
    case 'resources/unsubscribe':
      return {};
    default:
      return undefined;
  }
}

import { obstacleOf } from './obstacle.ts';
import { type JsonObject, resultOf, statusOf } from './reply.ts';
import type { Exchange } from './wire.ts';

/** The ids of a probe's exchanges: the scanner sends under them, and the checks look them up. */
export type Step =
  | 'discover'
  | 'initialize'
  | `discover.again.${number}`
  | `initialize.again.${number}`
  | `initialize.as.${string}`
  | `event-stream${string}`
  | 'initialized'
  | `end-session.${number}`
  | `${Walk}.page.${number}`
  | 'cursor.other-connection'
  | 'cursor.ghost'
  | 'bad-version'
  | 'no-capabilities'
  | 'no-version'
  | 'no-meta'
  | 'no-client-info'
  | 'text-id'
  | 'trace'
  | `version-header.${'absent' | 'wrong'}`
  | `method-header.${'absent' | 'wrong' | 'upper-case'}`
  | `name-header.${string}`
  | `name-encoding${'' | '.control' | '.plain'}`
  | `header-names.${'lower-case' | 'upper-case'}`
  | 'unknown-method'
  | `removed.${string}`
  | 'ghost-session'
  | 'get'
  | 'delete'
  | 'origin'
  | 'ghost-resource'
  | 'read-resource'
  | `tasks.${'ghost' | 'undeclared' | 'result' | 'list'}`
  | 'listen'
  | 'message'
  | 'close-stdin'
  | `no-token${'' | '.list'}`
  | 'ghost-token'
  | `resource-metadata.${number}`
  | `issuer-metadata.${number}.${number}`;

export const lists = [
  { method: 'tools/list', key: 'tools', capability: 'tools' },
  { method: 'prompts/list', key: 'prompts', capability: 'prompts' },
  { method: 'resources/list', key: 'resources', capability: 'resources' },
  { method: 'resources/templates/list', key: 'resourceTemplates', capability: 'resources' },
] as const;
export type List = (typeof lists)[number];

/** One reading of a list, page by page. The last three read the main list again, on two connections. */
export type Walk =
  List['method'] | `legacy.${List['method']}` | 'new-connection' | 'list-again' | 'new-connection-again';

export const removedMethods = [
  'ping',
  'logging/setLevel',
  'resources/subscribe',
  'resources/unsubscribe',
  'initialize',
];
export const repeats = 6;
export const mostPages = 100;
/** Dates that no revision has. An old one could reach legacy code, so modern requests use the first. */
export const futureVersion = '2099-01-01';
export const pastVersion = '2001-01-01';

/** Marks the id of a request that was then sent again. No check rests on it. */
export const supersededMark = ' (sent again)';

/** The result of a request that went well. */
export function successOf(exchange: Exchange | undefined): JsonObject | undefined {
  const result = resultOf(exchange);
  return exchange && result && (statusOf(exchange) ?? 200) < 300 && !obstacleOf(exchange) ? result : undefined;
}

/** The result of an `initialize` that opened a legacy conversation. */
export function handshakeOf(exchange: Exchange | undefined): JsonObject | undefined {
  const result = successOf(exchange);
  // An echo service hands the request's own parameters back.
  const isEcho = result?.clientInfo !== undefined && result.serverInfo === undefined;
  return typeof result?.protocolVersion === 'string' && !isEcho ? result : undefined;
}

/** The list that stands for a valid request: the first that the server declares. */
export function mainList(capabilities: JsonObject): List | undefined {
  return lists.find(({ capability }) => capabilities[capability]);
}

/** Errs towards yes: servers differ in how they read batches, escapes and the letter case of keys. */
export function mayRunTool(message: string): boolean {
  const plain = message.replace(/\\u([\da-f]{4})/gi, (_, code: string) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );
  return /tools\\?\/call|tasks\\?\/update/i.test(plain);
}

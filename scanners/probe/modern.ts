import { lists, mainList, successOf } from '../../model/probe-steps.ts';
import { at, errorCodeOf, errorCodes, itemsOf, type JsonObject, objectOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { type Message, modernRequest } from '../wire/messages.ts';
import type { Connection } from '../wire/types.ts';
import { ghost } from './ghost.ts';
import type { Opening } from './opening.ts';
import type { Ask, Prober } from './prober.ts';
import {
  badVersion,
  bodyVariations,
  headerVariations,
  type Named,
  namedRequests,
  nameVariations,
  promptRequest,
  type Variation,
  withoutMeta,
  wrongName,
} from './variations.ts';
import { walk } from './walk.ts';

export interface ModernOptions {
  isDual: boolean;
  /** Reads the first listed resource too. */
  readResource?: boolean;
}

const exitPatience = 5_000;
const mostRestarts = 3;

/** Sends what the checks of revision 2026-07-28 need. Nothing is varied unless a valid request succeeds. */
export async function examineModern(prober: Prober, opening: Opening, options: ModernOptions): Promise<void> {
  const discovered = successOf(prober.got('discover'));
  if (!discovered) return;
  const capabilities = objectOf(discovered.capabilities) ?? {};
  const method = mainList(capabilities)?.method ?? 'server/discover';
  const request = (params: JsonObject): Message => modernRequest(method, params);
  const second = opening.runsAlone ? undefined : await prober.wire.connect();

  const readLists = async (): Promise<boolean> => {
    let mainEnds = true;
    const read = async (list: (typeof lists)[number]): Promise<void> => {
      // Some servers never answer a method that they lack.
      const patience = !capabilities[list.capability] && { timeout: prober.shortTimeout };
      const page = (params: JsonObject): Ask => ({ ...modernRequest(list.method, params), ...patience });
      const ends = await walk(prober, opening.modern, list.method, page);
      if (list.method === method) mainEnds = ends;
    };
    await prober.each(lists, read, 1);
    return mainEnds;
  };
  // A client learns the version with its first message, and the official SDK checks only that one on stdio.
  const tryBadVersion = (): Promise<unknown> => prober.askOnNewConnection(...badVersion(method));
  const [mainEnds, isStateless] = await Promise.all([
    readLists(),
    second && walk(prober, second, 'new-connection', request),
    second && !prober.isHttp && tryBadVersion(),
  ]);
  if (method !== 'server/discover' && !successOf(prober.got(`${method}.page.1`))) return;

  if (mainEnds) await walk(prober, opening.modern, 'list-again', request);
  await prober.ask(opening.modern, 'no-capabilities', withoutMeta(method, 'clientCapabilities'));
  if (second) {
    if (isStateless) await walk(prober, second, 'new-connection-again', request);
    await useCursorOn(prober, second);
    await second.close();
  }

  const variations = bodyVariations(method, capabilities, options.isDual);
  const listen: Variation = ['listen', listenRequest(capabilities, prober)];
  const uri = at(itemsOf(successOf(prober.got('resources/list.page.1'))?.resources)[0], 'uri');
  if (options.readResource && uri) variations.unshift(['read-resource', modernRequest('resources/read', { uri })]);
  if (prober.isHttp) {
    const all = [...variations, badVersion(method), ...headerVariations(method)];
    await varyOverHttp(prober, opening.modern, all, capabilities, isStateless);
    // Ending a listen closes its socket, so it comes last.
    await prober.ask(opening.modern, ...listen);
  } else {
    await varyOverStdio(prober, opening.modern, [listen, ...variations]);
  }
  if (!second) await tryBadVersion();
}

async function useCursorOn(prober: Prober, connection: Connection): Promise<void> {
  for (const { method } of lists) {
    const cursor = successOf(prober.got(`${method}.page.1`))?.nextCursor;
    if (typeof cursor === 'string')
      return void (await prober.ask(connection, 'cursor.other-connection', modernRequest(method, { cursor })));
  }
}

function listenRequest(capabilities: JsonObject, prober: Prober): Variation[1] {
  const changing = lists.find(({ capability }) => at(capabilities, capability, 'listChanged'))?.capability ?? 'tools';
  const request = modernRequest('subscriptions/listen', { notifications: { [`${changing}ListChanged`]: true } });
  return { ...request, timeout: Math.min(prober.timeout, 2 * prober.shortTimeout), onMessage: () => true };
}

async function varyOverHttp(
  prober: Prober,
  connection: Connection,
  variations: Variation[],
  capabilities: JsonObject,
  isStateless: boolean | undefined,
): Promise<void> {
  // Requests that overlap take new sockets, which a server with state on the connection would refuse.
  const send = (all: Variation[]): Promise<void> =>
    prober.each(all, ([step, request]) => prober.ask(connection, step, request), isStateless ? undefined : 1);
  const named = namedRequests(capabilities);
  const toolCall = capabilities.tools ? named.at(-1) : undefined;
  const others = named.filter((request) => request !== toolCall).flatMap(nameVariations);
  await send([...others, ...variations]);
  // A server that lets a wrong header through elsewhere may act on anything, so it is handed no tool call.
  const checksHeaders =
    !successOf(prober.got('method-header.wrong')) &&
    others.every(([step]) => errorCodeOf(prober.got(step)) === errorCodes.headerMismatch);
  if (toolCall && checksHeaders) await send(nameVariations(toolCall));
  if (named[0]) await sendEncodedName(prober, connection, named[0], named[0] === toolCall);
}

/**
 * This request has valid headers, so it reaches a handler, and some tool handlers never look at the name. A server
 * with only tools is therefore asked for a prompt, unless it checks the header on tool calls alone.
 */
async function sendEncodedName(
  prober: Prober,
  connection: Connection,
  first: Named,
  isToolCall: boolean,
): Promise<void> {
  const isMismatch = (exchange: Exchange | undefined): boolean => errorCodeOf(exchange) === errorCodes.headerMismatch;
  const needsToolCall =
    isToolCall &&
    isMismatch(prober.got('name-header.tools/call.wrong')) &&
    !isMismatch(await prober.ask(connection, 'name-encoding.control', wrongName(promptRequest)));
  const request = isToolCall && !needsToolCall ? promptRequest : first;
  const encoded = await prober.ask(connection, 'name-encoding', request(`${ghost()}-é世`));
  // Tells a server that cannot decode the header from a hop that drops it.
  if (isMismatch(encoded)) await prober.ask(connection, 'name-encoding.plain', request(ghost()));
}

async function varyOverStdio(prober: Prober, first: Connection, variations: Variation[]): Promise<void> {
  let connection = first;
  let restarts = 0;
  for (const [step, request] of variations) {
    if ((await prober.ask(connection, step, request))?.cause !== 'exit') continue;
    if (++restarts > mostRestarts) return;
    await connection.close();
    connection = await prober.wire.connect();
  }
  if (prober.isStopped) return;
  const started = performance.now();
  const exited = await connection.close(exitPatience);
  prober.wire.state.exchanges.push({
    id: 'close-stdin',
    request: { method: null, url: null, headers: {}, body: null },
    response: null,
    failure: exited ? null : `the process was still running ${exitPatience / 1000} s after its stdin closed`,
    milliseconds: Math.round(performance.now() - started),
  });
}

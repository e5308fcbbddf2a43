import { handshakeOf, lists, mostPages, successOf, type Walk } from '../../model/probe-steps.ts';
import { at, type JsonObject } from '../../model/reply.ts';
import { LegacySession } from '../wire/legacy-session.ts';
import type { Connection } from '../wire/types.ts';
import { ghostUri } from './ghost.ts';
import type { Ask, Prober } from './prober.ts';

/** Reads a list page by page. True where it reached the last one. */
export async function walk(
  prober: Prober,
  connection: Connection,
  name: Walk,
  request: (params: JsonObject) => Ask,
): Promise<boolean> {
  const cursors = new Set<string>();
  let params: JsonObject = {};
  for (let page = 1; page <= mostPages; page += 1) {
    const result = successOf(await prober.ask(connection, `${name}.page.${page}`, request(params)));
    const cursor = result?.nextCursor;
    if (typeof cursor !== 'string') return result !== undefined;
    if (cursors.has(cursor)) break;
    cursors.add(cursor);
    params = { cursor };
  }
  return false;
}

/** Reads what a legacy server offers, in the session that the opening `initialize` began. */
export async function readLegacyLists(prober: Prober, connection: Connection): Promise<void> {
  const initialize = prober.got('initialize');
  const handshake = handshakeOf(initialize);
  if (!initialize || !handshake) return;
  const session = new LegacySession(initialize);
  await prober.ask(connection, 'initialized', session.initialized());
  for (const { method, capability } of lists) {
    if (!at(handshake, 'capabilities', capability)) continue;
    await walk(prober, connection, `legacy.${method}`, (params) => session.request(method, params));
  }
  if (at(handshake, 'capabilities', 'resources')) {
    await prober.ask(connection, 'ghost-resource', session.request('resources/read', { uri: ghostUri() }));
  }
}

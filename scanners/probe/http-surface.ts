import { mainList, successOf } from '../../model/probe-steps.ts';
import { objectOf, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import { discoverOAuth } from '../oauth/discovery.ts';
import { initializeRequest, modernRequest } from '../wire/messages.ts';
import { ghost } from './ghost.ts';
import type { Opening } from './opening.ts';
import type { Ask, Prober } from './prober.ts';

/** `isLegacy`: only the legacy era is known to work. */
type Surface = Opening & { isLegacy: boolean };

/** An old server names its POST address as soon as the stream opens. */
const eventStream: Ask = { method: 'GET', headers: { Accept: 'text/event-stream' }, bodyTimeout: 500 };

/** The request that this server is known to accept, with other headers. */
function accepted(opening: Surface, headers: Ask['headers']): Ask {
  const post = opening.isLegacy ? initializeRequest(opening.revision) : modernRequest('server/discover');
  const request = opening.isEventStream ? eventStream : post;
  return { ...request, headers: { ...request.headers, ...headers } };
}

/** What the URL does with a foreign origin, and with the HTTP methods of the old transports. */
export async function examineUrl(prober: Prober, opening: Surface, isModernOnly: boolean): Promise<void> {
  await Promise.all([
    prober.askOnNewConnection('origin', accepted(opening, { Origin: `https://${ghost()}.invalid` })),
    !opening.isEventStream && prober.askOnNewConnection('get', eventStream),
    // It carries no session id, so it can end nobody's session.
    isModernOnly && prober.askOnNewConnection('delete', { method: 'DELETE' }),
  ]);
}

/** Asks without a token, follows the OAuth metadata, and then asks with a token that nobody issued. */
export async function examineAuthorization(
  prober: Prober,
  opening: Surface,
  allowHosts: readonly string[],
): Promise<void> {
  const { endpoint } = prober.wire;
  if (!('url' in endpoint) || prober.isStopped) return;
  const given = Object.keys(endpoint.headers ?? {});
  // Beside a token, other headers may be needed for routing.
  const withheld = given.some((name) => /^authorization$/i.test(name)) ? ['Authorization'] : given;
  const without = Object.fromEntries(withheld.map((name) => [name, null]));
  const isRefused = (exchange: Exchange | undefined): boolean => (statusOf(exchange) ?? 0) >= 300;

  const list = mainList(objectOf(successOf(prober.got('discover'))?.capabilities) ?? {});
  const listing = (headers: Ask['headers']): Ask => {
    const request = modernRequest(list?.method ?? '');
    return { ...request, headers: { ...request.headers, ...headers } };
  };
  const opened = await prober.askOnNewConnection('no-token', accepted(opening, without));
  const listed =
    list && !isRefused(opened) ? await prober.askOnNewConnection('no-token.list', listing(without)) : undefined;
  const challenge = [opened, listed, prober.got('initialize')].find((exchange) =>
    [401, 403].includes(statusOf(exchange) ?? 0),
  );

  const { resource, issuers } = await discoverOAuth(prober.wire, challenge, allowHosts);
  if (!resource && !issuers.some(({ metadata }) => metadata)) return;
  const ghostToken = { ...without, Authorization: `Bearer ${ghost()}` };
  if (isRefused(opened)) await prober.askOnNewConnection('ghost-token', accepted(opening, ghostToken));
  else if (isRefused(listed)) await prober.askOnNewConnection('ghost-token', listing(ghostToken));
}

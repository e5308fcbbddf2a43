import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Exchange } from '../../model/wire.ts';
import { proxyFor } from '../wire/agent.ts';
import { HttpConnection, type HttpRequest } from '../wire/http.ts';
import { networkFailure } from '../wire/network-failure.ts';
import { Pending } from '../wire/pending.ts';
import type { Wire } from '../wire/wire.ts';

const ownLoopback = ['127.0.0.1', '::1'];

/**
 * Calls an address that the server supplied, with none of the endpoint's credentials. A private address is
 * contacted only where it is the endpoint's own, or the user allowed it.
 */
export async function callSupplied(
  wire: Wire,
  address: string,
  request: HttpRequest,
  allowHosts: readonly string[],
): Promise<Exchange> {
  const refuse = (error: unknown): Promise<Exchange> => {
    const pending = new Pending(request, wire.state, { method: request.method ?? 'POST', url: address, headers: {} });
    pending.fail(...networkFailure(error));
    return pending.done;
  };
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username)
    return refuse(new UserError('it is not a plain HTTP address'));

  const own = new URL((wire.endpoint as LiveHttpEndpoint).url);
  let { network } = wire.state;
  if (url.origin !== own.origin) {
    const { guardedLookup } = await import('./address-guard.ts');
    const reached = wire.state.address ?? own.hostname;
    const lookup = guardedLookup(
      [...allowHosts, ...(ownLoopback.includes(reached) ? ownLoopback : [reached])],
      network?.lookup,
    );
    // Node looks up neither a literal address nor a name that it hands to a proxy, so both are checked here.
    const error = await new Promise((resolve) => lookup(url.hostname.replace(/^\[|\]$/g, ''), {}, resolve));
    if (error instanceof UserError || (error && !proxyFor(url))) return refuse(error);
    network = { ca: network?.ca, lookup };
  }
  const connection = new HttpConnection({ url: url.href }, { ...wire.state, network });
  try {
    return await connection.send(request);
  } finally {
    await connection.close();
  }
}

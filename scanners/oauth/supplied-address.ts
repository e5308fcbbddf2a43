import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { Exchange } from '../../model/wire.ts';
import { proxyFor } from '../wire/agent.ts';
import { HttpConnection, type HttpRequest } from '../wire/http.ts';
import { networkFailure } from '../wire/network-failure.ts';
import { Pending } from '../wire/pending.ts';
import type { NetworkOptions } from '../wire/types.ts';
import type { Wire } from '../wire/wire.ts';

const ownLoopback = ['127.0.0.1', '::1'];

/**
 * How to reach an address that the server supplied. Throws for a private one, unless it is the address that the
 * endpoint itself has, or the user allowed it. The client certificate stays with the endpoint's origin.
 */
export async function networkFor(
  wire: Wire,
  address: string,
  allowHosts: readonly string[],
): Promise<NetworkOptions | undefined> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username)
    throw new UserError('the server supplied an address that is not plain HTTP');
  const own = new URL((wire.endpoint as LiveHttpEndpoint).url);
  const { network, address: reached = own.hostname } = wire.state;
  if (url.origin === own.origin) return network;
  const { guardedLookup } = await import('./address-guard.ts');
  const lookup = guardedLookup(
    [...allowHosts, ...(ownLoopback.includes(reached) ? ownLoopback : [reached])],
    network?.lookup,
  );
  // Node looks up neither a literal address nor a name that it hands to a proxy, so both are checked here.
  const error = await new Promise((resolve) => lookup(url.hostname.replace(/^\[|\]$/g, ''), {}, resolve));
  if (error instanceof UserError || (error && !proxyFor(url))) throw error;
  return { ca: network?.ca, lookup };
}

/** Calls such an address, with none of the endpoint's credentials. A refusal is recorded like any other failure. */
export async function callSupplied(
  wire: Wire,
  address: string,
  request: HttpRequest,
  allowHosts: readonly string[],
): Promise<Exchange> {
  let connection: HttpConnection | undefined;
  try {
    connection = new HttpConnection(
      { url: address },
      { ...wire.state, network: await networkFor(wire, address, allowHosts) },
    );
    return await connection.send(request);
  } catch (error) {
    const pending = new Pending(request, wire.state, { method: request.method ?? 'POST', url: address, headers: {} });
    pending.fail(...networkFailure(error));
    return pending.done;
  } finally {
    await connection?.close();
  }
}

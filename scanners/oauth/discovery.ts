import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { unique } from '../../model/lists.ts';
import { challengeParameter, issuerMetadataOf, issuersOf, resourceMetadataOf } from '../../model/oauth.ts';
import type { Step } from '../../model/probe-steps.ts';
import type { JsonObject } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Wire } from '../wire/wire.ts';
import { callSupplied } from './supplied-address.ts';

export interface Discovered {
  resource: JsonObject | undefined;
  /** Why the resource metadata could not be fetched. */
  failure: string | undefined;
  issuers: { issuer: string; metadata: JsonObject | undefined; failure: string | undefined }[];
}

function wellKnown(address: string, name: string): string {
  const { origin, pathname } = new URL(address);
  return `${origin}/.well-known/${name}${pathname.replace(/\/$/, '')}`;
}

/** In the order that the specification gives. */
function issuerAddresses(issuer: string): string[] {
  if (!URL.canParse(issuer)) return [issuer];
  return unique([
    wellKnown(issuer, 'oauth-authorization-server'),
    wellKnown(issuer, 'openid-configuration'),
    `${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`,
  ]);
}

/** Follows the metadata from the resource to its issuers. It only reads, and sends no credential. */
export async function discoverOAuth(
  wire: Wire,
  challenge: Exchange | undefined,
  allowHosts: readonly string[],
): Promise<Discovered> {
  const firstOf = async (
    addresses: string[],
    step: (number: number) => Step,
    read: (exchange: Exchange) => JsonObject | undefined,
  ): Promise<{ metadata: JsonObject | undefined; failure: string | undefined }> => {
    for (const [index, address] of addresses.entries()) {
      const request = {
        id: step(index + 1),
        method: 'GET',
        headers: { Accept: 'application/json' },
        follow: [301, 302, 307, 308],
      };
      const exchange = await callSupplied(wire, address, request, allowHosts);
      const metadata = read(exchange);
      if (metadata || exchange.failure) return { metadata, failure: exchange.failure ?? undefined };
    }
    return { metadata: undefined, failure: undefined };
  };

  const { url } = wire.endpoint as LiveHttpEndpoint;
  const { origin } = new URL(url);
  const named = challengeParameter(challenge, 'resource_metadata');
  const guessed = unique([url, origin].map((address) => wellKnown(address, 'oauth-protected-resource')));
  const { metadata: resource, failure } = await firstOf(
    named ? [named] : guessed,
    (number) => `resource-metadata.${number}`,
    resourceMetadataOf,
  );
  // Revision 2025-03-26 had no resource metadata: the server's own origin was its issuer.
  const issuers = resource || !challenge || named ? issuersOf(resource) : [origin];
  const follow = async (issuer: string, index: number): Promise<Discovered['issuers'][number]> => ({
    issuer,
    ...(await firstOf(issuerAddresses(issuer), (number) => `issuer-metadata.${index + 1}.${number}`, issuerMetadataOf)),
  });
  return { resource, failure, issuers: await Promise.all(issuers.map(follow)) };
}

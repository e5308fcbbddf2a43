import { challengeParameter, issuerMetadataOf, issuersOf, resourceMetadataOf } from '../../model/oauth.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import type { AuthorizationServer, ProbeReport } from '../../model/probe.ts';
import { type JsonObject, statusOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Evidence } from './evidence.ts';

export interface Issuer {
  issuer: string;
  /** The addresses tried, the one that answered last. */
  tried: Exchange[];
  metadata: JsonObject | undefined;
}

export interface OAuthFacts {
  /** The reply to a request without a token, where it was turned away. */
  refusal: Exchange | undefined;
  tried: Exchange[];
  resource: JsonObject | undefined;
  issuers: Issuer[];
  usesOAuth: boolean;
}

export function oauthFacts(evidence: Evidence): OAuthFacts {
  const withoutToken = [evidence.get('no-token'), evidence.get('no-token.list')];
  const opening = evidence.circumstances.sentHeaders ? [] : [evidence.get('discover'), evidence.get('initialize')];
  const refusal = [...withoutToken, ...opening].find(
    (each) => each && /login|redirect/.test(obstacleOf(each)?.kind ?? ''),
  );
  const tried = evidence.startingWith('resource-metadata.');
  const resource = resourceMetadataOf(tried.at(-1));
  const issuerAt = (issuer: string, index: number): Issuer => {
    const attempts = evidence.startingWith(`issuer-metadata.${index + 1}.`);
    return { issuer, tried: attempts, metadata: issuerMetadataOf(attempts.at(-1)) };
  };
  const own = issuerAt('', 0);
  const ownIssuer = own.metadata ? [{ ...own, issuer: String(own.metadata.issuer ?? '') }] : [];
  const issuers = resource ? issuersOf(resource).map(issuerAt) : ownIssuer;
  const isNamed = [refusal, evidence.get('discover')].some((each) => challengeParameter(each, 'resource_metadata'));
  return {
    refusal,
    tried,
    resource,
    issuers,
    usesOAuth: Boolean(resource || issuers.length || isNamed || evidence.circumstances.expectsOAuth),
  };
}

/** Metadata that names another issuer must not be used (RFC 8414, section 3.3). */
export function trustedMetadata({ issuer, metadata }: Issuer): JsonObject | undefined {
  return metadata?.issuer === issuer ? metadata : undefined;
}

export function authorizationServers({ issuers }: OAuthFacts): AuthorizationServer[] {
  return issuers.map((each) => {
    const metadata = trustedMetadata(each);
    return {
      issuer: each.issuer,
      rfc9207: metadata ? metadata.authorization_response_iss_parameter_supported === true : null,
      cimd: metadata ? metadata.client_id_metadata_document_supported === true : null,
      dcr: metadata ? typeof metadata.registration_endpoint === 'string' : null,
    };
  });
}

export function authenticationOf(
  evidence: Evidence,
  { usesOAuth, refusal }: OAuthFacts,
  isReached: boolean,
): ProbeReport['authentication'] {
  const { sentHeaders, hasOtherCredential } = evidence.circumstances;
  if (usesOAuth) return 'oauth';
  if (refusal)
    return evidence.get('no-token') && (sentHeaders ? isReached : statusOf(refusal) === 401) ? 'header' : 'unknown';
  const isOpen = !sentHeaders || statusOf(evidence.get('no-token')) === 200;
  return isReached && isOpen && !hasOtherCredential ? 'none' : 'unknown';
}

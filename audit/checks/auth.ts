import { challengeParameter, isSecureAddress, resourceMatch } from '../../model/oauth.ts';
import { obstacleOf } from '../../model/obstacle.ts';
import { type JsonObject, statusOf, stringsOf } from '../../model/reply.ts';
import type { Exchange } from '../../model/wire.ts';
import type { Check } from './check.ts';
import type { Evidence } from './evidence.ts';
import { type Issuer, type OAuthFacts, oauthFacts, trustedMetadata } from './oauth-facts.ts';
import {
  dependsOn,
  fail,
  inconclusive,
  notApplicable,
  type Outcome,
  pass,
  quoted,
  unknown,
  warn,
  worstOf,
} from './outcome.ts';

/** Unknown where a document may be there but could not be fetched. A 401 or 403 is an answer: it is not public. */
function unreachable(tried: Exchange[]): Outcome | undefined {
  const blocked = tried.find((exchange) => (obstacleOf(exchange)?.kind ?? 'login') !== 'login');
  return tried.length === 0 || blocked ? inconclusive(blocked) : undefined;
}

/** Authorization is optional, and a scheme of the server's own is allowed. */
function withoutOAuth({ refusal, tried }: OAuthFacts, evidence: Evidence): Outcome {
  if (!refusal) return inconclusive(evidence.get('no-token')) ?? notApplicable('It does not use OAuth.', ...tried);
  if (statusOf(refusal) !== 401) return dependsOn('auth.challenge', refusal);
  return unreachable(tried) ?? notApplicable('It wants a credential, but not by OAuth.', refusal);
}

function oauthCheck(id: string, judge: (facts: OAuthFacts, evidence: Evidence) => Outcome): Check {
  return {
    id,
    needs: 'reply',
    only: 'http',
    judge(evidence) {
      const facts = oauthFacts(evidence);
      return facts.usesOAuth ? judge(facts, evidence) : withoutOAuth(facts, evidence);
    },
  };
}

/** Holds the metadata of every issuer to one requirement. `fault` follows the issuer's name. */
function issuerCheck(
  id: string,
  holds: (metadata: JsonObject) => boolean,
  broken: typeof fail,
  fault: string,
  passed: string,
): Check {
  return oauthCheck(id, ({ issuers }) => {
    if (issuers.length === 0) return dependsOn('auth.resource-metadata');
    const outcomes = issuers.map((each) => {
      const [metadata, shown] = [trustedMetadata(each), each.tried.at(-1)];
      if (!metadata) return dependsOn('auth.issuer-metadata', shown);
      return holds(metadata) ? pass('', shown) : broken(`${quoted(each.issuer)} ${fault}.`, shown);
    });
    return worstOf(outcomes, passed);
  });
}

function judgeChallenge(evidence: Evidence): Outcome {
  const facts = oauthFacts(evidence);
  const { refusal, usesOAuth } = facts;
  if (!usesOAuth) {
    if (!refusal) return withoutOAuth(facts, evidence);
    if (statusOf(refusal) !== 401)
      return unknown(
        'It turned the probe away without a 401 or any OAuth metadata; probe it with a credential.',
        refusal,
      );
    return (
      unreachable(facts.tried) ??
      warn('It answers 401 but publishes no OAuth metadata, so clients cannot sign in by themselves.', refusal)
    );
  }
  const open = evidence.get('no-token');
  if (!refusal) return inconclusive(open) ?? notApplicable('What the probe asked is open to all.', open);
  const attempts = [
    [refusal, 'A request without a token'],
    [evidence.get('ghost-token'), 'A made-up token'],
  ] as const;
  const outcomes = attempts.map(([exchange, sent]) => {
    const status = statusOf(exchange);
    if (status === 401) return pass('', exchange);
    if (!exchange && !facts.resource) return dependsOn('auth.resource-metadata');
    const isAnswered = exchange && status !== null && /^(?:login|redirect|)$/.test(obstacleOf(exchange)?.kind ?? '');
    return (isAnswered ? undefined : inconclusive(exchange)) ?? fail(`${sent} gave HTTP ${status}, not 401.`, exchange);
  });
  return worstOf(outcomes, 'Both get 401.');
}

function judgeResource({ resource, tried, issuers }: OAuthFacts, evidence: Evidence): Outcome {
  const shown = tried.at(-1);
  if (!resource) return unreachable(tried) ?? fail('No protected resource metadata was found.', ...tried);
  if (issuers.length === 0) return fail('The metadata names no authorization server.', shown);
  const match = resourceMatch(resource.resource, evidence.get('discover')?.request.url ?? '');
  if (match === 'other') return fail(`The metadata is for ${quoted(resource.resource)}, not for this endpoint.`, shown);
  return match === 'same'
    ? pass('Found, and for this endpoint.', shown)
    : warn(`The metadata is for the parent address ${quoted(resource.resource)}.`, shown);
}

function judgeIssuer({ issuer, metadata, tried }: Issuer): Outcome {
  const [name, shown] = [quoted(issuer), tried.at(-1)];
  if (!isSecureAddress(issuer)) return fail(`The issuer ${name} is not an HTTPS address.`, shown);
  if (!metadata) return unreachable(tried) ?? fail(`${name} publishes no metadata.`, ...tried);
  if (metadata.issuer !== issuer)
    return fail(`The metadata of ${name} names another issuer, ${quoted(metadata.issuer)}.`, shown);
  const endpoints = [
    'token_endpoint',
    ...Object.keys(metadata).filter((key) => key.endsWith('_endpoint') && metadata[key] !== null),
  ];
  const insecure = endpoints.find((key) => !isSecureAddress(metadata[key]));
  return insecure ? fail(`${quoted(insecure)} of ${name} is not an HTTPS address.`, shown) : pass('', shown);
}

function judgeScopes({ refusal, resource, tried }: OAuthFacts): Outcome {
  const scope = challengeParameter(refusal, 'scope');
  if ([...(scope?.split(' ') ?? []), ...stringsOf(resource?.scopes_supported)].includes('offline_access')) {
    return warn('It asks for offline_access, which is no scope of a resource.', refusal, tried.at(-1));
  }
  if (!refusal) return notApplicable('It sent no challenge.');
  if (statusOf(refusal) !== 401) return dependsOn('auth.challenge', refusal);
  return scope ? pass('The challenge names its scopes.', refusal) : warn('The challenge names no scope.', refusal);
}

const offersCimd = (metadata: JsonObject): boolean => metadata.client_id_metadata_document_supported === true;

export const authChecks: Check[] = [
  { id: 'auth.challenge', needs: 'reply', only: 'http', judge: judgeChallenge },
  oauthCheck('auth.resource-metadata', judgeResource),
  oauthCheck('auth.issuer-metadata', ({ issuers }) =>
    issuers.length > 0
      ? worstOf(issuers.map(judgeIssuer), 'Found, and its issuer matches.')
      : dependsOn('auth.resource-metadata'),
  ),
  issuerCheck(
    'auth.pkce',
    (metadata) => stringsOf(metadata.code_challenge_methods_supported).includes('S256'),
    fail,
    'does not advertise PKCE with S256',
    'S256 is advertised.',
  ),
  issuerCheck(
    'auth.iss',
    (metadata) => metadata.authorization_response_iss_parameter_supported === true,
    warn,
    'does not advertise the iss parameter',
    'Advertised.',
  ),
  issuerCheck('auth.cimd', offersCimd, warn, 'does not accept client ID metadata documents', 'Accepted.'),
  oauthCheck('auth.scopes', judgeScopes),
  issuerCheck(
    'deprecation.dcr',
    (metadata) => !metadata.registration_endpoint || offersCimd(metadata),
    warn,
    'offers dynamic client registration, and not its replacement',
    'Clients need not rely on it.',
  ),
];

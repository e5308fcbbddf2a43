import type { CheckInfo } from '../../../model/check.ts';
import { specLink } from '../../revisions.ts';

export const authorization: CheckInfo[] = [
  {
    id: 'auth.challenge',
    title: 'Challenges with 401',
    level: 'MUST',
    expected: 'A missing or invalid token gets HTTP 401, not a 403, a redirect or a result.',
    fix: 'Verify the token on every request, and answer 401 with a WWW-Authenticate header that names resource_metadata.',
    spec: specLink('basic/authorization'),
  },
  {
    id: 'auth.resource-metadata',
    title: 'Publishes resource metadata',
    level: 'MUST',
    expected:
      'An RFC 9728 document, open to all, names this endpoint as its resource and at least one authorization server.',
    fix: 'Serve it under /.well-known/oauth-protected-resource, and name it in the challenge.',
    spec: specLink('basic/authorization/authorization-server-discovery'),
  },
  {
    id: 'auth.issuer-metadata',
    title: 'Its issuers publish metadata',
    level: 'MUST',
    expected: 'Each has RFC 8414 or OpenID metadata with exactly that issuer, and HTTPS endpoints.',
    fix: "Make the entry in authorization_servers the same text as the metadata's issuer, to the last slash.",
    spec: specLink('basic/authorization/authorization-server-discovery'),
  },
  {
    id: 'auth.pkce',
    title: 'Its issuers advertise PKCE',
    level: 'MUST',
    expected: 'code_challenge_methods_supported includes S256.',
    fix: 'Turn on and advertise S256: clients must not sign in without it.',
    spec: specLink('basic/authorization/security-considerations'),
  },
  {
    id: 'auth.iss',
    title: 'Its issuers identify their responses',
    level: 'SHOULD',
    expected: 'authorization_response_iss_parameter_supported is true (RFC 9207).',
    fix: 'Add iss to authorization responses, and advertise it.',
    spec: specLink('basic/authorization'),
  },
  {
    id: 'auth.cimd',
    title: 'Its issuers accept client ID metadata documents',
    level: 'SHOULD',
    expected: 'client_id_metadata_document_supported is true.',
    fix: 'Turn them on at the authorization server, or register each client beforehand.',
    spec: specLink('basic/authorization/client-registration'),
  },
  {
    id: 'auth.scopes',
    title: 'Names the scopes it needs',
    level: 'SHOULD',
    expected: 'The challenge has a scope, and offline_access is listed nowhere.',
    fix: 'Add scope to WWW-Authenticate, and leave offline_access to the client and its issuer.',
    spec: specLink('basic/authorization'),
  },
];

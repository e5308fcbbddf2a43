import { hash, randomBytes } from 'node:crypto';
import type { SignIn } from '../../knowledge/client-cases.ts';
import type { JsonObject } from '../../model/reply.ts';
import type { Turn } from '../../model/stage.ts';
import type { Reply } from './script.ts';

export type Answer = Reply & Pick<Turn, 'purpose' | 'wrongVerifier'>;

export const notFound: Answer = { purpose: 'nothing', status: 404, messages: [] };

/** An authorization server that approves everyone at once. It fetches nothing, a client's metadata document included. */
export class Issuer {
  readonly origin: string;
  readonly #challenges = new Map<unknown, unknown>();
  readonly #accessTokens = new Set<unknown>();
  readonly #refreshTokens = new Set<unknown>();

  constructor(origin: string) {
    this.origin = origin;
  }

  accepts(token: string | undefined): boolean {
    return this.#accessTokens.has(token);
  }

  expireTokens(): void {
    this.#accessTokens.clear();
  }

  revokeGrants(): void {
    this.expireTokens();
    this.#refreshTokens.clear();
  }

  answer(path: string, params: JsonObject, signIn: SignIn, otherIssuer: string): Answer {
    const metadataPath = `/.well-known/${signIn.wellKnownOnly ? 'openid-configuration' : 'oauth-authorization-server'}`;
    switch (path) {
      case metadataPath:
        return { purpose: 'issuer-metadata', status: 200, messages: [this.#metadata(signIn, otherIssuer)] };
      case '/register':
        return { purpose: 'register', status: 201, messages: [registration(params)] };
      case '/authorize':
        return this.#authorize(params, signIn);
      case '/token':
        return this.#token(params);
      case '/revoke':
        this.#accessTokens.delete(params.token);
        this.#refreshTokens.delete(params.token);
        return { purpose: 'revoke', status: 200, messages: [] };
      default:
        return notFound;
    }
  }

  #metadata({ offersCimd, iss, hidesPkce, misnamesIssuer }: SignIn, otherIssuer: string): JsonObject {
    const { origin } = this;
    return {
      issuer: misnamesIssuer ? otherIssuer : origin,
      authorization_endpoint: `${origin}/authorize`,
      token_endpoint: `${origin}/token`,
      registration_endpoint: `${origin}/register`,
      revocation_endpoint: `${origin}/revoke`,
      jwks_uri: `${origin}/keys`,
      response_types_supported: ['code'],
      subject_types_supported: ['public'],
      id_token_signing_alg_values_supported: ['RS256'],
      grant_types_supported: ['authorization_code', 'refresh_token', 'client_credentials'],
      token_endpoint_auth_methods_supported: ['none', 'client_secret_post', 'client_secret_basic'],
      ...(!hidesPkce && { code_challenge_methods_supported: ['S256'] }),
      ...(iss !== 'unadvertised' && { authorization_response_iss_parameter_supported: true }),
      ...(offersCimd && { client_id_metadata_document_supported: true }),
    };
  }

  #authorize({ redirect_uri: address, state, code_challenge: challenge }: JsonObject, { iss }: SignIn): Answer {
    if (typeof address !== 'string' || !URL.canParse(address)) {
      return { purpose: 'authorize', status: 400, messages: [{ error: 'invalid_request' }] };
    }
    const code = credential('code');
    this.#challenges.set(code, challenge);
    const issuers = {
      right: this.origin,
      slash: `${this.origin}/`,
      case: this.origin.toUpperCase(),
      absent: null,
      unadvertised: null,
    };
    const location = new URL(address);
    for (const [name, value] of Object.entries({ code, state, iss: issuers[iss ?? 'right'] })) {
      if (typeof value === 'string') location.searchParams.set(name, value);
    }
    return { purpose: 'authorize', status: 302, headers: { location: location.href }, messages: [] };
  }

  #token({ grant_type: grant, code, code_verifier: verifier, refresh_token: refreshed }: JsonObject): Answer {
    const wrongVerifier =
      this.#challenges.has(code) && this.#challenges.get(code) !== hash('sha256', String(verifier), 'base64url');
    const isGranted =
      grant === 'client_credentials' || this.#challenges.delete(code) || this.#refreshTokens.has(refreshed);
    if (!isGranted) return { purpose: 'token', status: 400, messages: [{ error: 'invalid_grant' }] };
    const tokens = { access_token: credential('access'), refresh_token: credential('refresh') };
    this.#accessTokens.add(tokens.access_token);
    this.#refreshTokens.add(tokens.refresh_token);
    return {
      purpose: 'token',
      status: 200,
      wrongVerifier,
      messages: [{ ...tokens, token_type: 'Bearer', expires_in: 3600 }],
    };
  }
}

function credential(kind: string): string {
  return `staged-${kind}-${randomBytes(12).toString('hex')}`;
}

function registration(params: JsonObject): JsonObject {
  const isPublic = params.token_endpoint_auth_method === 'none';
  return {
    ...params,
    client_id: credential('client'),
    ...(!isPublic && { client_secret: credential('secret'), client_secret_expires_at: 0 }),
  };
}

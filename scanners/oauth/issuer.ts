import * as oauth from 'oauth4webapi';
import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { messageOf, UserError } from '../../model/errors.ts';
import { challengeParameter, isSecureAddress, resourceMatch } from '../../model/oauth.ts';
import { statusOf, stringsOf } from '../../model/reply.ts';
import { listed } from '../../model/wording.ts';
import { modernRequest } from '../wire/messages.ts';
import type { Wire } from '../wire/wire.ts';
import { discoverOAuth } from './discovery.ts';
import { callSupplied } from './supplied-address.ts';

export interface Client {
  clientId: string;
  clientSecret?: string;
}

export interface Tokens {
  accessToken: string;
  refreshToken?: string;
  /** Milliseconds since 1970. */
  expiresAt: number;
}

/** For a token that comes without a lifetime. */
const assumedSeconds = 300;

/** The authorization server of one endpoint. Every token is asked for that endpoint alone (RFC 8707). */
export class Issuer {
  private constructor(
    readonly wire: Wire,
    readonly allowHosts: readonly string[],
    readonly metadata: oauth.AuthorizationServer,
    readonly resource: string,
    /** What the endpoint says that it needs. */
    readonly scopes: string[],
  ) {}

  /** Finds it afresh each time. With `wanted`, an endpoint that has moved to another issuer is refused. */
  static async of(wire: Wire, allowHosts: readonly string[], wanted?: string): Promise<Issuer> {
    const { url } = wire.endpoint as LiveHttpEndpoint;
    const challenge = await (await wire.connect()).send({ id: 'no-token', ...modernRequest('server/discover') });
    if (!challenge.response) throw new UserError(`Cannot reach the endpoint: ${challenge.failure}.`);
    const { resource, issuers, failure } = await discoverOAuth(
      wire,
      statusOf(challenge) === 401 ? challenge : undefined,
      allowHosts,
    );
    const known = issuers.filter(({ metadata }) => resource || metadata);
    if (known.length === 0)
      throw new UserError(`Cannot sign in: ${failure ?? 'the endpoint publishes no OAuth metadata'}.`);
    if (resource && resourceMatch(resource.resource, url) === 'other') {
      throw new UserError('Cannot sign in: the OAuth metadata is for another resource than this endpoint.');
    }
    const chosen = known.find(({ issuer }) => wanted === undefined || issuer === wanted);
    if (!chosen) {
      throw new UserError(
        `The endpoint names ${listed(known.map(({ issuer }) => issuer))} as its issuer, not ${wanted}, so no credential was sent.`,
      );
    }
    const { issuer, metadata } = chosen;
    if (!metadata)
      throw new UserError(`Cannot read the metadata of ${issuer}: ${chosen.failure ?? 'it publishes none'}.`);
    if (metadata.issuer !== issuer)
      throw new UserError(`Cannot sign in: the metadata of ${issuer} names another issuer.`);
    if (!isSecureAddress(issuer)) throw new UserError(`Cannot sign in: the issuer ${issuer} is not an HTTPS address.`);
    const scopes = challengeParameter(challenge, 'scope')?.split(' ') ?? stringsOf(resource?.scopes_supported);
    const { origin, pathname } = new URL(url);
    return new Issuer(
      wire,
      allowHosts,
      { ...metadata, issuer },
      String(resource?.resource ?? origin + pathname),
      scopes,
    );
  }

  register(redirectUri: string, name: string): Promise<Client> {
    return this.#ask('the registration', async () => {
      const client = {
        client_name: name,
        application_type: 'native',
        redirect_uris: [redirectUri],
        grant_types: ['authorization_code', 'refresh_token'],
        token_endpoint_auth_method: 'none',
      };
      const response = await oauth.dynamicClientRegistrationRequest(this.metadata, client, this.#options);
      const { client_id, client_secret } = await oauth.processDynamicClientRegistrationResponse(response);
      return { clientId: client_id, clientSecret: typeof client_secret === 'string' ? client_secret : undefined };
    });
  }

  /** Checks `state` and `iss` (RFC 9207) before the code goes anywhere. */
  redeem(
    client: Client,
    callback: URL,
    started: { state: string; verifier: string; redirectUri: string },
  ): Promise<Tokens> {
    return this.#grant('the sign-in', client, (...common) => {
      const answer = oauth.validateAuthResponse(this.metadata, common[1], callback, started.state);
      return oauth.authorizationCodeGrantRequest(
        ...common,
        answer,
        started.redirectUri,
        started.verifier,
        this.#options,
      );
    });
  }

  async refresh(client: Client, refreshToken: string): Promise<Tokens> {
    const tokens = await this.#grant('the refresh, so sign in again', client, (...common) =>
      oauth.refreshTokenGrantRequest(...common, refreshToken, this.#options),
    );
    return { ...tokens, refreshToken: tokens.refreshToken ?? refreshToken };
  }

  clientCredentials(client: Client, scope = this.scopes.join(' ')): Promise<Tokens> {
    const parameters = { resource: this.resource, ...(scope && { scope }) };
    return this.#grant('the client credentials', client, (...common) =>
      oauth.clientCredentialsGrantRequest(...common, parameters, this.#options),
    );
  }

  #grant(
    what: string,
    { clientId, clientSecret }: Client,
    request: (server: oauth.AuthorizationServer, client: oauth.Client, auth: oauth.ClientAuth) => Promise<Response>,
  ): Promise<Tokens> {
    const client = { client_id: clientId };
    const takesBasic = this.metadata.token_endpoint_auth_methods_supported?.includes('client_secret_basic') ?? true;
    const auth = clientSecret
      ? (takesBasic ? oauth.ClientSecretBasic : oauth.ClientSecretPost)(clientSecret)
      : oauth.None();
    return this.#ask(what, async () => {
      const response = await request(this.metadata, client, auth);
      const tokens = await oauth.processGenericTokenEndpointResponse(this.metadata, client, response);
      const expiresAt = Date.now() + 1000 * (tokens.expires_in ?? assumedSeconds);
      return { accessToken: tokens.access_token, refreshToken: tokens.refresh_token, expiresAt };
    });
  }

  /** Only the error's code is passed on, since its description may echo a secret. */
  async #ask<Result>(what: string, ask: () => Promise<Result>): Promise<Result> {
    try {
      return await ask();
    } catch (error) {
      if (error instanceof UserError) throw error;
      const isRefusal = error instanceof oauth.ResponseBodyError || error instanceof oauth.AuthorizationResponseError;
      const code = isRefusal && /^[a-z_]{1,40}$/.exec(error.error)?.[0];
      const { issuer } = this.metadata;
      throw new UserError(
        code
          ? `${issuer} refused ${what} (${code}).`
          : `The answer of ${issuer} cannot be trusted: ${messageOf(error)}.`,
      );
    }
  }

  get #options(): oauth.HttpRequestOptions<'POST', unknown> &
    Pick<oauth.TokenEndpointRequestOptions, 'additionalParameters'> {
    return {
      additionalParameters: { resource: this.resource },
      // `#fetch` allows plain HTTP to this machine only.
      [oauth.allowInsecureRequests]: true,
      [oauth.customFetch]: (url, { headers, body }) => this.#fetch(url, headers, String(body)),
    };
  }

  async #fetch(url: string, headers: Record<string, string>, text: string): Promise<Response> {
    if (!isSecureAddress(url))
      throw new UserError(`Cannot sign in: an endpoint of ${this.metadata.issuer} is not HTTPS.`);
    const { response, failure } = await callSupplied(
      this.wire,
      url,
      { id: 'oauth', headers, text, follow: [] },
      this.allowHosts,
    );
    if (!response?.status || failure) throw new UserError(`Cannot reach ${this.metadata.issuer}: ${failure}.`);
    return Response.json(response.messages[0] ?? null, { status: response.status });
  }
}

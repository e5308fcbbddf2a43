import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { calculatePKCECodeChallenge, generateRandomCodeVerifier, generateRandomState } from 'oauth4webapi';
import { codeOf, UserError } from '../../model/errors.ts';
import { unique } from '../../model/lists.ts';
import { isSecureAddress } from '../../model/oauth.ts';
import { productName } from '../../model/product.ts';
import { networkFailure } from '../wire/network-failure.ts';
import type { Client, Issuer, Tokens } from './issuer.ts';
import { networkFor } from './supplied-address.ts';

export interface BrowserSignIn {
  /** Without one, a client is registered. */
  client?: Client;
  scope?: string;
  /** For a client that was registered with a fixed redirect address. */
  port?: number;
  /** Takes the person to this address. */
  show(url: string): void;
}

const patienceMinutes = 5;

/** Waits for the browser to come back. Any other caller on this machine is turned away, and changes nothing. */
function callbackOf(server: Server, redirectUri: string, state: string, signal: AbortSignal): Promise<URL> {
  return new Promise((resolve, reject) => {
    const late = new UserError(`The sign-in was not finished within ${patienceMinutes} minutes.`);
    setTimeout(reject, patienceMinutes * 60_000, late).unref();
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason), { once: true });
    server.on('request', (request, response) => {
      const url = new URL(redirectUri);
      url.search = request.url?.replace(/^[^?]*/, '') ?? '';
      const isOurs = url.searchParams.get('state') === state;
      response.writeHead(isOurs ? 200 : 404, { 'content-type': 'text/plain', 'cache-control': 'no-store' });
      response.end(isOurs ? `You can close this tab and go back to ${productName}.` : '', () => isOurs && resolve(url));
    });
  });
}

async function authorizationAddress({ metadata, wire, allowHosts }: Issuer): Promise<URL> {
  const { issuer, authorization_endpoint: address = '' } = metadata;
  if (!metadata.code_challenge_methods_supported?.includes('S256')) {
    throw new UserError(`Cannot sign in: ${issuer} does not advertise PKCE with S256.`);
  }
  if (!isSecureAddress(address)) throw new UserError(`Cannot sign in: ${issuer} has no HTTPS authorization endpoint.`);
  await networkFor(wire, address, allowHosts).catch((error: unknown) => {
    throw new UserError(`Cannot sign in: ${networkFailure(error)[1]}.`);
  });
  return new URL(address);
}

/** The authorization code flow with PKCE, answered on a loopback port (RFC 8252). */
export async function signInWithBrowser(
  issuer: Issuer,
  { client: given, scope, port = 0, show }: BrowserSignIn,
): Promise<{ client: Client; tokens: Tokens }> {
  const { metadata } = issuer;
  const address = await authorizationAddress(issuer);
  if (!given && !metadata.registration_endpoint) {
    throw new UserError(
      `${metadata.issuer} does not register clients by itself: give the client ID that its administrator issued.`,
    );
  }
  const server = createServer();
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
      throw new UserError(`Cannot wait for the browser on port ${port} (${codeOf(error)}).`);
    });
    const redirectUri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/callback`;
    const client = given ?? (await issuer.register(redirectUri, productName));
    const started = { state: generateRandomState(), verifier: generateRandomCodeVerifier(), redirectUri };
    const offline = metadata.scopes_supported?.includes('offline_access') ? ['offline_access'] : [];
    const parameters = {
      response_type: 'code',
      client_id: client.clientId,
      redirect_uri: redirectUri,
      state: started.state,
      code_challenge: await calculatePKCECodeChallenge(started.verifier),
      code_challenge_method: 'S256',
      resource: issuer.resource,
      scope: unique([...(scope?.split(' ') ?? issuer.scopes), ...offline]).join(' '),
      // OpenID Connect grants offline access only with this.
      prompt: offline.length > 0 ? 'consent' : '',
    };
    for (const [name, value] of Object.entries(parameters)) if (value) address.searchParams.set(name, value);
    const callback = callbackOf(server, redirectUri, started.state, issuer.wire.state.signal);
    show(address.href);
    return { client, tokens: await issuer.redeem(client, await callback, started) };
  } finally {
    server.close().closeAllConnections();
  }
}

import type { NetworkAccess } from '../../model/access.ts';
import { UserError } from '../../model/errors.ts';
import { signInWithBrowser } from '../../scanners/oauth/browser-sign-in.ts';
import { keychainSet } from '../../scanners/secrets/keychain.ts';
import { sealingKey } from '../../scanners/secrets/seal.ts';
import { readAccess, rememberNetwork } from './access-file.ts';
import { parseEndpointUrl, reach } from './reach.ts';
import { clientOf, keepSignIn, keyOf, withIssuer } from './tokens.ts';

export interface SignInInput {
  url: string;
  issuer?: string;
  clientId?: string;
  /** A reference such as `${env:NAME}`, or the secret itself, which then goes to the keychain. */
  clientSecret?: string;
  /** No person and no browser: the client signs in as itself. */
  clientCredentials?: boolean;
  scope?: string;
  port?: number;
  network?: NetworkAccess;
}

async function referenceTo(secret: string | undefined): Promise<string | undefined> {
  if (!secret || /^\$\{(?:env|keychain):[\w.-]+\}$/.test(secret)) return secret || undefined;
  const name = `client-secret-${crypto.randomUUID().slice(0, 8)}`;
  await keychainSet(name, secret);
  return `\${keychain:${name}}`;
}

/** Signs in to one endpoint. Later probes, audits and test plans use the sign-in by themselves. */
export async function signIn(
  input: SignInInput,
  signal: AbortSignal,
  show: (url: string) => void,
): Promise<{ endpoint: string; issuer: string }> {
  const { url, clientId, clientSecret, scope, port } = input;
  if (clientSecret && !(clientId && input.issuer)) {
    throw new UserError('A client secret needs its client ID and its issuer, so that it can go to no other.');
  }
  if (input.clientCredentials && !clientSecret)
    throw new UserError('Client credentials need a client ID, a client secret and an issuer.');
  const { origin } = parseEndpointUrl(url);
  const reached = await reach({ url }, signal, { network: input.network, access: { ...readAccess(), signIns: {} } });
  const given = clientId ? await clientOf({ clientId, clientSecret }) : undefined;
  const endpoint = keyOf(reached);
  return withIssuer(reached, signal, input.issuer, async (server) => {
    const { issuer } = server.metadata;
    if (given && input.clientCredentials) {
      await server.clientCredentials(given, scope);
      await keepSignIn(endpoint, {
        issuer,
        clientId: given.clientId,
        clientSecret: await referenceTo(clientSecret),
        scope,
      });
    } else {
      // A missing keychain should stop this before the person has signed in, not after.
      await sealingKey();
      const { client, tokens } = await signInWithBrowser(server, { client: given, scope, port, show });
      const kept = { ...tokens, clientSecret: given ? undefined : client.clientSecret };
      await keepSignIn(
        endpoint,
        { issuer, clientId: client.clientId, clientSecret: await referenceTo(clientSecret) },
        kept,
      );
    }
    await rememberNetwork([origin], input.network);
    return { endpoint, issuer };
  });
}

export function openInBrowser(url: string): void {
  // The address is shown too, for a machine without a browser.
  import('open').then(({ default: open }) => open(url)).catch(() => {});
}

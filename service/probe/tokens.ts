import type { SignIn } from '../../model/access.ts';
import type { LiveHttpEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import { type Client, Issuer, type Tokens } from '../../scanners/oauth/issuer.ts';
import { resolveTexts } from '../../scanners/secrets/resolve-variables.ts';
import { seal, unseal } from '../../scanners/secrets/seal.ts';
import { Wire } from '../../scanners/wire/wire.ts';
import { changeAccess, readAccess, signInKey } from './access-file.ts';
import type { Reach } from './reach.ts';

/** With the secret of a client that registered itself. */
type Kept = Tokens & Pick<Client, 'clientSecret'>;

/** A token must outlast the probe that it is fetched for. */
const marginMilliseconds = 60_000;
/** A refresh token may work only once, so callers share the request that is under way. */
const underWay = new Map<string, Promise<string>>();

export function keyOf({ live }: Reach): string {
  return signInKey(new URL((live as LiveHttpEndpoint).url));
}

export async function withIssuer<Result>(
  reached: Reach,
  signal: AbortSignal,
  wanted: string | undefined,
  use: (issuer: Issuer) => Promise<Result>,
): Promise<Result> {
  const wire = new Wire(reached.live, { signal, network: reached.network });
  try {
    return await use(await Issuer.of(wire, reached.allowHosts, wanted));
  } finally {
    await wire.close();
  }
}

export async function clientOf({ clientId, clientSecret }: Pick<SignIn, 'clientId' | 'clientSecret'>): Promise<Client> {
  return { clientId, clientSecret: clientSecret && (await resolveTexts([clientSecret]))[0] };
}

export async function keepSignIn(key: string, signIn: SignIn, tokens?: Kept): Promise<void> {
  const sealedTokens = tokens && (await seal(JSON.stringify(tokens), `${signIn.issuer} ${key}`));
  await changeAccess(({ signIns }) => {
    signIns[key] = { ...signIn, sealedTokens };
  });
}

async function freshToken(reached: Reach, signal: AbortSignal): Promise<string> {
  const key = keyOf(reached);
  const signIn = readAccess().signIns[key];
  const ended = new UserError('The sign-in to this endpoint has ended: sign in again.');
  if (!signIn) throw ended;
  const client = await clientOf(signIn);
  if (!signIn.sealedTokens) {
    return (
      await withIssuer(reached, signal, signIn.issuer, (issuer) => issuer.clientCredentials(client, signIn.scope))
    ).accessToken;
  }
  const opened = await unseal(signIn.sealedTokens, `${signIn.issuer} ${key}`);
  if (!opened) throw ended;
  const { accessToken, refreshToken, expiresAt, clientSecret }: Kept = JSON.parse(opened);
  if (expiresAt > Date.now() + (refreshToken ? marginMilliseconds : 0)) return accessToken;
  if (!refreshToken) throw ended;
  const tokens = await withIssuer(reached, signal, signIn.issuer, (issuer) =>
    issuer.refresh({ ...client, clientSecret: client.clientSecret ?? clientSecret }, refreshToken),
  );
  await keepSignIn(key, signIn, { ...tokens, clientSecret });
  return tokens.accessToken;
}

/** The token of an endpoint that has a sign-in, refreshed where needed. */
export function accessToken(reached: Reach, signal: AbortSignal): Promise<string> {
  const key = keyOf(reached);
  const token = underWay.get(key) ?? freshToken(reached, signal).finally(() => underWay.delete(key));
  underWay.set(key, token);
  return token;
}

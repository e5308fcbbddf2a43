import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { forgetAccess, keepCredential, listAccess } from '../../service/probe/credentials.ts';
import { signIn } from '../../service/probe/sign-in.ts';
import { estate, person, secret } from './issuer.ts';
import { probe, protectedReply, staged, token } from './support.ts';

// No test touches the real user's keychain.
vi.mock('@napi-rs/keyring', () => {
  const kept = new Map();
  class AsyncEntry {
    constructor(_service, name) {
      this.getPassword = async () => kept.get(name) ?? null;
      this.setPassword = async (secret) => void kept.set(name, secret);
      this.deleteCredential = async () => kept.delete(name);
    }
  }
  return { AsyncEntry };
});
afterEach(() => vi.unstubAllEnvs());

const { signal } = new AbortController();
const accessFile = () => readFileSync(join(process.env.MCP_ESTATE_HOME, 'access.json'), 'utf8');

test('a person signs in, the token is refreshed, and it is kept nowhere in the clear', async () => {
  const { url, issuer, grants, requests } = await estate({ lifetime: 30 });
  expect(await probe({ url })).toMatchObject({
    era: 'unknown',
    authorizationServers: [{ issuer, rfc9207: true, cimd: false, dcr: true }],
  });
  expect(await signIn({ url }, signal, person())).toEqual({ endpoint: url, issuer });
  const runs = [...(await Promise.all([probe({ url }), probe({ url })])), await probe({ url })];
  expect(runs.map((run) => [run.era, run.authentication, ...run.having('fail')].join())).toEqual(
    Array(3).fill('modern,oauth'),
  );
  expect(grants).toEqual(['authorization_code', 'refresh_token', 'refresh_token']);
  const bearer = requests.findLast(({ method }) => method === 'tools/list').headers.authorization.slice(7);
  expect(accessFile() + JSON.stringify(runs)).not.toContain(bearer);
  expect(requests.filter(({ path, headers }) => path !== '/mcp' && headers.authorization)).toEqual([]);

  const other = await staged();
  await probe(other);
  expect(other.requests.filter(({ headers }) => headers.authorization)).toEqual([]);
  await forgetAccess(url);
  expect((await probe({ url })).era).toBe('unknown');
});

test.each([
  ['another issuer', (answer) => answer.set('iss', `${answer.get('iss')}/`)],
  ['no issuer', (answer) => answer.delete('iss')],
])('a response that names %s is not redeemed', async (_, tamper) => {
  const { url, grants } = await estate();
  await expect(signIn({ url }, signal, person(tamper))).rejects.toThrow(/cannot be trusted.*"iss"/);
  expect(grants).toEqual([]);
  expect(listAccess().filter(({ address }) => address === url)).toEqual([]);
});

test('client credentials go to their own issuer only', async () => {
  const [first, second] = [await estate(), await estate()];
  const input = {
    url: first.url,
    issuer: first.issuer,
    clientId: 'ci',
    clientSecret: '${env:CI_SECRET}',
    clientCredentials: true,
  };
  vi.stubEnv('CI_SECRET', 'wrong');
  await expect(signIn(input, signal)).rejects.toThrow(/refused the client credentials \(invalid_client\)/);
  vi.stubEnv('CI_SECRET', secret);
  await expect(signIn({ ...input, issuer: undefined }, signal)).rejects.toThrow(/needs its client ID and its issuer/);
  await signIn(input, signal);
  expect((await probe(first)).era).toBe('modern');
  expect(accessFile()).not.toContain(secret);
  first.named = second.issuer;
  expect(await probe(first)).toMatchObject({
    era: 'unknown',
    reason: expect.stringContaining('no credential was sent'),
  });
  expect(second.grants).toEqual([]);
});

test('no sign-in starts without PKCE', async () => {
  const { url } = await staged((r) => delete r.message.code_challenge_methods_supported, protectedReply);
  await expect(signIn({ url }, signal, person())).rejects.toThrow(/does not advertise PKCE/);
});

test('a header takes its token from the keychain', async () => {
  const { url } = await staged(undefined, protectedReply);
  const headers = { Authorization: 'Bearer ${keychain:quotes}' };
  expect((await probe({ url, headers })).reason).toBe('Nothing is set for the stored credential quotes.');
  await keepCredential('quotes', `${token}\n`);
  expect((await probe({ url, headers })).era).toBe('modern');
});

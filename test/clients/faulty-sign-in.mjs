// The OAuth side of faulty-client.mjs.
import { createHash, randomUUID } from 'node:crypto';

const redirect = 'http://127.0.0.1/callback';

async function json(address, init) {
  const response = await fetch(address, init);
  return response.ok ? response.json() : undefined;
}

export function signIns(resource, has) {
  let [issuer, clientId, tokens] = [];

  async function discover(challenge) {
    const named = /resource_metadata="([^"]+)"/.exec(challenge)?.[1];
    const [found] = (await json(named ?? new URL('/.well-known/oauth-protected-resource/mcp', resource)))
      .authorization_servers;
    const metadata =
      (await json(`${found}/.well-known/oauth-authorization-server`)) ??
      (await json(`${found}/.well-known/openid-configuration`));
    if (metadata.issuer !== found && !has('any-issuer')) throw new Error('The metadata is of another issuer.');
    if (!metadata.code_challenge_methods_supported) throw new Error('No PKCE.');
    if (found !== issuer && !has('keeps-credentials')) [clientId, tokens] = [];
    issuer = found;
    return metadata;
  }

  async function register(metadata) {
    if (metadata.client_id_metadata_document_supported && !has('no-cimd'))
      return 'https://client.example/metadata.json';
    const body = JSON.stringify({
      redirect_uris: [redirect],
      ...(!has('no-app-type') && { application_type: 'native' }),
    });
    return (await json(metadata.registration_endpoint, { method: 'POST', body })).client_id;
  }

  async function renew(challenge) {
    const metadata = await discover(challenge);
    clientId ??= await register(metadata);
    const common = { client_id: clientId, redirect_uri: redirect, ...(!has('no-resource') && { resource }) };
    const redeem = (grant) =>
      json(metadata.token_endpoint, { method: 'POST', body: new URLSearchParams({ ...common, ...grant }) });
    tokens &&= await redeem({ grant_type: 'refresh_token', refresh_token: tokens.refresh_token });
    if (tokens) return;
    const verifier = randomUUID();
    const pkce = {
      code_challenge: createHash('sha256').update(verifier).digest('base64url'),
      code_challenge_method: 'S256',
    };
    const response = await fetch(`${metadata.authorization_endpoint}?${new URLSearchParams({ ...common, ...pkce })}`, {
      redirect: 'manual',
    });
    const { code, iss } = Object.fromEntries(new URL(response.headers.get('location')).searchParams);
    const claimed = iss && has('tidies-iss') ? new URL(iss).origin : iss;
    if (claimed ? claimed !== issuer : metadata.authorization_response_iss_parameter_supported)
      throw new Error('Wrong iss.');
    tokens = await redeem({ grant_type: 'authorization_code', code, code_verifier: verifier });
  }

  return { token: () => tokens?.access_token, renew };
}

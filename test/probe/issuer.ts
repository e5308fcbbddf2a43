import Provider from 'oidc-provider';
import { soundReply } from './sound-server.mjs';
import { listening, protectedReply, staged } from './support.ts';

export const secret = 'ci-secret-8d1f0c';

/** A real authorization server, and an endpoint that takes only the tokens which it issued for that endpoint. */
export async function estate({ lifetime = 3600 } = {}) {
  let handle;
  const issuer = await listening((request, response) => handle(request, response));
  const provider = new Provider(issuer, {
    clients: [
      {
        client_id: 'ci',
        client_secret: secret,
        grant_types: ['client_credentials'],
        redirect_uris: [],
        response_types: [],
      },
    ],
    scopes: ['offline_access', 'quotes'],
    features: {
      registration: { enabled: true },
      clientCredentials: { enabled: true },
      resourceIndicators: {
        enabled: true,
        getResourceServerInfo: (_, audience) => ({ scope: 'quotes', audience, accessTokenTTL: lifetime }),
      },
    },
  });
  handle = provider.callback();
  const state = { issuer, named: issuer, grants: [] };
  provider.on('grant.success', ({ oidc }) => state.grants.push(oidc.params.grant_type));
  const server = await staged(async (r) => {
    if (r.message.resource) r.message.authorization_servers = [state.named];
    const bearer = r.headers.authorization?.slice('Bearer '.length);
    const found =
      bearer && ((await provider.AccessToken.find(bearer)) ?? (await provider.ClientCredentials.find(bearer)));
    return found?.aud === `${r.origin}/mcp` && soundReply(r);
  }, protectedReply);
  return Object.assign(state, server);
}

/** Does what a person does in the browser: logs in and consents. `tamper` may change the way back. */
export function person(tamper = () => {}) {
  return async (address) => {
    const cookies = new Map();
    let [url, body] = [new URL(address), undefined];
    while (url.pathname !== '/callback') {
      const headers = { cookie: [...cookies.values()].join('; ') };
      const response = await fetch(url, { method: body ? 'POST' : 'GET', body, headers, redirect: 'manual' });
      for (const cookie of response.headers.getSetCookie()) cookies.set(cookie.split('=')[0], cookie.split(';')[0]);
      const [, prompt] = /name="prompt" value="(\w+)"/.exec(await response.text()) ?? [];
      body = prompt && new URLSearchParams({ prompt, login: 'auditor', password: 'any' });
      if (!prompt) url = new URL(response.headers.get('location'), url);
    }
    await fetch(new URL('/callback?state=guess&code=stray', url));
    tamper(url.searchParams);
    await fetch(url);
  };
}

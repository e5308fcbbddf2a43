import { Agent } from 'node:http';
import { getProxyForUrl } from 'proxy-from-env';
import { isLoopbackName } from '../../model/oauth.ts';
import type { NetworkOptions } from './types.ts';

/** The proxy that the environment names for this URL. This machine is always reached directly. */
export function proxyFor(url: URL): string | undefined {
  return (!isLoopbackName(url.hostname) && getProxyForUrl(url.href)) || undefined;
}

/** A keep-alive agent for `http.request` that honours proxy variables, trusted CAs and a client certificate. */
export async function agentFor(url: URL, network: NetworkOptions = {}): Promise<Agent> {
  const proxy = proxyFor(url);
  if (url.protocol === 'https:') return (await import('./tls-agent.ts')).tlsAgent(proxy, network);
  if (!proxy) return new Agent({ keepAlive: true, lookup: network.lookup });
  const { HttpProxyAgent } = await import('http-proxy-agent');
  return new HttpProxyAgent(proxy, { keepAlive: true });
}

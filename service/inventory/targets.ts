import { hash } from 'node:crypto';
import type { Endpoint, LiveEndpoint } from '../../model/endpoint.ts';
import type { EndpointOrigin, EndpointState } from '../../model/estate.ts';
import { sourceKey } from '../../model/keys.ts';
import { uniqueBy } from '../../model/lists.ts';
import { thisMachine } from '../../scanners/machine-name.ts';

/** One whole entry for an endpoint, as it is shown for approval. */
export interface Target {
  /** Changes with any part of the entry that is stored. The digest kept with an approval covers the masked parts. */
  key: string;
  endpoint: Endpoint;
  origin: EndpointOrigin;
}

/** Entries by which this machine could reach an endpoint. Another machine's stdio and loopback entries give none. */
export function targetsOf({ endpoint, origins }: EndpointState): Target[] {
  if (endpoint.machine !== null && endpoint.machine !== thisMachine()) return [];
  const targets = origins.flatMap((origin): Target[] => {
    if (origin.from === 'traffic')
      return endpoint.url && !endpoint.key.includes('#') ? [targetOf(endpoint, origin)] : [];
    if (origin.from === 'entered') return [targetOf(endpoint, origin)];
    if (isLocalConfig(origin)) return [targetOf(origin.entry.endpoint, origin)];
    // Its credentials stay on the machine that has the config. The bare URL can still be asked.
    const isWholeUrl = endpoint.url !== null && !endpoint.key.includes('#') && !endpoint.url.includes('${');
    return isWholeUrl
      ? [targetOf({ ...origin.entry.endpoint, headers: {}, variables: [], masked: false }, origin)]
      : [];
  });
  return uniqueBy(targets, ({ key }) => key);
}

export function targetOf(endpoint: Endpoint, origin: EndpointOrigin): Target {
  const { key, headers, env, query, url, command, cwd } = endpoint;
  const readFrom =
    origin.from === 'config'
      ? [sourceKey(origin.source), origin.entry.file, origin.entry.pointer]
      : origin.from === 'entered' && origin.file;
  const entry = [key, url, query, headers, command, cwd, env, endpoint.masked && readFrom];
  return { key: `endpoint ${hash('sha256', JSON.stringify(entry), 'hex').slice(0, 32)}`, endpoint, origin };
}

export function digestOf(live: LiveEndpoint): string {
  const sorted = (values: Record<string, string> = {}): string[][] => Object.entries(values).sort();
  const entry = 'url' in live ? [live.url, sorted(live.headers)] : [live.command, live.cwd, sorted(live.env)];
  return hash('sha256', JSON.stringify(entry), 'base64');
}

export function unmasked({ url, query, headers, command, cwd, env }: Endpoint): LiveEndpoint {
  if (url === null) return { command: command ?? [], env, ...(cwd !== null && { cwd }) };
  const pairs = Object.entries(query).map(([name, value]) => (value === '' ? name : `${name}=${value}`));
  return { url: pairs.length > 0 ? `${url}?${pairs.join('&')}` : url, headers };
}

/** The entry exactly as `read` will give it, so that its digest can be approved beforehand. */
export function asItWillBeRead(endpoint: Endpoint, live: LiveEndpoint): LiveEndpoint {
  return endpoint.masked ? live : unmasked(endpoint);
}

export function isLocalConfig({ source }: EndpointOrigin & { from: 'config' }): boolean {
  return source.machine === thisMachine() && ['folder', 'home', 'this-machine'].includes(source.kind);
}

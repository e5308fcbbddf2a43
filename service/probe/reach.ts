import type { NetworkAccess } from '../../model/access.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { fileCause, UserError } from '../../model/errors.ts';
import { resolveVariables } from '../../scanners/secrets/resolve-variables.ts';
import type { NetworkOptions } from '../../scanners/wire/types.ts';
import { type AccessFile, readAccess, signInKey, tidyNetwork } from './access-file.ts';

/** All that is needed to open a `Wire`. */
export interface Reach {
  live: LiveEndpoint;
  network: NetworkOptions;
  allowHosts: string[];
  /** The values of variables that must stay out of the record. */
  secrets: string[];
}

export interface ReachOptions {
  /** Laid over what is remembered for the origin. */
  network?: NetworkAccess;
  /** Read once for many endpoints. */
  access?: AccessFile;
  lookup?: NetworkOptions['lookup'];
}

/** The message quotes nothing, since a mistyped address may hold a secret. */
export function parseEndpointUrl(text: string): URL {
  if (/^wss?:/i.test(text))
    throw new UserError('WebSocket is not an MCP transport, so this endpoint cannot be probed.');
  if (!/^https?:\/\//i.test(text)) throw new UserError('Not a valid URL: it must start with http:// or https://.');
  if (!URL.canParse(text)) throw new UserError('Not a valid URL: check its host and port.');
  return new URL(text);
}

async function readPem(file: string | undefined): Promise<string | undefined> {
  if (!file) return undefined;
  const { readTextFile } = await import('../../scanners/files/read-file.ts');
  let text: string;
  try {
    text = readTextFile(file);
  } catch (error) {
    throw new UserError(`Cannot read ${file}: ${fileCause(error)}.`);
  }
  if (!text.includes('-----BEGIN ')) throw new UserError(`${file} is not in PEM format: convert it with openssl.`);
  return text;
}

async function networkOf({
  ca,
  cert,
  key = cert,
  allowHosts = [],
}: NetworkAccess): Promise<Pick<Reach, 'network' | 'allowHosts'>> {
  return { network: { ca: await readPem(ca), cert: await readPem(cert), key: await readPem(key) }, allowHosts };
}

/** Resolves variables, and adds this user's certificates and sign-in for the endpoint. */
export async function reach(written: LiveEndpoint, signal: AbortSignal, options: ReachOptions = {}): Promise<Reach> {
  const secrets: string[] = [];
  const live = await resolveVariables(written, secrets);
  if (!('url' in live)) return { live, network: {}, allowHosts: [], secrets };
  const url = parseEndpointUrl(live.url);
  const { networks, signIns } = options.access ?? readAccess();
  const { network, allowHosts } = await networkOf({ ...networks[url.origin], ...tidyNetwork(options.network) });
  const reached = { live, network: { ...network, lookup: options.lookup }, allowHosts, secrets };
  const hasOwnToken = Object.keys(live.headers ?? {}).some((name) => /^authorization$/i.test(name));
  if (hasOwnToken || !signIns[signInKey(url)]) return reached;
  const { accessToken } = await import('./tokens.ts');
  const token = await accessToken(reached, signal);
  return { ...reached, live: { ...live, headers: { ...live.headers, Authorization: `Bearer ${token}` } } };
}

import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import { isLoopbackName } from '../../model/oauth.ts';

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

/** Keeps web pages from using the tap, whether directly or by pointing a name of theirs at it. */
export function refusalOf({ headers, socket }: IncomingMessage, allowed: readonly string[]): string | undefined {
  const isAllowed = (name: string): boolean => isLoopbackName(name) || allowed.includes(name);
  const host = hostnameOf(`http://${headers.host}`);
  const address = host.replace(/^\[|\]$/g, '');
  const isOwnAddress = isIP(address) !== 0 && address === socket.localAddress?.replace(/^::ffff:/, '');
  if (!isAllowed(host) && !isOwnAddress) return 'This Host is not allowed: name it with --allow-host.';
  if (headers.origin !== undefined && !isAllowed(hostnameOf(headers.origin))) {
    return 'This Origin is not allowed: name its host with --allow-host.';
  }
  return undefined;
}

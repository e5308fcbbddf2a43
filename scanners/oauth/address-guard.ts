import { lookup as dnsLookup, type LookupAddress } from 'node:dns';
import type { LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { UserError } from '../../model/errors.ts';

/** False for loopback, private, link-local and every other special range, in any spelling. */
export function isPublicAddress(address: string): boolean {
  return ipaddr.isValid(address) && ipaddr.process(address).range() === 'unicast';
}

function isWithin(address: string, allowed: string): boolean {
  const [range, bits] = ipaddr.isValidCIDR(allowed) ? ipaddr.parseCIDR(allowed) : [];
  const parsed = ipaddr.process(address);
  if (range && bits !== undefined) return parsed.kind() === range.kind() && parsed.match(range, bits);
  return ipaddr.isValid(allowed) && ipaddr.process(allowed).toString() === parsed.toString();
}

/**
 * Whether an address that a server supplied may be contacted.
 * `allowed` holds what the user chose: host names, `*.domain` patterns, addresses and CIDR ranges.
 */
export function mayContact(hostname: string, address: string, allowed: readonly string[]): boolean {
  const isAllowed = (entry: string): boolean =>
    entry === hostname || (entry.startsWith('*.') && hostname.endsWith(entry.slice(1))) || isWithin(address, entry);
  return isPublicAddress(address) || allowed.some((entry) => isAllowed(entry.toLowerCase().replace(/^\[|\]$/g, '')));
}

/** Resolves a name once, and gives only the addresses that may be contacted, so that DNS cannot change its mind. */
export function guardedLookup(allowed: readonly string[], lookup = dnsLookup as LookupFunction): LookupFunction {
  return (hostname, options, callback) => {
    const decide = (error: Error | null, found: string | LookupAddress[]): void => {
      const permitted = Array.isArray(found)
        ? found.filter(({ address }) => mayContact(hostname, address, allowed))
        : [];
      const [first] = permitted;
      if (error || !first) {
        const refusal = `${hostname} is a private address that the server supplied; allow it with --allow-host ${hostname}`;
        callback(error ?? new UserError(refusal), '');
      } else {
        callback(null, options.all ? permitted : first.address, first.family);
      }
    };
    if (ipaddr.isValid(hostname)) decide(null, [{ address: hostname, family: hostname.includes(':') ? 6 : 4 }]);
    else lookup(hostname, { ...options, all: true }, decide);
  };
}

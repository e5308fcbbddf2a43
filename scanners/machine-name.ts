import { hostname } from 'node:os';

/** Tells this machine's stdio and loopback entries from another's. macOS adds the network's domain, which changes. */
export function thisMachine(): string {
  return process.env.MCP_ESTATE_MACHINE || (hostname().split('.')[0] ?? '').toLowerCase();
}

import { randomUUID } from 'node:crypto';

/** A name that is in no list, so that nothing real answers to it. Its prefix tells a reader of logs who sent it. */
export function ghost(): string {
  return `mcp-estate-ghost-${randomUUID().slice(-12)}`;
}

export function ghostUri(name = ghost()): string {
  return `mcp-estate-ghost:${name}`;
}

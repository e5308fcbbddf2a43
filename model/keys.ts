import type { Source } from './scan.ts';

export function sourceKey({ kind, locator, machine }: Source): string {
  return `${kind}:${machine ?? ''}:${locator}`;
}

export function integrationKey(client: string, server: string): string {
  return `${client} > ${server}`;
}

/** Names match whatever their letter case, spacing or Unicode form. */
export function nameKey(name: string): string {
  return name.normalize('NFC').trim().replace(/\s+/g, ' ').toLowerCase();
}

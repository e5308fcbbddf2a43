import type { Endpoint } from './endpoint.ts';
import { nameKey } from './keys.ts';
import type { ConfigEntry } from './scan.ts';
import type { ComponentKind, Role } from './vocabulary.ts';

/** The keys that components are known by. Decisions are filed under them, so none holds a version and none may change. */

export function entryAlias(kind: ComponentKind, name: string, environment: string | null): string {
  return `entry:${kind}:${nameKey(name)}${environment ? `@${nameKey(environment)}` : ''}`;
}

/** Made by a person, and not by a scan or a log. */
export function isEntryAlias(alias: string): boolean {
  return alias.startsWith('entry:');
}

export function codeAlias(role: Role, machine: string | null, location: string): string {
  return `code:${role}:${machine ?? ''}:${location}`;
}

export function hostAlias(host: string): string {
  return `host:${host}`;
}

export function callerAlias(name: string | null): string {
  return `caller:${nameKey(name ?? '')}`;
}

export function endpointAlias({ url, command, machine }: Pick<Endpoint, 'url' | 'command' | 'machine'>): string {
  if (!url) return `command:${machine ?? ''}:${command?.join(' ')}`;
  return `url:${machine ?? ''}:${URL.canParse(url) ? new URL(url).href : url}`;
}

export function packageAlias(registry: string, name: string): string {
  return `package:${registry}:${registry === 'pypi' ? name.toLowerCase().replace(/[-_.]+/g, '-') : name}`;
}

export function configAlias({ endpoint, bridged, registry, package: name, script }: ConfigEntry): string {
  if (endpoint.url || bridged) return endpointAlias(endpoint);
  if (registry && name) return packageAlias(registry, name);
  if (script) return `script:${endpoint.machine ?? ''}:${script}`;
  const alias = endpointAlias(endpoint);
  return endpoint.cwd && runsItsFolder.test(endpoint.command?.join(' ') ?? '') ? `${alias} in ${endpoint.cwd}` : alias;
}

/** Commands that start whatever project they are run in. */
const runsItsFolder = /^(?:make|just|task|mvn|gradle|swift|mix|composer|rake|docker[ -]compose) | -m /;

export function readScriptAlias(alias: string): { machine: string; path: string } | null {
  const [, machine = '', path] = /^script:([^:]*):(.+)$/.exec(alias) ?? [];
  return path ? { machine, path } : null;
}

export function variantAlias(alias: string, name: string): string {
  return `variant:${nameKey(name)}:${alias}`;
}

/** What an alias alone says about a component that nothing shows any more. */
export function readAlias(alias: string): { kind: ComponentKind; name: string } {
  const [type, second = '', ...rest] = alias.split(':');
  if (type === 'host') return { kind: 'host', name: second };
  if (type === 'variant') return { kind: 'server', name: second };
  if (type === 'caller') return { kind: 'client', name: [second, ...rest].join(':') };
  if (type === 'code') return { kind: second as Role, name: alias.slice(alias.lastIndexOf('/') + 1) };
  return { kind: 'server', name: rest.join(':') };
}

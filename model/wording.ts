import type { Endpoint } from './endpoint.ts';
import type { SdkVersion } from './scan.ts';

/** "1 server", "2 servers". */
export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en-US')} ${count === 1 ? one : many}`;
}

/** "a, b and 3 more". */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export function sdkLabel(sdk: SdkVersion): string {
  return `${sdk.package} ${sdk.version ?? sdk.range ?? '(version not known)'}`;
}

/** "sdkVersion" as "sdk version". */
export function inWords(fieldName: string): string {
  return fieldName.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
}

export function addressOf({ url, command }: Pick<Endpoint, 'url' | 'command'>): string {
  return url ?? command?.join(' ') ?? '';
}

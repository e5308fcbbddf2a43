import { homedir } from 'node:os';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import { unique } from '../../model/lists.ts';
import { listed } from '../../model/wording.ts';
import { keychainGet } from './keychain.ts';
import { isSecretName, reference } from './redact-shapes.ts';

async function lookUp(variable: string): Promise<string | undefined> {
  if (variable.startsWith('keychain:')) return keychainGet(variable.slice('keychain:'.length));
  if (variable === 'userHome') return homedir();
  return process.env[variable.replace(/^env[:.]/, '')];
}

/** A host's own kind, such as `input:api-key`, is answered from the keychain, as only that host can prompt for it. */
function sourceOf(variable: string): string {
  return /^(?!env[:.]|keychain:)\w+[:.]/.test(variable) ? `keychain:${variable}` : variable;
}

function describe(variable: string): string {
  const [, stored] = /^keychain:(.*)/.exec(sourceOf(variable)) ?? [];
  return stored ? `the stored credential ${stored}` : `the environment variable ${variable.replace(/^env[:.]/, '')}`;
}

/**
 * Replaces `${env:NAME}`, `${NAME}`, `${env:NAME:-default}` and `${keychain:NAME}`. A value is never expanded again.
 * Those that are credentials are added to `secrets`, since their place in a command or path does not show that.
 */
export async function resolveTexts(texts: readonly string[], secrets: string[] = []): Promise<string[]> {
  const uses = texts.flatMap((text) => [...text.matchAll(reference)]);
  const values = new Map<string, string | undefined>();
  for (const variable of unique(uses.map(([, name = '']) => name)))
    values.set(variable, await lookUp(sourceOf(variable)));
  for (const [variable, value] of values) {
    if (value && (sourceOf(variable).startsWith('keychain:') || isSecretName(variable))) secrets.push(value);
  }
  const missing = uses.flatMap(([, name = '', fallback]) => (values.get(name) || fallback !== undefined ? [] : [name]));
  if (missing.length > 0) throw new UserError(`Nothing is set for ${listed(unique(missing).map(describe))}.`);
  return texts.map((text) => text.replace(reference, (_, name: string, fallback = '') => values.get(name) || fallback));
}

export async function resolveVariables(live: LiveEndpoint, secrets?: string[]): Promise<LiveEndpoint> {
  const settings = ('url' in live ? live.headers : live.env) ?? {};
  const names = Object.keys(settings);
  const words = 'url' in live ? [live.url.trim()] : [live.cwd ?? '', ...live.command];
  const resolved = await resolveTexts([...Object.values(settings), ...words], secrets);
  const values = Object.fromEntries(names.map((name, index) => [name, resolved[index] ?? '']));
  const [first = '', ...command] = resolved.slice(names.length);
  return 'url' in live ? { url: first, headers: values } : { command, cwd: first || undefined, env: values };
}

import { split } from 'shlex';
import type { ComponentInput } from '../../model/component-input.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { FieldChanges } from '../../model/fields.ts';
import type { Source } from '../../model/scan.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import { redactText } from '../../scanners/secrets/redact.ts';
import { localPath, sourceOf } from './source-spec.ts';

export interface ReadInput {
  /** All but `uses`, which needs the other rows to be known first. */
  fields: FieldChanges;
  live: LiveEndpoint | null;
  repository: Source | null;
}

/** Turns what was typed into fields that are safe to store. Relative paths start at `base`. */
export function readInput(input: Partial<ComponentInput>, base: string): ReadInput {
  const { url, headers, command, cwd, env, repository, uses: _, kind, ...typed } = input;
  const fields: FieldChanges = { ...typed, kind: kind ?? undefined };
  // People paste addresses and keys into these.
  for (const name of ['notes', 'authentication', 'authorizationServer'] as const) {
    if (typed[name]) fields[name] = redactText(typed[name]);
  }
  const live = liveEndpointIn(input, base);
  if (live) fields.endpoint = describeEndpoint(live, { machine: thisMachine() });
  else if (url === null || command === null) fields.endpoint = null;
  const source = repository ? sourceOf({ kind: 'folder', locator: repository }, base) : null;
  if (repository !== undefined) fields.repository = source?.locator ?? null;
  return {
    fields: Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)),
    live,
    repository: source,
  };
}

export function liveEndpointIn(
  { url, headers, command, cwd, env }: Partial<ComponentInput>,
  base: string,
): LiveEndpoint | null {
  if (url && command) throw new UserError('It has both a URL and a command: keep one.');
  if (headers && !url) throw new UserError('It has headers but no URL.');
  if ((cwd || env) && !command) throw new UserError('It has a folder or environment but no command.');
  if (url) {
    const isAddress = /^https?:\/\/\S+$/i.test(url) && (URL.canParse(url) || url.includes('${'));
    if (!isAddress && !url.startsWith('${'))
      throw new UserError('Its URL is not valid: write it like https://example.com/mcp.');
    return { url, headers: headers ?? {} };
  }
  return command ? { command: wordsOf(command), cwd: localPath(cwd ?? '.', base), env: env ?? {} } : null;
}

function wordsOf(command: string | string[]): string[] {
  if (typeof command !== 'string') return command;
  try {
    // On Windows a backslash separates folders, and escapes nothing.
    return split(process.platform === 'win32' ? command.replaceAll('\\', '\\\\') : command);
  } catch {
    throw new UserError('Its command has a quote that is never closed.');
  }
}

import { configAlias } from '../../model/aliases.ts';
import type { ComponentInput } from '../../model/component-input.ts';
import type { LiveEndpoint, LiveStdioEndpoint } from '../../model/endpoint.ts';
import { UserError } from '../../model/errors.ts';
import type { FieldChanges } from '../../model/fields.ts';
import type { Source } from '../../model/scan.ts';
import { toConfigEntry } from '../../scanners/hosts/config-entry.ts';
import { thisMachine } from '../../scanners/machine-name.ts';
import { describeEndpoint } from '../../scanners/secrets/describe-endpoint.ts';
import { redactText } from '../../scanners/secrets/redact.ts';
import { commandWords } from '../command-words.ts';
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
  // People paste addresses and keys anywhere.
  const redacted = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(redacted) : typeof value === 'string' ? redactText(value) : value;
  const fields: FieldChanges = Object.fromEntries(
    Object.entries(typed).map(([name, value]) => [name, redacted(value)]),
  );
  fields.kind = kind ?? undefined;
  const live = liveEndpointIn(input, base);
  if (live) fields.endpoint = describeEndpoint(live, { machine: thisMachine() });
  else if (url === null || command === null) fields.endpoint = null;
  if (live && 'command' in live) fields.launches = launchedBy(live);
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
    if (/^[^?]*[,;|]https?:\/\//i.test(url)) throw new UserError('It has more than one URL: keep one.');
    return { url, headers: headers ?? {} };
  }
  return command
    ? {
        command: typeof command === 'string' ? commandWords(command) : command,
        cwd: localPath(cwd ?? '.', base),
        env: env ?? {},
      }
    : null;
}

/** The alias that a config with this command would give its server. */
function launchedBy(live: LiveStdioEndpoint): string {
  const place = { host: '', name: '', file: '', line: null, pointer: [], enabled: true, optIn: null };
  return configAlias(
    toConfigEntry(
      { ...place, live, written: live, transport: 'stdio', envFile: null, hasHelper: false },
      thisMachine(),
    ),
  );
}

import { declaredTransports, type HostConfig } from '../../knowledge/hosts-configs.ts';
import type { LiveEndpoint } from '../../model/endpoint.ts';
import { isRecord } from '../../model/lists.ts';
import type { Transport } from '../../model/vocabulary.ts';
import { entriesAt, listAt, recordAt, textAt, textsAt, valueAt } from '../files/values.ts';
import { fromFolder } from './paths.ts';
import { splitWords } from './shell.ts';
import { type KnownValues, rewriteVariables, spreadList } from './variables.ts';

/** One entry in the shape that all hosts share. It holds real secrets. */
export interface Entry {
  transport: Transport;
  live: LiveEndpoint;
  /** The same with its variables as the file spells them. */
  written: LiveEndpoint;
  envFile: string | null;
  hasHelper: boolean;
}

type Pair = [name: string, value: string];

/** Undefined where the entry has neither a command nor an address. `project` is where the host would start it. */
export function readEntry(
  raw: unknown,
  host: HostConfig,
  values: KnownValues,
  project: string | null,
): Entry | undefined {
  if (!isRecord(raw)) return undefined;
  const fields = { ...raw, ...recordAt(raw, 'transport'), ...recordAt(raw, 'command') };
  const type = firstText(fields, 'type', 'transportType', 'transport')?.toLowerCase().replace(/[-_]/g, '');
  const declared = declaredTransports.get(type ?? '');
  const url = firstText(fields, 'httpUrl', 'url', 'serverUrl', 'uri');
  const command = commandOf(fields);
  const rewrite = (text: string): string => rewriteVariables(text, host.variables ?? [], values);
  const rewriteAll = (pairs: Pair[]): Record<string, string> =>
    Object.fromEntries(pairs.map(([name, value]) => [name, rewrite(value)]));

  if (url && (command.length === 0 || (declared && declared !== 'stdio'))) {
    const bare = /^wss?:/i.test(url) ? 'websocket' : (host.bareUrl ?? 'http (unspecified)');
    const named = declared === 'stdio' ? undefined : declared;
    return {
      transport: firstText(fields, 'httpUrl') ? 'streamable-http' : (named ?? bare),
      live: { url: rewrite(url), headers: rewriteAll(headersOf(fields)) },
      written: { url },
      envFile: null,
      hasHelper: Boolean(firstText(fields, 'headersHelper', 'http_headers_helper')),
    };
  }
  if (command.length === 0) return undefined;
  const pathOf = (...keys: string[]): string | null => {
    const path = rewrite(firstText(fields, ...keys) ?? '');
    return path ? fromFolder(project, path) : null;
  };
  const cwd = pathOf('cwd', 'workingDirectory', 'working_directory') ?? project;
  const argv = command.flatMap((word) => spreadList(word, values)).map(rewrite);
  return {
    transport: 'stdio',
    live: { command: argv, env: rewriteAll(envOf(fields)), ...(cwd && { cwd }) },
    written: { command },
    envFile: pathOf('envFile'),
    hasHelper: false,
  };
}

function firstText(fields: unknown, ...keys: string[]): string | undefined {
  return keys.map((key) => textAt(fields, key)?.trim()).find(Boolean);
}

function scalars(values: unknown[]): string[] {
  return values.filter((value) => value !== null && typeof value !== 'object').map(String);
}

function commandOf(fields: Record<string, unknown>): string[] {
  const written = fields.args ?? fields.arguments;
  const args = typeof written === 'string' ? splitWords(written) : scalars(listAt(written));
  if (Array.isArray(fields.command)) return [...scalars(fields.command), ...args];
  const program = firstText(fields, 'command', 'cmd', 'path', 'programPath');
  if (!program) return [];
  // `command` may hold the whole line, but a path may hold spaces too.
  const isPath = /^(?:[A-Za-z]:)?[\\/]|^\$\{/.test(program) && !/\s(?:-|[A-Za-z]:\\|[/.~@]|\$\{)/.test(program);
  const isLine = /\s/.test(program) && !(isPath && (args.length > 0 || /\s.*[\\/]/.test(program)));
  return [...(isLine ? splitWords(program) : [program]), ...args];
}

function pairsAt(fields: unknown, ...keys: string[]): Pair[] {
  return entriesAt(fields, ...keys).flatMap(([name, value]) => scalars([value]).map((text): Pair => [name, text]));
}

function envOf(fields: unknown): Pair[] {
  return [
    ...textsAt(fields, 'env_vars').map((name): Pair => [name, `\${env:${name}:-}`]),
    ...textsAt(fields, 'env_keys').map((name): Pair => [name, `\${env:${name}}`]),
    ...['env', 'envs', 'environment'].flatMap((key) => pairsAt(fields, key)),
  ];
}

function headersOf(fields: unknown): Pair[] {
  const tokenVariable = textAt(fields, 'bearer_token_env_var');
  const token = tokenVariable ? `\${env:${tokenVariable}}` : firstText(fields, 'apiKey', 'bearer_token');
  return [
    ...(token ? [['Authorization', `Bearer ${token}`] satisfies Pair] : []),
    ...pairsAt(fields, 'env_http_headers').map(([name, variable]): Pair => [name, `\${env:${variable}}`]),
    ...['headers', 'http_headers'].flatMap((key) => pairsAt(fields, key)),
    ...pairsAt(valueAt(fields, 'requestOptions'), 'headers'),
  ];
}

import type { HostId } from '../../knowledge/hosts.ts';
import { hostConfigs } from '../../knowledge/hosts-configs.ts';
import { isRecord } from '../../model/lists.ts';
import type { ConfigEntry } from '../../model/scan.ts';
import { entriesAt, textAt, valueAt } from '../files/values.ts';
import { redactText } from '../secrets/redact.ts';
import type { ConfigReader } from './config-reader.ts';
import { lineFinder } from './lines.ts';
import { type Entry, readEntry } from './read-entry.ts';
import { hostSettings } from './settings.ts';
import { type KnownValues, pathValues } from './variables.ts';

/** A file that may define servers, with what is known about it from outside. */
export interface ConfigFile {
  host: HostId;
  file: string;
  /** The project it belongs to: `prefix` starts the paths of its files, and `folder` is absolute where that is known. */
  project?: { prefix: string; folder: string | null };
  /** Replaces the host's own places. An empty list of keys is the top of the file. */
  serversAt?: string[][];
  /** For a file that is one server, its name. */
  single?: string;
  /** Like a `.mcp.json`, it may leave out the key that wraps its servers. */
  mayBeBare?: boolean;
  values?: KnownValues;
  /** The plugin or extension that it belongs to is switched off. */
  off?: boolean;
}

/** A server as a config defines it, secrets included. `toConfigEntry` gives the form that may be kept. */
export type Definition = Entry & Pick<ConfigEntry, 'host' | 'name' | 'file' | 'line' | 'pointer' | 'enabled' | 'optIn'>;

/** The user whose settings apply. Null in a repository, which may be anyone's. */
export type Home = {
  home: string;
  /** Where a file of the home folder is, which a variable such as `CODEX_HOME` may have changed. */
  moved(path: string): string;
} | null;

export async function readDefinitions(config: ConfigFile, reader: ConfigReader, home: Home): Promise<Definition[]> {
  const { host, file } = config;
  const document = await reader.read(file);
  if (document?.data === undefined) return [];
  const candidates = candidatesIn(document.data, config);
  if (candidates.length === 0) return [];
  const settings = await hostSettings(config, reader, home);
  const lineOf = lineFinder(file, document.text);
  return candidates.flatMap(({ name, pointer, raw }) => {
    const fault = faultOf(name, raw);
    if (fault) {
      reader.problems.push({ file, reason: `the entry at line ${lineOf(pointer) ?? 1} ${fault}` });
      return [];
    }
    const project = pointer[0] === 'projects' ? (pointer[1] ?? null) : (config.project?.folder ?? null);
    const entry = readEntry(
      raw,
      hostConfigs[host],
      { ...pathValues(home?.home ?? null, project), ...config.values },
      project,
    );
    if (!entry) {
      if (isMistake(raw, host, pointer)) {
        reader.warnings.push({ file, reason: `the entry "${redactText(name)}" has neither a command nor an address` });
      }
      return [];
    }
    const enabled = !config.off && !settings.isOff(name, pointer) && !isSwitchedOff(raw, host);
    return [{ ...entry, host, name, file, pointer, line: lineOf(pointer), enabled, optIn: settings.optIn(raw) }];
  });
}

const longestEntry = 100_000;

function faultOf(name: string, raw: unknown): string | undefined {
  // TOML's large integers arrive as bigints.
  const text = JSON.stringify([name, raw], (_, value) => (typeof value === 'bigint' ? String(value) : value));
  if (text.length > longestEntry)
    return `is longer than the limit of ${longestEntry.toLocaleString('en-US')} characters`;
  return text.includes('\ufffd') ? 'is not valid UTF-8; save the file as UTF-8' : undefined;
}

interface Candidate {
  name: string;
  pointer: string[];
  raw: unknown;
}

function candidatesIn(data: unknown, { host, file, serversAt, single, mayBeBare }: ConfigFile): Candidate[] {
  const places = (serversAt ?? hostConfigs[host].serversAt ?? [['mcpServers']]).flatMap((keys) => expand(data, keys));
  if (single) return places.map((pointer) => ({ name: single, pointer, raw: valueAt(data, ...pointer) }));
  const isWrapped = ['mcpServers', 'servers', 'mcp_servers'].some((key) => valueAt(data, key) !== undefined);
  const isDotMcp = host !== 'visual-studio' && /(?:^|\/)\.mcp\.json$/.test(file);
  if (!isWrapped && (mayBeBare || isDotMcp)) places.push([]);
  return places.flatMap((keys) => {
    const servers = valueAt(data, ...keys);
    const named = Array.isArray(servers)
      ? servers.map((raw, at): [string, unknown] => [textAt(raw, 'name') ?? `${at + 1}`, raw])
      : entriesAt(servers);
    return named.map(([name, raw]) => ({ name, pointer: [...keys, name], raw }));
  });
}

function expand(data: unknown, keys: string[]): string[][] {
  const at = keys.indexOf('*');
  return at < 0 ? [keys] : entriesAt(data, ...keys.slice(0, at)).map(([key]) => keys.with(at, key));
}

/** Built-in extensions, switches for servers defined elsewhere and notes have no command either, and are in order. */
function isMistake(raw: unknown, host: HostId, pointer: string[]): boolean {
  const hasOtherEntries = ['goose', 'opencode'].includes(host);
  const isSwitch = valueAt(raw, 'enabled') !== undefined;
  return isRecord(raw) && pointer.length > 1 && !hasOtherEntries && !isSwitch;
}

function isSwitchedOff(raw: unknown, host: HostId): boolean {
  if (hostConfigs[host].ignoresDisabled) return false;
  return String(valueAt(raw, 'disabled')) === 'true' || String(valueAt(raw, 'enabled')) === 'false';
}

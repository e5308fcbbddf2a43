/** Host settings that switch an entry off, or decide its era, from outside the entry. */
import type { HostId } from '../../knowledge/hosts.ts';
import type { ConfigEntry } from '../../model/scan.ts';
import { recordAt, textAt, textsAt, valueAt } from '../files/values.ts';
import type { ConfigReader } from './config-reader.ts';
import type { ConfigFile, Home } from './definitions.ts';

export interface Settings {
  isOff(name: string, pointer: string[]): boolean;
  optIn(entry: unknown): ConfigEntry['optIn'];
}

interface Files {
  own: unknown;
  /** These give undefined where the file is absent or out of the scan's reach. */
  user(path: string): Promise<unknown>;
  project(path: string): Promise<unknown>;
}

async function claudeCode({ own, user, project }: Files, config: ConfigFile): Promise<Partial<Settings>> {
  const [state, ...layers] = await Promise.all([
    user('.claude.json'),
    user('.claude/settings.json'),
    user('.claude/settings.local.json'),
    project('.claude/settings.json'),
    project('.claude/settings.local.json'),
  ]);
  const forProject = valueAt(state, 'projects', config.project?.folder ?? '');
  const rejected = config.project
    ? [...layers, forProject].flatMap((layer) => textsAt(layer, 'disabledMcpjsonServers'))
    : [];
  const off = new Set([...rejected, ...textsAt(forProject, 'disabledMcpServers')]);
  const env: Record<string, unknown> = Object.assign({}, ...layers.map((layer) => recordAt(layer, 'env')));
  return {
    isOff: (name, [first, folder = '']) =>
      off.has(name) || (first === 'projects' && textsAt(own, first, folder, 'disabledMcpServers').includes(name)),
    optIn: () => claudeCodeOptIn(env),
  };
}

function claudeCodeOptIn(env: Record<string, unknown>): ConfigEntry['optIn'] {
  const onCloudProvider = ['BEDROCK', 'VERTEX', 'FOUNDRY'].some((name) =>
    /^(?:1|true)$/.test(`${env[`CLAUDE_CODE_USE_${name}`]}`),
  );
  if (env.MCP_SDK_GENERATION === 'v1' || env.MCP_PROTOCOL_NEGOTIATION === 'legacy') return 'legacy-only';
  // Only the v2 runtime reads the opt-in, and on a cloud provider older releases start the v1 one.
  const isRead = env.MCP_SDK_GENERATION === 'v2' || !onCloudProvider;
  return isRead && env.MCP_PROTOCOL_NEGOTIATION === 'auto' ? 'enables-modern' : null;
}

async function geminiCli({ own, user }: Files): Promise<Partial<Settings>> {
  const [settings, switches] = await Promise.all([
    user('.gemini/settings.json'),
    user('.gemini/mcp-server-enablement.json'),
  ]);
  const listed = (key: string, olderKey: string): Set<string> =>
    new Set([own, settings].flatMap((layer) => [...textsAt(layer, 'mcp', key), ...textsAt(layer, olderKey)]));
  const [excluded, allowed] = [listed('excluded', 'excludeMCPServers'), listed('allowed', 'allowMCPServers')];
  return {
    isOff: (name) =>
      excluded.has(name) ||
      (allowed.size > 0 && !allowed.has(name)) ||
      valueAt(switches, name.toLowerCase().trim(), 'enabled') === false,
  };
}

async function copilotCli({ user }: Files): Promise<Partial<Settings>> {
  const off = textsAt(await user('.copilot/settings.json'), 'disabledMcpServers');
  return { isOff: (name) => off.includes(name) };
}

async function codex({ own, user }: Files): Promise<Partial<Settings>> {
  const feature = (layer: unknown): unknown => valueAt(layer, 'features', 'mcp_2026_07_28');
  const isOn = (feature(own) ?? feature(await user('.codex/config.toml'))) === true;
  return { optIn: () => (isOn ? 'enables-modern' : null) };
}

async function opencode(): Promise<Partial<Settings>> {
  const effects = new Map<unknown, ConfigEntry['optIn']>([
    ['auto', 'enables-modern'],
    ['2026-07-28', 'modern-only'],
    ['legacy', 'legacy-only'],
  ]);
  return { optIn: (entry) => effects.get(textAt(entry, 'protocol')) ?? null };
}

const readers: Partial<Record<HostId, (files: Files, config: ConfigFile) => Promise<Partial<Settings>>>> = {
  'claude-code': claudeCode,
  'gemini-cli': geminiCli,
  'copilot-cli': copilotCli,
  codex,
  opencode,
};

export async function hostSettings(config: ConfigFile, reader: ConfigReader, home: Home): Promise<Settings> {
  const files: Files = {
    own: await reader.data(config.file),
    user: async (path) => home && reader.data(home.moved(path)),
    project: async (path) => config.project && reader.data(config.project.prefix + path),
  };
  return { isOff: () => false, optIn: () => null, ...(await readers[config.host]?.(files, config)) };
}

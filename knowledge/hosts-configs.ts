/**
 * Where each host application keeps its servers, and how it spells them. Paths are globs with `*` and `{a,b}`. Every
 * layout is tried on every machine, so a Windows home folder can be scanned from Linux.
 */
import type { Transport } from '../model/vocabulary.ts';
import type { HostId } from './hosts.ts';

/** Ways to name an environment variable besides `${env:NAME}`. */
export type VariableStyle = '${NAME}' | '$NAME' | '%NAME%' | '{env:NAME}' | '{{NAME}}';

export interface HostConfig {
  /** From the home folder. */
  user?: string[];
  /** From any folder of a repository. */
  project?: string[];
  /** From the top of the disk. */
  system?: string[];
  /** The keys that lead to the servers, `*` being any key. The default is `mcpServers`. */
  serversAt?: string[][];
  /** What a `url` with no type means, where the host fixes that. */
  bareUrl?: Transport;
  variables?: VariableStyle[];
  /** The host has no such switch, whatever the entry says. */
  ignoresDisabled?: true;
}

export const appData = '{Library/Application Support,AppData/Roaming,.config}';
const library = 'Library/Application Support';
const codeUser = [`${appData}/{Code,Code - Insiders}/User`, '.vscode-server{,-insiders}/data/User'];
const editorUser = [...codeUser, `${appData}/{Cursor,Windsurf,VSCodium}/User`];
export const claudeDesktopFolders = [`${appData}/Claude`, 'AppData/Local/Packages/Claude_*/LocalCache/Roaming/Claude'];

function under(folders: string[], path: string): string[] {
  return folders.map((folder) => `${folder}/${path}`);
}

export const hostConfigs: Record<HostId, HostConfig> = {
  'claude-desktop': { user: under(claudeDesktopFolders, 'claude_desktop_config.json') },
  'claude-code': {
    user: ['.claude.json'],
    project: ['.mcp.json'],
    system: [`{${library}/ClaudeCode,Program Files/ClaudeCode,etc/claude-code}/managed-mcp.json`],
    serversAt: [['mcpServers'], ['projects', '*', 'mcpServers']],
    variables: ['${NAME}'],
  },
  cursor: { user: ['.cursor/mcp.json'], project: ['.cursor/mcp.json'] },
  vscode: {
    user: under(codeUser, '{,profiles/*/}{mcp,settings}.json'),
    project: [
      '.vscode/{mcp,settings}.json',
      '*.code-workspace',
      '.devcontainer/{,*/}devcontainer.json',
      '.devcontainer.json',
    ],
    serversAt: [
      ['servers'],
      ['mcp', 'servers'],
      ['mcp.servers'],
      ['settings', 'mcp', 'servers'],
      ['settings', 'mcp.servers'],
      ['customizations', 'vscode', 'mcp', 'servers'],
    ],
  },
  'copilot-cli': {
    user: ['.copilot/mcp-config.json'],
    project: ['.github/mcp.json'],
    bareUrl: 'streamable-http',
    variables: ['${NAME}', '$NAME'],
    ignoresDisabled: true,
  },
  'visual-studio': { user: ['.mcp.json'], project: ['.vs/mcp.json', '.mcp.json'], serversAt: [['servers']] },
  windsurf: {
    user: ['.codeium/windsurf{,-next}/mcp_config.json', '{.config,AppData/Roaming}/devin/mcp_config.json'],
    project: ['.devin/mcp_config{,.local}.json'],
  },
  zed: {
    user: ['{.config/zed,AppData/Roaming/Zed}/settings.json'],
    project: ['.zed/settings.json'],
    serversAt: [['context_servers']],
  },
  codex: {
    user: ['.codex/{,*.}config.toml'],
    project: ['.codex/config.toml'],
    system: ['{etc/codex,ProgramData/OpenAI/Codex}/config.toml'],
    serversAt: [['mcp_servers']],
    bareUrl: 'streamable-http',
  },
  'gemini-cli': {
    user: ['.gemini/settings.json'],
    project: ['.gemini/settings.json'],
    system: [`{${library}/GeminiCli,ProgramData/gemini-cli,etc/gemini-cli}/{settings,system-defaults}.json`],
    variables: ['${NAME}', '$NAME', '%NAME%'],
  },
  cline: {
    user: [
      ...under(editorUser, 'globalStorage/saoudrizwan.claude-dev/settings/cline_mcp_settings.json'),
      '.cline/{data/settings/cline_mcp_settings,mcp}.json',
    ],
    bareUrl: 'http+sse',
  },
  'roo-code': {
    user: under(editorUser, 'globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json'),
    project: ['.roo/mcp.json'],
  },
  continue: {
    user: ['.continue/config.yaml', '.continue/mcpServers/*.{yaml,yml,json}'],
    project: ['.continue/mcpServers/*.{yaml,yml,json}'],
    variables: ['{{NAME}}'],
  },
  goose: { user: ['{.config/goose,AppData/Roaming/Block/goose/config}/config.yaml'], serversAt: [['extensions']] },
  opencode: {
    user: ['.config/opencode{,2}/opencode.json{,c}'],
    project: ['opencode.json{,c}'],
    system: [`{${library},ProgramData,etc}/opencode/opencode.json{,c}`],
    serversAt: [['mcp'], ['mcp', 'servers']],
    variables: ['{env:NAME}'],
  },
  'amazon-q': { user: ['.aws/amazonq/{mcp,cli-agents/*}.json'], project: ['.amazonq/{mcp,cli-agents/*}.json'] },
  kiro: { user: ['.kiro/settings/mcp.json'], project: ['.kiro/settings/mcp.json'], variables: ['${NAME}'] },
  junie: { user: ['.junie/mcp/mcp.json'], project: ['.junie/mcp/mcp.json'] },
  'jetbrains-ai': {
    user: ['.ai/mcp/mcp.json', `${appData}/JetBrains/*/options/llm.mcpServers.xml`],
    project: ['.ai/mcp/mcp.json', '.idea/workspace.xml'],
  },
  'lm-studio': { user: ['.lmstudio/mcp.json'] },
  librechat: { project: ['librechat.y{a,}ml'], bareUrl: 'http+sse', variables: ['${NAME}', '{{NAME}}'] },
};

/** A `type`, in lower case and without separators. */
export const declaredTransports: ReadonlyMap<string, Transport> = new Map([
  ['stdio', 'stdio'],
  ['local', 'stdio'],
  ['http', 'streamable-http'],
  ['streamablehttp', 'streamable-http'],
  ['sse', 'http+sse'],
  ['ws', 'websocket'],
  ['websocket', 'websocket'],
]);

/** Variables that move part of the home folder elsewhere: what they replace, and what follows them. */
export const movedByVariable: [variable: string, from: string, to: string][] = [
  ['CLAUDE_CONFIG_DIR', '.claude.json', '/.claude.json'],
  ['CLAUDE_CONFIG_DIR', '.claude/', '/'],
  ['CODEX_HOME', '.codex/', '/'],
  ['COPILOT_HOME', '.copilot/', '/'],
  ['XDG_CONFIG_HOME', '.config/', '/'],
  ['APPDATA', 'AppData/Roaming/', '/'],
  ['LOCALAPPDATA', 'AppData/Local/', '/'],
];

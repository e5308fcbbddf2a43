import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { hosts } from '../../knowledge/hosts.ts';
import { movedByVariable } from '../../knowledge/hosts-configs.ts';
import { scanMachine } from '../../scanners/machine/scan-machine.ts';
import { folderWith } from '../support/files.ts';
import { behindLaunchers, developerHome, sdksByServer } from './homes.ts';
import { scanHome, scanRepository, sourceOf, work } from './support.ts';

afterEach(() => vi.unstubAllEnvs());

const srv = { command: 'npx', args: ['srv@1.2.3'], env: { KEY: 'CANARY' } };
const usual = { mcpServers: { srv } };
const mac = 'Library/Application Support';
const names = ({ servers }) => servers.map(({ name, enabled }) => `${name}${enabled ? '' : ' (off)'}`).sort();

const oneOfEach = {
  'claude-desktop': ['AppData/Local/Packages/Claude_x1/LocalCache/Roaming/Claude/claude_desktop_config.json', usual],
  'claude-code': ['.claude.json', usual],
  cursor: ['.cursor/mcp.json', usual],
  vscode: [`${mac}/Code - Insiders/User/settings.json`, { 'mcp.servers': { srv } }],
  'copilot-cli': ['.copilot/mcp-config.json', { mcpServers: { srv: { ...srv, disabled: true } } }],
  'visual-studio': ['.mcp.json', { servers: { srv } }],
  windsurf: ['AppData/Roaming/devin/mcp_config.json', usual],
  zed: ['.config/zed/settings.json', { context_servers: { srv: { command: { path: 'npx', args: srv.args } } } }],
  codex: ['.codex/work.config.toml', '[mcp_servers.srv]\ncommand = "npx"\nargs = ["srv@1.2.3"]'],
  'gemini-cli': ['.gemini/extensions/a/gemini-extension.json', usual],
  cline: [
    '.cline/data/settings/cline_mcp_settings.json',
    { mcpServers: { srv: { transport: { type: 'stdio', ...srv } } } },
  ],
  'roo-code': ['AppData/Roaming/Code/User/globalStorage/rooveterinaryinc.roo-cline/settings/mcp_settings.json', usual],
  continue: ['.continue/mcpServers/a.yaml', 'mcpServers:\n  - name: srv\n    command: npx\n    args: [srv@1.2.3]'],
  goose: ['AppData/Roaming/Block/goose/config/config.yaml', 'extensions:\n  srv: {cmd: npx, args: [srv@1.2.3]}'],
  opencode: ['.config/opencode2/opencode.json', { mcp: { servers: { srv: { command: ['npx', 'srv@1.2.3'] } } } }],
  'amazon-q': ['.aws/amazonq/cli-agents/default.json', usual],
  kiro: ['.kiro/settings/mcp.json', usual],
  junie: ['.junie/mcp/mcp.json', usual],
  'jetbrains-ai': [
    `${mac}/JetBrains/GoLand2025.1/options/llm.mcpServers.xml`,
    `<application><component name="McpApplicationServerCommands"><McpServerCommand>
      <option name="name" value="srv"/><option name="programPath" value="npx"/><option name="arguments" value="-y srv@1.2.3"/>
      <envs><env name="KEY" value="CANARY"/></envs></McpServerCommand></component></application>`,
  ],
  'lm-studio': ['.lmstudio/mcp.json', usual],
  librechat: ['librechat.yaml', 'mcpServers:\n  srv:\n    command: npx\n    args: [srv@1.2.3]'],
};

test('every host is read, in macOS, Windows and Linux layouts', async () => {
  const report = await scanHome(folderWith(Object.fromEntries(Object.values(oneOfEach))));
  expect(report.servers.map(({ host }) => host).sort()).toEqual([...hosts.keys()].sort());
  for (const server of report.servers) {
    expect(server).toMatchObject({ name: 'srv', version: '1.2.3', enabled: true, file: oneOfEach[server.host][0] });
  }
  expect([report.problems, report.warnings]).toEqual([[], []]);
  expect(JSON.stringify(report)).not.toContain('CANARY');
});

test('project configs are found at any depth', async () => {
  const report = await scanRepository(
    folderWith({
      'a/team.code-workspace': { settings: { mcp: { servers: { workspace: srv } } } },
      'a/b/.devcontainer/devcontainer.json': { customizations: { vscode: { mcp: { servers: { container: srv } } } } },
      'c/.mcp.json': { rejected: srv, bare: srv },
      'c/.claude/settings.local.json': { disabledMcpjsonServers: ['rejected'] },
      'd/mcp.json': usual,
    }),
  );
  expect(names(report)).toEqual(['bare', 'container', 'rejected (off)', 'workspace']);
});

test('an entry in another encoding, or past the size limit, is a gap that spares the others', async () => {
  const text = JSON.stringify({ mcpServers: { résumés: srv, huge: { command: 'x'.repeat(200_000) }, srv } });
  const report = await scanRepository(folderWith({ '.mcp.json': Buffer.from(text, 'latin1') }));
  expect(names(report)).toEqual(['srv']);
  expect(report.problems.map(({ reason }) => reason).join()).toMatch(/not valid UTF-8.*longer than the limit/);
});

test('the SDK behind each launcher is found, and none is guessed', async () => {
  expect(sdksByServer(await scanHome(folderWith(developerHome)))).toEqual(behindLaunchers);
});

test('plugins and extensions count where they are installed', async () => {
  const desktop = `${mac}/Claude/Claude Extensions`;
  const home = folderWith({
    [`${desktop}/team.notes/manifest.json`]: {
      name: 'notes',
      server: {
        mcp_config: { command: 'node', args: ['${__dirname}/main.js', '${user_config.dirs}', '${user_config.key}'] },
      },
      user_config: { dirs: {}, key: { sensitive: true } },
    },
    [`${desktop} Settings/team.notes.json`]: { isEnabled: false, userConfig: { dirs: ['/a', '/b'], key: 'CANARY' } },
    '.claude/plugins/installed_plugins.json': {
      plugins: { 'atlas@shelf': [{ installPath: 'C:\\Users\\sample\\.claude\\plugins\\cache\\shelf\\atlas\\2' }] },
    },
    '.claude/plugins/cache/shelf/atlas/2/.claude-plugin/plugin.json': { mcpServers: { current: srv } },
    '.claude/plugins/cache/shelf/atlas/1/.mcp.json': { replaced: srv },
    '.claude/plugins/marketplaces/shelf/other/.mcp.json': { catalogued: srv },
    '.codex/plugins/cache/shelf/rota/1/.mcp.json': { mcpServers: { rota: srv } },
    '.codex/config.toml': '[plugins."rota@shelf"]\nenabled = false',
    '.gemini/extensions/tides/gemini-extension.json': { name: 'tides', mcpServers: { tides: srv } },
    '.gemini/extensions/extension-enablement.json': { tides: { overrides: ['!/Users/sample/*'] } },
    '.claude.json': { projects: { '/Users/sample/src/app': {} } },
    'src/app/.mcp.json': { mcpServers: { opened: srv } },
  });
  const report = await scanHome(home);
  expect(names(report)).toEqual(['current', 'notes (off)', 'opened', 'rota (off)', 'tides (off)']);
  expect(report.servers.find(({ name }) => name === 'notes').endpoint.command).toEqual([
    'node',
    `${home}/${desktop}/team.notes/main.js`,
    '/a',
    '/b',
    '${input:key}',
  ]);
});

test('installed versions are read, oldest first', async () => {
  const home = folderWith({
    'Applications/Cursor.app/Contents/Info.plist': '<key>CFBundleShortVersionString</key>\n\t<string>2.3.4</string>',
    'AppData/Local/Programs/Microsoft VS Code/0870c2a0c7/resources/app/package.json': { version: '1.132.0' },
    '.vscode/extensions/saoudrizwan.claude-dev-3.9.0/package.json': {},
    '.vscode/extensions/saoudrizwan.claude-dev-3.10.1/package.json': {},
    '.local/share/claude/versions/2.1.240': '',
    '.local/share/claude/versions/2.1.300': '',
    '.local/bin/other': '',
    '.npm-global/lib/node_modules/@anthropic-ai/claude-code/package.json': { version: '2.0.1' },
    '.kiro/settings/mcp.json': {},
  });
  symlinkSync('../share/claude/versions/2.1.240', join(home, '.local/bin/claude'));
  expect((await scanHome(home)).hosts.map(({ host, version }) => `${host} ${version}`)).toEqual([
    'claude-code 2.0.1',
    'claude-code 2.1.240',
    'cursor 2.3.4',
    'vscode 1.132.0',
    'cline 3.10.1',
    'kiro null',
  ]);
});

test('settings that decide the era are read', async () => {
  const { servers } = await scanHome(
    folderWith({
      '.claude.json': usual,
      '.claude/settings.json': { env: { MCP_PROTOCOL_NEGOTIATION: 'auto' } },
      '.codex/config.toml': '[features]\nmcp_2026_07_28 = true\n[mcp_servers.srv]\ncommand = "srv"',
      '.config/opencode/opencode.json': { mcp: { srv: { command: ['srv'], protocol: '2026-07-28' } } },
    }),
  );
  expect(servers.map(({ optIn }) => optIn)).toEqual(['enables-modern', 'enables-modern', 'modern-only']);
});

test('this machine includes managed configs and folders that a variable moved; a home folder does not', async () => {
  const home = folderWith({ 'elsewhere/.claude.json': { mcpServers: { moved: srv } } });
  const root = folderWith({
    'etc/claude-code/managed-mcp.json': { mcpServers: { managed: srv } },
    'var/lib/dpkg/status': 'Package: claude-desktop\nStatus: install ok installed\nSize: 1\nVersion: 1.2.3-1\n',
  });
  for (const [variable] of movedByVariable) vi.stubEnv(variable, '');
  const env = { HOME: home, USERPROFILE: home, MCP_ESTATE_SYSTEM_ROOT: root, CLAUDE_CONFIG_DIR: `${home}/elsewhere` };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  const report = await scanMachine(sourceOf('this-machine', 'laptop'), work);
  expect(names(report)).toEqual(['managed', 'moved']);
  expect(report.hosts[0]).toMatchObject({ host: 'claude-desktop', version: '1.2.3' });
  expect(names(await scanHome(home))).toEqual([]);
});

test('links that leave, loops, pipes and huge files are named gaps, and the rest is read', async () => {
  const outside = folderWith({ 'mcp.json': { mcpServers: { outside: srv } }, '.mcp.json': usual });
  const home = folderWith({
    '.claude.json': { ...usual, projects: { [outside]: {} } },
    '.junie/mcp/mcp.json': '',
    '.codex/x': '',
  });
  symlinkSync(outside, join(home, '.cursor'));
  symlinkSync('.lmstudio', join(home, '.lmstudio'));
  execFileSync('mkfifo', [join(home, '.codex/config.toml')]);
  truncateSync(join(home, '.junie/mcp/mcp.json'), 100 << 20);

  const report = await scanHome(home);
  expect(names(report)).toEqual(['srv']);
  expect(report.problems).toEqual([
    { file: '.codex/config.toml', reason: 'it is not a regular file' },
    { file: '.cursor/mcp.json', reason: 'it is a link that leads out of the scanned folder' },
    { file: '.junie/mcp/mcp.json', reason: 'it is larger than the limit of 64 MB' },
    { file: '.lmstudio/mcp.json', reason: 'its links form a loop' },
  ]);
  await expect(scanHome(join(home, 'absent'))).rejects.toThrow('it does not exist');
});

/** Where host applications and packages are installed. A glob that starts with "/" starts at the top of the disk. */
import type { HostId } from './hosts.ts';
import { appData } from './hosts-configs.ts';

export interface Install {
  globs: string[];
  /** Finds the version in the file's text. Left out, it is in the path that the file really has. */
  inText?: RegExp;
  inPath?: RegExp;
  /** Updates leave older copies behind, so only the newest counts. */
  lingers?: true;
}

const nodePrefixes = [
  '{.npm-global,.npm-packages,.npm,.local,n}',
  '.nvm/versions/node/*',
  '{.asdf/installs/nodejs,.local/share/mise/installs/node}/*',
  '{.local/share,Library/Application Support}/fnm/node-versions/*/installation',
  '.volta/tools/image/packages/{*,@*/*}',
  '/{usr,usr/local,opt/homebrew}',
];

export const globalNodeModules = [
  ...nodePrefixes.map((prefix) => `${prefix}/lib/node_modules`),
  '{AppData/Roaming/npm,AppData/Roaming/nvm/*,.bun/install/global,.config/yarn/global}/node_modules',
  '{.local/share,Library,AppData/Local}/pnpm/global/*/node_modules',
];

export const npxCaches = ['{.npm,AppData/Local/npm-cache,AppData/Roaming/npm-cache}/_npx/*/node_modules'];

export const pythonToolFolders = [
  '{.local/share/uv,AppData/Roaming/uv,AppData/Roaming/uv/data}/tools',
  '{.local/share/pipx,.local/pipx,pipx,Library/Application Support/pipx,AppData/Local/pipx/pipx}/venvs',
];

export const pythonCaches = {
  uv: ['{.cache/uv,Library/Caches/uv,AppData/Local/uv/cache}/archive-v0/*'],
  pipx: ['{.cache/pipx,.local/pipx/.cache,Library/Caches/pipx,AppData/Local/pipx/pipx/Cache}/*'],
};

/** The likely places of a program that a config names without a path. */
export const programFolders = [
  ...nodePrefixes.map((prefix) => `${prefix}/bin`),
  '{go/bin,bin,.bun/bin,AppData/Roaming/npm}',
];

function json(key: string, ...globs: string[]): Install {
  return { globs, inText: new RegExp(`"${key}"\\s*:\\s*"([^"]+)"`) };
}

function macApp(name: string): Install {
  const inText = /CFBundleShortVersionString<\/key>\s*<string>([^<]+)/;
  return { globs: [`{/,}Applications/${name}.app/Contents/Info.plist`], inText };
}

function electronApp(windows: string, linux: string, file = 'package.json', key = 'version'): Install {
  const folders = [`{AppData/Local/Programs,/Program Files}/${windows}{,/*}`, `/{usr/share,opt}/${linux}`];
  return { ...json(key, ...folders.map((folder) => `${folder}/resources/app/${file}`)), lingers: true };
}

function npm(name: string): Install {
  return json('version', ...globalNodeModules.map((folder) => `${folder}/${name}/package.json`));
}

function debian(name: string): Install {
  const inText = new RegExp(
    `^Package: ${name}\\nStatus: install ok installed\\n(?:.+\\n)*?Version: (?:\\d+:)?([\\d.]+)`,
    'm',
  );
  return { globs: ['/var/lib/dpkg/status'], inText };
}

/** The last part of the path holds the version. */
function named(...globs: string[]): Install {
  return { globs, inPath: /(\d+(?:\.\d+)+)[^/]*$/, lingers: true };
}

function extension(id: string): Install {
  return named(`{.vscode,.vscode-insiders,.vscode-server,.cursor,.windsurf}/extensions/${id}-*`);
}

function homebrew(name: string): Install {
  return named(`/{opt/homebrew,usr/local}/{Cellar,Caskroom}/${name}/*`);
}

/** Where a host is installed in several ways, each is reported. The first of `[a, b]` that is found hides the other. */
export const hostInstalls: Record<HostId, (Install | Install[])[]> = {
  'claude-desktop': [
    macApp('Claude'),
    named('AppData/Local/AnthropicClaude/app-*', '/Program Files/WindowsApps/Claude_*'),
    debian('claude-desktop'),
  ],
  'claude-code': [
    [{ globs: ['.local/bin/claude'], inPath: /\/versions\/(\d[^/]*)/ }, named('.local/share/claude/versions/*')],
    npm('@anthropic-ai/claude-code'),
    json('version', '.claude/local/node_modules/@anthropic-ai/claude-code/package.json'),
    extension('anthropic.claude-code'),
    homebrew('claude-code'),
  ],
  cursor: [macApp('Cursor'), electronApp('cursor', 'cursor')],
  vscode: [
    macApp('Visual Studio Code{, - Insiders}'),
    electronApp('Microsoft VS Code', '{code,visual-studio-code}'),
    electronApp('Microsoft VS Code Insiders', 'code-insiders'),
    json('version', '/snap/code/current/usr/share/code/resources/app/package.json'),
    { ...json('version', '.vscode-server/{bin/*,cli/servers/*/server}/package.json'), lingers: true },
  ],
  'copilot-cli': [[named('.copilot/pkg/*/*'), npm('@github/copilot')], homebrew('copilot-cli')],
  'visual-studio': [
    json('installationVersion', '/ProgramData/Microsoft/VisualStudio/Packages/_Instances/*/state.json'),
  ],
  windsurf: [macApp('{Windsurf,Devin}'), electronApp('Windsurf', 'windsurf', 'product.json', 'windsurfVersion')],
  zed: [macApp('Zed{, Preview}')],
  codex: [npm('@openai/codex'), homebrew('codex')],
  'gemini-cli': [npm('@google/gemini-cli'), homebrew('gemini-cli')],
  cline: [extension('saoudrizwan.claude-dev'), npm('cline')],
  'roo-code': [extension('rooveterinaryinc.roo-cline')],
  continue: [extension('continue.continue'), npm('@continuedev/cli')],
  goose: [macApp('Goose'), homebrew('block-goose-cli')],
  opencode: [npm('opencode-ai'), macApp('OpenCode'), homebrew('opencode')],
  'amazon-q': [macApp('Amazon Q'), debian('amazon-q'), extension('amazonwebservices.amazon-q-vscode')],
  kiro: [macApp('Kiro'), electronApp('Kiro', 'kiro')],
  junie: [npm('@jetbrains/junie-cli')],
  'jetbrains-ai': [
    { globs: [`${appData}/JetBrains/*/options/llm.mcpServers.xml`], inPath: /(\d{4}\.\d+)\/options/, lingers: true },
  ],
  'lm-studio': [macApp('LM Studio'), electronApp('LM Studio', 'LM Studio')],
  librechat: [json('version', '{LibreChat,librechat}/package.json')],
};

/** Host applications: what they are called and what they speak. Their files are in `hosts-configs.ts`. */

/** What is said of revision 2026-07-28. The first claim that fits counts, and where none fits the answer is unknown. */
export interface HostClaim {
  modern: 'yes' | 'no' | 'unknown';
  from?: string;
  before?: string;
  through?: string;
  transport?: 'http' | 'stdio';
  /** Holds only for an entry whose settings opt in. */
  optedIn?: true;
  /** The vendor says so. A third party's "yes" is reported, and never counted. */
  confirmed: boolean;
  source: string;
  /** Follows the claim, after a semicolon. */
  note?: string;
}

export interface Host {
  name: string;
  aliases?: string[];
  /** What it sends as `clientInfo.name`. */
  callers?: string[];
  claims?: HostClaim[];
}

const claudeCodeDocs = { confirmed: true, source: 'code.claude.com/docs/en/mcp' };
const survey = { confirmed: false, source: 'a public survey of host releases' };
const neon = { confirmed: false, source: 'a post by Neon citing ismcpgoodyet.com' };
const codexIssue = { confirmed: false, source: 'QwenLM/qwen-code#8968' };

const table = {
  'claude-desktop': { name: 'Claude Desktop', aliases: ['Claude for Desktop'], callers: ['claude-ai'] },
  'claude-code': {
    name: 'Claude Code',
    callers: ['claude-code'],
    claims: [
      { modern: 'no', before: '2.1.232', ...claudeCodeDocs },
      { modern: 'yes', from: '2.1.232', optedIn: true, ...claudeCodeDocs },
      { modern: 'yes', from: '2.1.274', transport: 'http', ...claudeCodeDocs },
      {
        modern: 'unknown',
        transport: 'http',
        note: 'before 2.1.274 it does not on Amazon Bedrock and the like, or with telemetry off',
        ...claudeCodeDocs,
      },
      { modern: 'no', before: '2.1.292', note: 'set MCP_PROTOCOL_NEGOTIATION=auto to opt in', ...claudeCodeDocs },
      { modern: 'yes', from: '2.1.292', ...neon },
    ],
  },
  cursor: { name: 'Cursor', callers: ['cursor-vscode'] },
  vscode: {
    name: 'VS Code',
    aliases: ['Visual Studio Code', 'VS Code Insiders'],
    callers: ['Visual Studio Code', 'Visual Studio Code - Insiders'],
    claims: [{ modern: 'no', through: '1.132.0', confirmed: true, source: 'microsoft/vscode#329848' }],
  },
  'copilot-cli': {
    name: 'GitHub Copilot CLI',
    callers: ['github-copilot-developer'],
    claims: [
      { modern: 'no', before: '1.0.81', ...survey },
      { modern: 'yes', from: '1.0.81', note: 'github/copilot-cli#4834 disputes it for 1.0.83', ...survey },
    ],
  },
  'visual-studio': { name: 'Visual Studio' },
  windsurf: { name: 'Windsurf', aliases: ['Devin Desktop'], callers: ['Windsurf', 'windsurf-client'] },
  zed: { name: 'Zed', callers: ['Zed'] },
  codex: {
    name: 'Codex',
    aliases: ['Codex CLI', 'OpenAI Codex'],
    callers: ['codex-mcp-client', 'Codex'],
    claims: [
      { modern: 'no', before: '0.147.0', ...codexIssue },
      { modern: 'yes', from: '0.147.0', optedIn: true, ...codexIssue },
      { modern: 'no', through: '0.163.0', note: 'set mcp_2026_07_28 = true under [features] to opt in', ...survey },
    ],
  },
  'gemini-cli': {
    name: 'Gemini CLI',
    callers: ['gemini-cli-mcp-client'],
    claims: [{ modern: 'no', through: '0.64.0', ...survey }],
  },
  cline: { name: 'Cline', callers: ['Cline', '@cline/core'] },
  'roo-code': { name: 'Roo Code', callers: ['Roo-Code', 'Roo Code'] },
  continue: { name: 'Continue', aliases: ['Continue.dev'], callers: ['continue-cli-client'] },
  goose: {
    name: 'goose',
    callers: ['goose'],
    claims: [{ modern: 'yes', from: '1.50.0', confirmed: false, source: 'panther-labs/mcp-panther#167' }],
  },
  opencode: {
    name: 'OpenCode',
    callers: ['opencode'],
    claims: [
      { modern: 'no', before: '2.0.0', ...neon },
      { modern: 'yes', from: '2.2.0', optedIn: true, ...neon },
      { modern: 'no', from: '2.2.0', before: '2.3.0', note: 'set "protocol": "auto" on the entry to opt in', ...neon },
    ],
  },
  'amazon-q': { name: 'Amazon Q Developer', aliases: ['Amazon Q Developer CLI'], callers: ['Q DEV CLI'] },
  kiro: { name: 'Kiro' },
  junie: { name: 'Junie', aliases: ['JetBrains Junie'] },
  'jetbrains-ai': { name: 'JetBrains AI Assistant' },
  'lm-studio': { name: 'LM Studio' },
  librechat: { name: 'LibreChat', callers: ['@librechat/api-client'] },
} satisfies Record<string, Host>;

export type HostId = keyof typeof table;

export const hosts: ReadonlyMap<string, Host> = new Map(Object.entries(table));

function spelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

function idsBy(namesOf: (host: Host, id: string) => string[]): Map<string, string> {
  return new Map([...hosts].flatMap(([id, host]) => namesOf(host, id).map((name) => [spelling(name), id] as const)));
}

const byName = idsBy((host, id) => [id, host.name, ...(host.aliases ?? [])]);
const byCaller = idsBy((host) => host.callers ?? []);

export function hostName(id: string): string {
  return hosts.get(id)?.name ?? id;
}

/** "VS Code", "vscode" and "visual studio code" are one host. */
export function hostIdFor(nameAsTyped: string): string | undefined {
  return byName.get(spelling(nameAsTyped));
}

/** The host behind a `clientInfo.name`, to which a bridge may have added "(via mcp-remote 0.1.30)". */
export function hostForCaller(clientInfoName: string): string | undefined {
  return byCaller.get(spelling(clientInfoName.split('(via ')[0] ?? ''));
}

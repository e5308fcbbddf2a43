import { expect, test } from 'vitest';
import { readLiveEntry } from '../../scanners/hosts/live-entry.ts';
import { folderWith, writeFiles } from '../support/files.ts';
import { scanHome, scanRepository, sourceOf } from './support.ts';

async function scanned(files, kind = 'folder') {
  const folder = folderWith(files);
  const [entry] = (await (kind === 'home' ? scanHome : scanRepository)(folder)).servers;
  return { folder, entry, live: () => readLiveEntry(sourceOf(kind, folder), JSON.parse(JSON.stringify(entry))) };
}

const url = 'https://a.example.com/mcp';

test('paths and the env file are applied, and variables are left for the probe', async () => {
  const srv = {
    command: 'node',
    args: ['${workspaceFolder}/a.js'],
    env: { A: '${env:A}', B: 'plum' },
    envFile: '.env',
  };
  const { folder, entry, live } = await scanned({
    'app/.vscode/mcp.json': { servers: { srv } },
    'app/.env': 'B=1\r\nC="pear"',
  });
  expect(entry.endpoint).toMatchObject({ masked: true, variables: ['A', `file:${folder}/app/.env`] });
  expect(await live()).toEqual({
    command: ['node', `${folder}/app/a.js`],
    cwd: `${folder}/app`,
    env: { A: '${env:A}', B: 'plum', C: 'pear' },
  });
});

test.each([
  ['.claude.json', { mcpServers: { a: { type: 'http', url, headers: { Authorization: 'Bearer ${T}' } } } }],
  ['.gemini/settings.json', { mcpServers: { a: { httpUrl: url, headers: { Authorization: 'Bearer $T_' } } } }],
  ['.config/opencode/opencode.json', { mcp: { a: { url, headers: { Authorization: 'Bearer {env:T}' } } } }],
  ['.codex/config.toml', `[mcp_servers.a]\nurl = "${url}"\nbearer_token_env_var = "T"`],
  ['.continue/config.yaml', `mcpServers:\n- name: a\n  url: ${url}\n  apiKey: \${{ secrets.T }}`],
])('%s: a variable in its own dialect', async (file, content) => {
  const { entry, live } = await scanned({ [file]: content }, 'home');
  expect(entry.endpoint.masked).toBe(false);
  expect(await live()).toEqual({ url, headers: { Authorization: expect.stringMatching(/^Bearer \$\{env:T_?\}$/) } });
});

test('a bridge gives the server behind it, with its headers', async () => {
  const a = {
    command: 'npx',
    args: ['mcp-remote', `${url}?k=pear`, '--header', 'Authorization:${AUTH}'],
    env: { AUTH: 'Bearer plum' },
  };
  const { entry, live } = await scanned({ '.config/Claude/claude_desktop_config.json': { mcpServers: { a } } }, 'home');
  expect(JSON.stringify(entry)).not.toMatch(/plum|pear/);
  expect(await live()).toEqual({ url: `${url}?k=pear`, headers: { Authorization: 'Bearer plum' } });
});

test('an entry that changed, broke or went is refused', async () => {
  const config = (server) => ({ '.mcp.json': { mcpServers: { a: server } } });
  const { folder, live } = await scanned(config({ command: 'srv', env: { NODE_OPTIONS: 'a' } }));
  for (const [files, cause] of [
    [config({ command: 'other' }), 'has changed'],
    [config({ command: 'srv', env: { NODE_OPTIONS: 'b' } }), 'has changed'],
    [{ '.mcp.json': '{ plum' }, 'not valid JSON'],
    [config(null), 'is gone'],
  ]) {
    writeFiles(folder, files);
    await expect(live()).rejects.toThrow(cause);
  }
});

test.each([
  [{ url, headersHelper: 'touch ran' }, 'helper command, which is never run'],
  [{ url, headers: { A: '${input:key}' } }, 'needs ${input:key}'],
  [{ command: 'srv', envFile: 'absent' }, 'it does not exist'],
])('%j cannot be probed', async (a, cause) => {
  await expect((await scanned({ '.mcp.json': { mcpServers: { a } } })).live()).rejects.toThrow(cause);
});

import { stdioServer } from '../servers/stdio.ts';
import type { Files } from './files.ts';

/** Made-up home folders. `urlOf` gives the address of a server that the demo runs, by `name@environment`. */
export function homeFolders(urlOf: (server: string) => string): Record<string, Files> {
  const { command, env } = stdioServer('legacy', { name: 'document-tools' });
  const documents = { command: command[0], args: command.slice(1), env };
  const policies = urlOf('policy-search@production');
  return {
    'analyst-laptop': {
      'Library/Application Support/Claude/claude_desktop_config.json': { mcpServers: { 'document-tools': documents } },
      '.cursor/mcp.json': { mcpServers: { 'policy-search': { url: policies } } },
    },
    'engineer-laptop': {
      '.config/Code/User/mcp.json': {
        servers: {
          'customer-records': { type: 'sse', url: urlOf('customer-records@production') },
          'document-tools': { type: 'stdio', ...documents },
        },
      },
      '.vscode-server/bin/stable/package.json': { version: '1.132.0' },
      '.npm-global/lib/node_modules/@anthropic-ai/claude-code/package.json': { version: '2.1.296' },
      '.claude.json': { mcpServers: { payments: { type: 'http', url: urlOf('payments@staging') } } },
      '.codex/config.toml': `[mcp_servers.policy-search]\nurl = "${policies}"\n`,
    },
  };
}

import type { StdioKind } from '../servers/stdio.ts';
import { stdioServer } from '../servers/stdio.ts';
import type { Files } from './files.ts';

function launch(kind: StdioKind, name: string): object {
  const { command, env } = stdioServer(kind, { name });
  return { command: command[0], args: command.slice(1), env };
}

/** Made-up home folders. `urlOf` gives the address of a server that the demo runs, by `name@environment`. */
export function homeFolders(urlOf: (server: string) => string): Record<string, Files> {
  const documents = { 'document-tools': launch('legacy', 'document-tools') };
  const policies = urlOf('policy-search@production');
  return {
    'analyst-laptop': {
      'Library/Application Support/Claude/claude_desktop_config.json': { mcpServers: documents },
      '.cursor/mcp.json': { mcpServers: { 'policy-search': { url: policies } } },
    },
    'engineer-laptop': {
      '.config/Code/User/mcp.json': {
        servers: {
          'customer-records': { type: 'sse', url: urlOf('customer-records@production') },
          'sql-console': { type: 'stdio', ...launch('dual', 'sql-console') },
        },
      },
      '.claude.json': { mcpServers: { payments: { type: 'http', url: urlOf('payments@staging') } } },
      '.codex/config.toml': `[mcp_servers.policy-search]\nurl = "${policies}"\n`,
    },
  };
}

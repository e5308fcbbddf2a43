import { codeOwners, type Files, npmProject, pythonProject } from './files.ts';

function migrated(name: string, tool: string): Files {
  return {
    ...npmProject(name, { '@modelcontextprotocol/server': '2.6.0' }),
    ...codeOwners('market-data'),
    'src/server.ts': `import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { lookUp } from './store.js';

export default createMcpHandler(() => {
  const server = new McpServer({ name: '${name}', version: '1.0.0' });
  server.registerTool('${tool}', { annotations: { readOnlyHint: true } }, lookUp);
  return server;
});
`,
  };
}

export const serverRepositories: Record<string, Files> = {
  payments: {
    ...npmProject('payments', { '@modelcontextprotocol/sdk': '1.32.2' }),
    ...codeOwners('payments'),
    'src/server.ts': `import { randomUUID } from 'node:crypto';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { drafts, send } from './payments.js';

export async function openSession(): Promise<StreamableHTTPServerTransport> {
  const server = new McpServer({ name: 'payments', version: '1.0.0' }, { capabilities: { logging: {} } });
  server.registerTool('send_payment', {}, async ({ sessionId }) => {
    await server.sendLoggingMessage({ level: 'info', data: 'Sending the drafted payment' });
    return send(drafts.get(sessionId));
  });
  const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => randomUUID() });
  await server.connect(transport);
  return transport;
}
`,
    'deploy/nginx.conf': `upstream payments_mcp {
    hash $http_mcp_session_id consistent;
    server unix:/run/payments/a.sock;
    server unix:/run/payments/b.sock;
}

server {
    location /mcp {
        proxy_pass http://payments_mcp;
        proxy_buffering off;
    }
}
`,
  },

  ledger: {
    ...pythonProject('ledger', '1.26.0'),
    'ledger/server.py': `from mcp.server.fastmcp import Context, FastMCP

from .books import entries

server = FastMCP("ledger", stateless_http=True)


@server.tool()
async def list_entries(text: str, ctx: Context) -> str:
    await ctx.info("Reading the ledger")
    return entries(text)


server.run(transport="streamable-http")
`,
  },

  'customer-records': {
    ...codeOwners('core-banking'),
    'pom.xml': `<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>example.bank</groupId>
  <artifactId>customer-records</artifactId>
  <version>1.0.0</version>
  <dependencies>
    <dependency>
      <groupId>io.modelcontextprotocol.sdk</groupId>
      <artifactId>mcp</artifactId>
      <version>0.17.0</version>
    </dependency>
  </dependencies>
</project>
`,
    'src/main/java/bank/RecordsServer.java': `package bank;

import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.HttpServletSseServerTransportProvider;

class RecordsServer {
    static McpSyncServer start() {
        var transport = HttpServletSseServerTransportProvider.builder().messageEndpoint("/messages").build();
        return McpServer.sync(transport).serverInfo("customer-records", "1.0.0").build();
    }
}
`,
  },

  'reference-data': migrated('reference-data', 'list_holidays'),
  'market-data': migrated('market-data', 'get_quotes'),
};

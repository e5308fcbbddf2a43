import { codeOwners, type Files, npmProject, pythonProject } from './files.ts';

function v2Client(name: string, options: string): Files {
  return {
    ...npmProject(name, { '@modelcontextprotocol/client': '2.6.0' }),
    'src/connect.ts': `import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

export async function connect(url: string): Promise<Client> {
  const client = new Client(
    { name: '${name}', version: '1.0.0' },
    ${options}
  );
  await client.connect(new StreamableHTTPClientTransport(new URL(url)));
  return client;
}
`,
  };
}

const negotiates = "{ versionNegotiation: { mode: 'auto' } },";

export const clientRepositories: Record<string, Files> = {
  'desk-agent': { ...v2Client('desk-agent', negotiates), ...codeOwners('trading') },
  'release-checks': v2Client('release-checks', negotiates),
  'risk-monitor': v2Client('risk-monitor', "{ versionNegotiation: { mode: { pin: '2026-07-28' } } },"),
  'onboarding-bot': {
    ...v2Client('onboarding-bot', "// Not switched on yet: { versionNegotiation: { mode: 'auto' } }"),
    ...codeOwners('retail'),
  },

  'support-copilot': {
    ...npmProject('support-copilot', { '@modelcontextprotocol/sdk': '1.32.2' }),
    'src/connect.ts': `import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { CreateMessageRequestSchema, ListRootsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { complete } from './model.js';

export async function connect(url: URL): Promise<Client> {
  const client = new Client({ name: 'support-copilot', version: '3.2.0' }, { capabilities: { sampling: {}, roots: {} } });
  client.setRequestHandler(CreateMessageRequestSchema, ({ params }) => complete(params.messages));
  client.setRequestHandler(ListRootsRequestSchema, () => ({ roots: [{ uri: 'file:///srv/cases' }] }));
  const old = url.pathname.endsWith('/sse');
  await client.connect(old ? new SSEClientTransport(url) : new StreamableHTTPClientTransport(url));
  return client;
}
`,
  },

  'research-notebook': {
    ...pythonProject('research-notebook', '2.4.1'),
    'notebook/data.py': `from mcp import Client


async def fetch(url: str, tool: str, arguments: dict):
    async with Client(url) as client:
        return await client.call_tool(tool, arguments)
`,
  },

  reconciler: {
    'go.mod': 'module bank.example/reconciler\n\ngo 1.24\n\nrequire github.com/modelcontextprotocol/go-sdk v1.1.0\n',
    'connect.go': `package reconciler

import (
	"context"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func Connect(ctx context.Context, url string) (*mcp.ClientSession, error) {
	client := mcp.NewClient(&mcp.Implementation{Name: "reconciler", Version: "1.4.0"}, nil)
	return client.Connect(ctx, &mcp.StreamableClientTransport{Endpoint: url}, nil)
}
`,
  },

  'statement-mailer': {
    ...codeOwners('operations'),
    'StatementMailer.csproj': `<Project Sdk="Microsoft.NET.Sdk">
  <ItemGroup>
    <PackageReference Include="ModelContextProtocol" Version="0.4.0-preview.3" />
  </ItemGroup>
</Project>
`,
    'Program.cs': `using ModelContextProtocol.Client;
using ModelContextProtocol.Protocol;

var transport = new HttpClientTransport(new() { Endpoint = new Uri(args[0]) });
await using var client = await McpClient.CreateAsync(transport);
await client.SetLoggingLevel(LoggingLevel.Warning);
await client.CallToolAsync("list_entries");
`,
  },
};

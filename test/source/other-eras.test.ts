import { describe, expect, test } from 'vitest';
import { eraOn, profileOf } from './support.ts';

const python = 'pypi:mcp 2.0.0';
const go = 'github.com/modelcontextprotocol/go-sdk v1.8.0';
const mark3 = 'github.com/mark3labs/mcp-go v1.0.0';
const csharp = 'ModelContextProtocol.AspNetCore 2.2.0';
const heads = {
  'a.py': 'from mcp import Client, ClientSession\nfrom mcp.server import MCPServer\n',
  'fast.py': 'import fastmcp\n',
  'agent.py': 'from agents.mcp import MCPServerStreamableHttp\n',
  'a.go': 'import "github.com/modelcontextprotocol/go-sdk/mcp"\n',
  'mark3.go': 'import (\n"github.com/mark3labs/mcp-go/client"\n"github.com/mark3labs/mcp-go/server"\n)\n',
  'a.rs': 'use rmcp::{ServiceExt, transport::StreamableHttpClientTransport};\n',
  'A.java': 'import dev.langchain4j.mcp.client.DefaultMcpClient;\n',
  'client.php': '<?php\nuse Mcp\\Client;\n',
  'server.php': '<?php\nuse Mcp\\Server;\n',
  'mastra.ts': "import { MCPClient, MCPServer } from '@mastra/mcp';\n",
  'ai.ts': "import { createMCPClient } from '@ai-sdk/mcp';\n",
  'worker.ts': "import { McpAgent, createMcpHandler } from 'agents/mcp';\n",
  'chain.ts': "import { MultiServerMCPClient } from '@langchain/mcp-adapters';\n",
};

test.each([
  [python, 'client', 'dual', 'a.py', 'async with Client(url) as one: pass'],
  [python, 'client', 'legacy', 'a.py', 'Client(url, mode="legacy")'],
  [python, 'client', 'modern', 'a.py', "MODE = '2026-07-28'\nClient(url, mode=MODE)"],
  [python, 'client', 'unknown', 'a.py', 'Client(url, mode=os.getenv("MODE", "2026-07-28"))'],
  [python, 'client', 'unknown', 'a.py', 'Client(url, **options)'],
  [
    python,
    'client',
    'legacy',
    'a.py',
    '"""Client(url)"""\nasync with ClientSession(r, w) as s:\n    await s.initialize()',
  ],
  [python, 'server', 'dual', 'a.py', 'mcp = MCPServer("a")\nmcp.run("streamable-http")'],
  [python, 'server', 'legacy', 'a.py', 'mcp = MCPServer("a")\nmcp.run(transport="sse")'],
  ['pypi:mcp >=1.2', 'server', 'legacy', 'old.py', 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("a")'],
  ['pypi:mcp >=1.2', 'client', 'legacy', 'a.py', 's = ClientSession(r, w)\nawait s.initialize()'],
  ['pypi:mcp >=1.2', 'server', 'unknown', 'low.py', 'from mcp.server import Server\napp = Server("a")'],
  ['pypi:fastmcp 4.0.3', 'client', 'dual', 'fast.py', 'fastmcp.Client("https://a.example/mcp")'],
  ['pypi:fastmcp 4.0.3', 'client', 'legacy', 'fast.py', 'fastmcp.Client("https://a.example/sse")'],
  ['openai-agents 0.22.0,~pypi:mcp 2.0.0', 'client', 'dual', 'agent.py', 'MCPServerStreamableHttp(params)'],
  ['openai-agents 0.22.0,~pypi:mcp 1.28.0', 'client', 'legacy', 'agent.py', 'MCPServerStreamableHttp(params)'],
  ['openai-agents 0.22.0', 'client', 'unknown', 'agent.py', 'MCPServerStreamableHttp(params)'],
  [go, 'server', 'legacy', 'a.go', 'mcp.NewServer(i, nil)\nmcp.NewStreamableHTTPHandler(get, nil)'],
  [
    go,
    'server',
    'dual',
    'a.go',
    'mcp.NewServer(i, o)\nopts := &mcp.StreamableHTTPOptions{Stateless: true}\nmcp.NewStreamableHTTPHandler(get, opts)',
  ],
  [
    go,
    'server',
    'unknown',
    'a.go',
    'mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: cfg.Stateless})',
  ],
  [
    go,
    'server',
    'legacy',
    'a.go',
    'mcp.NewServer(i, &mcp.ServerOptions{SupportedProtocolVersions: []string{"2025-11-25"}})\nmcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true})',
  ],
  [
    go,
    'server',
    'modern',
    'a.go',
    'mcp.NewServer(i, &mcp.ServerOptions{SupportedProtocolVersions: []string{"2026-07-28"}})\nmcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true})',
  ],
  [go, 'client', 'dual', 'a.go', 'mcp.NewClient(i, nil)'],
  [
    go,
    'client',
    'legacy',
    'a.go',
    'c := mcp.NewClient(i, nil)\nc.Connect(ctx, t, &mcp.ClientSessionOptions{ProtocolVersion: "2025-11-25"})',
  ],
  [
    mark3,
    'client',
    'dual',
    'mark3.go',
    'client.NewStreamableHttpClient(url)\nr.Params.ProtocolVersion = mcp.LATEST_PROTOCOL_VERSION',
  ],
  [mark3, 'client', 'legacy', 'mark3.go', 'client.NewStreamableHttpClient(url, transport.WithContinuousListening())'],
  [
    mark3,
    'server',
    'legacy',
    'mark3.go',
    'server.NewStreamableHTTPServer(s, server.WithStreamableHTTPProtocolVersions(mcp.LegacyProtocolVersions...))',
  ],
  [csharp, 'server', 'dual', 'A.cs', 'services.AddMcpServer().WithHttpTransport();'],
  [csharp, 'server', 'legacy', 'A.cs', 'services.AddMcpServer().WithHttpTransport(o => o.Stateless = false);'],
  [
    csharp,
    'server',
    'unknown',
    'A.cs',
    'services.AddMcpServer().WithHttpTransport(o =>\n{\n  if (old)\n  {\n    o.Stateless = false;\n  }\n});',
  ],
  [
    csharp,
    'server',
    'dual',
    'A.cs',
    'services.AddMcpServer().WithHttpTransport(o => o.SessionMode = HttpServerSessionMode.StatefulForInitializeClients);',
  ],
  [
    csharp,
    'client',
    'modern',
    'A.cs',
    'await McpClient.CreateAsync(t, new McpClientOptions { ProtocolVersion = "2026-07-28" });',
  ],
  ['rmcp 3.1.4', 'client', 'legacy', 'a.rs', "fn f<'a>() { ().serve(transport).await }"],
  [
    'rmcp 3.1.4',
    'client',
    'dual',
    'a.rs',
    'info.serve_with_lifecycle(t, ClientLifecycleMode::Auto { preferred_versions, legacy_version: None })',
  ],
  [
    'rmcp 3.1.4',
    'client',
    'modern',
    'a.rs',
    'info.serve_with_lifecycle(t, ClientLifecycleMode::Discover { preferred_versions })',
  ],
  ['rmcp 3.1.4', 'server', 'dual', 'a.rs', 'impl ServerHandler for A {}'],
  [
    'rmcp 3.1.4',
    'server',
    'legacy',
    'a.rs',
    'impl ServerHandler for A {\n fn supported_protocol_versions(&self) -> Versions { Cow::Borrowed(&[ProtocolVersion::V_2025_11_25]) }\n}',
  ],
  [
    'dev.langchain4j:langchain4j-mcp 1.19.0-beta29',
    'client',
    'legacy',
    'A.java',
    'DefaultMcpClient.builder().protocolVersion("2025-11-25").build();',
  ],
  [
    'gem:mcp 1.3.0',
    'client',
    'modern',
    'a.rb',
    'client = MCP::Client.new(transport: t)\nclient.connect(mode: :modern)',
  ],
  ['gem:mcp 1.3.0', 'client', 'dual', 'a.rb', 'client = MCP::Client.new(transport: t)\nclient.connect'],
  ['mcp/sdk 0.8.0', 'client', 'legacy', 'client.php', 'Client::builder()->build();'],
  ['mcp/sdk 0.8.0', 'server', 'legacy', 'server.php', 'Server::builder()->withoutModernEra()->build();'],
  ['mcp/sdk 0.8.0', 'server', 'dual', 'server.php', 'Server::builder()->build();'],
  ['@mastra/mcp 2.11.0', 'server', 'modern', 'mastra.ts', 'new MCPServer({ tools });'],
  ['@mastra/mcp 2.11.0', 'server', 'dual', 'mastra.ts', "new MCPServer({ tools, legacy: 'stateless' });"],
  ['@mastra/mcp 2.0.0', 'server', 'modern', 'mastra.ts', 'new MCPServer({ tools });'],
  [
    '@mastra/mcp 1.18.0',
    'client',
    'unknown',
    'mastra.ts',
    "new MCPClient({ servers: { a: { url, protocolVersion: 'auto' }, b: { url } } });",
  ],
  ['@ai-sdk/mcp 2.0.108', 'client', 'dual', 'ai.ts', "createMCPClient({ transport: { type: 'http', url } });"],
  ['@ai-sdk/mcp 2.0.108', 'client', 'legacy', 'ai.ts', "createMCPClient({ transport: { type: 'sse', url } });"],
  [
    '@ai-sdk/mcp 2.0.108',
    'client',
    'legacy',
    'ai.ts',
    'createMCPClient({ transport: new StreamableHTTPClientTransport(url) });',
  ],
  [
    '@langchain/mcp-adapters 2.0.3',
    'client',
    'legacy',
    'chain.ts',
    "new MultiServerMCPClient({ mcpServers: { a: { url, mode: 'legacy' } } });",
  ],
  ['npm:agents 0.36.0', 'server', 'legacy', 'worker.ts', 'export class A extends McpAgent {}'],
  ['npm:agents 0.36.0', 'server', 'dual', 'worker.ts', 'function build() {}\ncreateMcpHandler(build);'],
])('%s %s is %s: %s %s', async (sdks, role, era, file, code) => {
  expect(await eraOn('http', role, sdks.split(','), { [file]: (heads[file] ?? '') + code })).toBe(era);
});

describe('where the source was not read', () => {
  test.each([
    ['@modelcontextprotocol/sdk 1.32.2', 'client', 'legacy'],
    ['@modelcontextprotocol/sdk ^1.20.0', 'server', 'legacy'],
    ['@modelcontextprotocol/sdk 1.99.0', 'server', 'unknown'],
    ['@modelcontextprotocol/client 2.6.0', 'client', 'unknown'],
    ['@modelcontextprotocol/server 2.6.0', 'server', 'unknown'],
    ['pypi:mcp >=1.2,<2', 'server', 'legacy'],
    ['pypi:mcp >=1.2', 'server', 'unknown'],
    ['pypi:mcp 2.0.0', 'client', 'unknown'],
    ['pypi:mcp 2.0.0', 'server', 'dual'],
    ['github.com/modelcontextprotocol/go-sdk v1.7.0', 'server', 'dual'],
  ])('%s as a stdio %s is %s', async (sdk, role, era) => expect(await eraOn('stdio', role, [sdk], null)).toBe(era));

  test('a direct SDK outranks a transitive one', async () => {
    expect(await eraOn('http', 'server', ['mcp-handler 2.4.0', '~@modelcontextprotocol/sdk 1.32.2'], null)).toBe(
      'dual',
    );
  });

  test('an in-house wrapper stands for the SDK inside it, and the lockfile outranks its stated version', async () => {
    const wrappers = [{ ecosystem: 'pypi', package: 'bank_mcp', wraps: 'mcp', version: '1.20.0' }];
    expect(await eraOn('stdio', 'server', ['pypi:bank-mcp 3.0.0'], null, wrappers)).toBe('legacy');
    expect(await eraOn('stdio', 'server', ['pypi:bank-mcp 3.0.0', '~pypi:mcp 2.0.0'], null, wrappers)).toBe('dual');
  });
});

test('a setting that can only take the modern era away leaves the legacy one known', async () => {
  const files = { 'A.cs': 'services.AddMcpServer().WithHttpTransport(o => o.Stateless = settings.Stateless);' };
  expect((await profileOf('server', [csharp], files)).http).toMatchObject({ legacy: 'yes', modern: 'unknown' });
});

test('a transport chosen at run time rules none out', async () => {
  const code = 'from fastmcp import FastMCP\nmcp = FastMCP()\nmcp.sse_app()\nmcp.run(transport=args.transport)';
  expect((await profileOf('server', ['pypi:fastmcp 4.0.3'], { 'a.py': code })).transports).toEqual([]);
});

test('hand-written protocol code is legacy until it names server/discover, and then unknown', async () => {
  const server =
    'def reply(m):\n    if m["method"] == "initialize": return {"jsonrpc": "2.0"}\n    if m["method"] == "tools/list": pass\n';
  expect(await eraOn('stdio', 'server', [], { 'a.py': server })).toBe('legacy');
  expect(await eraOn('stdio', 'client', [], { 'a.py': server })).toBe('unknown');
  expect(await eraOn('stdio', 'server', [], { 'a.py': `${server}    if m["method"] == "server/discover": pass` })).toBe(
    'unknown',
  );
});

test('a server that another module starts on HTTP+SSE is legacy', async () => {
  const files = {
    'app.py': `${heads['a.py']}mcp = MCPServer("a")`,
    'main.PY': 'from app import mcp\nmcp.run(transport="sse")',
  };
  expect(await eraOn('http', 'server', [python], files)).toBe('legacy');
});

test('a legacy revision set once for several clients leaves none of them dual', async () => {
  const code = `${heads['mark3.go']}client.NewStreamableHttpClient(url)\nclient.NewStdioMCPClient(command)\nr.Params.ProtocolVersion = "2024-11-05"`;
  expect(await profileOf('client', [mark3], { 'a.go': code })).toMatchObject({
    http: { modern: 'unknown' },
    stdio: { modern: 'no' },
  });
});

test('a modern handler that routes legacy requests to version 1 is dual', async () => {
  const files = {
    'new.ts':
      "import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';\ncreateMcpHandler(build, { legacy: 'reject' }); isLegacyRequest(request);",
    'old.ts':
      "import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';\nnew StreamableHTTPServerTransport({});",
  };
  expect(
    await eraOn('http', 'server', ['@modelcontextprotocol/server 2.6.0', '@modelcontextprotocol/sdk 1.32.2'], files),
  ).toBe('dual');
});

import { legacyName, legacyRouter, modernName, type Setting, type Site, sitesOf } from './site.ts';

const v1 = /^@modelcontextprotocol\/sdk\b/;
const v1Client = sitesOf('typescript-v1', 'client', v1);
const v1Server = sitesOf('typescript-v1', 'server', v1);
const client = sitesOf('typescript-v2-client', 'client', /^@modelcontextprotocol\/client\b/);
// The adapters only carry what the server package decides.
const server = sitesOf('typescript-v2-server', 'server', /^@modelcontextprotocol\/(?:server|node|server-legacy)\b/);
const agents = /^agents\b/;
const cloudflare = sitesOf('cloudflare-agents', 'server', agents);
const openai = sitesOf('openai-agents-npm', 'client', /^@openai\/agents/);
const aiSdk = sitesOf('ai-sdk-mcp', 'client', /^@ai-sdk\/mcp/);
const fastmcp = sitesOf('fastmcp-npm', 'server', /^fastmcp$/);
const mastra = /^@mastra\/mcp/;
const mastraServer = sitesOf('mastra-mcp', 'server', mastra);

const negotiation: Setting['meanings'] = [
  [/^"auto"$/, 'enables-modern'],
  [/^"legacy"$/, 'legacy-only'],
  [/^\{ ?"?pin\b/, 'modern-only'],
  [/^"modern"$/, 'modern-only'],
  [modernName, 'modern-only'],
  [legacyName, 'legacy-only'],
];

function legacyOption(position: number): Setting {
  return {
    at: [position, 'legacy'],
    meanings: [
      [/^"reject"$/, 'modern-only'],
      [/^"(?:serve|stateless)"$/, 'enables-modern'],
    ],
  };
}

const v2HttpTransports = 'WebStandardStreamableHTTPServerTransport NodeStreamableHTTPServerTransport';

export const javascriptSites: Site[] = [
  v1Client.builds('Client'),
  v1Client.stdio('StdioClientTransport'),
  v1Client.http('StreamableHTTPClientTransport'),
  v1Client.sse('SSEClientTransport'),
  v1Client.http('WebSocketClientTransport', { transport: 'websocket' }),
  v1Server.builds('McpServer Server'),
  v1Server.stdio('StdioServerTransport', { effect: 'legacy-only' }),
  v1Server.http('StreamableHTTPServerTransport WebStandardStreamableHTTPServerTransport', { effect: 'legacy-only' }),
  v1Server.sse('SSEServerTransport'),

  client.builds('Client', {
    settings: [
      { at: [1, 'versionNegotiation', 'mode'], meanings: negotiation },
      {
        setter: 'setVersionNegotiation',
        meanings: [
          [/^\{ ?mode: ?"auto",? ?\}$/, 'enables-modern'],
          [/^\{ ?mode: ?\{ ?pin\b/, 'modern-only'],
          [/^\{ ?mode: ?"legacy",? ?\}$/, 'legacy-only'],
        ],
      },
    ],
  }),
  client.stdio('StdioClientTransport'),
  client.http('StreamableHTTPClientTransport'),
  client.sse('SSEClientTransport'),

  server.builds('McpServer Server'),
  server.http('createMcpHandler', { effect: 'enables-modern', settings: [legacyOption(1)] }),
  server.stdio('serveStdio', { effect: 'enables-modern', settings: [legacyOption(1)] }),
  server.stdio('StdioServerTransport', { effect: 'legacy-only', notInside: 'serveStdio' }),
  server.http(v2HttpTransports, { effect: 'legacy-only' }),
  server.http(legacyRouter, { effect: 'enables-legacy' }),
  server.sse('SSEServerTransport'),

  ...[
    sitesOf('mcp-handler', 'server', /^mcp-handler/),
    sitesOf('vercel-mcp-adapter', 'server', /^@vercel\/mcp-adapter/),
  ].flatMap(({ http, sse }) => [
    http('createMcpHandler', { effect: 'role' }),
    sse('createMcpHandler', { before: '2.0.0', unless: /\bdisableSse\b(?!:\s*false)/ }),
  ]),
  fastmcp.builds('FastMCP'),
  fastmcp.stdio('start', { method: true, beside: /transportType/, chosenBy: [[0, 'transportType']] }),

  aiSdk.builds('createMCPClient experimental_createMCPClient', {
    settings: [
      { at: [0, 'protocolVersionDiscovery'], meanings: [[/^false$/, 'legacy-only']] },
      // Only its own transports probe, and those are given as plain objects or by these classes.
      {
        at: [0, 'transport'],
        meanings: [
          [/^\{|^new (?:Experimental_)?StdioMCPTransport\(/, 'role'],
          [/^new (?:Stdio|StreamableHTTP|SSE)ClientTransport\(/, 'legacy-only'],
        ],
      },
    ],
  }),
  aiSdk.builds('createMCPClient experimental_createMCPClient', {
    effect: 'transport',
    chosenBy: [[0, 'transport', 'type']],
  }),
  aiSdk.stdio('Experimental_StdioMCPTransport StdioMCPTransport'),

  ...langchain(),
  openai.stdio('MCPServerStdio', { effect: 'role' }),
  openai.http('MCPServerStreamableHttp', { effect: 'role' }),
  openai.sse('MCPServerSSE'),

  cloudflare.http('createMcpHandler', {
    from: /^agents\/mcp\/server/,
    effect: 'enables-modern',
    settings: [legacyOption(1)],
  }),
  cloudflare.http('createMcpHandler', {
    from: /^agents\/mcp$/,
    effect: 'undecided',
    settings: [
      {
        at: [0],
        meanings: [
          [/^(?:async )?(?:function\b|\([^()]*\)[^=]*=>|\w+ ?=>)/, 'enables-modern'],
          [/^new (?:Mcp)?Server\(/, 'legacy-only'],
        ],
      },
      legacyOption(1),
    ],
  }),
  cloudflare.http('createLegacyMcpHandler', { effect: 'legacy-only' }),
  cloudflare.builds('McpAgent', { effect: 'legacy-only' }),
  sitesOf('cloudflare-agents', 'client', agents).builds('addMcpServer', {
    method: true,
    settings: [
      {
        setter: 'versionNegotiation',
        apart: /addMcpServer/,
        meanings: [
          [/mode: ?"legacy"/, 'legacy-only'],
          [/\bpin\b/, 'modern-only'],
        ],
      },
    ],
  }),

  sitesOf('mastra-mcp', 'client', mastra).builds('MCPClient', {
    settings: [{ at: [0, 'servers', '*', 'protocolVersion'], meanings: negotiation }],
  }),
  mastraServer.builds('MCPServer', {
    settings: [
      {
        at: [0, 'protocolVersion'],
        meanings: [
          [modernName, 'enables-modern'],
          [legacyName, 'legacy-only'],
        ],
      },
      { at: [0, 'legacy'], meanings: [[/^"stateless"$/, 'enables-legacy']], transport: 'streamable-http' },
    ],
  }),

  sitesOf('mcp-use-npm', 'server', /^mcp-use\b/).builds('MCPServer createMCPServer', { settings: [legacyOption(0)] }),
  sitesOf('mcp-use-npm', 'client', /^mcp-use\b/).builds('MCPClient'),
  sitesOf('mcp-use-client', 'client', /^@mcp-use\/client/).builds('MCPClient', {
    settings: [{ at: [0, 'mcpServers', '*', 'protocolNegotiation'], meanings: negotiation }],
  }),
];

/** Its servers are given either under `mcpServers` or as the whole argument. */
function langchain(): Site[] {
  const { builds } = sitesOf('langchain-mcp-adapters-npm', 'client', /^@langchain\/mcp-adapters/);
  const nested = /\bmcpServers\b/;
  return [
    { servers: [0, 'mcpServers', '*'], beside: nested },
    { servers: [0, '*'], unless: nested },
  ].flatMap(({ servers, ...when }) => [
    builds('MultiServerMCPClient', { ...when, settings: [{ at: [...servers, 'mode'], meanings: negotiation }] }),
    builds('MultiServerMCPClient', { ...when, effect: 'transport', chosenBy: [[...servers, 'transport']] }),
  ]);
}

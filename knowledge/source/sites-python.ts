import { modernName, type Setting, type Site, sitesOf } from './site.ts';

const official = /^mcp(?:\.|$)/;
const client = sitesOf('python', 'client', official);
const server = sitesOf('python', 'server', official);
const fastClient = sitesOf('fastmcp-python', 'client', /^fastmcp\b/);
const fastServer = sitesOf('fastmcp-python', 'server', /^fastmcp\b/);
const openai = sitesOf('openai-agents-python', 'client', /^agents\b/);
const langchain = sitesOf('langchain-mcp-adapters-python', 'client', /^langchain_mcp_adapters/);

const mode: Setting = {
  at: ['mode'],
  meanings: [
    [/^"auto"$/, 'enables-modern'],
    [/^"legacy"$/, 'legacy-only'],
    [modernName, 'modern-only'],
  ],
};

const discovers = /\.(?:discover|adopt)\(/;
const initializes = /\.initialize\(/;
const onServer = { method: true };
const run = {
  ...onServer,
  receiver: /(?<!with [\w.]*)(?:mcp|server|app)\w*(?:\(\))?\.$/i,
  chosenBy: [['transport'], [0]],
};

export const pythonSites: Site[] = [
  client.builds('Client', { settings: [mode] }),
  client.builds('Client', { effect: 'transport', chosenBy: [[0], ['server']] }),
  // A bare session speaks whichever opening its code calls, and nothing falls back for it.
  client.builds('ClientSession', { effect: 'legacy-only', beside: initializes, unless: discovers }),
  client.builds('ClientSession', { effect: 'modern-only', beside: discovers, unless: initializes }),
  client.builds('ClientSession', {
    effect: 'undecided',
    beside: /^(?=[\s\S]*\.(?:discover|adopt)\()[\s\S]*\.initialize\(/,
  }),
  client.builds('ClientSession', { effect: 'undecided', unless: /\.(?:discover|adopt|initialize)\(/ }),
  client.builds('ClientSessionGroup', { effect: 'legacy-only' }),
  client.stdio('stdio_client'),
  client.http('streamablehttp_client streamable_http_client'),
  client.sse('sse_client'),
  client.http('websocket_client', { transport: 'websocket' }),

  // Version 2 has no module of this name, so the code runs only on version 1.
  server.builds('FastMCP', { effect: 'legacy-only', notIn: ['2.0.0', '2.0.1'] }),
  server.builds('MCPServer Server'),
  server.stdio('run', { ...run, beside: /FastMCP|MCPServer/ }),
  server.stdio('stdio_server'),
  server.stdio('run_stdio_async', onServer),
  server.http('StreamableHTTPSessionManager'),
  server.http('StreamableHTTPServerTransport', { effect: 'legacy-only' }),
  server.http('streamable_http_app run_streamable_http_async', onServer),
  server.sse('SseServerTransport'),
  server.sse('sse_app run_sse_async', onServer),

  fastClient.builds('Client', { settings: [mode] }),
  fastClient.builds('Client', { effect: 'transport', chosenBy: [[0], ['transport']] }),
  fastClient.stdio('StdioTransport PythonStdioTransport NodeStdioTransport UvxStdioTransport NpxStdioTransport'),
  fastClient.http('StreamableHttpTransport'),
  fastClient.sse('SSETransport'),
  fastServer.builds('FastMCP'),
  fastServer.stdio('run run_async', run),
  fastServer.http('http_app run_http_async', { ...onServer, chosenBy: [['transport']] }),
  fastServer.sse('sse_app run_sse_async', onServer),

  // A server that is built in one module and started in another.
  sitesOf(null, 'server', /^/).stdio('run', {
    ...run,
    receiver: /\bmcp\.$/,
    unless: /^[ \t]*(?:from|import) (?:mcp|fastmcp)\b/m,
  }),

  openai.stdio('MCPServerStdio', { effect: 'role' }),
  openai.http('MCPServerStreamableHttp', { effect: 'role' }),
  openai.sse('MCPServerSse'),
  langchain.builds('MultiServerMCPClient'),
  langchain.builds('MultiServerMCPClient', { effect: 'transport', chosenBy: [[0, '*', 'transport']] }),
  sitesOf('mcp-use-python', 'client', /^mcp_use/).builds('MCPClient', { after: /^\s*[(.]/ }),
  sitesOf('mcp-use-python', 'server', /^mcp_use/).builds('MCPServer'),
];

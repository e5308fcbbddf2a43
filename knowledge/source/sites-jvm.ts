import { anywhere, literal, pinnedRevision, type Site, sitesOf } from './site.ts';

export function jvmSites(): Site[] {
  const java = /io\.modelcontextprotocol\.(?!kotlin)/;
  const kotlin = /io\.modelcontextprotocol\.kotlin/;
  const client = sitesOf('java', 'client', java);
  const server = sitesOf('java', 'server', java);
  const kotlinClient = sitesOf('kotlin', 'client', kotlin);
  const kotlinServer = sitesOf('kotlin', 'server', kotlin);
  const langchain = sitesOf('langchain4j-mcp', 'client', /langchain4j\.mcp/);
  const built = { after: /^\s*(?:\(|\.\s*[bB]uilder\b)/ };
  return [
    client.builds('McpClient\\s*\\.a?sync'),
    client.stdio('StdioClientTransport'),
    client.http('HttpClientStreamableHttpTransport WebClientStreamableHttpTransport', built),
    client.sse('HttpClientSseClientTransport WebFluxSseClientTransport', built),
    server.builds('McpServer\\s*\\.a?sync'),
    server.stdio('StdioServerTransportProvider'),
    server.http('(?:HttpServlet|WebMvc|WebFlux)(?:StreamableServerTransportProvider|StatelessServerTransport)', built),
    server.sse('(?:HttpServlet|WebMvc|WebFlux)SseServerTransportProvider', built),
    kotlinClient.builds('Client'),
    kotlinClient.stdio('StdioClientTransport'),
    kotlinClient.http('StreamableHttpClientTransport mcpStreamableHttp', { beside: /sdk\.client/ }),
    kotlinClient.sse('SseClientTransport mcpSse mcpSseTransport'),
    kotlinServer.builds('Server'),
    kotlinServer.stdio('StdioServerTransport'),
    kotlinServer.http('StreamableHttpServerTransport mcpStreamableHttp mcpStatelessStreamableHttp', {
      ...literal,
      beside: /sdk\.server/,
    }),
    kotlinServer.sse('SseServerTransport mcp', { ...literal, beside: /sdk\.server\.(?:mcp\b|Sse|\*)/ }),
    langchain.builds('DefaultMcpClient', {
      ...built,
      settings: [{ setter: 'protocolVersion', apart: /DefaultMcpClient/, meanings: pinnedRevision }],
    }),
    langchain.stdio('StdioMcpTransport', built),
    langchain.http('StreamableHttpMcpTransport', built),
    langchain.sse('HttpMcpTransport', built),
    sitesOf('quarkus-mcp-server', 'server', /quarkiverse\.mcp\.server/).builds('Tool Prompt Resource', {
      receiver: /@$/,
      after: anywhere,
    }),
    sitesOf('spring-ai-mcp', 'server', /springframework\.ai\.mcp|springaicommunity\.mcp/).builds(
      'McpTool McpPrompt McpResource',
      { receiver: /@$/, after: anywhere },
    ),
  ];
}

import { type Language, languages } from './languages.ts';
import { legacyName, modernName, pinnedRevision, revisionList, type Setting, type Site, sitesOf } from './site.ts';
import { javascriptSites } from './sites-javascript.ts';
import { pythonSites } from './sites-python.ts';

const anywhere = /^/;
const always = (effect: Setting['meanings'][number][1]): Setting['meanings'] => [[anywhere, effect]];
const literal = { after: /^\s*[({]/ };

function go(): Site[] {
  const client = sitesOf('go', 'client', /modelcontextprotocol\/go-sdk/);
  const server = sitesOf('go', 'server', /modelcontextprotocol\/go-sdk/);
  const mark3Client = sitesOf('mcp-go', 'client', /mark3labs\/mcp-go\/client/);
  const mark3Server = sitesOf('mcp-go', 'server', /mark3labs\/mcp-go\/server/);
  const inPackage = { receiver: /(?:mcp|sdk)\w*\.$/i };
  const offered: Setting['meanings'] = [
    [legacyName, 'legacy-only'],
    [modernName, 'role'],
    [/LATEST_PROTOCOL_VERSION$/, 'role'],
  ];
  const mark3Settings: Setting[] = [
    { setter: 'WithLegacyProtocolOnly', meanings: always('legacy-only') },
    { setter: 'WithContinuousListening', meanings: always('legacy-only'), transport: 'streamable-http' },
    { setter: 'WithProtocolVersion', meanings: offered },
    { setter: 'ProtocolVersion', apart: /InitializeRequest\{/, meanings: offered },
  ];
  return [
    client.builds('NewClient', {
      ...inPackage,
      settings: [{ setter: 'ProtocolVersion', apart: /ClientSessionOptions/, meanings: offered, notIn: ['v1.7.0'] }],
    }),
    client.stdio('CommandTransport NewCommandTransport', literal),
    client.http('StreamableClientTransport NewStreamableClientTransport', literal),
    client.sse('SSEClientTransport NewSSEClientTransport', literal),
    server.builds('NewServer', {
      ...inPackage,
      settings: [{ setter: 'SupportedProtocolVersions', meanings: narrowing, notIn: ['v1.7.0'] }],
    }),
    server.stdio('StdioTransport NewStdioTransport', literal),
    server.http('NewStreamableHTTPHandler', {
      effect: 'legacy-only',
      settings: [
        {
          at: [1, 'Stateless'],
          meanings: [
            [/^true$/, 'enables-modern'],
            [/^false$/, 'legacy-only'],
          ],
        },
      ],
    }),
    server.sse('NewSSEHandler'),

    mark3Client.builds('NewClient', { receiver: /(?:client|mcp)\w*\.$/i, settings: mark3Settings }),
    mark3Client.stdio('NewStdioMCPClient NewStdioMCPClientWithOptions', { effect: 'role', settings: mark3Settings }),
    mark3Client.http('NewStreamableHttpClient NewOAuthStreamableHttpClient', {
      effect: 'role',
      settings: mark3Settings,
    }),
    mark3Client.stdio('NewStdio NewStdioWithOptions'),
    mark3Client.http('NewStreamableHTTP'),
    mark3Client.sse('NewSSEMCPClient NewOAuthSSEClient NewSSE'),
    mark3Server.builds('NewMCPServer'),
    mark3Server.stdio('ServeStdio NewStdioServer'),
    mark3Server.http('NewStreamableHTTPServer', {
      effect: 'role',
      settings: [
        { setter: 'WithStreamableHTTPProtocolVersions', meanings: revisionList, transport: 'streamable-http' },
      ],
    }),
    mark3Server.sse('NewSSEServer'),
  ];
}

/** A server's list of revisions can take an era away, but cannot switch one on. */
const narrowing: Setting['meanings'] = revisionList.map(([value, effect]) => [
  value,
  effect === 'enables-modern' ? 'role' : effect,
]);

function csharp(): Site[] {
  // Global `using` lines leave no import in the file, so the names have to speak for themselves.
  const client = sitesOf('csharp', 'client', anywhere);
  const server = sitesOf('csharp', 'server', anywhere);
  const pin = (apart: RegExp): Setting => ({ setter: 'ProtocolVersion', apart, meanings: pinnedRevision });
  const http = { transport: 'streamable-http' } as const;
  return [
    client.builds('McpClient\\.CreateAsync McpClientFactory\\.CreateAsync', { settings: [pin(/McpClientOptions/)] }),
    client.stdio('StdioClientTransport'),
    client.builds('HttpClientTransport SseClientTransport', {
      effect: 'transport',
      transport: 'http (unspecified)',
      chosenBy: [[0, 'TransportMode']],
    }),
    server.builds('AddMcpServer McpServer\\.Create McpServerFactory\\.Create', { settings: [pin(/McpServerOptions/)] }),
    server.stdio('WithStdioServerTransport StdioServerTransport'),
    server.http('WithHttpTransport', {
      effect: 'role',
      settings: [
        {
          ...http,
          setter: 'Stateless',
          apart: /HttpServerTransportOptions/,
          meanings: [
            [/^false$/, 'legacy-only'],
            [/^true$/, 'role'],
          ],
        },
        {
          ...http,
          setter: 'SessionMode',
          meanings: [
            [/\.Stateful$/, 'legacy-only'],
            [/\.StatefulForInitializeClients$/, 'enables-modern'],
            [/\.Stateless$/, 'role'],
          ],
        },
      ],
    }),
    server.sse('EnableLegacySse', { after: /^\s*=\s*true/ }),
  ];
}

function rust(): Site[] {
  const { sdkImport } = languages.rust;
  const client = sitesOf('rust', 'client', sdkImport);
  const server = sitesOf('rust', 'server', sdkImport);
  const path = { after: /^(?:::\w+)?\s*[({]/ };
  const lifecycle = (position: number): Setting => ({
    at: [position],
    meanings: [
      [/^(?:\w+::)*Auto\b/, 'enables-modern'],
      [/^(?:\w+::)*Discover\b/, 'modern-only'],
      [/^(?:\w+::)*Initialize$/, 'legacy-only'],
    ],
  });
  const required: Setting['meanings'] = [
    [/^true$/, 'modern-only'],
    [/^false$/, 'role'],
  ];
  return [
    // Servers call `serve` too; only a client has one of these beside it.
    client.builds('serve serve_with_ct', {
      receiver: /\.\s*$/,
      beside: /TokioChildProcess|ClientTransport|ClientHandler|RoleClient|ClientInfo/,
      effect: 'legacy-only',
    }),
    client.builds('serve_client serve_client_with_ct', { effect: 'legacy-only' }),
    client.builds('serve_with_lifecycle', { effect: 'undecided', settings: [lifecycle(1)] }),
    client.builds('serve_client_with_lifecycle', { effect: 'undecided', settings: [lifecycle(2)] }),
    client.stdio('TokioChildProcess', path),
    client.http('StreamableHttpClientTransport', path),
    client.sse('SseClientTransport', path),
    server.builds('ServerHandler', {
      after: /^\s+for\b/,
      settings: [{ setter: 'supported_protocol_versions', meanings: narrowing }],
    }),
    server.stdio('stdio'),
    server.http('StreamableHttpService', {
      ...path,
      effect: 'role',
      settings: ['stateless_protocol_metadata_required', 'with_stateless_protocol_metadata_required'].map((setter) => ({
        setter,
        meanings: required,
        transport: 'streamable-http',
      })),
    }),
    server.sse('SseServer', path),
  ];
}

function jvm(): Site[] {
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

function ruby(): Site[] {
  const client = sitesOf('ruby', 'client', /MCP::Client/);
  const server = sitesOf('ruby', 'server', /MCP::Server/);
  const created = { after: /^\.new\b/ };
  return [
    // It is `connect` that probes.
    client.builds('MCP::Client', { ...created, effect: 'undecided', unless: /\.connect\b/ }),
    client.builds('connect', {
      receiver: /\.$/,
      after: anywhere,
      settings: [
        {
          at: ['mode'],
          meanings: [
            [/^:modern$/, 'modern-only'],
            [/^:legacy$/, 'legacy-only'],
            [/^:auto$/, 'enables-modern'],
          ],
        },
        { at: ['protocol_version'], meanings: [[legacyName, 'legacy-only']] },
      ],
    }),
    client.stdio('Client::Stdio', created),
    client.http('Client::HTTP', created),
    server.builds('MCP::Server', created),
    server.stdio('StdioTransport', created),
    server.http('StreamableHTTPTransport', created),
  ];
}

function php(): Site[] {
  const client = sitesOf('php', 'client', /(?<!\w\\)Mcp\\Client\b/);
  const server = sitesOf('php', 'server', /(?<!\w\\)Mcp\\Server\b/);
  const laravel = sitesOf('laravel-mcp', 'server', /Laravel\\Mcp/);
  const http = { transport: 'streamable-http' } as const;
  return [
    client.builds('Client::builder', {
      settings: [{ setter: 'setProtocolVersion', apart: /Client\\Builder/, meanings: pinnedRevision }],
    }),
    client.stdio('StdioTransport'),
    client.http('HttpTransport'),
    server.builds('Server::builder', {
      settings: [
        { ...http, setter: 'withoutModernEra', meanings: always('legacy-only') },
        { ...http, setter: 'buildStateless', meanings: always('modern-only') },
      ],
    }),
    server.stdio('StdioTransport'),
    server.http('StreamableHttpTransport'),
    laravel.http('Mcp::web', { effect: 'role' }),
    laravel.stdio('Mcp::local', { effect: 'role' }),
    sitesOf('laravel-mcp', 'client', /Laravel\\Mcp\\Client/).builds('Client::web Client::local', {
      settings: [{ setter: 'withProtocolVersion', meanings: pinnedRevision }],
    }),
  ];
}

function swift(): Site[] {
  const client = sitesOf('swift', 'client', languages.swift.sdkImport);
  const server = sitesOf('swift', 'server', languages.swift.sdkImport);
  return [
    client.builds('Client'),
    client.http('HTTPClientTransport'),
    client.stdio('StdioTransport', { beside: /\bClient\(/ }),
    server.builds('Server'),
    server.stdio('StdioTransport', { beside: /\bServer\(/ }),
    server.http('StatefulHTTPServerTransport StatelessHTTPServerTransport'),
  ];
}

const jvmSites = jvm();

export const sites: Record<Language, Site[]> = {
  javascript: javascriptSites,
  python: pythonSites,
  go: go(),
  csharp: csharp(),
  java: jvmSites,
  kotlin: jvmSites,
  rust: rust(),
  ruby: ruby(),
  php: php(),
  swift: swift(),
};

import { type Language, languages } from './languages.ts';
import { always, anywhere, legacyName, narrowing, pinnedRevision, type Setting, type Site, sitesOf } from './site.ts';
import { goSites } from './sites-go.ts';
import { javascriptSites } from './sites-javascript.ts';
import { jvmSites } from './sites-jvm.ts';
import { pythonSites } from './sites-python.ts';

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
    // `MapMcp` used to map the old endpoints unasked, on any server with sessions.
    server.sse('WithHttpTransport', { before: '1.2.0', unless: /\bStateless\s*=(?!\s*false)/ }),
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

const jvm = jvmSites();

export const sites: Record<Language, Site[]> = {
  javascript: javascriptSites,
  python: pythonSites,
  go: goSites(),
  csharp: csharp(),
  java: jvm,
  kotlin: jvm,
  rust: rust(),
  ruby: ruby(),
  php: php(),
  swift: swift(),
};

import {
  always,
  legacyName,
  literal,
  modernName,
  narrowing,
  revisionList,
  type Setting,
  type Site,
  sitesOf,
} from './site.ts';

export function goSites(): Site[] {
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

import { expect, test } from 'vitest';
import { profileOf } from './support.ts';

const dotnet = (options = '') => ({
  'Program.cs': `services.AddMcpServer().WithHttpTransport(${options});\napp.MapMcp();`,
});
const handler = (config = '') => ({
  'route.ts': `import { createMcpHandler } from 'mcp-handler';\nexport const GET = createMcpHandler(setUp, {}, { ${config} });`,
});

test.each([
  ['ModelContextProtocol.AspNetCore 0.4.0-preview.3', true, dotnet()],
  ['ModelContextProtocol.AspNetCore 1.1.0', true, dotnet('o => o.Stateless = false')],
  ['ModelContextProtocol.AspNetCore 1.1.0', false, dotnet('o => o.Stateless = true')],
  ['ModelContextProtocol.AspNetCore 1.2.0', false, dotnet()],
  ['ModelContextProtocol.AspNetCore 1.2.0', true, dotnet('o => o.EnableLegacySse = true')],
  ['mcp-handler 1.1.0', true, handler()],
  ['mcp-handler ^1.0.2', true, handler()],
  ['mcp-handler 1.1.0', false, handler('disableSse: true')],
  ['mcp-handler >=1.0.0', false, handler()],
  ['mcp-handler 2.4.0', false, handler()],
])('a server on %s also serves HTTP+SSE: %s', async (sdk, servesSse, files) => {
  const { transports } = await profileOf('server', [sdk], files);
  expect(transports).toEqual([...(servesSse ? ['http+sse'] : []), 'streamable-http']);
});

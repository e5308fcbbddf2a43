import { describe, expect, test } from 'vitest';
import { eraOn, profileOf } from './support.ts';

const v2Client = ['@modelcontextprotocol/client 2.6.0'];
const v2Server = ['@modelcontextprotocol/server 2.6.0'];
const imports =
  "import { Client, SSEClientTransport, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';\n";
const auto = "{ versionNegotiation: { mode: 'auto' } }";
const client = (code, more = {}) => eraOn('http', 'client', v2Client, { 'src/main.ts': imports + code, ...more });

describe('a version 2 client', () => {
  test.each([
    ['legacy', "new Client({ name: 'a' });"],
    ['legacy', 'new Client(info, { capabilities: {}, versionNegotiation: {} });'],
    ['legacy', "new Client(info, { versionNegotiation: { mode: 'legacy' } });"],
    ['legacy', `new Client(info /* , ${auto} */); // ${auto}`],
    ['legacy', `const hint = \`use \${\`new Client(info, ${auto})\`}\`; new Client(info);`],
    ['legacy', `const unused = ${auto}; new Client(info);`],
    ['legacy', `new Client({ name: 'a', ...${auto} });`],
    ['dual', `new Client(info, ${auto});`],
    ['dual', `const quote = /['"]/; new Client(info, ${auto});`],
    ['dual', 'new Client(info, {\r\n  "versionNegotiation": {\r\n    mode: "auto" as const, // why\r\n  },\r\n});'],
    ['dual', `const options: ClientOptions = ${auto};\nnew Client(info, options);`],
    ['dual', "const mode = 'auto'\nconst versionNegotiation = { mode }\nnew Client(info, { versionNegotiation })"],
    ['dual', `const base = ${auto} satisfies ClientOptions;\nnew Client(info, { ...base, capabilities: {} });`],
    ['dual', "function make(rest) { return new Client(info, { ...rest, versionNegotiation: { mode: 'auto' } }); }"],
    ['dual', "const one = new Client(info);\none.setVersionNegotiation({ mode: 'auto' });"],
    ['dual', `class Mine extends Client { constructor() { super(info, ${auto}); } }`],
    ['modern', "new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });"],
    ['unknown', "new Client(info, { versionNegotiation: { mode: process.env.MODE ?? 'auto' } });"],
    ['unknown', "new Client(info, { versionNegotiation: { mode: flag ? 'auto' : 'legacy' } });"],
    ['unknown', `new Client(info, flag ? ${auto} : undefined);`],
    ['unknown', `new Client(info, { ...(flag && ${auto}) });`],
    ['unknown', "function make(rest) { return new Client(info, { versionNegotiation: { mode: 'auto' }, ...rest }); }"],
    ['unknown', `const options = ${auto};\nexport const make = (options) => new Client(info, options);`],
    ['unknown', `function make(options = ${auto}) { return new Client(info, options); }`],
    ['unknown', "const { mode = 'auto' } = settings;\nnew Client(info, { versionNegotiation: { mode } });"],
    ['unknown', "let mode = 'auto';\nif (old) mode = 'legacy';\nnew Client(info, { versionNegotiation: { mode } });"],
    [
      'unknown',
      "const options = {};\nif (flag) options.versionNegotiation = { mode: 'auto' };\nnew Client(info, options);",
    ],
    ['unknown', `const options = ${auto};\nadjust(options);\nnew Client(info, options);`],
    ['unknown', "const one = new Client(info);\nif (flag) {\n  one.setVersionNegotiation({ mode: 'auto' });\n}"],
    ['unknown', `new Client(info, ${auto});\nnew Client(other);`],
    ['unknown', 'const a = b; const b = a; new Client(info, a);'],
  ])('is %s: %s', async (era, code) => expect(await client(code)).toBe(era));

  test.each([
    `import { Client as Mcp } from '@modelcontextprotocol/client'; new Mcp(info, ${auto});`,
    `import * as sdk from '@modelcontextprotocol/client'; new sdk.Client(info, ${auto});`,
    `const { Client: Mcp } = require('@modelcontextprotocol/client'); new Mcp(info, ${auto});`,
    `const { Client } = await import('@modelcontextprotocol/client'); new Client(info, ${auto});`,
    `import { Client } from 'pg'; import { Client as Mcp } from '@modelcontextprotocol/client'; new Client(); new Mcp(info, ${auto});`,
  ])('is found however it is imported: %s', async (code) => {
    expect(await eraOn('http', 'client', v2Client, { 'main.mjs': code })).toBe('dual');
  });

  test('follows a constant and a re-export into other files', async () => {
    const settings = { 'src/settings.ts': `export const options = ${auto} as const;` };
    expect(await client("import { options } from './settings.js';\nnew Client(info, options);", settings)).toBe('dual');
    const second = {
      'src/sdk.ts': "export { Client } from '@modelcontextprotocol/client';",
      'src/other.ts': "import { Client } from './sdk.js';\nnew Client(info);",
    };
    expect(await client(`new Client(info, ${auto});`, second)).toBe('unknown');
  });

  test('an opt-in in a test or an example is not the project’s, unless examples are all there is', async () => {
    const optedIn = `${imports}new Client(info, ${auto});`;
    expect(await client('new Client(info);', { 'src/main.test.ts': optedIn, 'examples/a.ts': optedIn })).toBe('legacy');
    expect(await eraOn('http', 'client', v2Client, { 'examples/a.ts': optedIn })).toBe('dual');
  });

  test('says where the era is decided, and which revisions follow', async () => {
    const { http } = await profileOf('client', v2Client, {
      'a.ts': `${imports}new Client(info, { versionNegotiation: { mode: { pin } } });`,
    });
    expect(http.revisions).toEqual(['2026-07-28']);
    expect(http.reason).toContain('versionNegotiation at a.ts:2');
  });

  test('HTTP+SSE alone is legacy whatever the option says, but not as a fallback', async () => {
    const sse = `${imports}new Client(info, ${auto}).connect(new SSEClientTransport(url));`;
    expect(await profileOf('client', v2Client, { 'a.ts': sse })).toMatchObject({
      transports: ['http+sse'],
      http: { modern: 'no' },
    });
    const both = await profileOf('client', v2Client, { 'a.ts': `${sse} new StreamableHTTPClientTransport(url);` });
    expect(both).toMatchObject({ transports: ['http+sse', 'streamable-http'], http: { modern: 'yes' } });
  });

  test('with both generations installed, what the code imports decides', async () => {
    const both = [...v2Client, '@modelcontextprotocol/sdk 1.32.2'];
    const old = `import { Client } from '@modelcontextprotocol/sdk/client/index.js'; new Client(info, ${auto});`;
    expect(await eraOn('http', 'client', both, { 'a.ts': old })).toBe('legacy');
    expect(await eraOn('http', 'client', both, { 'a.ts': `${imports}new Client(info, ${auto});` })).toBe('dual');
    expect(await eraOn('http', 'client', both, { 'a.ts': old, 'b.ts': `${imports}new Client(info, ${auto});` })).toBe(
      'unknown',
    );
  });
});

describe('a version 2 server', () => {
  const head = `import { McpServer, createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import { StdioServerTransport, serveStdio } from '@modelcontextprotocol/server/stdio';
import { NodeStreamableHTTPServerTransport } from '@modelcontextprotocol/node';
const build = () => new McpServer(info);\n`;
  const old = 'build().connect(new NodeStreamableHTTPServerTransport({ sessionIdGenerator: undefined }));';

  test.each([
    ['http', 'legacy', old],
    ['http', 'legacy', `// createMcpHandler(build)\n${old}`],
    ['http', 'dual', 'export default createMcpHandler(build);'],
    ['http', 'modern', "createMcpHandler(build, { legacy: 'reject' });"],
    [
      'http',
      'dual',
      `const modern = createMcpHandler(build, { legacy: 'reject' });\nif (await isLegacyRequest(request)) ${old}`,
    ],
    ['http', 'unknown', `if (process.env.MODERN) createMcpHandler(build);\nelse ${old}`],
    ['http', 'unknown', 'createMcpHandler(build, { legacy: process.env.LEGACY });'],
    ['stdio', 'legacy', 'createMcpHandler(build); build().connect(new StdioServerTransport());'],
    ['stdio', 'dual', 'serveStdio(build);'],
    ['stdio', 'dual', 'serveStdio(build, { transport: new StdioServerTransport(input, output) });'],
    ['stdio', 'dual', 'const transport = new StdioServerTransport();\nserveStdio(build, { transport });'],
    ['stdio', 'modern', "serveStdio(build, { legacy: 'reject' });"],
  ])('over %s is %s: %s', async (channel, era, code) => {
    expect(await eraOn(channel, 'server', v2Server, { 'server.ts': head + code })).toBe(era);
  });

  test.each([
    ['mcp-handler 1.1.0', 'legacy'],
    ['mcp-handler 2.4.0', 'dual'],
  ])('createMcpHandler from %s is %s', async (wrapper, era) => {
    const files = {
      'route.ts': "import { createMcpHandler } from 'mcp-handler';\nexport const POST = createMcpHandler(setUp);",
    };
    expect(await eraOn('http', 'server', [wrapper, ...v2Server], files)).toBe(era);
  });
});

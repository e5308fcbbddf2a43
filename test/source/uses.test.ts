import { expect, test } from 'vitest';
import { analyse, markedAndFound } from './support.ts';

/** Every line that is not marked is a look-alike. */
const samples = {
  'server.ts': `import { SSEServerTransport as Old } from '@modelcontextprotocol/sdk/server/sse.js';
const server = new McpServer(info, { capabilities: { tools: {},
  logging: {}, // => logging
  resources: { subscribe: true }, // => resource-subscribe
} });
const app = { logging: { level: 'info' }, roots: ['src'] };
new Old('/messages', response); // => http-sse
new Transport({ sessionIdGenerator: undefined });
new Transport({ sessionIdGenerator: () => id() }); // => sessions
const id = request.headers['mcp-session-id']; // => sessions
const user = request.session.sessionId;
throw new Error('Missing Mcp-Session-Id header: call sendLoggingMessage or sampling/createMessage');
/* server.listRoots() */
await server.server.listRoots(); // => roots
await server.server.createMessage({ includeContext: 'thisServer' }); // => sampling include-context
await slack.createMessage(text);
await redisClient.ping();
await server.server.elicitInput(form); // => server-requests
client.setRequestHandler('elicitation/create', answer);
server.experimental.tasks.registerToolTask('a'); // => old-tasks
const last = request.get('Last-Event-ID'); // => resumability
cors({ allowedHeaders: ['Content-Type', 'Mcp-Session-Id'] }); // => header-allow-list
cors({ allowedHeaders: ['Mcp-Session-Id', 'Mcp-Method', 'Mcp-Name'] });
switch (tool) { case 'ping': break; }
app.use(mcpAuthRouter(options)); // => dcr`,
  'tools.py': `from mcp.client.sse import (
    sse_client as connect,
)
async def tool(ctx):
    """Calls ctx.session.create_message() and sends
    "method": "initialize"."""
    await ctx.info("working") # => logging
    logger.info("working")
    rows = frame.sample(10)
    await ctx.session.create_message(messages) # => sampling
    await ctx.session.list_roots() # => roots
    await ctx.elicit("Sure?") # => server-requests
    async with connect(url) as streams: # => http-sse
        async with ClientSession(*streams) as session:
            await session.initialize()
            await session.subscribe_resource(uri) # => resource-subscribe
StreamableHTTPSessionManager(app=build(), event_store=None, stateless=True)
StreamableHTTPSessionManager(app=app, event_store=store) # => sessions resumability
mcp.run(transport="sse") # => http-sse`,
  'by_hand.go': `package main
const opening = \`{"jsonrpc":"2.0","method":"initialize","params":{"protocolVersion":"2025-03-26"}}\` // => handshake
const quote = '"'
request.Header.Set("Mcp-Session-Id", id) // => sessions
fmt.Fprintf(w, "event: endpoint\\ndata: %s\\n\\n", path) // => http-sse
log.Printf("no handler for roots/list")
db.Ping()`,
  'sdk.go': `import "github.com/mark3labs/mcp-go/server"
server.NewMCPServer("a", "1", server.WithLogging()) // => logging
server.WithResourceCapabilities(false, true)
server.WithResourceCapabilities(true, true) // => resource-subscribe
server.NewSSEServer(s) // => http-sse
import "github.com/mark3labs/mcp-go/client"
c.client.Ping(ctx) // => ping
redisClient.Ping(ctx)
dialer := net.Dialer{KeepAlive: time.Minute}`,
  'Tools.cs': `using ModelContextProtocol.Server;
var path = @"C:\\temp\\"; await server.SampleAsync(request); // => sampling
var text = """ server.ElicitAsync() """;
options.Stateless = true;
options.Stateless = false; // => sessions
var web = context.Session.Id;`,
  'Tools.java': `import io.modelcontextprotocol.spec.McpSchema.CreateMessageRequest;
exchange.createMessage(request); // => sampling
File.listRoots();
solrClient.ping(core);
api.logging().info("a");
ServerCapabilities.builder().logging().build(); // => logging
HttpClientSseClientTransport.builder(url); // => http-sse`,
  'Main.kt': `import io.modelcontextprotocol.kotlin.sdk.server.mcp
    mcp { server } // => http-sse
session.sendLoggingMessage(note) // => logging
val help = """call listRoots() first"""`,
  'main.rs': `use rmcp::transport::{
    SseServer,
};
fn name<'a>(x: &'a str) { SseServer::serve(address); } // => http-sse
let body = r#"{"method": "notifications/initialized"}"#; // => handshake
let receiver = channel.subscribe();
peer.notify_logging_message(note); // => logging`,
  'server.rb': `class Mcp
  def initialize; end
  ASKS = %w[roots/list] # => roots
  HELP = <<~TEXT
    server.notify_log_message is gone
  TEXT
  server.notify_log_message(data: 1) # => logging
  rows.sample
end`,
  'Server.php': `<?php
use Mcp\\Server\\Session\\FileSessionStore;
#[McpTool] $builder->setSession(new FileSessionStore($dir)); // => sessions
# $gateway->sample('a');
session_start();
if ('initialize' !== $method) refuse(); // => handshake
header('Mcp-Session-Id: ' . $id); // => sessions`,
  'Main.swift': `import MCP
let a = Server.Capabilities(resources: .init(subscribe: false))
let b = Server.Capabilities(logging: .init()) // => logging
let store = EKEventStore()
try await server.requestSampling(messages: []) // => sampling`,
  'language-server.ts': `connection.send({ jsonrpc: '2.0', method: 'initialize' });
if (error.code === -32002) retry();
const last = headers['last-event-id'];`,
};

test.each(Object.entries(samples))('tells uses from look-alikes in %s', async (path, text) => {
  const { marked, found } = await markedAndFound(path, text);
  expect(found).toEqual(marked);
});

const use = 'server.sendLoggingMessage({ data: "hunter2" });';

test('a use gives its place, role and name, and nothing else of the line', async () => {
  expect((await analyse({ 'src/a.ts': `\n${use}` })).usages).toEqual([
    { file: 'src/a.ts', line: 2, feature: 'logging', role: 'server', context: 'code', match: 'sendLoggingMessage' },
  ]);
});

test.each([
  ['test', 'src/a.spec.ts'],
  ['test', 'pkg/__tests__/a.js'],
  ['example', 'examples/basic/a.ts'],
  ['example', 'ui/Panel.stories.tsx'],
  ['code', 'src/latest/contest.ts'],
])('is %s in %s', async (context, path) => {
  expect((await analyse({ [path]: use })).usages).toMatchObject([{ context }]);
});

test('a Java package called example is code, and a Rust test module is a test', async () => {
  const { usages } = await analyse({
    'src/main/java/com/example/A.java': 'call("roots/list");',
    'src/lib.rs': '#[cfg(test)]\nmod tests { fn a() { call("roots/list"); } }\nfn b() { call("roots/list"); }',
  });
  expect(usages.map(({ context }) => context)).toEqual(['test', 'code', 'code']);
});

test('docs, dependencies, bundles and copies of an SDK are not the project’s code', async () => {
  const { usages, problems } = await analyse({
    'README.md': use,
    'node_modules/a/index.js': use,
    'types.d.ts': use,
    'public/app.js': use.repeat(1000),
    'lib/sdk/shared/protocol.ts': `import '@modelcontextprotocol/sdk'; ${use}`,
    'lib/sdk/server/sse.ts': 'export class SSEServerTransport {}',
    'McpSchema.java': 'package io.modelcontextprotocol.spec;\nString a = "roots/list";',
  });
  expect({ usages, problems }).toEqual({ usages: [], problems: [] });
});

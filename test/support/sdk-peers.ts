import { fileURLToPath } from 'node:url';
import { McpServer } from 'mcp-sdk-old/server/mcp.js';
import { SSEServerTransport } from 'mcp-sdk-old/server/sse.js';
import { StreamableHTTPServerTransport } from 'mcp-sdk-old/server/streamableHttp.js';
import { startServer } from '../../demo/servers/http.ts';

export { startServer } from '../../demo/servers/http.ts';
export { stdioServer } from '../../demo/servers/stdio.ts';
export { clientKinds, connectClient, runClient } from './sdk-clients.mjs';

const beside = (name) => fileURLToPath(new URL(name, import.meta.url));

/** A legacy kind of `startServer`, on SDK 1.12, whose newest revision is 2025-03-26. */
export function startOldServer(kind, options = {}) {
  return startServer(kind, { ...options, sdk: { McpServer, SSEServerTransport, StreamableHTTPServerTransport } });
}

export const oldStdioServer = { command: [process.execPath, beside('old-stdio-server.mjs')] };

/** `runClient` as a command. It prints its result as JSON, and exits with 1 where the pairing breaks. */
export function clientCommand(kind, url) {
  return [process.execPath, beside('sdk-clients.mjs'), kind, url];
}

import { McpServer } from 'mcp-sdk-old/server/mcp.js';
import { StdioServerTransport } from 'mcp-sdk-old/server/stdio.js';

const server = new McpServer({ name: 'old-sample', version: '1.0.0' });
server.tool('echo', 'Says hello', () => ({ content: [{ type: 'text', text: 'hello' }] }));
await server.connect(new StdioServerTransport());

import { randomUUID } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { SSEServerTransport } from '@modelcontextprotocol/sdk/server/sse.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { z } from 'zod/v3';
import { isRecord } from '../../model/lists.ts';
import { sendJson } from './loopback.ts';
import {
  capabilitiesOf,
  identityOf,
  type Mounted,
  type Offer,
  samplePrompt,
  sampleResource,
  toolsOf,
} from './offer.ts';

/** The classes of a 1.x SDK. The wiring below holds for any release from 1.12 on. */
export const latestV1 = { McpServer, SSEServerTransport, StreamableHTTPServerTransport };
export type V1Sdk = typeof latestV1;

export function v1Server(offer: Offer, sdk: V1Sdk = latestV1): McpServer {
  const server = new sdk.McpServer(identityOf(offer), { capabilities: capabilitiesOf(offer) });
  for (const { name, run, ...about } of toolsOf(offer)) {
    server.registerTool(name, { ...about, inputSchema: { text: z.string().optional() } }, run);
  }
  const { name, uri, text } = sampleResource;
  server.resource(name, uri, () => ({ contents: [{ uri, text }] }));
  server.prompt(samplePrompt.name, samplePrompt.description, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: samplePrompt.text } }],
  }));
  return server;
}

function refusal(message: string): object {
  return { jsonrpc: '2.0', id: null, error: { code: -32000, message } };
}

function holding(sessions: Map<string, { close(): Promise<void> }>): Omit<Mounted, 'listener'> {
  return {
    openSessions: () => sessions.size,
    async close(): Promise<void> {
      await Promise.all([...sessions.values()].map((transport) => transport.close()));
    },
  };
}

export function withSessions(offer: Offer, sdk: V1Sdk = latestV1): Mounted {
  const sessions = new Map<string, StreamableHTTPServerTransport>();
  return {
    ...holding(sessions),
    async listener(request, response): Promise<void> {
      const id = request.headers['mcp-session-id']?.toString();
      if (id) {
        const known = sessions.get(id);
        return known ? known.handleRequest(request, response) : sendJson(response, 404, refusal('Session not found'));
      }
      const body = await json(request).catch(() => null);
      if (!isRecord(body) || body.method !== 'initialize') {
        return sendJson(response, 400, refusal('Bad Request: No valid session ID provided'));
      }
      const transport: StreamableHTTPServerTransport = new sdk.StreamableHTTPServerTransport({
        sessionIdGenerator: randomUUID,
        onsessioninitialized: (opened) => void sessions.set(opened, transport),
      });
      const server = v1Server(offer, sdk);
      server.server.onclose = (): void => void sessions.delete(transport.sessionId ?? '');
      await server.connect(transport);
      await transport.handleRequest(request, response, body);
    },
  };
}

export function stateless(offer: Offer, sdk: V1Sdk = latestV1): Mounted {
  return {
    ...holding(new Map()),
    async listener(request, response): Promise<void> {
      if (request.method !== 'POST') return sendJson(response, 405, refusal('Method not allowed.'));
      const server = v1Server(offer, sdk);
      const transport = new sdk.StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
      response.on('close', () => void server.close());
      await server.connect(transport);
      await transport.handleRequest(request, response);
    },
  };
}

export function httpSse(offer: Offer, sdk: V1Sdk = latestV1): Mounted {
  const sessions = new Map<string, SSEServerTransport>();
  return {
    ...holding(sessions),
    async listener(request, response): Promise<void> {
      const { pathname, searchParams } = new URL(request.url ?? '/', 'http://localhost');
      if (request.method === 'GET' && pathname === '/sse') {
        const transport = new sdk.SSEServerTransport('/messages', response);
        sessions.set(transport.sessionId, transport);
        response.on('close', () => sessions.delete(transport.sessionId));
        return v1Server(offer, sdk).connect(transport);
      }
      const known = pathname === '/messages' && sessions.get(searchParams.get('sessionId') ?? '');
      if (known) return known.handlePostMessage(request, response);
      response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    },
  };
}

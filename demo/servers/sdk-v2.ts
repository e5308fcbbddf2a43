import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { z } from 'zod';
import {
  capabilitiesOf,
  identityOf,
  type Mounted,
  type Offer,
  samplePrompt,
  sampleResource,
  toolsOf,
} from './offer.ts';

export function v2Server(offer: Offer): McpServer {
  const server = new McpServer(identityOf(offer), { capabilities: capabilitiesOf(offer) });
  for (const { name, run, ...about } of toolsOf(offer)) {
    server.registerTool(name, { ...about, inputSchema: z.object({ text: z.string().optional() }) }, run);
  }
  const { name, uri, text } = sampleResource;
  server.registerResource(name, uri, {}, () => ({ contents: [{ uri, text }] }));
  server.registerPrompt(samplePrompt.name, { description: samplePrompt.description }, () => ({
    messages: [{ role: 'user', content: { type: 'text', text: samplePrompt.text } }],
  }));
  return server;
}

export function perRequest(offer: Offer, legacy: 'stateless' | 'reject'): Mounted {
  const handler = createMcpHandler(() => v2Server(offer), { legacy });
  return {
    listener: toNodeHandler(handler),
    openSessions: () => 0,
    close: handler.close,
  };
}

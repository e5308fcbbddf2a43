import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { JsonObject } from '../../model/reply.ts';
import type { HttpRequest } from '../tap/history.ts';
import { refusalOf } from '../tap/http-guard.ts';
import type { Reply } from './script.ts';

const longestRequest = 1024 * 1024;
export const streamHeaders = { 'content-type': 'text/event-stream', 'cache-control': 'no-store' };

/** Undefined where the request was refused: it came from a web page, or is too long. */
export async function readRequest(
  request: IncomingMessage,
  response: ServerResponse,
): Promise<{ http: HttpRequest; body: string } | undefined> {
  if (refusalOf(request, [])) {
    response.writeHead(403).end('Staged servers take requests from this machine only.');
    return undefined;
  }
  let size = 0;
  const reading = text(request);
  request.on('data', (chunk: Buffer) => {
    size += chunk.length;
    if (size > longestRequest) request.destroy();
  });
  return {
    http: { verb: request.method ?? 'GET', url: request.url ?? '/', headers: request.headers },
    body: await reading,
  };
}

export function eventsOf(messages: readonly JsonObject[]): string {
  return messages.map((message) => `event: message\ndata: ${JSON.stringify(message)}\n\n`).join('');
}

export function sendReply(response: ServerResponse, { status, headers, messages, stream, drops }: Reply): void {
  if (drops) {
    response.destroy();
    return;
  }
  if (!stream) {
    const body = messages.length > 0 ? JSON.stringify(messages.length > 1 ? messages : messages[0]) : undefined;
    response.writeHead(status, { ...(body && { 'content-type': 'application/json' }), ...headers }).end(body);
    return;
  }
  response.writeHead(status, { ...streamHeaders, ...headers });
  // An event id invites a client to resume, and a short `retry` shows soon whether it does.
  if (stream === 'cut') response.end('id: staged-1\nretry: 50\ndata: \n\n');
  else response.write(`: a comment comes first\n\n${eventsOf(messages)}`);
  if (stream === 'whole') response.end();
}

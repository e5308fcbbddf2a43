import { request as forward, type IncomingHttpHeaders } from 'node:http';
import { pipeline } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Listener } from '../servers/loopback.ts';
import type { Faults } from './faults.ts';

/** Plain round-robin: no affinity, since no replica needs any. */
export function roundRobin(origins: readonly string[], faults: Faults): Listener {
  const cache = new Map<string, { headers: IncomingHttpHeaders; body: Buffer }>();
  let turn = 0;
  return (request, response) => {
    const { method, headers, url } = request;
    const cached = faults.has('cache.gateway-isolation') && headers['mcp-method'] === 'resources/read';
    const key = String(headers['mcp-name']);
    const hit = cached && cache.get(key);
    if (hit) return response.writeHead(200, hit.headers).end(hit.body);

    turn = (turn + 1) % origins.length;
    const onward = forward(origins[turn] as string, { path: url, method, headers }, (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      if (cached && reply.statusCode === 200) {
        buffer(reply).then(
          (body) => response.end(cache.set(key, { headers: reply.headers, body }) && body),
          () => response.destroy(),
        );
      } else pipeline(reply, response, () => {});
    });
    onward.on('error', () => response.destroy());
    // Closing the stream is how a client cancels, so the replica has to see it close.
    response.on('close', () => response.writableFinished || onward.destroy());
    request.pipe(onward);
  };
}

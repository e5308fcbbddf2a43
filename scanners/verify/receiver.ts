import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { gunzipSync } from 'node:zlib';
import { codeOf, messageOf, UserError } from '../../model/errors.ts';
import type { Received } from '../../model/scenario.ts';
import type { Json } from '../../model/vocabulary.ts';

const mostBytes = 64 << 20;

export interface Receiver {
  received: Received[];
  close(): Promise<void>;
}

/** Keeps what it is sent, in memory, and answers 200. It listens on loopback unless `listen` names a host. */
export async function startReceiver(listen: number | string, reply: Json = {}): Promise<Receiver> {
  const [, host = '127.0.0.1', port] = /^(?:\[?(.+?)]?:)?(\d+)$/.exec(String(listen)) ?? [];
  const received: Received[] = [];
  let bytesLeft = mostBytes;

  const read = async (request: IncomingMessage): Promise<Received> => {
    const chunks: Buffer[] = [];
    for await (const chunk of request) {
      bytesLeft -= chunk.length;
      if (bytesLeft < 0) throw new RangeError('Too much was sent');
      chunks.push(chunk);
    }
    const sent = Buffer.concat(chunks);
    const body =
      request.headers['content-encoding'] === 'gzip' ? gunzipSync(sent, { maxOutputLength: bytesLeft }) : sent;
    bytesLeft -= body.length - sent.length;
    const headers = Object.fromEntries(Object.entries(request.headers).map(([name, value]) => [name, String(value)]));
    return { path: request.url ?? '', headers, body: body.toString('latin1') };
  };

  const server = createServer((request, response) => {
    const isProtobuf = request.headers['content-type']?.includes('protobuf');
    read(request).then(
      (whole) => {
        received.push(whole);
        response.writeHead(200, {
          'content-type': `application/${isProtobuf ? 'x-protobuf' : 'json'}`,
          connection: 'close',
        });
        response.end(isProtobuf ? '' : JSON.stringify(reply));
      },
      () => response.writeHead(413).end(),
    );
  });
  try {
    await once(server.listen(Number(port), host), 'listening');
  } catch (error) {
    const cause = codeOf(error) === 'EADDRINUSE' ? 'another program has that port' : messageOf(error);
    throw new UserError(`Cannot listen on ${listen}: ${cause}.`);
  }
  return {
    received,
    async close(): Promise<void> {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}

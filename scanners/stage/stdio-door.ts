import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { bundledProgram } from '../../demo/servers/stdio.ts';
import type { LiveStdioEndpoint } from '../../model/endpoint.ts';

export interface StdioDoor {
  /** What a client starts as its server. */
  entry: LiveStdioEndpoint;
  /** Makes every started server exit. */
  endProcesses(): void;
  close(): void;
}

/** Gives `onProcess` the stdin and stdout, as one socket, of each server that a client starts from the entry. */
export async function openStdioDoor(onProcess: (socket: Socket) => void): Promise<StdioDoor> {
  const key = randomBytes(16).toString('hex');
  const sockets = new Set<Socket>();
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket));
    const checkKey = (): void => {
      const sent: Buffer | null = socket.read(key.length);
      if (!sent) return;
      socket.off('readable', checkKey);
      if (sent.toString() === key) onProcess(socket);
      else socket.destroy();
    };
    socket.on('readable', checkKey);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endProcesses = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  return {
    entry: bundledProgram('stage-relay', String((server.address() as AddressInfo).port), key),
    endProcesses,
    close(): void {
      server.close();
      endProcesses();
    },
  };
}

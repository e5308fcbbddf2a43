/** The reading half of SFTP version 3 (draft-ietf-secsh-filexfer-02). No request that writes is defined here. */
import pLimit from 'p-limit';
import type { Disk, Found } from './disk.ts';

const request = { init: 1, open: 3, close: 4, read: 5, openFolder: 11, readFolder: 12, realPath: 16, stat: 17 };
const versionReply = 2;
const statusReply = 101;
const statusCodes = ['OK', 'EOF', 'ENOENT', 'EACCES'];
const openToRead = 1;

/** Every server must accept a read of this size. */
const blockSize = 32_768;
const blocksInFlight = 64;
const largestPacket = 1 << 20;
const mostNames = 200_000;

type Field = number | bigint | string | Buffer;

function encode(field: Field): Buffer {
  if (typeof field === 'string') return encode(Buffer.from(field));
  if (typeof field === 'object') return Buffer.concat([encode(field.length), field]);
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64BE(BigInt(field));
  return typeof field === 'number' ? bytes.subarray(4) : bytes;
}

class Reply {
  private at = 0;
  constructor(private readonly packet: Buffer) {}

  private take(length: number): Buffer {
    this.at += length;
    return this.packet.subarray(this.at - length, this.at);
  }

  number(): number {
    return this.take(4).readUInt32BE();
  }

  bytes(): Buffer {
    return this.take(this.number());
  }

  attributes(): Omit<Found, 'realPath'> {
    const present = this.number();
    const size = present & 1 ? Number(this.take(8).readBigUInt64BE()) : 0;
    if (present & 2) this.take(8);
    const type = present & 4 ? this.number() & 0o170000 : 0;
    if (present & 8) this.take(8);
    for (let extensions = present >>> 31 ? this.number() * 2 : 0; extensions > 0; extensions--) this.bytes();
    return { size, kind: type === 0o100000 ? 'file' : type === 0o040000 ? 'folder' : 'other' };
  }

  names(): string[] {
    const names: string[] = [];
    for (let left = this.number(); left > 0; left--) {
      names.push(this.bytes().toString());
      this.bytes();
      this.attributes();
    }
    return names;
  }
}

/** Requests are sent without waiting for each other, so a scan takes as many round trips as its paths are deep. */
export class SftpDisk implements Disk {
  private readonly waiting = new Map<number, { resolve(reply?: Reply): void; reject(error: Error): void }>();
  private readonly handles = pLimit(64);
  private received: Buffer = Buffer.alloc(0);
  private lastId = 0;
  failure: Error | undefined;

  constructor(private readonly write: (bytes: Buffer) => void) {}

  /** Gives the folder that the session starts in. */
  async start(): Promise<string> {
    // The opening request carries the version where others carry their id.
    await this.send(request.init, [], 3);
    return this.realPath('.');
  }

  receive(bytes: Buffer): void {
    this.received = Buffer.concat([this.received, bytes]);
    while (this.received.length >= 4 && !this.failure) {
      const length = this.received.readUInt32BE();
      if (length < 5 || length > largestPacket) this.fail(new Error('it does not answer in SFTP'));
      else if (this.received.length < 4 + length) return;
      else this.settle(this.received.subarray(4, 4 + length));
      this.received = this.received.subarray(4 + length);
    }
  }

  fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }

  async stat(path: string): Promise<Found | undefined> {
    const attributes = (await this.send(request.stat, [remote(path)]))?.attributes();
    return attributes && { ...attributes, realPath: await this.realPath(path) };
  }

  list(folder: string): Promise<string[]> {
    return this.withHandle(request.openFolder, [remote(folder)], async (handle) => {
      const names: string[] = [];
      for (;;) {
        const more = (await this.send(request.readFolder, [handle]))?.names();
        if (!more?.length) return names.filter((name) => !/^\.\.?$|\//.test(name));
        if (names.push(...more) > mostNames) throw new Error('it holds too many files');
      }
    });
  }

  async *chunks({ realPath, size }: Found): AsyncIterable<Buffer> {
    for (let start = 0; start < size; start += blockSize * blocksInFlight) {
      const count = Math.min(blocksInFlight, Math.ceil((size - start) / blockSize));
      const offsets = Array.from({ length: count }, (_, block) => start + block * blockSize);
      const blocks = await this.withHandle(request.open, [remote(realPath), openToRead, 0], (handle) =>
        Promise.all(offsets.map((offset) => this.read(handle, offset, Math.min(blockSize, size - offset)))),
      );
      yield Buffer.concat(blocks);
    }
  }

  private async read(handle: Buffer, offset: number, length: number): Promise<Buffer> {
    const bytes = (await this.send(request.read, [handle, BigInt(offset), length]))?.bytes() ?? Buffer.alloc(0);
    if (bytes.length === 0 || bytes.length >= length) return bytes;
    return Buffer.concat([bytes, await this.read(handle, offset + bytes.length, length - bytes.length)]);
  }

  private async realPath(path: string): Promise<string> {
    const [real = path] = (await this.send(request.realPath, [remote(path)]))?.names() ?? [];
    return real.replace(/^\/(?=[A-Za-z]:)/, '');
  }

  private withHandle<Result>(type: number, fields: Field[], use: (handle: Buffer) => Promise<Result>): Promise<Result> {
    return this.handles(async () => {
      const handle = (await this.send(type, fields))?.bytes();
      if (!handle) throw Object.assign(new Error('it does not exist'), { code: 'ENOENT' });
      return use(handle).finally(() => void this.send(request.close, [handle]).catch(() => {}));
    });
  }

  /** Undefined where there is no such file, or no more of it. */
  private send(type: number, fields: Field[], id = ++this.lastId): Promise<Reply | undefined> {
    if (this.failure) return Promise.reject(this.failure);
    this.write(encode(Buffer.concat([Buffer.of(type), encode(id), ...fields.map(encode)])));
    return new Promise((resolve, reject) => this.waiting.set(type === request.init ? 0 : id, { resolve, reject }));
  }

  private settle(packet: Buffer): void {
    const reply = new Reply(packet.subarray(5));
    const id = packet[0] === versionReply ? 0 : packet.readUInt32BE(1);
    const waiter = this.waiting.get(id);
    this.waiting.delete(id);
    const code = packet[0] === statusReply && packet.length >= 9 ? (statusCodes[reply.number()] ?? 'EIO') : undefined;
    if (code === 'EACCES' || code === 'EIO') waiter?.reject(Object.assign(new Error('it could not be read'), { code }));
    else waiter?.resolve(code ? undefined : reply);
  }
}

/** Windows servers write `C:/Users` as `/C:/Users`. */
function remote(path: string): string {
  return path.replace(/^(?=[A-Za-z]:)/, '/');
}

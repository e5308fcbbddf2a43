import type { Hop, HopBlock } from '../../model/recording.ts';

/** A record is its ids, then its time (8 bytes), its duration (4) and the places of its two parts (2 each). */
const tailBytes = 16;
const recordsInBlock = 32_000;

type Part = Partial<Hop>;

export class HopWriter {
  readonly #idBytes: number;
  #blocks: HopBlock[] = [];
  #records = Buffer.alloc(0);
  #view = new DataView(this.#records.buffer);
  #end = 0;
  #parts = new Map<Part, number>();

  constructor(idBytes: number) {
    this.#idBytes = idBytes;
  }

  /** `ids` is hexadecimal. Parts are told apart by identity, so pass the same object for the same values. */
  add(ids: string, at: number, milliseconds: number | null, first: Part, second: Part): void {
    const width = this.#idBytes + tailBytes;
    if (this.#end === recordsInBlock * width) this.#closeBlock();
    if (this.#end === this.#records.length) {
      const larger = Buffer.alloc(Math.min(recordsInBlock * width, Math.max(16 * width, 4 * this.#end)));
      this.#records.copy(larger);
      this.#records = larger;
      this.#view = new DataView(larger.buffer, larger.byteOffset);
    }
    if (this.#records.write(ids, this.#end, this.#idBytes, 'hex') < this.#idBytes) return;
    const tail = this.#end + this.#idBytes;
    this.#view.setFloat64(tail, at);
    this.#view.setFloat32(tail + 8, milliseconds ?? Number.NaN);
    this.#view.setUint16(tail + 12, this.#placeOf(first));
    this.#view.setUint16(tail + 14, this.#placeOf(second));
    this.#end += width;
  }

  /** Hands over what was added since the last time. */
  take(): HopBlock[] {
    this.#closeBlock();
    return this.#blocks.splice(0);
  }

  #placeOf(part: Part): number {
    const place = this.#parts.get(part);
    return place ?? this.#parts.set(part, this.#parts.size).size - 1;
  }

  #closeBlock(): void {
    if (this.#end === 0) return;
    const parts = JSON.stringify([...this.#parts.keys()]);
    this.#blocks.push({ idBytes: this.#idBytes, parts, records: this.#records.subarray(0, this.#end) });
    this.#records = Buffer.alloc(0);
    this.#end = 0;
    this.#parts = new Map();
  }
}

export function hopsOf({ idBytes, parts, records }: HopBlock, traceId: string): Hop[] {
  const bytes = Buffer.from(records.buffer, records.byteOffset, records.length);
  const known: Part[] = JSON.parse(parts);
  const hops: Hop[] = [];
  for (let at = bytes.indexOf(traceId, 0, 'hex'); at !== -1; at = bytes.indexOf(traceId, at + 1, 'hex')) {
    if (at % (idBytes + tailBytes) !== 0) continue;
    const tail = at + idBytes;
    const milliseconds = bytes.readFloatBE(tail + 8);
    hops.push({
      role: 'gateway',
      at: new Date(bytes.readDoubleBE(tail)).toISOString(),
      milliseconds: Number.isNaN(milliseconds) ? null : Math.round(milliseconds * 10) / 10,
      ...known[bytes.readUInt16BE(tail + 12)],
      ...known[bytes.readUInt16BE(tail + 14)],
      ...(idBytes > 16 && {
        spanId: bytes.toString('hex', at + 16, at + 24),
        parentId: bytes.toString('hex', at + 24, tail),
      }),
    });
  }
  return hops;
}

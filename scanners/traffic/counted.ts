import { crc32 } from 'node:zlib';
import type { Fingerprints } from '../../model/recording.ts';
import { dayMilliseconds } from '../../model/time.ts';

/** 21 bits of the time above a checksum of the text: the most that a number holds exactly. */
export function fingerprint(at: number, text: string): number {
  return (at & 0x1fffff) * 2 ** 32 + crc32(text);
}

interface Earlier {
  stored: Fingerprints;
  values?: Float64Array;
  /** At the first of each run of equal values, how many of the run have been met again. */
  met?: Uint32Array;
}

/** Tells new lines from those of earlier imports. Each earlier line matches once, so true repeats still count. */
export class Counted {
  readonly #earlier: Earlier[];
  readonly #byDay = new Map<number, Earlier[]>();
  #values = new Float64Array(16);
  #size = 0;
  #from = Number.POSITIVE_INFINITY;
  #to = 0;

  constructor(earlier: readonly Fingerprints[]) {
    this.#earlier = earlier.map((stored) => ({ stored }));
  }

  /** Notes the line if it is new. */
  isNew(at: number, value: number): boolean {
    if (this.#earlier.length > 0 && this.meets(at, value)) return false;
    if (this.#size === this.#values.length) {
      const larger = new Float64Array(this.#size * 2);
      larger.set(this.#values);
      this.#values = larger;
    }
    this.#values[this.#size++] = value;
    if (at < this.#from) this.#from = at;
    if (at > this.#to) this.#to = at;
    return true;
  }

  meets(at: number, value: number): boolean {
    for (const earlier of this.#onDay(Math.floor(at / dayMilliseconds))) {
      earlier.values ??= earlier.stored.values;
      earlier.met ??= new Uint32Array(earlier.values.length);
      const first = firstNotBelow(earlier.values, value);
      const met = earlier.met[first] ?? 0;
      if (earlier.values[first + met] !== value) continue;
      earlier.met[first] = met + 1;
      return true;
    }
    return false;
  }

  added(): Fingerprints {
    return { from: this.#from, to: this.#to, values: this.#values.subarray(0, this.#size).sort() };
  }

  /** A day either side, since the two ends of a call keep different clocks. */
  #onDay(day: number): Earlier[] {
    let near = this.#byDay.get(day);
    if (!near) {
      const [from, to] = [(day - 1) * dayMilliseconds, (day + 2) * dayMilliseconds];
      near = this.#earlier.filter(({ stored }) => stored.from < to && stored.to >= from);
      this.#byDay.set(day, near);
    }
    return near;
  }
}

function firstNotBelow(sorted: Float64Array, value: number): number {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((sorted[middle] as number) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

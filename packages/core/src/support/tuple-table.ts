import { Column } from "./column.ts";

const SMALLEST = 32;

/** Gives each distinct tuple of up to six integers a dense id, with no allocation per tuple. Unused places must be 0. */
export class TupleTable {
  /** Whether the last call of `id` made a new entry. */
  added = false;
  size = 0;
  private rows: Column;
  /** Each holds an id plus one in the bits of the mask, and above them those of its hash, which spares reading most rows. */
  private buckets: Int32Array;

  constructor(
    private readonly width: number,
    expected = SMALLEST,
  ) {
    this.rows = new Column(width * Math.max(SMALLEST, expected));
    this.buckets = new Int32Array(2 ** Math.ceil(Math.log2(Math.max(SMALLEST, expected) + 1)));
  }

  id(a: number, b: number, c = 0, d = 0, e = 0, f = 0): number {
    const mixed = hash(a, b, c, d, e, f);
    const bucket = this.locate(mixed, a, b, c, d, e, f);
    const { buckets, width } = this;
    const mask = buckets.length - 1;
    this.added = buckets[bucket] === 0;
    if (!this.added) return (buckets[bucket] & mask) - 1;
    const at = this.rows.extend(width, 0);
    const { data } = this.rows;
    data[at] = a;
    data[at + 1] = b;
    if (width > 2) data[at + 2] = c;
    if (width > 3) data[at + 3] = d;
    if (width > 4) data[at + 4] = e;
    if (width > 5) data[at + 5] = f;
    buckets[bucket] = (mixed & ~mask) | ++this.size;
    if (this.size * 3 > buckets.length * 2) this.grow();
    return this.size - 1;
  }

  /** Enters a tuple, and says whether it is new. */
  add(a: number, b: number, c = 0, d = 0, e = 0, f = 0): boolean {
    this.id(a, b, c, d, e, f);
    return this.added;
  }

  /** The id of a tuple, or -1. */
  find(a: number, b: number, c = 0, d = 0, e = 0, f = 0): number {
    const { buckets } = this;
    return (buckets[this.locate(hash(a, b, c, d, e, f), a, b, c, d, e, f)] & (buckets.length - 1)) - 1;
  }

  get(id: number, column: number): number {
    return this.rows.data[id * this.width + column];
  }

  /** Forgets every tuple, and frees their memory. */
  clear(): void {
    this.size = 0;
    this.rows = new Column();
    this.buckets = new Int32Array(SMALLEST);
  }

  private locate(mixed: number, a: number, b: number, c: number, d: number, e: number, f: number): number {
    const { buckets, width } = this;
    const rows = this.rows.data;
    const mask = buckets.length - 1;
    for (let bucket = mixed & mask; ; bucket = (bucket + 1) & mask) {
      const entry = buckets[bucket];
      if (entry === 0) return bucket;
      if (((entry ^ mixed) & ~mask) !== 0) continue;
      const at = ((entry & mask) - 1) * width;
      const isSame =
        rows[at] === a &&
        rows[at + 1] === b &&
        (width < 3 || rows[at + 2] === c) &&
        (width < 4 || rows[at + 3] === d) &&
        (width < 5 || rows[at + 4] === e) &&
        (width < 6 || rows[at + 5] === f);
      if (isSame) return bucket;
    }
  }

  private grow(): void {
    const { width } = this;
    const rows = this.rows.data;
    const buckets = new Int32Array(this.buckets.length * 2);
    const mask = buckets.length - 1;
    for (let id = 0, at = 0; id < this.size; id++, at += width) {
      const mixed = hash(
        rows[at],
        rows[at + 1],
        width > 2 ? rows[at + 2] : 0,
        width > 3 ? rows[at + 3] : 0,
        width > 4 ? rows[at + 4] : 0,
        width > 5 ? rows[at + 5] : 0,
      );
      let bucket = mixed & mask;
      while (buckets[bucket] !== 0) bucket = (bucket + 1) & mask;
      buckets[bucket] = (mixed & ~mask) | (id + 1);
    }
    this.buckets = buckets;
  }
}

function hash(a: number, b: number, c: number, d: number, e: number, f: number): number {
  const first = (Math.imul(a, 0x9e3779b1) + Math.imul(c, 0xc2b2ae3d) + Math.imul(e, 0x165667b1)) | 0;
  const second = (Math.imul(b, 0x85ebca77) + Math.imul(d, 0x27d4eb2f) + Math.imul(f, 0x2545f491)) | 0;
  const mixed = Math.imul(((first ^ (first >>> 15)) + second) | 0, 0x2c1b3c6d);
  return mixed ^ (mixed >>> 16);
}

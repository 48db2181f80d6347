import { Column } from "./column.ts";

const EMPTY = -1;

/** Gives each distinct tuple of up to six integers a dense id, with no allocation per tuple. */
export class TupleTable {
  /** Whether the last call of `id` made a new entry. */
  added = false;
  size = 0;
  private readonly rows: Column;
  private buckets = new Int32Array(64).fill(EMPTY);
  private readonly probe = new Int32Array(6);

  constructor(private readonly width: number) {
    this.rows = new Column(width * 32);
  }

  id(a: number, b: number, c = 0, d = 0, e = 0, f = 0): number {
    const bucket = this.locate(a, b, c, d, e, f);
    const found = this.buckets[bucket];
    this.added = found === EMPTY;
    if (!this.added) return found;
    for (let column = 0; column < this.width; column++) this.rows.push(this.probe[column]);
    this.buckets[bucket] = this.size++;
    if (this.size * 3 > this.buckets.length * 2) this.grow();
    return this.size - 1;
  }

  /** Enters a tuple, and says whether it is new. */
  add(a: number, b: number, c = 0, d = 0, e = 0, f = 0): boolean {
    this.id(a, b, c, d, e, f);
    return this.added;
  }

  /** The id of a tuple, or -1. */
  find(a: number, b: number, c = 0, d = 0, e = 0, f = 0): number {
    return this.buckets[this.locate(a, b, c, d, e, f)];
  }

  get(id: number, column: number): number {
    return this.rows.data[id * this.width + column];
  }

  private locate(a: number, b: number, c: number, d: number, e: number, f: number): number {
    const { probe, buckets, width } = this;
    probe[0] = a;
    probe[1] = b;
    probe[2] = c;
    probe[3] = d;
    probe[4] = e;
    probe[5] = f;
    const rows = this.rows.data;
    const mask = buckets.length - 1;
    for (let bucket = hash(probe, 0, width) & mask; ; bucket = (bucket + 1) & mask) {
      const id = buckets[bucket];
      if (id === EMPTY) return bucket;
      let column = 0;
      while (column < width && rows[id * width + column] === probe[column]) column++;
      if (column === width) return bucket;
    }
  }

  private grow(): void {
    const buckets = new Int32Array(this.buckets.length * 2).fill(EMPTY);
    const mask = buckets.length - 1;
    for (let id = 0; id < this.size; id++) {
      let bucket = hash(this.rows.data, id * this.width, this.width) & mask;
      while (buckets[bucket] !== EMPTY) bucket = (bucket + 1) & mask;
      buckets[bucket] = id;
    }
    this.buckets = buckets;
  }
}

function hash(numbers: Int32Array, start: number, count: number): number {
  let mixed = 0;
  for (let index = start; index < start + count; index++) {
    mixed = Math.imul(mixed ^ numbers[index], 0x9e3779b1);
    mixed ^= mixed >>> 15;
  }
  return mixed;
}

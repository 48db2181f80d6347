/** A growable list of 32-bit integers. */
export class Column {
  data: Int32Array;
  length = 0;

  constructor(capacity = 64) {
    this.data = new Int32Array(capacity);
  }

  /** Appends a number and gives its position. */
  push(value: number): number {
    if (this.length === this.data.length) this.reserve(this.length + 1);
    this.data[this.length] = value;
    return this.length++;
  }

  /** Appends `count` copies of a number and gives the position of the first. */
  extend(count: number, value: number): number {
    const start = this.length;
    this.length += count;
    if (this.length > this.data.length) this.reserve(this.length);
    // Nothing shortens a column that is extended, so what lies beyond its end is still 0.
    if (value !== 0) for (let index = start; index < this.length; index++) this.data[index] = value;
    return start;
  }

  get(index: number): number {
    return this.data[index];
  }

  set(index: number, value: number): void {
    this.data[index] = value;
  }

  /** The numbers, sharing this column's memory. */
  view(): Int32Array {
    return this.data.subarray(0, this.length);
  }

  /** Room that is never written costs no memory, while each growth of a large column sets off a full collection. */
  reserve(capacity: number): void {
    if (capacity <= this.data.length) return;
    const grown = new Int32Array(Math.max(capacity, this.data.length * 2));
    grown.set(this.data);
    this.data = grown;
  }
}

/** A growable list of bytes. It shares no code with `Column`, whose hot methods would then serve two kinds of array. */
export class ByteColumn {
  data = new Uint8Array(64);
  length = 0;

  push(value: number): number {
    if (this.length === this.data.length) this.reserve(this.length * 2);
    this.data[this.length] = value;
    return this.length++;
  }

  view(): Uint8Array {
    return this.data.subarray(0, this.length);
  }

  reserve(capacity: number): void {
    if (capacity <= this.data.length) return;
    const grown = new Uint8Array(capacity);
    grown.set(this.data);
    this.data = grown;
  }
}

import { Column } from "./column.ts";

/** Lists of integers, end to end: list n is `items` from `start[n]` up to `start[n + 1]`. List 0 is empty. */
export interface Lists {
  readonly start: Int32Array;
  readonly items: Int32Array;
}

export function listCount({ start }: Lists): number {
  return start.length - 1;
}

export function listAt({ start, items }: Lists, list: number): number[] {
  const found: number[] = [];
  for (let at = start[list]; at < start[list + 1]; at++) found.push(items[at]);
  return found;
}

export function listHas({ start, items }: Lists, list: number, item: number): boolean {
  for (let at = start[list]; at < start[list + 1]; at++) if (items[at] === item) return true;
  return false;
}

/** Gives equal lists one dense id. */
export class ListTable {
  /** Whether the last list that was asked for was new. */
  added = false;
  private readonly start = new Column();
  private readonly items = new Column();
  private readonly hashes = new Column();
  /** Open addressing. The empty list is not filed, so 0 marks a free bucket. */
  private buckets = new Int32Array(64);

  constructor() {
    this.start.extend(2, 0);
    this.hashes.push(0);
  }

  id(list: readonly number[]): number {
    for (const item of list) this.items.push(item);
    return this.close();
  }

  /** Adds to the list that `close` will end. */
  push(item: number): void {
    this.items.push(item);
  }

  close(): number {
    const { items, hashes } = this;
    const first = this.start.get(hashes.length);
    this.added = false;
    if (first === items.length) return 0;
    let hash = 0;
    for (let at = first; at < items.length; at++) {
      hash = Math.imul(hash + items.data[at] + 1, 0x9e3779b1);
      hash ^= hash >>> 15;
    }
    const mask = this.buckets.length - 1;
    let bucket = hash & mask;
    for (; this.buckets[bucket] !== 0; bucket = (bucket + 1) & mask) {
      const known = this.buckets[bucket];
      if (hashes.get(known) !== hash || !this.isRepeatedAt(known, first)) continue;
      items.length = first;
      return known;
    }
    const list = hashes.push(hash);
    this.buckets[bucket] = list;
    this.start.push(items.length);
    this.added = true;
    if (list * 2 > mask) this.grow();
    return list;
  }

  /** The lists, sharing this table's memory. */
  view(): Lists {
    return { start: this.start.view(), items: this.items.view() };
  }

  private isRepeatedAt(list: number, first: number): boolean {
    const { data, length } = this.items;
    const own = this.start.get(list);
    if (this.start.get(list + 1) - own !== length - first) return false;
    for (let at = 0; at < length - first; at++) if (data[own + at] !== data[first + at]) return false;
    return true;
  }

  private grow(): void {
    const buckets = new Int32Array(this.buckets.length * 2);
    const mask = buckets.length - 1;
    for (let list = 1; list < this.hashes.length; list++) {
      let bucket = this.hashes.get(list) & mask;
      while (buckets[bucket] !== 0) bucket = (bucket + 1) & mask;
      buckets[bucket] = list;
    }
    this.buckets = buckets;
  }
}

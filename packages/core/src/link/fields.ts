import { appended } from "../support/groups.ts";
import type { Key } from "./keys.ts";
import type { Cell } from "./objects.ts";

export type FieldWatcher = (key: Key, cell: Cell) => void;

/** Up to this many fields are searched one by one. Most objects have two or three, and a `Map` takes five times the room. */
const FEW = 8;
const NO_FIELDS: number[] = [];

/** The cells that stores into one object write, by key, in the order in which they were made. */
export class Fields {
  /** Each key, then its cell. */
  private pairs = NO_FIELDS;
  private index?: Map<Key, Cell> = undefined;
  /** The written keys that stand for many. */
  wide?: Key[] = undefined;
  /** Cells that gather what a key may find, where that is more than one field. */
  views?: Fields = undefined;
  watchers?: FieldWatcher[] = undefined;

  get(key: Key): Cell | undefined {
    if (this.index) return this.index.get(key);
    const { pairs } = this;
    for (let at = 0; at < pairs.length; at += 2) if (pairs[at] === key) return pairs[at + 1];
    return undefined;
  }

  has(key: Key): boolean {
    return this.get(key) !== undefined;
  }

  add(key: Key, cell: Cell): void {
    if (this.pairs.length < FEW * 2) this.pairs = appended(appended(this.pairs, key), cell);
    else {
      this.index ??= new Map(this);
      this.index.set(key, cell);
      this.pairs.push(key, cell);
    }
  }

  /** Leaves out the fields that are added meanwhile. */
  each(visit: FieldWatcher): void {
    const { pairs } = this;
    for (let at = 0, end = pairs.length; at < end; at += 2) visit(pairs[at], pairs[at + 1]);
  }

  keys(): Key[] {
    return this.pairs.filter((_, at) => at % 2 === 0);
  }

  values(): Cell[] {
    return this.pairs.filter((_, at) => at % 2 === 1);
  }

  *[Symbol.iterator](): Iterator<[Key, Cell]> {
    for (let at = 0; at < this.pairs.length; at += 2) yield [this.pairs[at], this.pairs[at + 1]];
  }
}

export type WrittenFields = Pick<Fields, "get" | "has" | "each" | "keys" | "values" | typeof Symbol.iterator>;

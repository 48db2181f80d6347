import { Column } from "./column.ts";
import { TupleTable } from "./tuple-table.ts";

/** Gives equal items one dense id. Two items are equal when their keys are. */
export class Interner<T> {
  readonly items: T[] = [];
  private readonly ids = new Map<string, number>();

  constructor(private readonly keyOf: (item: T) => string) {}

  id(item: T): number {
    const key = this.keyOf(item);
    let id = this.ids.get(key);
    if (id === undefined) {
      id = this.items.push(item) - 1;
      this.ids.set(key, id);
    }
    return id;
  }

  find(item: T): number | undefined {
    return this.ids.get(this.keyOf(item));
  }
}

/** A string table whose string 0 is empty. */
export class StringTable {
  readonly items: string[] = [""];
  private readonly ids = new Map([["", 0]]);

  id(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.items.push(text) - 1;
      this.ids.set(text, id);
    }
    return id;
  }
}

/** A table of lists of integers whose list 0 is empty. */
export class ListTable {
  readonly items: (readonly number[])[] = [[]];
  /** Each start of a list: the start that is one shorter, and its last number. */
  private readonly starts = new TupleTable(2);
  /** By start, the list that it is, or 0. */
  private readonly ids = new Column();

  id(list: readonly number[]): number {
    let start = -1;
    for (const item of list) {
      start = this.starts.id(start, item);
      if (this.starts.added) this.ids.push(0);
    }
    if (start < 0) return 0;
    if (this.ids.get(start) === 0) this.ids.set(start, this.items.push(list.slice()) - 1);
    return this.ids.get(start);
  }
}

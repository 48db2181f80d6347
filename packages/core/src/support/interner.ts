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

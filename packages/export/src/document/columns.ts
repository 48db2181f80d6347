/** Named columns of integers and strings: the form in which an export holds what queries read. */
import { damaged, quoted } from "./flaw.ts";

/** A column is cut into records of this many values, so that no reader needs a large buffer. */
const VALUES_PER_RECORD = 4096;

export interface Column {
  readonly integers: Int32Array | Uint8Array;
  readonly strings: readonly string[];
}

/** A piece of a column. Pieces of one name are joined in order. */
export interface ColumnRecord {
  readonly name: string;
  readonly integers: readonly number[];
  readonly strings: readonly string[];
}

export class Columns {
  private readonly byName = new Map<string, Column>();

  put(name: string, { integers = new Int32Array(), strings = [] }: Partial<Column>): void {
    this.byName.set(name, { integers, strings });
  }

  has(name: string): boolean {
    return this.byName.has(name);
  }

  /** Removes the column, so that those which nothing reads can be told. */
  take(name: string): Column {
    const column = this.byName.get(name);
    if (!column) throw damaged(`it lacks the column ${name}`);
    this.byName.delete(name);
    return column;
  }

  expectAllTaken(): void {
    for (const name of this.byName.keys()) throw damaged(`it has an unknown column, ${quoted(name)}`);
  }

  *records(): Generator<ColumnRecord> {
    for (const [name, { integers, strings }] of this.byName) {
      for (let start = 0; start < Math.max(1, integers.length, strings.length); start += VALUES_PER_RECORD) {
        const end = start + VALUES_PER_RECORD;
        yield { name, integers: Array.from(integers.subarray(start, end)), strings: strings.slice(start, end) };
      }
    }
  }
}

/** Gathers the pieces of columns as a file gives them. */
export class ColumnPieces {
  private readonly byName = new Map<string, Column[]>();

  add({ name, integers, strings }: ColumnRecord): void {
    const pieces = this.byName.get(name) ?? [];
    this.byName.set(name, pieces);
    pieces.push({ integers: new Int32Array(integers), strings });
  }

  joined(): Columns {
    const columns = new Columns();
    for (const [name, pieces] of this.byName) {
      const integers = new Int32Array(pieces.reduce((sum, piece) => sum + piece.integers.length, 0));
      let at = 0;
      for (const piece of pieces) {
        integers.set(piece.integers, at);
        at += piece.integers.length;
      }
      columns.put(name, { integers, strings: pieces.flatMap(({ strings }) => strings) });
      this.byName.delete(name);
    }
    return columns;
  }
}

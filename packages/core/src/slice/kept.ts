import { NONE } from "../ir/unit.ts";

/** The rows of a table that a slice keeps, numbered anew in the order in which they are asked for. */
export class Kept {
  /** The old row of each new one. */
  readonly rows: number[] = [];
  private readonly numbers = new Map<number, number>();

  constructor(first: Iterable<number> = []) {
    for (const row of first) this.keep(row);
  }

  /** Gives the new number. Marks such as `NONE` stay as they are. */
  readonly keep = (row: number): number => {
    if (row < 0) return row;
    if (!this.numbers.has(row)) this.numbers.set(row, this.rows.push(row) - 1);
    return this.find(row);
  };

  /** The new number, or `NONE` if the row is not kept. */
  readonly find = (row: number): number => this.numbers.get(row) ?? NONE;

  has(row: number): boolean {
    return this.numbers.has(row);
  }
}

type Columns = { readonly count: number };
type Renumbering<Table> = { readonly [Name in Exclude<keyof Table, "count">]: ((value: number) => number) | "same" };

/** Some rows of a table of columns. Every column must be named, so that a new one cannot be forgotten. */
export function someRows<Table extends Columns>(
  table: Table,
  rows: readonly number[],
  renumbering: Renumbering<Table>,
): Table {
  const columns = Object.entries<((value: number) => number) | "same">(renumbering).map(([name, renumber]) => {
    const column = table[name as keyof Table] as Int32Array | Uint8Array;
    const values = rows.map((row) => (renumber === "same" ? column[row] : renumber(column[row])));
    return [name, column instanceof Uint8Array ? Uint8Array.from(values) : Int32Array.from(values)];
  });
  return Object.fromEntries([["count", rows.length], ...columns]);
}

export function rowsWhere(count: number, holds: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 0; row < count; row++) if (holds(row)) rows.push(row);
  return rows;
}

export const ascending = (rows: Iterable<number>): number[] => [...new Set(rows)].sort((a, b) => a - b);

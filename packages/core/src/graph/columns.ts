/** A table's columns while they grow. */
import { NONE } from "../ir/unit.ts";
import { ByteColumn, Column } from "../support/column.ts";

type Growing<Wide extends string, Narrow extends string> = Record<Wide, Column> & Record<Narrow, ByteColumn>;

/** `wide` name the columns of 32-bit integers, and `narrow` those of bytes. */
export function columns<const Wide extends string, const Narrow extends string = never>(
  wide: readonly Wide[],
  narrow: readonly Narrow[] = [],
): Growing<Wide, Narrow> {
  return Object.fromEntries([
    ...wide.map((name) => [name, new Column()]),
    ...narrow.map((name) => [name, new ByteColumn()]),
  ]);
}

type Finished<Table extends Record<string, Column | ByteColumn>> = { readonly count: number } & {
  readonly [Name in keyof Table]: ReturnType<Table[Name]["view"]>;
};

/** The table, sharing the columns' memory. */
export function finished<Table extends Record<string, Column | ByteColumn>>(table: Table): Finished<Table> {
  const views = Object.entries(table).map(([name, column]) => [name, column.view()]);
  return Object.fromEntries([["count", Object.values(table)[0].length], ...views]);
}

/** Drops the rows that have `NONE` in any of the `required` columns. */
export function dropIncomplete(table: Record<string, Column | ByteColumn>, required: readonly Column[]): void {
  const { length } = required[0];
  const dropped: number[] = [];
  for (const column of required) {
    const values = column.view();
    for (let row = values.indexOf(NONE); row >= 0; row = values.indexOf(NONE, row + 1)) dropped.push(row);
  }
  const holes = [...new Set(dropped)].sort((a, b) => a - b);
  for (const column of Object.values(table)) {
    for (const [earlier, row] of holes.entries())
      column.data.copyWithin(row - earlier, row + 1, holes[earlier + 1] ?? length);
    column.length = length - holes.length;
  }
}

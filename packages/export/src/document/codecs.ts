/** The ways in which values are laid out in columns. `layout.ts` puts them together. */
import type { Columns } from "./columns.ts";
import { damaged, quoted } from "./flaw.ts";

/** A value is kept in the column `name`, or in columns whose names start with it. */
export interface Codec<Value> {
  readonly write: (columns: Columns, name: string, value: Value) => void;
  readonly read: (columns: Columns, name: string) => Value;
}

/** One value for each row. */
type Cells<Cell> = Codec<readonly Cell[]>;

const LONE_SURROGATES = /\p{Surrogate}/gu;

/** Stands for a column that is not in the file, in which no row has a value. */
const LEFT_OUT: readonly undefined[] = [];

const join = (prefix: string, name: string): string => (prefix === "" ? name : `${prefix}.${name}`);

export function mapped<Outer, Inner>(
  codec: Codec<Inner>,
  toInner: (value: Outer) => Inner,
  toOuter: (value: Inner, name: string) => Outer,
): Codec<Outer> {
  return {
    write: (columns, name, value) => codec.write(columns, name, toInner(value)),
    read: (columns, name) => toOuter(codec.read(columns, name), name),
  };
}

export const integers: Codec<Int32Array> = {
  write: (columns, name, value) => columns.put(name, { integers: value }),
  read(columns, name) {
    const { integers, strings } = columns.take(name);
    if (strings.length > 0) throw damaged(`the column ${name} holds strings`);
    return integers instanceof Int32Array ? integers : new Int32Array(integers);
  },
};

export const numbers: Cells<number> = mapped(
  integers,
  (cells) => Int32Array.from(cells),
  (column) => Array.from(column),
);

/** UTF-8 cannot hold a lone surrogate, so each is written as U+FFFD and listed by its row, its offset and itself. */
export const strings: Cells<string> = {
  write(columns, name, cells) {
    const surrogates: number[] = [];
    const wellFormed = cells.map((text, row) =>
      text.replace(LONE_SURROGATES, (unit, offset: number) => {
        surrogates.push(row, offset, unit.charCodeAt(0));
        return "\ufffd";
      }),
    );
    columns.put(name, { strings: wellFormed, integers: Int32Array.from(surrogates) });
  },
  read(columns, name) {
    const column = columns.take(name);
    const cells = [...column.strings];
    for (let at = 0; at < column.integers.length; at += 3) {
      const [row, offset, unit] = column.integers.subarray(at, at + 3);
      const text = cells[row];
      if (text?.[offset] !== "\ufffd" || !(unit >= 0xd800 && unit <= 0xdfff))
        throw damaged(`the column ${name} lists a surrogate that it has no place for`);
      cells[row] = text.slice(0, offset) + String.fromCharCode(unit) + text.slice(offset + 1);
    }
    return cells;
  },
};

/** Indexes into `names`. The column carries its own list of them, so a later release may order its own differently. */
export function symbols(names: readonly string[]): Codec<Uint8Array> {
  return {
    write: (columns, name, value) => columns.put(name, { integers: value, strings: names }),
    read(columns, name) {
      const { integers, strings } = columns.take(name);
      const ours = strings.map((symbol) => names.indexOf(symbol));
      const bytes = new Uint8Array(integers.length);
      for (let row = 0; row < bytes.length; row++) {
        const theirs = integers[row];
        if (!(ours[theirs] >= 0))
          throw damaged(`the column ${name} has the unknown value ${quoted(strings[theirs] ?? String(theirs))}`);
        bytes[row] = ours[theirs];
      }
      return bytes;
    },
  };
}

export function oneOf<const Name extends string>(names: readonly Name[]): Cells<Name> {
  return mapped(
    symbols(names),
    (cells) => Uint8Array.from(cells, (cell) => names.indexOf(cell)),
    (bytes) => Array.from(bytes, (index) => names[index]),
  );
}

export const booleans: Cells<boolean> = mapped(
  oneOf(["false", "true"]),
  (cells) => cells.map((cell) => (cell ? "true" : "false")),
  (cells) => cells.map((cell) => cell === "true"),
);

/** Each field in columns of its own. A field without a codec is a type error, so none can be forgotten. */
export function fieldsOf<Value>(codecs: { readonly [Field in keyof Value]-?: Codec<Value[Field]> }): Codec<Value> {
  const fields = Object.keys(codecs) as (keyof Value & string)[];
  const codecOf = <Field extends keyof Value>(field: Field) => codecs[field] as Codec<Value[Field]>;
  return {
    write(columns, name, value) {
      for (const field of fields) codecOf(field).write(columns, join(name, field), value[field]);
    },
    read: (columns, name) =>
      Object.fromEntries(fields.map((field) => [field, codecOf(field).read(columns, join(name, field))])) as Value,
  };
}

function commonLength(name: string, table: object): number {
  const [first, ...others] = Object.values(table)
    .filter((column) => column !== LEFT_OUT)
    .map(({ length }: ArrayLike<unknown>) => length);
  if (others.some((length) => length !== first)) throw damaged(`the columns of ${name} differ in length`);
  return first;
}

/** A table that is already in columns, with the count of its rows beside them. */
export function tableOf<Table extends { readonly count: number }>(
  codecs: { readonly [Field in keyof Omit<Table, "count">]-?: Codec<Omit<Table, "count">[Field]> },
): Codec<Table> {
  return mapped<Table, Omit<Table, "count">>(
    fieldsOf<Omit<Table, "count">>(codecs),
    (table) => table,
    (table, name) => ({ count: commonLength(name, table), ...table }) as Table,
  );
}

/** Plain objects, field by field. */
export function rowsOf<Row>(codecs: { readonly [Field in keyof Row]-?: Cells<Row[Field]> }): Cells<Row> {
  type Table = Record<string, readonly unknown[]>;
  const fields = Object.keys(codecs) as (keyof Row & string)[];
  return mapped<readonly Row[], Table>(
    fieldsOf<Table>(codecs as unknown as Record<string, Cells<unknown>>),
    (rows) => Object.fromEntries(fields.map((field) => [field, rows.map((row) => row[field])])),
    (table, name) =>
      Array.from({ length: commonLength(name, table) }, (_, at) => {
        const row: Record<string, unknown> = {};
        for (const field of fields) if (table[field][at] !== undefined) row[field] = table[field][at];
        return row as Row;
      }),
  );
}

/** A list for each row: how long each is, then all their items end to end. */
export function listsOf<Item>(items: Cells<Item>): Cells<readonly Item[]> {
  return mapped(
    fieldsOf<{ count: readonly number[]; items: readonly Item[] }>({ count: numbers, items }),
    (lists) => ({ count: lists.map(({ length }) => length), items: lists.flat() as Item[] }),
    ({ count, items }, name) => {
      let end = 0;
      const lists = count.map((length) => {
        end += length;
        return items.slice(end - length, end);
      });
      if (end !== items.length || count.some((length) => length < 0))
        throw damaged(`the column ${name}.count does not add up to its items`);
      return lists;
    },
  );
}

/** One value, as a table of one row. */
export function single<Cell>(cells: Cells<Cell>): Codec<Cell> {
  return mapped<Cell, readonly Cell[]>(
    cells,
    (value) => [value],
    (rows, name) => {
      if (rows.length !== 1) throw damaged(`${name} has ${rows.length} rows, not 1`);
      return rows[0];
    },
  );
}

/** A value that may be `absent`, as a list of one item or none. */
function sometimes<Cell, Absent>(absent: Absent, cells: Cells<Cell>): Cells<Cell | Absent> {
  return mapped<readonly (Cell | Absent)[], readonly (readonly Cell[])[]>(
    listsOf(cells),
    (values) => values.map((value) => (value === undefined || value === null ? [] : [value as Cell])),
    (lists, name) => {
      if (lists.some(({ length }) => length > 1)) throw damaged(`the column ${name}.count holds more than 1`);
      return lists.map((list) => (list.length === 0 ? absent : list[0]));
    },
  );
}

export const optional = <Cell>(cells: Cells<Cell>): Cells<Cell | undefined> => sometimes(undefined, cells);

/** Like `optional`, with no columns at all if no row has a value. */
export function rare<Cell>(cells: Cells<Cell>): Cells<Cell | undefined> {
  const { write, read } = optional(cells);
  return {
    write(columns, name, values) {
      if (values.some((value) => value !== undefined)) write(columns, name, values);
    },
    read: (columns, name) => (columns.has(join(name, "count")) ? read(columns, name) : LEFT_OUT),
  };
}

export const nullable = <Cell>(cells: Cells<Cell>): Cells<Cell | null> => sometimes(null, cells);

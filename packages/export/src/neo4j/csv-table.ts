/**
 * One table in the CSV of `neo4j-admin database import`.
 *
 * The importer reads an empty list and `[""]` as null, and has no escape for the character between a list's items. So a
 * list `x` has a second column, `xJoined`, for what the first cannot say: each item after a separator that none of them
 * holds. `listRepairs` gives the statements that make lists of those, and of the nulls.
 */
import { DtgError } from "@dtg/core";
import type { Row, Value } from "../property-graph/rows.ts";
import type { Properties, PropertyType } from "../property-graph/schema.ts";

const ITEM_SEPARATOR = "\u001f";
export const ITEM_SEPARATOR_FLAG = "--array-delimiter=U+001F";
const FIRST_SURROGATE = 0xd800;
const CSV_TYPES: Readonly<Record<PropertyType, string>> = {
  string: "string",
  integer: "long",
  boolean: "boolean",
  "string[]": "string[]",
};

/** A field's heading, and how to fill it. */
export type Column = readonly [heading: string, field: (row: Row) => string];

/** Text is always quoted, since that is what tells an empty string from a null. */
export function field(value: Value): string {
  if (value === null) return "";
  if (typeof value === "number" || typeof value === "boolean") return String(value);
  return `"${(typeof value === "string" ? value : value.join(ITEM_SEPARATOR)).replaceAll('"', '""')}"`;
}

function joined(items: readonly string[]): string {
  const used = new Set(items.join(""));
  for (let code = "!".charCodeAt(0); code < FIRST_SURROGATE; code++) {
    const separator = String.fromCharCode(code);
    if (!used.has(separator)) return items.map((item) => separator + item).join("");
  }
  throw new DtgError("output", "a list holds every character that could separate its items, so CSV cannot carry it");
}

/** Both fields of a list. */
function listFields(items: Value, isNullable: boolean): string {
  if (items === null || typeof items !== "object") return ",";
  if (items.length === 0) return isNullable ? ',""' : ",";
  const isPlain = (items.length > 1 || items[0] !== "") && !items.some((item) => item.includes(ITEM_SEPARATOR));
  return isPlain ? `${field(items)},` : `,${field(joined(items))}`;
}

export function propertyColumns(properties: Properties): Column[] {
  return Object.entries(properties).map(([name, { type, nullable }]) =>
    type === "string[]"
      ? [`${name}:${CSV_TYPES[type]},${name}Joined:string`, (row) => listFields(row[name], nullable === true)]
      : [`${name}:${CSV_TYPES[type]}`, (row) => field(row[name])],
  );
}

/** `pattern` names the table's rows `x`. Running a statement again changes nothing. */
export function listRepairs(pattern: string, properties: Properties): string[] {
  return Object.entries(properties).flatMap(([name, { type, nullable }]) => {
    if (type !== "string[]") return [];
    const text = `x.${name}Joined`;
    return `MATCH ${pattern} WHERE ${nullable ? `${text} IS NOT NULL` : `x.${name} IS NULL`}
CALL { WITH x
  SET x.${name} = CASE WHEN size(${text}) > 0 THEN tail(split(${text}, left(${text}, 1))) ELSE [] END
  REMOVE ${text}
} IN TRANSACTIONS OF 10000 ROWS`;
  });
}

/** `onLine` is told the length of each line. */
export function* tableLines(columns: readonly Column[], rows: Iterable<Row>, onLine: (length: number) => void) {
  yield columns.map(([heading]) => heading).join(",");
  for (const row of rows) {
    const line = columns.map(([, fill]) => fill(row)).join(",");
    onLine(line.length);
    yield line;
  }
}

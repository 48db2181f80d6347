/** Rows as items. Nodes, relationships and paths are shown by name, the same from every database. */
import type { Item } from "../ask/capability.ts";
import { clipped } from "../ask/tokens.ts";

type Fields = Readonly<Record<string, unknown>>;

const LONGEST_VALUE = 2000;

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);
/** Kùzu writes `_label`, and Ladybug may write `_LABEL`. */
const internal = (value: Fields, name: string): unknown => value[`_${name}`] ?? value[`_${name.toUpperCase()}`];

/** A node or a relationship. */
function elementOf(value: Fields): { table: unknown; properties: Fields } | undefined {
  const label = internal(value, "label");
  if (label !== undefined) return { table: label, properties: value };
  if (!("elementId" in value) || !isFields(value.properties)) return undefined;
  return { table: value.type, properties: value.properties };
}

/** The nodes of a path. An embedded engine gives a relationship of variable length as one too, without its ends. */
function pathOf(value: Fields): unknown[] | undefined {
  const [nodes, relationships] = [internal(value, "nodes"), internal(value, "rels")];
  if (Array.isArray(nodes) && Array.isArray(relationships))
    return nodes.length > relationships.length ? nodes : relationships;
  return Array.isArray(value.segments) ? [value.start, ...value.segments.map((segment) => segment?.end)] : undefined;
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return `[${value.slice(0, LONGEST_VALUE).map(shown).join(", ")}]`;
  if (!isFields(value)) return value === "" ? '""' : String(value);
  const path = pathOf(value);
  if (path) return path.map(shown).join(" - ");
  const element = elementOf(value);
  if (!element) return `{${pairs(value, ", ")}}`;
  const { name, file, position, op, label } = element.properties;
  if (typeof name !== "string") return [element.table, op, label].filter(Boolean).join(" ");
  return typeof position === "number" ? `${name} block ${position}` : name || String(file);
}

function pairs(fields: Fields, separator: string): string {
  return Object.entries(fields)
    .map(([name, value]) => `${name}: ${clipped(shown(value), LONGEST_VALUE)}`)
    .join(separator);
}

function placeIn(value: unknown): string | undefined {
  if (Array.isArray(value)) return placeIn(value[0]);
  if (!isFields(value)) return undefined;
  const { file, line } = elementOf(value)?.properties ?? value;
  return typeof file === "string" && typeof line === "number" ? `${file}:${line}` : placeIn(pathOf(value));
}

/** Its place is that of its columns `file` and `line`, or `x.file` and `x.line`, or else of its first element. */
export function itemOf(row: Fields): Item {
  const columns = Object.keys(row);
  const file = columns.find((column) => /(^|\.)file$/.test(column) && typeof row[column] === "string");
  if (file === undefined) return { at: Object.values(row).map(placeIn).find(Boolean) ?? "-", text: pairs(row, "; ") };
  const line = file.replace(/file$/, "line");
  const hasLine = typeof row[line] === "number";
  const rest = Object.entries(row).filter(([column]) => column !== file && !(hasLine && column === line));
  return { at: `${row[file]}${hasLine ? `:${row[line]}` : ""}`, text: pairs(Object.fromEntries(rest), "; ") };
}

/** The rows that the details show for each kind of record. A row with no value is left out. */
import type { EdgeRecord, Location, NodeRecord, ObservedValue } from "@dtg/core";
import type { StateItem } from "../protocol.ts";
import { counted } from "../text.ts";

const MOST_OBSERVED = 8;

export type Value = string | Location;

export interface Field {
  readonly name: string;
  readonly values: readonly Value[];
}

function fields(rows: Readonly<Record<string, Value | readonly Value[] | null | undefined>>): Field[] {
  return Object.entries(rows)
    .map(([name, value]) => ({ name, values: value ? [value].flat() : [] }))
    .filter(({ values }) => values.length > 0);
}

export const locationOf = ({ metadata }: NodeRecord): Location => ({ file: metadata.file, ...metadata.span });

function observedLines(values: readonly ObservedValue[]): string[] {
  const lines = values
    .slice(0, MOST_OBSERVED)
    .map(({ type, shape, value }) => `${type}${shape ? ` (${shape})` : ""}${value === undefined ? "" : ` = ${value}`}`);
  return values.length > lines.length ? [...lines, `and ${counted(values.length - lines.length, "other")}`] : lines;
}

export function stateFields({ record, observed }: StateItem): Field[] {
  const { name, kind, type, schema, constraints, id } = record;
  const members = schema?.fields.map((field) => (field.type ? `${field.name}: ${field.type}` : field.name));
  return fields({
    name,
    kind,
    type,
    observed: observedLines(observed),
    constraints,
    schema: schema && `${schema.name ?? schema.kind} { ${members?.join(", ")} }`,
    place: locationOf(record),
    id,
  });
}

export function edgeFields(record: EdgeRecord): Field[] {
  const { op, label, plane, transfer, confidence, guard, semantics, ref, source, macro, from, to, id } = record;
  const isElsewhere = JSON.stringify(source) !== JSON.stringify(ref);
  return fields({
    op,
    label,
    plane,
    confidence,
    transfer,
    guard,
    semantics,
    "used at": ref,
    "defined at": isElsewhere ? source : null,
    macro,
    from,
    to,
    id,
  });
}

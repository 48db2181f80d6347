/** Rows reach an engine as Parquet. Its CSV reader takes `""` for null, and cannot hold every text in a list. */
import { setImmediate } from "node:timers/promises";
import type { ColumnSource, SchemaElement } from "hyparquet-writer";
import type { Row } from "../property-graph/rows.ts";
import type { PropertyType } from "../property-graph/schema.ts";
import type { Columns } from "./tables.ts";

/** How many rows are in memory at once. More repeat fewer strings; fewer die young, which is cheaper. */
const GROUP_ROWS = 2048;
/** The columns that repeat too little for a dictionary. */
const IDS = ["id", "from", "to"];

const OPTIONAL = { repetition_type: "OPTIONAL" } as const;
const TEXT = { type: "BYTE_ARRAY", converted_type: "UTF8", ...OPTIONAL } as const;

function elementsOf(name: string, type: PropertyType): SchemaElement[] {
  switch (type) {
    case "string":
      return [{ name, ...TEXT }];
    case "integer":
      return [{ name, type: "INT32", ...OPTIONAL }];
    case "boolean":
      return [{ name, type: "BOOLEAN", ...OPTIONAL }];
    case "string[]":
      return [
        { name, converted_type: "LIST", num_children: 1, ...OPTIONAL },
        { name: "list", repetition_type: "REPEATED", num_children: 1 },
        { name: "element", ...TEXT },
      ];
  }
}

/** Gives the number of rows. */
export async function writeParquet(
  path: string,
  columns: Columns,
  rows: Iterable<Row>,
  signal?: AbortSignal,
): Promise<number> {
  const { fileWriter, ParquetWriter } = await import("hyparquet-writer");
  const writer = new ParquetWriter({
    writer: fileWriter(path),
    schema: [{ name: "root", num_children: columns.length }, ...columns.flatMap((column) => elementsOf(...column))],
    codec: "UNCOMPRESSED",
    statistics: false,
  });
  let count = 0;
  for (const group of batches(rows, GROUP_ROWS)) {
    const columnData = columns.map(([name]) => columnOf(name, group));
    await writer.write({ columnData, rowGroupSize: GROUP_ROWS });
    count += group.length;
    await setImmediate();
    signal?.throwIfAborted();
  }
  await writer.finish();
  return count;
}

function columnOf(name: string, rows: readonly Row[]): ColumnSource {
  if (!IDS.includes(name)) return { name, data: rows.map((row) => row[name]) };
  // The writer would give each string an ArrayBuffer of its own. `Buffer.from` cuts them from a pool.
  return { name, data: rows.map((row) => Buffer.from(String(row[name]))), encoding: "PLAIN" };
}

function* batches<T>(items: Iterable<T>, size: number): Generator<T[]> {
  let batch: T[] = [];
  for (const item of items) {
    if (batch.push(item) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

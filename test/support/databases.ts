import { join } from "node:path";
import { type EngineName, type EngineProcess, openDatabase } from "@dtg/export";
import { type Graph, writeDatabase } from "@dtg/sdk";
import { onTestFinished } from "vitest";
import { folderWith } from "./folders.ts";

/** The path of a new database, alone in a scratch folder. */
export async function databaseOf(graph: Graph, engine: EngineName): Promise<string> {
  const path = join(folderWith({}), "graph.db");
  await writeDatabase(graph, path, { engine });
  return path;
}

/** Open for reading until the current test ends. */
export async function reading(path: string): Promise<EngineProcess> {
  const { process } = await openDatabase(path);
  onTestFinished(() => process.stop());
  return process;
}

/** Each row as the values of its columns. */
export async function valuesOf(database: EngineProcess, cypher: string, parameters = {}): Promise<unknown[][]> {
  const { columns, rows } = await database.query(cypher, parameters);
  return rows.map((row) => columns.map((column) => row[column]));
}

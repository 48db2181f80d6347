/** Writes a Kùzu or Ladybug database in a scratch folder, and renames it into place once it is whole. */
import { chmod, mkdtemp, open, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { checkOptionNames, DtgError, type Graph, oneOf } from "@dtg/core";
import { explaining } from "../destination.ts";
import type { ExportOptions } from "../document/sections.ts";
import { mark } from "./database.ts";
import { EngineError, EngineProcess } from "./engine-process.ts";
import { ENGINE_NAMES, ENGINES, type Engine, type EngineName } from "./engines.ts";
import { writeParquet } from "./parquet.ts";
import { holdingPlace } from "./place.ts";
import { TABLES, type Table } from "./tables.ts";

const DRAFT = "database";

export interface DatabaseOptions extends ExportOptions {
  readonly engine: EngineName;
  /** The name that the database records. Empty by default. */
  readonly project?: string;
  /** Called as each table is begun. */
  readonly onTable?: (name: string) => void;
}

/** Rejects if the engine is missing or the path cannot take a database, so that a caller learns it before a build. */
export async function checkDatabase(path: string, options: Pick<DatabaseOptions, "engine" | "signal">): Promise<void> {
  const { signal } = options;
  await (await EngineProcess.start(engineFor("checkDatabase", options), { signal })).stop();
  await explaining(path, () => holdingPlace(path, signal, async () => {}));
}

/** Replaces only a database that dtg wrote, and only with a complete one. */
export async function writeDatabase(graph: Graph, path: string, options: DatabaseOptions): Promise<void> {
  const engine = engineFor("writeDatabase", options);
  const { signal } = options;
  await explaining(path, async () => {
    // Beside the target, since only a rename within one file system is atomic.
    const folder = await holdingPlace(path, signal, ({ file }) => mkdtemp(join(dirname(file), ".dtg-")));
    try {
      await build(graph, engine, folder, options);
      await moveIntoPlace(join(folder, DRAFT), path, signal);
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      throw new DtgError("output", `cannot write ${path}: ${error.message}`, { cause: error });
    } finally {
      await rm(folder, { recursive: true, force: true });
    }
  });
}

function engineFor(method: string, options: Pick<DatabaseOptions, "engine">): Engine {
  checkOptionNames(method, options, ["engine", "project", "planes", "signal", "onTable"]);
  return ENGINES[oneOf("engine", options.engine, ENGINE_NAMES)];
}

async function build(graph: Graph, engine: Engine, folder: string, options: DatabaseOptions): Promise<void> {
  const { planes, project = "", signal, onTable } = options;
  // Statements name their files from here, since an engine would read the user's path as a pattern.
  const database = await EngineProcess.start(engine, { cwd: folder, signal });
  try {
    await database.open(DRAFT, { readOnly: false });
    let loading = Promise.resolve();
    for (const table of TABLES) {
      onTable?.(table.name);
      const file = `${table.name}.parquet`;
      const count = await writeParquet(join(folder, file), table.columns, table.rows(graph, { planes }), signal);
      // The engine loads this table while the next are written. A failure waits for the `await` below.
      loading = loading.then(() => load(database, table, count > 0 ? file : undefined));
      loading.catch(() => {});
    }
    await loading;
    await mark(database, project);
    await database.query("CHECKPOINT");
    await database.close();
  } finally {
    await database.stop();
  }
}

async function load(database: EngineProcess, table: Table, file: string | undefined): Promise<void> {
  await database.query(table.create);
  if (file !== undefined) await database.query(`COPY ${table.name} FROM '${file}'`);
  for (const property of table.indexed.filter(database.engine.indexes))
    await database.query(`CREATE ART INDEX ${table.name}_${property} FOR (n:${table.name}) ON (n.${property})`);
}

async function moveIntoPlace(draft: string, path: string, signal?: AbortSignal): Promise<void> {
  const written = await open(draft, "r+");
  await written.sync().finally(() => written.close());
  // What is at the path may have changed while the database was built.
  await holdingPlace(path, signal, async ({ file, mode }) => {
    if (mode !== undefined) await chmod(draft, mode);
    signal?.throwIfAborted();
    await rename(draft, file);
  });
}

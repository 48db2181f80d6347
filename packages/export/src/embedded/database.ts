/** What marks a database as dtg's, and how one is opened. */
import { resolve } from "node:path";
import { DtgError } from "@dtg/core";
import { openingOf } from "../files.ts";
import { PROPERTY_GRAPH_VERSION } from "../property-graph/schema.ts";
import { OPENING_LENGTH } from "../signature.ts";
import { EngineError, EngineProcess, type MemoryOptions, type ProcessOptions } from "./engine-process.ts";
import { ENGINES, type Engine } from "./engines.ts";
import { TABLES } from "./tables.ts";

const MARK = "DtgExport";

/** A dtg database, open for reading. `stop` its process when done. */
export interface OpenDatabase {
  readonly process: EngineProcess;
  readonly project: string;
  readonly schemaVersion: number;
  /** The tables that dtg has gained since it wrote the export. */
  readonly absentTables: readonly string[];
  /** The tables that someone has added since the export. */
  readonly foreignTables: readonly string[];
}

export async function mark(database: EngineProcess, project: string): Promise<void> {
  await database.query(`CREATE NODE TABLE ${MARK}(project STRING PRIMARY KEY, schemaVersion INT64, tables STRING[])`);
  await database.query(`CREATE (:${MARK} {project: $project, schemaVersion: $version, tables: $tables})`, {
    project,
    version: PROPERTY_GRAPH_VERSION,
    tables: TABLES.map(({ name }) => name),
  });
}

/** Opens an export with the engine that wrote it. The error for anything else says what is there instead. */
export async function openDatabase(path: string, options: ProcessOptions & MemoryOptions = {}): Promise<OpenDatabase> {
  const engine = await engineOf(path);
  const process = await EngineProcess.start(engine, options);
  try {
    await process.open(resolve(path), { readOnly: true, bufferBytes: options.bufferBytes });
    return { process, ...(await readMark(process, path)) };
  } catch (error) {
    await process.stop();
    throw explainOpening(error, engine, path);
  }
}

/** The properties that someone has added to dtg's tables, such as `State.note`. */
export async function foreignProperties(database: EngineProcess): Promise<string[]> {
  const present = await namesFrom(database, "show_tables()");
  const foreign: string[] = [];
  for (const { name: table, columns } of TABLES.filter(({ name }) => present.includes(name))) {
    for (const property of await namesFrom(database, `table_info('${table}')`))
      if (!columns.some(([name]) => name === property)) foreign.push(`${table}.${property}`);
  }
  return foreign;
}

async function namesFrom(database: EngineProcess, call: string): Promise<string[]> {
  return (await database.query(`CALL ${call} RETURN name`)).rows.map(({ name }) => String(name));
}

export function explainOpening(error: unknown, { title }: Engine, path: string): unknown {
  if (!(error instanceof EngineError)) return error;
  const message = error.message.includes("Could not set lock")
    ? `another process has ${path} open for writing`
    : `${path} is damaged, or from another release of ${title}: ${error.message}`;
  return new DtgError("input", message, { cause: error });
}

async function engineOf(path: string): Promise<Engine> {
  const opening = await openingOf(path, OPENING_LENGTH);
  const engine = Object.values(ENGINES).find(({ magic }) => opening.startsWith(magic));
  if (!engine) throw new DtgError("input", `${path} is not a Kùzu or Ladybug database`);
  return engine;
}

async function readMark(database: EngineProcess, path: string): Promise<Omit<OpenDatabase, "process">> {
  const present = await namesFrom(database, "show_tables()");
  const marks = present.includes(MARK) ? (await database.query(`MATCH (mark:${MARK}) RETURN mark`)).rows : [];
  const { project, schemaVersion, tables }: Record<string, unknown> = { ...(marks[0]?.mark ?? {}) };
  if (typeof schemaVersion === "number" && schemaVersion > PROPERTY_GRAPH_VERSION) {
    const versions = `its schema is version ${schemaVersion}, and this one knows ${PROPERTY_GRAPH_VERSION}`;
    throw new DtgError("input", `${path} is from a newer dtg: ${versions}`);
  }
  if (typeof project !== "string" || typeof schemaVersion !== "number" || !Array.isArray(tables)) {
    throw new DtgError("input", `${path} is a ${database.engine.title} database that dtg did not write`);
  }
  return {
    project,
    schemaVersion,
    absentTables: TABLES.map(({ name }) => name).filter((name) => !present.includes(name)),
    foreignTables: present.filter((name) => name !== MARK && !tables.includes(name)),
  };
}

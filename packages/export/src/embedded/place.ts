/** Decides whether a database may be put at a path: only where there is nothing, or an export that is not in use. */
import { constants } from "node:fs";
import { access } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { DtgError } from "@dtg/core";
import { checkPath, followLinks, statIfPresent } from "../files.ts";
import { explainOpening, foreignProperties, openDatabase } from "./database.ts";
import { EngineProcess } from "./engine-process.ts";

/** An engine would replay these into whichever database it finds beside them. */
const LOGS = [".wal", ".wal.checkpoint", ".shadow"];

export interface Place {
  /** Absolute, with links followed. */
  readonly file: string;
  /** That of the database already there. */
  readonly mode?: number;
}

/** Runs `use` while no other process can start writing to the database at `path`. */
export async function holdingPlace<T>(
  path: string,
  signal: AbortSignal | undefined,
  use: (place: Place) => Promise<T>,
): Promise<T> {
  checkPath(path);
  const existing = await statIfPresent(path);
  if (path.endsWith("/") || (existing && !existing.isFile())) {
    const kind = !existing || existing.isDirectory() ? "a folder" : "a device or a pipe";
    throw new DtgError("output", `cannot write ${path}: it names ${kind}, and a database is one file`);
  }
  const file = resolve(await followLinks(path));
  await access(dirname(file), constants.W_OK);
  await refuseLogs(path, file);
  if (existing) await access(file, constants.W_OK);
  if (!existing?.size) return use({ file, mode: existing?.mode });

  const lock = await lockExport(file, signal).catch((error: unknown) => {
    if (!(error instanceof DtgError)) throw error;
    throw new DtgError("output", `will not replace ${path}: ${error.message}`, { cause: error });
  });
  try {
    return await use({ file, mode: existing.mode });
  } finally {
    await lock.stop();
  }
}

async function refuseLogs(path: string, file: string): Promise<void> {
  // An engine names them after the path that it was given, which may be the link.
  for (const log of LOGS.flatMap((suffix) => [path + suffix, file + suffix])) {
    if (!(await statIfPresent(log))?.size) continue;
    const cause = "holds changes of a database that is open or was not closed";
    throw new DtgError("output", `cannot write ${path}: ${log} ${cause}. Close that database, or move the file away`);
  }
}

/** The process holds the engine's own lock. Nothing is opened for writing until it is known to be an export. */
async function lockExport(file: string, signal?: AbortSignal): Promise<EngineProcess> {
  const { process: reader, foreignTables } = await openDatabase(file, { signal });
  try {
    refuseAdded("tables", foreignTables);
    refuseAdded("properties", await foreignProperties(reader));
  } catch (error) {
    await reader.stop();
    throw explainOpening(error, reader.engine, file);
  }
  if (reader.engine.readersLock) return reader;
  await reader.stop();
  const writer = await EngineProcess.start(reader.engine, { signal });
  try {
    await writer.open(file, { readOnly: false });
    return writer;
  } catch (error) {
    await writer.stop();
    throw explainOpening(error, reader.engine, file);
  }
}

function refuseAdded(kind: string, names: readonly string[]): void {
  if (names.length > 0) throw new DtgError("output", `it has ${kind} that dtg did not write: ${names.join(", ")}`);
}

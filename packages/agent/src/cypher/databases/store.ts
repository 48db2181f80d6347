/** The databases that are made from graphs. Each is named for its content and never changes, so processes share them. */
import { createHash } from "node:crypto";
import { mkdir, mkdtemp, readdir, rename, rm, stat, utimes } from "node:fs/promises";
import { join } from "node:path";
import { Graph, storeTables } from "@dtg/core";
import { type EngineName, NODE_TABLES, RELATIONSHIP_TABLES, writeDatabase } from "@dtg/export";
import type { Program } from "../../program/program.ts";

/** Pillow's takes 100 MB, and every edit makes another. */
const DATABASES_KEPT = 4;
/** A draft this old was left by a process that was killed. */
const DRAFT_MILLISECONDS = 24 * 3600 * 1000;
const DATABASE = /^[0-9a-f]{64}\.(kuzu|ladybug)$/;
const DRAFT = /^draft-\w{6}$/;

/** The digest that seals cursors is short, and leaves out types and documentation. */
function contentKey({ tables }: Program): string {
  const hash = createHash("sha256");
  // V8's own serialisation differs between a graph that was just built and the same one read from the cache.
  const outline = JSON.stringify([NODE_TABLES, RELATIONSHIP_TABLES, storeTables(tables)], (_, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    if (!ArrayBuffer.isView(value)) return value;
    hash.update(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    return value.byteLength;
  });
  return hash.update(outline).digest("hex");
}

export const storedPath = (folder: string, program: Program, engine: EngineName): string =>
  join(folder, `${program.index(contentKey)}.${engine}`);

/** Marks it as just used. False if it is not there. */
export const touch = (path: string): Promise<boolean> =>
  utimes(path, new Date(), new Date()).then(
    () => true,
    () => false,
  );

export async function store(folder: string, program: Program, engine: EngineName, signal: AbortSignal): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const draft = await mkdtemp(join(folder, "draft-"));
  try {
    // A graph of its own, since the project's may be updated meanwhile.
    await writeDatabase(new Graph(program.tables), join(draft, "graph"), { engine, signal });
    await rename(join(draft, "graph"), storedPath(folder, program, engine));
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  // What cannot be removed now, as on Windows while it is open, goes another time.
  await removeOld(folder).catch(() => {});
}

/** A process that has one of them open goes on reading it. */
async function removeOld(folder: string): Promise<void> {
  const names = await readdir(folder);
  const entries = await Promise.all(
    names.map(async (name) => ({ name, used: (await stat(join(folder, name))).mtimeMs })),
  );
  const databases = entries.filter(({ name }) => DATABASE.test(name)).sort((a, b) => b.used - a.used);
  const drafts = entries.filter(({ name, used }) => DRAFT.test(name) && Date.now() - used > DRAFT_MILLISECONDS);
  for (const { name } of [...databases.slice(DATABASES_KEPT), ...drafts])
    await rm(join(folder, name), { recursive: true, force: true });
}

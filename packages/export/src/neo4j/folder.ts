/** Writes a folder of files that appears whole, and replaces only an empty folder or an earlier one of its kind. */
import { constants } from "node:fs";
import { access, chmod, mkdir, readdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { DtgError } from "@dtg/core";
import { explaining, writeChunks } from "../destination.ts";
import { checkPath, draftBeside, followLinks, statIfPresent } from "../files.ts";

const FORMAT = "dtg-neo4j-csv";
/** Lists the other files, so that a later export knows that it removes nothing of the user's. */
const MANIFEST = "manifest.json";
/** The importer leaves this where it runs. */
const REPORT = "import.report";

export type FolderFiles = Iterable<readonly [name: string, chunks: Iterable<string>]>;

async function ownFiles(folder: string): Promise<unknown[]> {
  try {
    const { format, files } = JSON.parse(await readFile(join(folder, MANIFEST), "utf8"));
    return format === FORMAT ? [MANIFEST, REPORT, ...files] : [];
  } catch {
    return [];
  }
}

/** `mode` is that of the folder already there. */
async function targetOf(path: string): Promise<{ folder: string; mode?: number }> {
  checkPath(path);
  const existing = await statIfPresent(resolve(path));
  const folder = await followLinks(resolve(path));
  await access(dirname(folder), constants.W_OK);
  if (!existing) return { folder };
  if (!existing.isDirectory())
    throw new DtgError("output", `cannot write ${path}: it is a file, and a folder is needed`);
  await access(folder, constants.W_OK);
  // The shell that is in it would be left in the removed one, and see no files.
  if ((await realpath(folder)) === process.cwd())
    throw new DtgError("output", `cannot write ${path}: it is the working folder; name a new folder inside it`);
  const own = await ownFiles(folder);
  const other = (await readdir(folder, { withFileTypes: true })).find((it) => !it.isFile() || !own.includes(it.name));
  if (other) {
    throw new DtgError(
      "output",
      `cannot write ${path}: it holds ${other.name}, which is no part of a neo4j-csv export`,
    );
  }
  return { folder, mode: existing.mode };
}

export async function checkFolder(path: string): Promise<void> {
  await explaining(path, () => targetOf(path));
}

export async function writeFolder(
  path: string,
  files: FolderFiles,
  about: object,
  signal?: AbortSignal,
): Promise<void> {
  await explaining(path, async () => {
    const { folder, mode } = await targetOf(path);
    const draft = draftBeside(folder);
    await mkdir(draft);
    try {
      if (mode !== undefined) await chmod(draft, mode);
      const names: string[] = [];
      for (const [name, chunks] of files) {
        await writeChunks(chunks, join(draft, name), { signal });
        names.push(name);
      }
      await writeFile(
        join(draft, MANIFEST),
        `${JSON.stringify({ format: FORMAT, ...about, files: names }, null, 2)}\n`,
      );
      // Something may have been put there meanwhile.
      const isTaken = (await targetOf(path)).mode !== undefined;
      signal?.throwIfAborted();
      await (isTaken ? swap(draft, folder) : rename(draft, folder));
    } finally {
      await rm(draft, { recursive: true, force: true });
    }
  });
}

/** No rename replaces a folder that holds files, so the old one steps aside first. */
async function swap(draft: string, folder: string): Promise<void> {
  const old = `${draft}.old`;
  await rename(folder, old);
  try {
    await rename(draft, folder);
  } catch (error) {
    await rename(old, folder);
    throw error;
  }
  await rm(old, { recursive: true });
}

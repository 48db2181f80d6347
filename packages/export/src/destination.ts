/** Writes to a stream, or to a path in such a way that only an export is replaced, and only by a complete one. */
import { constants, createWriteStream } from "node:fs";
import { access, open, rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline } from "node:stream/promises";
import { DtgError } from "@dtg/core";
import { checkPath, draftBeside, followLinks, openingOf, statIfPresent } from "./files.ts";
import { isExport, OPENING_LENGTH } from "./signature.ts";
import { isSystemError, systemReason } from "./system-errors.ts";

/** A path, or a stream, which is left open. */
export type Destination = string | NodeJS.WritableStream;

export interface WriteOptions {
  /** Stops the export, which then rejects. A file is left as it was. */
  readonly signal?: AbortSignal;
  /** Replaces a file whatever it holds. Otherwise it must be empty or an earlier export. */
  readonly overwrite?: boolean;
}

type Chunks = Iterable<string | Uint8Array>;

type Target =
  | { readonly kind: "stream"; readonly stream: NodeJS.WritableStream }
  /** A device, a pipe or an open descriptor, which must not be replaced. */
  | { readonly kind: "special"; readonly path: string }
  /** `mode` is that of the file already there. */
  | { readonly kind: "file"; readonly path: string; readonly mode?: number };

/** Rejects if the path plainly cannot be written, so that a caller can learn it before a long build. */
export async function checkDestination(path: string, { overwrite }: WriteOptions = {}): Promise<void> {
  await explaining(path, () => targetOf(path, overwrite));
}

export async function writeChunks(
  chunks: Chunks,
  destination: Destination,
  { signal, overwrite }: WriteOptions = {},
): Promise<void> {
  signal?.throwIfAborted();
  if (typeof destination !== "string") {
    if (typeof destination?.write !== "function")
      throw new DtgError("usage", "the destination must be a path, as a string, or a writable stream");
    return pipeline(chunks, destination, { end: false, signal });
  }
  await explaining(destination, async () => {
    const target = await targetOf(destination, overwrite);
    switch (target.kind) {
      case "stream":
        return writeChunks(chunks, target.stream, { signal });
      case "special":
        return pipeline(chunks, createWriteStream(target.path, { flags: "a" }), { signal });
      case "file":
        return replaceFile(chunks, target.path, target.mode, { signal, overwrite });
    }
  });
}

async function targetOf(path: string, overwrite = false): Promise<Target> {
  checkPath(path);
  // These are links to whatever the shell opened, which may be a socket or a file that is being appended to.
  if (path === "/dev/stdout") return { kind: "stream", stream: process.stdout };
  if (path === "/dev/stderr") return { kind: "stream", stream: process.stderr };
  if (/^\/(dev|proc\/self)\/fd\/\d+$/.test(path)) return { kind: "special", path };
  const existing = await statIfPresent(path);
  if (existing?.isDirectory() || path.endsWith("/")) {
    throw new DtgError("output", `cannot write ${path}: it names a folder, and a file is needed`);
  }
  if (existing) await access(path, constants.W_OK);
  if (existing && !existing.isFile()) return { kind: "special", path };
  if (existing && existing.size > 0 && !overwrite && !isExport(await openingOf(path, OPENING_LENGTH))) {
    throw new DtgError(
      "output",
      `cannot write ${path}: it holds something other than a dtg export, and was left as it is. Choose another path, or replace it with --force (in the library, overwrite: true)`,
    );
  }
  const file = await followLinks(path);
  await access(dirname(file), constants.W_OK);
  return { kind: "file", path: file, mode: existing?.mode };
}

async function replaceFile(
  chunks: Chunks,
  path: string,
  mode: number | undefined,
  options: WriteOptions,
): Promise<void> {
  const { signal, overwrite } = options;
  const temporary = draftBeside(path);
  const file = await open(temporary, "wx", mode);
  try {
    try {
      if (mode !== undefined) await file.chmod(mode);
      for (const chunk of chunks) {
        signal?.throwIfAborted();
        await file.appendFile(chunk);
      }
      await file.sync();
    } finally {
      await file.close();
    }
    // Something may have been put there meanwhile.
    await targetOf(path, overwrite);
    signal?.throwIfAborted();
    await rename(temporary, path);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

/** The system's own message would name the temporary file, which the user never asked for. */
export async function explaining<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    const reason = error.code === "ENOENT" ? "its folder does not exist" : systemReason(error);
    throw new DtgError("output", `cannot write ${path}: ${reason}`, { cause: error });
  }
}

/** What the writers that replace a path have in common. */
import { randomBytes } from "node:crypto";
import type { Stats } from "node:fs";
import { open, readlink, realpath, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { DtgError } from "@dtg/core";
import { isSystemError } from "./system-errors.ts";

export function checkPath(path: unknown): void {
  if (typeof path !== "string") throw new DtgError("usage", "the output path must be a string");
  if (path === "") throw new DtgError("usage", "the output path is empty");
}

export function statIfPresent(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error: unknown) => {
    if (isSystemError(error) && error.code === "ENOENT") return undefined;
    throw error;
  });
}

/** The first bytes of a file, each as one character. */
export async function openingOf(path: string, length: number): Promise<string> {
  const file = await open(path);
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length)).finally(() => file.close());
  return buffer.toString("latin1", 0, bytesRead);
}

/** Unlike `realpath`, follows a link whose target does not exist yet. `stat` must have rejected loops. */
export async function followLinks(path: string): Promise<string> {
  const next = await readlink(path).catch(() => undefined);
  return next === undefined ? path : followLinks(resolve(await realpath(dirname(path)), next));
}

/** A new name in the same folder, since only a rename within one file system is atomic. */
export function draftBeside(path: string): string {
  return join(dirname(path), `.dtg-${randomBytes(6).toString("hex")}.tmp`);
}

import { constants, copyFileSync, readdirSync, type Stats, utimesSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { statsOf } from "../paths.ts";

/** Blocking calls are several times faster than promises. A pause this often lets signals and timers through. */
const FILES_PER_PAUSE = 200;

/** Gives a function to await once for each file. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let count = 0;
  return async () => {
    if (++count % FILES_PER_PAUSE === 0) await setImmediate();
    signal?.throwIfAborted();
  };
}

/** Builds go by times, so they are kept. One in the future would make an edit look older than what was built. */
export function copyTime(to: string, { mtimeMs }: Stats): void {
  const seconds = Math.min(mtimeMs, Date.now()) / 1000;
  utimesSync(to, seconds, seconds);
}

export function copyFile(from: string, to: string, stats: Stats): void {
  copyFileSync(from, to, constants.COPYFILE_FICLONE);
  copyTime(to, stats);
}

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** All that lies beneath a folder, each folder before what it holds. Follows no link. */
export function* entriesOf(folder: string, from = ""): Generator<readonly [path: string, stats: Stats]> {
  for (const name of namesIn(join(folder, from))) {
    const path = from ? `${from}/${name}` : name;
    const stats = statsOf(join(folder, path));
    if (stats) yield [path, stats];
    if (stats?.isDirectory()) yield* entriesOf(folder, path);
  }
}

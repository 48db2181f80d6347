/** Lets one process at a time read a file and replace it. */
import { mkdir, rmdir, stat } from "node:fs/promises";
import { setTimeout } from "node:timers/promises";
import { errorCode } from "./diagnostics.ts";

/** Saving the overlay of thousands of tests takes seconds, so an older lock is what a killed process left. */
const ABANDONED_MILLISECONDS = 60_000;
const POLL_MILLISECONDS = 25;

/** Making a folder is atomic on every file system. */
async function take(lock: string): Promise<boolean> {
  try {
    await mkdir(lock);
    return true;
  } catch (error) {
    if (errorCode(error) !== "EEXIST") throw error;
    return false;
  }
}

async function isAbandoned(lock: string): Promise<boolean> {
  const stats = await stat(lock).catch(() => undefined);
  return stats !== undefined && Math.abs(Date.now() - stats.mtimeMs) > ABANDONED_MILLISECONDS;
}

async function release(lock: string): Promise<void> {
  await rmdir(lock).catch((error: unknown) => {
    if (errorCode(error) !== "ENOENT") throw error;
  });
}

/** Under a second lock, or of two who find it abandoned, the later would remove the one that the earlier has just taken. */
async function breakAbandoned(lock: string): Promise<void> {
  const breaking = `${lock}.break`;
  if (await isAbandoned(breaking)) await release(breaking);
  if (!(await take(breaking))) return;
  try {
    if (await isAbandoned(lock)) await release(lock);
  } finally {
    await release(breaking);
  }
}

export async function whileLocked<T>(file: string, work: () => Promise<T>): Promise<T> {
  const lock = `${file}.lock`;
  while (!(await take(lock))) {
    if (await isAbandoned(lock)) await breakAbandoned(lock);
    await setTimeout(POLL_MILLISECONDS);
  }
  try {
    return await work();
  } finally {
    await release(lock);
  }
}

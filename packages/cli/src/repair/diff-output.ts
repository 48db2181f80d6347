/** Where the diff goes. */
import { closeSync, openSync, readSync, statSync, writeFileSync } from "node:fs";
import type { Patch } from "@dtg/repair";
import { checkDestination, DtgError } from "@dtg/sdk";
import { printLines } from "../terminal.ts";

const DIFF_OPENING = /^(?:diff --git |--- )/;
const OPENING_LENGTH = 16;

function holdsOtherThanDiff(path: string): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || stats.size === 0) return false;
  const [file, opening] = [openSync(path, "r"), Buffer.alloc(OPENING_LENGTH)];
  readSync(file, opening);
  closeSync(file);
  return !DIFF_OPENING.test(opening.toString());
}

function checkReplaceable(path: string): void {
  if (!path.startsWith("/dev/") && holdsOtherThanDiff(path))
    throw new DtgError("output", `cannot write ${path}: it holds something other than a diff; choose another path`);
}

export async function checkDiffFile(path: string): Promise<void> {
  await checkDestination(path, { overwrite: true });
  checkReplaceable(path);
}

/** Anywhere but on a terminal it is the very bytes, which `git apply` needs. */
export function printDiff({ diff, bytes }: Patch): void {
  if (process.stdout.isTTY) printLines(process.stdout, diff.replace(/\n$/, "").replaceAll("\t", "    ").split(/\r?\n/));
  else process.stdout.write(bytes);
}

/** Gives the cause if it fails. */
export function saveDiff({ bytes }: Patch, path: string): string | undefined {
  try {
    // Something may have been put there meanwhile, such as the trace.
    checkReplaceable(path);
    writeFileSync(path, bytes);
    return undefined;
  } catch (error) {
    if (error instanceof DtgError) return error.message;
    return `cannot write ${path}: ${error instanceof Error ? error.message : error}`;
  }
}

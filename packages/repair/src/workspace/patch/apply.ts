/** Writes a patch into the user's tree. Nothing in it waits, so no signal's handler can come between two files. */
import { randomBytes } from "node:crypto";
import { chmodSync, chownSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DtgError } from "@dtg/sdk";
import { realPathOf, statsOf } from "../paths.ts";
import type { Change } from "./changes.ts";

function isAsCopied(root: string, { file, before }: Change): boolean {
  const path = join(root, file);
  const stats = statsOf(path);
  if (realPathOf(path) !== path) return false;
  return before ? stats?.isFile() === true && readFileSync(path).equals(before) : stats === undefined;
}

function writeDraft(draft: string, path: string, bytes: Buffer): void {
  const stats = statsOf(path);
  writeFileSync(draft, bytes, { flag: "wx", ...(stats && { mode: 0o600 }) });
  if (stats && process.getuid?.() === 0) chownSync(draft, stats.uid, stats.gid);
  if (stats) chmodSync(draft, stats.mode);
}

export function applyChanges(root: string, changes: readonly Change[]): void {
  const stale = changes.find((change) => !isAsCopied(root, change));
  if (stale) throw new DtgError("output", `${stale.file} has changed since it was copied, so the patch is not applied`);
  const undo: (() => void)[] = [];
  const draftOf = (path: string, bytes: Buffer) => {
    const draft = join(dirname(path), `.dtg-${randomBytes(6).toString("hex")}.tmp`);
    undo.push(() => statsOf(draft) && rmSync(draft));
    writeDraft(draft, path, bytes);
    return draft;
  };
  try {
    const drafts = changes.map(({ file, after }) => {
      const made = mkdirSync(dirname(join(root, file)), { recursive: true });
      if (made) undo.push(() => rmSync(made, { recursive: true }));
      return draftOf(join(root, file), after);
    });
    for (const [index, { file, before }] of changes.entries()) {
      const path = join(root, file);
      renameSync(drafts[index], path);
      undo.push(() => (before ? renameSync(draftOf(path, before), path) : rmSync(path)));
    }
  } catch (error) {
    for (const step of undo.toReversed()) step();
    throw new DtgError("output", `the patch is not applied: ${(error as Error).message}`, { cause: error });
  }
}

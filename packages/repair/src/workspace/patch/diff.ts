/** The unified diff. It has no `diff --git` lines, with which `git apply` skips it unless the root is the repository's. */
import { FILE_HEADERS_ONLY, formatPatch, structuredPatch } from "diff";
import type { Patch } from "../types.ts";
import type { Change } from "./changes.ts";
import { encodingOf } from "./encoding.ts";

const CONTEXT_LINES = 3;

/** As Latin-1 each byte is one character, so the diff holds the bytes of any encoding. */
function compare({ file, before, after }: Change, context: number) {
  const [old, now] = [before?.toString("latin1") ?? "", after.toString("latin1")];
  return structuredPatch(before ? `a/${file}` : "/dev/null", `b/${file}`, old, now, undefined, undefined, { context });
}

function diffOf(change: Change): Buffer {
  const text = formatPatch(compare(change, CONTEXT_LINES), FILE_HEADERS_ONLY);
  const hunks = text.indexOf("\n@@");
  // `patch` ends a name at its first space, unless a tab follows it.
  const header = text.slice(0, hunks).replace(/^\S+ [^"].* .*$/gm, "$&\t");
  return Buffer.from(header + text.slice(hunks), "latin1");
}

export function patchOf(changes: readonly Change[]): Patch {
  const diffs = changes.map(diffOf);
  const hunks = changes.flatMap((change) => compare(change, 0).hunks.map((hunk) => ({ ...hunk, change })));
  return {
    diff: diffs.map((diff, index) => encodingOf(changes[index].after).decode(diff)).join(""),
    bytes: Buffer.concat(diffs),
    files: changes.map(({ file }) => file),
    added: hunks.reduce((sum, { newLines }) => sum + newLines, 0),
    removed: hunks.reduce((sum, { oldLines }) => sum + oldLines, 0),
    edited: hunks
      .filter(({ change }) => change.before)
      .map(({ change: { file }, oldStart, oldLines }) => {
        // Added lines count as an edit of the line that they follow.
        const line = Math.max(1, oldLines === 0 ? oldStart - 1 : oldStart);
        return { file, line, endLine: line + Math.max(0, oldLines - 1) };
      }),
  };
}

/** Compares the sources that the graph was built from with a commit. */
import { isUtf8 } from "node:buffer";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { extname, join } from "node:path";
import { DtgError } from "@dtg/core";
import type { Program } from "../program/program.ts";
import { type Changes, editsOf, type FileChange, linesOf, looksLikeSource } from "./changes.ts";
import { blobsOf, type TreeEntry, treeAt } from "./git.ts";

/** Comparing takes the square of this. A file that differs in more lines counts as rewritten. */
const MOST_EDITS = 3000;
/** The share of lines that a new file and a deleted one must have in common to be one file, as in git. */
const RENAME_SHARE = 0.5;
/** With more pairs of new and deleted files than this, only those that are the same are matched. */
const MOST_RENAME_PAIRS = 10_000;
const SUBMODULE = "160000";

export async function changesSince(program: Program, revision: string): Promise<Changes> {
  const { root, files } = program.graph;
  if (root === undefined)
    throw new DtgError("usage", "an export has no working tree to compare; pass the change as text in 'diff'");
  const tree = await treeAt(root, revision.trim());
  const isFile = ({ mode }: TreeEntry): boolean => mode.startsWith("100");
  const links = [...tree].flatMap(([path, entry]) => (isFile(entry) ? [] : [{ path, ...entry }]));
  // What a submodule or a symbolic link holds is not in this repository's commits.
  const isElsewhere = (file: string): boolean =>
    /^(\.\.|\.lib\d+)\//.test(file) ||
    links.some(({ path, mode }) => file.startsWith(`${path}/`) || (file === path && mode !== SUBMODULE));
  const differing = files.flatMap(({ path }) => {
    const text = isElsewhere(path) ? undefined : program.graph.sourceText?.(path);
    const old = tree.get(path);
    return text === undefined || (old && hasId(text, old.id)) ? [] : [{ path, text, old }];
  });
  const known = new Set(files.map(({ path }) => path));
  const gone = new Map(
    [...tree].filter(
      ([path, entry]) =>
        isFile(entry) && !known.has(path) && looksLikeSource(path, files) && !existsSync(join(root, path)),
    ),
  );
  const entries = [...differing.flatMap(({ old }) => old ?? []), ...gone.values()];
  const blobs = await blobsOf(root, [...new Set(entries.map(({ id }) => id))]);
  const textOf = ({ id }: TreeEntry): string => {
    const bytes = blobs.get(id) ?? Buffer.alloc(0);
    return linesOf(bytes.toString(isUtf8(bytes) ? "utf8" : "latin1")).join("\n");
  };
  const deleted = new Map([...gone].map(([path, entry]) => [path, textOf(entry)]));
  const isFew = deleted.size * differing.filter(({ old }) => !old).length <= MOST_RENAME_PAIRS;

  const { structuredPatch } = await import("diff");
  const changed = differing.flatMap(({ path, text, old }): FileChange[] => {
    const lines = linesOf(text);
    const now = lines.join("\n");
    const renamedFrom = old ? undefined : originOf(path, now, deleted, isFew);
    const before = old ? textOf(old) : deleted.get(renamedFrom ?? "");
    if (renamedFrom !== undefined) deleted.delete(renamedFrom);
    else if (before === now) return [];
    const options = { context: 0, maxEditLength: MOST_EDITS };
    const patch = before === undefined ? undefined : structuredPatch("", "", before, now, "", "", options);
    const edits = patch ? editsOf(patch.hunks) : { lines: lines.map((_, at) => at + 1), removals: [] };
    return [{ file: path, status: before === undefined ? "added" : "edited", renamedFrom, ...edits }];
  });
  const removed = [...deleted.keys()].map((file): FileChange => ({ file, status: "deleted", lines: [], removals: [] }));
  return { files: [...changed, ...removed], stale: [] };
}

/** Spares reading the many files that have not changed. */
function hasId(text: string, id: string): boolean {
  const hash = createHash(id.length === 40 ? "sha1" : "sha256");
  return (
    hash
      .update(`blob ${Buffer.byteLength(text)}\0`)
      .update(text)
      .digest("hex") === id
  );
}

/** The deleted file that a new one is most like, if it is like enough. */
function originOf(
  path: string,
  text: string,
  deleted: ReadonlyMap<string, string>,
  mayDiffer: boolean,
): string | undefined {
  const linesIn = (whole: string): Set<string> => new Set(whole.split("\n").filter((line) => line.trim() !== ""));
  const own = linesIn(text);
  const shareWith = (other: string): number => {
    if (other === text || !mayDiffer) return Number(other === text);
    const theirs = linesIn(other);
    return [...own].filter((line) => theirs.has(line)).length / Math.max(own.size, theirs.size, 1);
  };
  return [...deleted]
    .filter(([old]) => extname(old) === extname(path))
    .map(([old, other]) => ({ old, share: shareWith(other) }))
    .filter(({ share }) => share >= RENAME_SHARE)
    .sort((a, b) => b.share - a.share)[0]?.old;
}

/** Reads a unified diff that has been applied to the sources. */
import { posix, sep } from "node:path";
import { DtgError } from "@dtg/core";
import type { StructuredPatch } from "diff";
import type { Program } from "../program/program.ts";
import { type Changes, editsOf, type FileChange, looksLikeSource } from "./changes.ts";
import { prefixOf } from "./git.ts";

const NO_FILE = "/dev/null";

interface FilePatch {
  readonly old?: string;
  readonly now?: string;
  readonly patch: StructuredPatch;
}

export async function changesIn(program: Program, diff: string): Promise<Changes> {
  const patches = (await parsed(diff)).map(filePatch).filter(({ old, now }) => (old ?? now) !== undefined);
  if (patches.length === 0)
    throw new DtgError("usage", "'diff' names no file; pass a unified diff with its headers, as git diff writes it");
  // The paths may start at the repository's top or at the root. The reading that fits most files is the right one.
  const readings = (await prefixesOf(program, patches)).map((prefix) => changesUnder(program, patches, prefix));
  const fitting = ({ files }: Changes): number => files.filter(({ status }) => status !== "deleted").length;
  const best = readings.reduce((a, b) => (fitting(b) > fitting(a) ? b : a));
  if (best.files.length === 0 && best.stale.length > 0)
    throw new DtgError(
      "input",
      `${best.stale[0]} is not as the diff leaves it; apply the diff first, or make it again`,
    );
  return best;
}

async function parsed(diff: string): Promise<StructuredPatch[]> {
  const { parsePatch } = await import("diff");
  try {
    return parsePatch(diff);
  } catch (cause) {
    const problem = cause instanceof Error ? cause.message : String(cause);
    throw new DtgError("usage", `'diff' is not a unified diff: ${problem}; pass it whole, as git diff writes it`, {
      cause,
    });
  }
}

function filePatch(patch: StructuredPatch): FilePatch {
  const names = [patch.oldFileName, patch.newFileName].map((name) => (name === NO_FILE ? undefined : name));
  // Git marks the sides with a/ and b/, or with other letters, unless it is told not to.
  const isMarked = names[0] !== names[1] && names.every((name) => name === undefined || /^[abciow]\//.test(name));
  const [old, now] = names.map((name) => name && posix.normalize(isMarked ? name.slice(2) : name));
  return { old: patch.isCreate || patch.isCopy ? undefined : old, now: patch.isDelete ? undefined : now, patch };
}

/** The likeliest first. */
async function prefixesOf({ graph: { root } }: Program, patches: readonly FilePatch[]): Promise<string[]> {
  if (root === undefined) return [""];
  const inRepository = await prefixOf(root).catch(() => undefined);
  const folders = root.split(sep);
  const endings = folders.map((_, at) => `${folders.slice(at).join("/")}/`);
  const used = endings.filter((ending) => patches.some(({ old, now = old }) => now?.startsWith(ending)));
  return [...new Set([inRepository ?? [], used, ""].flat())];
}

function changesUnder(program: Program, patches: readonly FilePatch[], prefix: string): Changes {
  const sources = program.graph.files;
  const known = new Set(sources.map(({ path }) => path));
  const inside = (path: string | undefined): string | undefined => {
    const rest = path?.startsWith(prefix) ? path.slice(prefix.length) : undefined;
    return rest === undefined || /^(\.\.\/|\/|\.lib\d+\/)/.test(rest) ? undefined : rest;
  };
  const files: FileChange[] = [];
  const stale: string[] = [];
  for (const { patch, ...paths } of patches) {
    const [old, file] = [inside(paths.old), inside(paths.now)];
    if (file !== undefined && known.has(file)) {
      const renamedFrom = patch.isRename ? old : undefined;
      const status = paths.old === undefined ? "added" : "edited";
      if (!isApplied(program, file, patch)) stale.push(file);
      else if (patch.hunks.length > 0 || patch.isRename || status === "added")
        files.push({ file, status, renamedFrom, ...editsOf(patch.hunks) });
    } else if (old !== undefined && (paths.now === undefined || patch.isRename)) {
      if (known.has(old)) stale.push(old);
      else if (looksLikeSource(old, sources)) files.push({ file: old, status: "deleted", lines: [], removals: [] });
    }
  }
  return { files, stale };
}

/** An export has no text to compare with, and is believed. */
function isApplied(program: Program, file: string, { hunks }: StructuredPatch): boolean {
  const lines = program.lines(file);
  return (
    lines.length === 0 ||
    hunks.every((hunk) =>
      hunk.lines
        .filter((text) => !/^[-\\]/.test(text))
        .every((text, at) => text.slice(1).trim() === lines[hunk.newStart - 1 + at]?.trim()),
    )
  );
}

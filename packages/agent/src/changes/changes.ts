/** What an edit did to the files under a project's root, in the lines of their present text. */
import type { StructuredPatchHunk } from "diff";

export interface Removal {
  /** The line that now follows where they stood. */
  readonly before: number;
  readonly lines: readonly string[];
}

export interface FileChange {
  /** From the root. For a deleted file, the path that it had. */
  readonly file: string;
  readonly status: "edited" | "added" | "deleted";
  readonly renamedFrom?: string;
  /** Those that are new or rewritten. */
  readonly lines: readonly number[];
  /** Lines that went, with none in their place. */
  readonly removals: readonly Removal[];
}

export interface Changes {
  readonly files: readonly FileChange[];
  /** Files of the graph whose text is not what the diff leaves. */
  readonly stale: readonly string[];
}

export const linesOf = (text: string): string[] => text.replace(/^\uFEFF/, "").split(/\r\n?|\n/);

export function editsOf(hunks: readonly StructuredPatchHunk[]): Pick<FileChange, "lines" | "removals"> {
  const lines: number[] = [];
  const removals: Removal[] = [];
  for (const hunk of hunks) {
    let line = hunk.newStart;
    let removed: string[] = [];
    for (const text of [...hunk.lines, " "]) {
      if (text.startsWith("\\")) continue;
      if (text.startsWith("-")) {
        removed.push(text.slice(1));
        continue;
      }
      if (text.startsWith("+")) lines.push(line);
      else if (removed.length > 0) removals.push({ before: line, lines: removed });
      removed = [];
      line++;
    }
  }
  return { lines, removals };
}

/** Whether a path that is gone would have been read, going by the kinds of file that are. */
export function looksLikeSource(path: string, sources: readonly { readonly path: string }[]): boolean {
  const extension = /\.[^./]+$/.exec(path)?.[0];
  return extension !== undefined && sources.some((source) => source.path.endsWith(extension));
}

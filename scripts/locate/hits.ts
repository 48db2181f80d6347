/** Whether a ranking has a known fix near its top. */
import type { KnownFix } from "./reports.ts";

export const FILES_AT = 5;
export const FUNCTIONS_AT = 10;

export interface Place {
  readonly file: string;
  readonly function: string;
}

export interface Hit {
  readonly files: boolean;
  /** Undefined if the fix changed no function. */
  readonly functions: boolean | undefined;
}

/** All that the fix changed must be there. Files are in the order of their first functions, unless they are given. */
export function hitOf(fix: KnownFix, places: readonly Place[], files = places.map(({ file }) => file)): Hit {
  const topFiles = [...new Set(files)].slice(0, FILES_AT);
  const topFunctions = places.slice(0, FUNCTIONS_AT).map((place) => `${place.file}:${place.function}`);
  return {
    files: fix.files.every((file) => topFiles.includes(file)),
    functions: fix.functions.length > 0 ? fix.functions.every((name) => topFunctions.includes(name)) : undefined,
  };
}

export const HIT_COLUMNS = [`Files at ${FILES_AT}`, `Functions at ${FUNCTIONS_AT}`];

export function hitCells(hits: readonly Hit[]): string[] {
  return (["files", "functions"] as const).map((level) => {
    const scored = hits.filter((hit) => hit[level] !== undefined);
    const count = scored.filter((hit) => hit[level]).length;
    return scored.length === 0 ? "none" : `${count}/${scored.length} (${Math.round((100 * count) / scored.length)}%)`;
  });
}

/** Ties the editor's blocks to the lines that it was shown. */
import type { EditBlock } from "../roles/edit-blocks.ts";
import type { Excerpt } from "../roles/places.ts";
import { linesOf } from "../roles/quote.ts";
import type { Edit } from "../workspace/types.ts";

/** The editor cannot know that its text occurs again in a part of the file that it did not see. */
export function anchored(block: EditBlock, excerpts: readonly Excerpt[]): Edit {
  const wanted = linesOf(block.search);
  const starts = excerpts
    .filter(({ file }) => file === block.file)
    .flatMap(({ line, text }) =>
      linesOf(text).flatMap((_, at, lines) => (wanted.every((each, n) => lines[at + n] === each) ? [line + at] : [])),
    );
  return starts.length === 1 && block.search !== "" ? { ...block, line: starts[0] } : block;
}

/** The same for edits that make the same change, whatever their order and however many lines they repeat. */
export function fingerprintOf(edits: readonly Edit[]): string {
  const changes = edits.map(({ file, search, replace, line }) => {
    if (line === undefined) return JSON.stringify([file, search, replace]);
    const [before, after] = [search.split("\n").slice(0, -1), replace.split("\n").slice(0, -1)];
    let first = line;
    for (; before.length > 0 && before[0] === after[0]; first++) for (const lines of [before, after]) lines.shift();
    while (before.length > 0 && before.at(-1) === after.at(-1)) for (const lines of [before, after]) lines.pop();
    return JSON.stringify([file, first, before, after]);
  });
  return changes.sort().join();
}

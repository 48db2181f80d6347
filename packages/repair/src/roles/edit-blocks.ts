/** Reads the editor's reply: blocks of text to search for, and to put in its place. */
import type { Problem } from "./dialogue.ts";
import { fileNamed } from "./places.ts";
import { linesOf } from "./quote.ts";

export interface EditBlock {
  readonly file: string;
  readonly search: string;
  readonly replace: string;
}

const SEARCH = /^\s*<{4,}\s*SEARCH>?\s*$/i;
const DIVIDER = /^={5,9}\s*$/;
const REPLACE = /^\s*>{4,}\s*REPLACE\s*$/i;
const FENCE = /^\s*(?:`{3,}|~{3,})[\w+-]*\s*$/;
const PATH = /^[^\s]*[./][^\s]*[^\s.]$/;

/** The path on the last line of those before a block, which may be wrapped in Markdown or have a label. */
function pathAbove(lines: readonly string[], files: readonly string[]): string | undefined {
  const line = lines.findLast((text) => text.trim() !== "" && !FENCE.test(text)) ?? "";
  const bare = line
    .replace(/[`*"']/g, "")
    .replace(/^[\s#]*(?:(?:file|path)(?:name)?\s*:\s*)?/i, "")
    .replace(/(?::\d+(?:-\d+)?|,? \(?lines? [\d\s–-]+\)?)?[\s:]*$/, "");
  const known = fileNamed(bare, files);
  if (known || PATH.test(bare)) return known ?? bare;
  const mentioned = new Set(bare.split(/[\s,:()]+/).flatMap((word) => fileNamed(word.replace(/\.$/, ""), files) ?? []));
  return mentioned.size === 1 ? [...mentioned][0] : undefined;
}

const textOf = (lines: readonly string[]) => lines.map((line) => `${line}\n`).join("");

/** `files` are those that the editor was shown. A block with no path is for the file before, or the only one. */
export function readEdits(reply: string, files: readonly string[]): EditBlock[] | Problem {
  const blocks: EditBlock[] = [];
  let lines: string[] = [];
  let file = files.length === 1 ? files[0] : undefined;
  let isOpen = false;
  const problem = (what: string) => ({ problem: `Block ${blocks.length + 1} ${what}.` });
  for (const line of linesOf(reply)) {
    if (SEARCH.test(line)) {
      if (isOpen) return problem("does not end with >>>>>>> REPLACE");
      file = pathAbove(lines, files) ?? file;
    } else if (REPLACE.test(line)) {
      if (!isOpen) return problem("does not start with <<<<<<< SEARCH");
      if (file === undefined) return problem("has no path on the line above it");
      const dividers = lines.flatMap((text, at) => (DIVIDER.test(text) ? [at] : []));
      if (dividers.length !== 1) return problem(`must have one line =======, and has ${dividers.length}`);
      const [at] = dividers;
      blocks.push({ file, search: textOf(lines.slice(0, at)), replace: textOf(lines.slice(at + 1)) });
    } else {
      lines.push(line);
      continue;
    }
    isOpen = !isOpen;
    lines = [];
  }
  if (isOpen) return problem("does not end with >>>>>>> REPLACE");
  return blocks.length > 0 ? blocks : { problem: "The reply has no SEARCH/REPLACE block." };
}

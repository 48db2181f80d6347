import { DtgError } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { clipped, countTokens } from "../../ask/tokens.ts";
import { functionLabel, isTopLevel, lineOwners } from "../../program/functions.ts";
import { placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFile, resolveFunction, resolveLine } from "../../program/resolve.ts";

/** Lines go several to an item, since each item repeats the file's path. This many tokens fit the smallest page. */
const ITEM_TOKENS = 110;
const LINE_LENGTH = 240;

export interface Lines {
  readonly file: string;
  readonly line: number;
  readonly endLine: number;
}

export const sourceWindow = capability({
  name: "source-window",
  group: "source",
  means: "The numbered source around a line, of a range of lines, of a function or of a file.",
  useWhen: "An answer gave you a place, and you need to read the code there.",
  proves: "The text as the graph was built from it. Only very long lines are cut.",
  doesNotProve: "What the code does, or what its macros expand to.",
  parameters: {
    at: { type: "text", required: true, about: "FILE:LINE, FILE:FIRST-LAST, a function or a file" },
    radius: { type: "integer", default: 8, least: 0, about: "for one line, how many to show on each side" },
  },
  run(program, { at, radius }) {
    program.requireSources();
    const { lines, middle } = windowAt(program, at.trim(), radius);
    const { file, line, endLine } = lines;
    const owner = middle === undefined ? undefined : lineOwners(program, file)[middle];
    const within =
      owner === undefined || isTopLevel(program, owner)
        ? ""
        : `; line ${middle} is in ${functionLabel(program, owner)}`;
    return {
      summary: `lines ${line} to ${endLine} of ${file}${within}`,
      scope: `the text of one file, of ${lastLine(program, file)} lines`,
      items: chunksOf(program, lines),
    };
  },
});

/** The empty text after a file's last line break is no line. */
function lastLine(program: Program, file: string): number {
  const lines = program.lines(file);
  return lines.at(-1) === "" ? lines.length - 1 : lines.length;
}

function windowAt(program: Program, text: string, radius: number): { lines: Lines; middle?: number } {
  const within = (file: string, line: number, endLine: number): Lines => {
    if (program.lines(file).length === 0) throw new DtgError("input", `the text of ${file} is not kept with the graph`);
    return { file, line: Math.max(1, line), endLine: Math.min(endLine, lastLine(program, file)) };
  };
  const [, start, last] = /^(.+:\d+)-(\d+)$/s.exec(text) ?? [];
  if (start) {
    const { file, line } = resolveLine(program, start);
    if (Number(last) < line) throw new DtgError("usage", `'${text}' ends before it starts; write FILE:FIRST-LAST`);
    return { lines: within(file, line, Number(last)), middle: line };
  }
  if (isLine(program, text)) {
    const { file, line } = resolveLine(program, text);
    return { lines: within(file, line - radius, line + radius), middle: line };
  }
  if (program.snapshot.lookup.files(text).length > 0 || /^[^@:]*\/[^@:]*$/.test(text))
    return { lines: within(resolveFile(program, text), 1, Number.POSITIVE_INFINITY) };
  const { file, line, endLine } = program.functionLocation(resolveFunction(program, text));
  return { lines: within(file, line, endLine), middle: line };
}

/** `FILE:LINE`, and not `NAME@FILE:LINE`, though a file's name may have an `@` too. */
export function isLine(program: Program, text: string): boolean {
  const [, file] = /^(.+?):\d+(?::\d+)?$/s.exec(text) ?? [];
  return file !== undefined && (!file.includes("@") || program.snapshot.lookup.files(file).length > 0);
}

function chunksOf(program: Program, { file, line: first, endLine }: Lines): Item[] {
  const chunks: { line: number; texts: string[]; tokens: number }[] = [];
  for (let line = first; line <= endLine; line++) {
    const number = String(line).padStart(String(endLine).length);
    const text = `${number}| ${clipped(program.lines(file)[line - 1], LINE_LENGTH)}`.trimEnd();
    // The number counts the same whatever its width, so that code which has only moved is cut at the same lines.
    const tokens = countTokens(JSON.stringify(text.slice(number.length))) + 2;
    const open = chunks.at(-1);
    if (open && open.tokens + tokens <= ITEM_TOKENS) {
      open.texts.push(text);
      open.tokens += tokens;
    } else chunks.push({ line, texts: [text], tokens });
  }
  return chunks.map(({ line, texts }) => ({ at: placeOf({ file, line }), text: texts.join("\n") }));
}

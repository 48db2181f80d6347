/** Finds the frames of a stack in the project, though it ran in another folder or from another revision. */
import { lastSegment } from "@dtg/core";
import { isTopLevel } from "../../program/functions.ts";
import { holdsLine } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionAt, type Line } from "../../program/resolve.ts";
import type { Frame } from "./traceback-text.ts";

export interface PlacedFrame extends Line {
  readonly owner: number;
  /** The line that the traceback gave, if the code is no longer on it. */
  readonly movedFrom?: number;
  /** Only its function was found, so `line` is that function's first. */
  readonly isLost?: boolean;
}

/** Nothing if the frame is not the project's. */
export function placeFrame(program: Program, frame: Frame): PlacedFrame | undefined {
  const inFile = filesLike(program, frame.path).flatMap((file) => within(program, file, frame) ?? []);
  const placed = inFile.length > 0 ? inFile : elsewhere(program, frame);
  const exact = placed.filter(({ movedFrom }) => movedFrom === undefined);
  const best = exact.length > 0 ? exact : placed;
  return best.length === 1 ? best[0] : undefined;
}

/** A function may have moved to another file of its package. Its name and its line of code then tell it together. */
function elsewhere(program: Program, frame: Frame): PlacedFrame[] {
  const { name, code, path } = frame;
  if (!name || !code || !/^\w+$/.test(name)) return [];
  const folders = path.split("/").slice(0, -1);
  const files = new Set(program.snapshot.lookup.functions(name).map((row) => program.functionLocation(row).file));
  return [...files]
    .filter((file) => file.split("/").some((part) => part === folders.at(-1)))
    .flatMap((file) => within(program, file, frame) ?? [])
    .filter(({ file, line }) => program.lines(file)[line - 1]?.trim() === code);
}

/** The files that share the longest ending with a path. */
function filesLike({ tables }: Program, path: string): string[] {
  const wanted = path
    .split("/")
    .filter((part) => part !== "" && part !== "." && part !== "..")
    .reverse();
  const shared = tables.files.map((file) => {
    const own = file.path.split("/").reverse();
    const differs = own.findIndex((part, at) => part !== wanted[at]);
    const length = differs < 0 ? own.length : differs;
    // A name alone is too little where both go on to different folders, as `utils.py` of another package does.
    return length > 1 || length === own.length || length === wanted.length ? length : 0;
  });
  const longest = shared.reduce((a, b) => Math.max(a, b), 1);
  return tables.files.filter((_, at) => shared[at] === longest).map((file) => file.path);
}

function within(program: Program, file: string, { line, name, code }: Frame): PlacedFrame | undefined {
  const { tables, snapshot } = program;
  const owner = functionAt(program, { file, line });
  // Compilers add endings such as `.isra.0`, and `<listcomp>` is no function in the graph.
  const wanted =
    name === undefined || name.startsWith("<") ? undefined : name.replace(/\.(?:isra|part|constprop|cold)\b.*/, "");
  const named =
    wanted === undefined
      ? []
      : snapshot.lookup.functions(wanted).filter((row) => tables.files[tables.functions[row].file].path === file);
  const isClassBody = tables.classes.some((one) => one.location.file === file && lastSegment(one.name) === wanted);
  if (wanted !== undefined && named.length === 0 && !isClassBody) return undefined;
  const lines = program.lines(file);
  const fits = (at: number): boolean =>
    named.length === 0 || named.some((row) => holdsLine(program.functionLocation(row), at));
  const copies = code ? lines.flatMap((text, at) => (text.trim() === code && fits(at + 1) ? at + 1 : [])) : [];
  if (copies.length > 0 && !copies.includes(line)) {
    const nearest = copies.reduce((a, b) => (Math.abs(b - line) < Math.abs(a - line) ? b : a));
    const moved = functionAt(program, { file, line: nearest });
    if (moved !== undefined) return { file, line: nearest, owner: moved, movedFrom: line };
  }
  if (owner !== undefined && fits(line)) return { file, line, owner };
  if (named.length !== 1 || isTopLevel(program, named[0])) return undefined;
  return { file, line: program.functionLocation(named[0]).line, owner: named[0], movedFrom: line, isLost: true };
}

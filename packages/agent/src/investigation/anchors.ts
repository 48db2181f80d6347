/** Lets a question about FILE:LINE be put again after the code has moved. */
import { DtgError } from "@dtg/core";
import type { Program } from "../program/program.ts";
import { functionAt, functionsNamed, type Line, resolveLine } from "../program/resolve.ts";

/** The file and line in a selector, a location or a sentence. */
const PLACE = /([^\s@:"'`()[\],]+\.\w+):(\d+)/g;
const PLACE_OR_RANGE = new RegExp(`(${PLACE.source})(?:-(\\d+))?`, "g");

export interface Anchor {
  /** As the arguments have it. */
  readonly at: string;
  /** The id of the function that held the line, and how far into it the line was. */
  readonly function: string;
  readonly offset: number;
  readonly code: string;
}

function lineNamed(program: Program, text: string): Line | undefined {
  try {
    return resolveLine(program, text);
  } catch (error) {
    // Free text may look like a place.
    if (error instanceof DtgError) return undefined;
    throw error;
  }
}

export function anchorsIn(program: Program, values: readonly unknown[]): Anchor[] {
  const texts = values.flat().filter((value) => typeof value === "string");
  return [...new Set(texts.flatMap((text) => text.match(PLACE) ?? []))].flatMap((at) => {
    const line = lineNamed(program, at);
    const owner = line && functionAt(program, line);
    if (!line || owner === undefined) return [];
    const offset = line.line - program.functionLocation(owner).line;
    return { at, function: program.snapshot.ids.ofFunction(owner), offset, code: program.code(line) };
  });
}

/** The line of the same function that has the same code and lies nearest to where it was. */
function lineNow(program: Program, anchor: Anchor): number | undefined {
  const [owner] = functionsNamed(program, anchor.function);
  if (owner === undefined) return undefined;
  const { file, line: first, endLine } = program.functionLocation(owner);
  const expected = first + anchor.offset;
  const same = Array.from({ length: endLine - first + 1 }, (_, at) => first + at).filter(
    (line) => program.code({ file, line }) === anchor.code,
  );
  return same.sort((a, b) => Math.abs(a - expected) - Math.abs(b - expected))[0] ?? expected;
}

export function reanchored<T extends object>(program: Program, args: T, anchors: readonly Anchor[]): T {
  const lines = new Map(anchors.map((anchor) => [anchor.at, lineNow(program, anchor)]));
  const move = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(move);
    if (typeof value !== "string") return value;
    return value.replace(PLACE_OR_RANGE, (_, at: string, file: string, first: string, last?: string) => {
      const line = lines.get(at) ?? Number(first);
      return `${file}:${line}${last ? `-${Number(last) + line - Number(first)}` : ""}`;
    });
  };
  return Object.fromEntries(Object.entries(args).map(([name, value]) => [name, move(value)])) as T;
}

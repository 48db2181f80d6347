import { endsAtDot, lastSegment, nearest } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { clipped } from "../../ask/tokens.ts";
import {
  boundNames,
  functionLabel,
  functionParameters,
  isAnonymous,
  isTestFile,
  isTopLevel,
} from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFiles } from "../../program/resolve.ts";

/** How a name fits, the best first. */
const EXACT = 0;
const OTHER_CASE = 1;
const PART = 2;

export const findFunction = capability({
  name: "find-function",
  group: "source",
  means: "The functions whose names are or contain a text, with their lines, parameters and summaries.",
  useWhen: "You know a function's name or part of it, and need its place and full name.",
  proves: "Each is defined there, under that name or bound to Python under it.",
  doesNotProve: "That a call of that name runs it; resolve-function says. Macros and outside code are not listed.",
  parameters: {
    name: { type: "text", required: true, about: "a name, the end of a qualified name, or part of a name" },
    file: { type: "text", about: "only in this file or folder" },
  },
  run(program, { name: written, file }) {
    const name = written.trim().replace(/\(\)$/, "");
    const { functions, files } = program.tables;
    const wanted = file ? new Set(resolveFiles(program, file)) : undefined;
    const rows = [...functions.keys()].filter(
      (row) =>
        !isTopLevel(program, row) &&
        !isAnonymous(program, row) &&
        (wanted?.has(files[functions[row].file].path) ?? true),
    );
    const found = rows.flatMap((row) => {
      const fit = Math.min(...[functions[row].name, ...boundNames(program, row)].map((own) => fitOf(own, name)));
      const { path, library } = files[functions[row].file];
      return fit > PART ? [] : { row, fit, isAside: Number(library || isTestFile(path)) };
    });
    const length = (row: number): number => lastSegment(functions[row].name).length;
    found.sort((a, b) => a.fit - b.fit || a.isAside - b.isAside || length(a.row) - length(b.row));
    const exact = found.filter(({ fit }) => fit === EXACT).length;
    const near =
      found.length > 0
        ? []
        : nearest(
            name,
            rows.map((row) => functions[row].name),
          );
    return {
      summary:
        found.length > 0
          ? `${counted(exact, "function")} named ${name}, and ${found.length - exact} with it in the name`
          : `no function has ${name} in its name${near.length > 0 ? `; near matches: ${near.join(", ")}` : ""}`,
      scope: `the names of ${counted(rows.length, "function")}${file ? ` in ${file}` : ""}, and their names in Python`,
      items: found.map(({ row }) => itemOf(program, row)),
    };
  },
});

function fitOf(qualified: string, wanted: string): number {
  if (endsAtDot(qualified, wanted)) return EXACT;
  const [own, part] = [qualified.toLowerCase(), wanted.toLowerCase()];
  if (endsAtDot(own, part)) return OTHER_CASE;
  return (part.includes(".") ? own : lastSegment(own)).includes(part) ? PART : Number.POSITIVE_INFINITY;
}

function itemOf(program: Program, row: number): Item {
  const location = program.functionLocation(row);
  const { summary } = program.tables.functions[row];
  const as = boundNames(program, row);
  return {
    at: placeOf(location),
    text: functionLabel(program, row),
    takes: `(${functionParameters(program, row).join(", ")})`,
    endLine: location.endLine,
    ...(as.length > 0 && { as }),
    ...(summary && { about: clipped(summary, 70) }),
  };
}

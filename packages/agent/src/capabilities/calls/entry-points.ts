import { lastSegment, NONE } from "@dtg/core";
import { capability, FUNCTION, type Item } from "../../ask/capability.ts";
import { boundNames, functionLabel, isAnonymous, isTestFile, isTopLevel } from "../../program/functions.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { callScope, farEnd, GUESSED, hiddenFrom, reach, stepsOf } from "./walk.ts";

/** `uncalled` is any other function that nothing is seen to call: dead, or called in a way that the graph lacks. */
const KINDS = ["main", "top-level", "bound", "public", "test", "uncalled"] as const;
type Kind = (typeof KINDS)[number];

export const entryPoints = capability({
  name: "entry-points",
  group: "calls",
  means: "Where a run can start and then reach a function: main, top-level code, bound and public functions, tests.",
  useWhen: "You want to trigger a function, pick the tests that cover it, or see what exposes it.",
  proves: "A chain of calls leads from each to the function, unless marked guessed; call-chain shows it.",
  doesNotProve: "That any input takes the chain. Public goes by naming in Python, and by linkage in C.",
  parameters: {
    function: FUNCTION,
    kind: { type: "choice", choices: KINDS, about: "only entry points of this kind" },
    guessed: GUESSED,
  },
  run(program, { function: name, kind: wanted, guessed }) {
    const target = resolveFunction(program, name);
    const reached = reach(program, target, "callers", guessed);
    const entries = [...reached].flatMap(([row, way]) => {
      const kind = kindOf(program, row);
      return kind && (!wanted || kind === wanted) ? { row, kind, ...way } : [];
    });
    // The nearest of each kind goes first, since a library's public functions would fill every page.
    const firsts = KINDS.flatMap((kind) => entries.find((entry) => entry.kind === kind && !entry.guessed) ?? []);
    const items = [...new Set([...firsts, ...entries])].map(
      ({ row, kind, depth, via, guessed: isGuessed }): Item => ({
        at: placeOf(program.functionLocation(row)),
        text: functionLabel(program, row),
        kind,
        depth,
        ...(kind === "bound" && { as: boundNames(program, row) }),
        ...(via && depth > 1 && { via: functionLabel(program, farEnd(via, "callees")) }),
        ...(isGuessed && { guessed: true }),
      }),
    );
    const counts = KINDS.map((kind) => [entries.filter((entry) => entry.kind === kind).length, kind] as const);
    const listed = counts.flatMap(([count, kind]) => (count > 0 ? `${count} ${kind}` : [])).join(", ");
    const gaps = hiddenFrom(program, reached.keys(), "callers");
    const guesses = entries.filter((entry) => entry.guessed).length;
    const isOpen = gaps.length > 0 || !guessed;
    return {
      verdict: entries.length > 0 ? "found" : isOpen ? "unknown" : "none",
      summary: `${program.functionName(target)} is reached from ${counted(entries.length, "entry point")}${listed && `: ${listed}`}${guesses > 0 ? `; ${guesses} only by a guessed call` : ""}`,
      scope: callScope(guessed),
      items,
      gaps,
    };
  },
});

function kindOf(program: Program, row: number): Kind | undefined {
  const { functions, files } = program.tables;
  const { path, library } = files[functions[row].file];
  const own = lastSegment(functions[row].name);
  if (isTopLevel(program, row)) return "top-level";
  if (library) return undefined;
  if (own === "main" && functions[row].owner === NONE) return "main";
  if (boundNames(program, row).length > 0) return "bound";
  if (isTestFile(path) && /^test/i.test(own)) return "test";
  if (!isTestFile(path) && isPublic(program, row)) return "public";
  return stepsOf(program, row, "callers").every(({ caller }) => caller === row) ? "uncalled" : undefined;
}

function isPublic(program: Program, row: number): boolean {
  const { functions, files } = program.tables;
  const { name, file } = functions[row];
  const language = program.languageOf(row);
  if (language !== "python") return language === "c" && program.index(isCLibrary) && hasExternalLinkage(program, row);
  const scope = name.slice(0, name.lastIndexOf("."));
  const { module } = files[file];
  const isNested = (outer: string): boolean =>
    outer.length > module.length &&
    (program.snapshot.lookup.functions(outer).some((other) => functions[other].file === file) ||
      isNested(outer.slice(0, Math.max(0, outer.lastIndexOf(".")))));
  const isPrivate = (segment: string): boolean => segment.startsWith("_") && !segment.endsWith("__");
  return (
    !isAnonymous(program, row) &&
    !name
      .slice(module.length + 1)
      .split(".")
      .some(isPrivate) &&
    !isNested(scope)
  );
}

/** The functions of an extension are there for its bindings, whatever their linkage. */
const isCLibrary = ({ tables }: Program): boolean => tables.bindings.length === 0;

/** The graph keeps no storage classes, so this reads the words before the name. Without sources it says no. */
function hasExternalLinkage(program: Program, row: number): boolean {
  const head = program.text(program.functionLocation(row)).split(program.functionName(row))[0];
  return (
    program.graph.sourceText !== undefined &&
    !program.index(staticWords).some((word) => head.split(/\W+/).includes(word))
  );
}

/** `static`, and the macros that stand for it. */
function staticWords(program: Program): string[] {
  const lines = program.tables.files.flatMap(({ path, language }) => (language === "c" ? program.lines(path) : []));
  return ["static", ...lines.flatMap((line) => /^\s*#\s*define\s+(\w+)\s+static\b/.exec(line)?.[1] ?? [])];
}

import { LINK_KINDS, type Location, lastSegment, NONE } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import type { CallSite } from "../../program/call-sites.ts";
import { type ControlFlow, controlFlowOf } from "../../program/control-flow.ts";
import { boundNames, functionHeading, isAnonymous, isTopLevel } from "../../program/functions.ts";
import { haltsOf, reachedDespite } from "../../program/never-returns.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFile, resolveFunction } from "../../program/resolve.ts";
import type { Statement } from "../../program/statements.ts";
import { controlGaps, whyDead } from "./describe.ts";

/** `idiom` is dead on purpose, and `configuration` may run in another build. */
const KINDS = ["dead", "configuration", "idiom"] as const;

/** Statements that follow one another, and are dead for one reason. */
type Run = Pick<Statement, "location" | "reason" | "cause"> & { readonly first: Statement; readonly owner: number };

export const unreachableCode = capability({
  name: "unreachable-code",
  group: "control",
  means:
    "The statements that no path in their function leads to, with the cause; on request, functions that nothing calls.",
  useWhen: "You wonder why a line never runs, or look for code to delete.",
  proves: "A statement of kind dead never runs. One of kind configuration hangs on a macro, and may in another build.",
  doesNotProve: "That all other code can run, or that code outside the project leaves an uncalled function alone.",
  parameters: {
    in: { type: "text", about: "a function or a file; the whole project by default" },
    uncalled: { type: "boolean", default: false, about: "also list the functions that nothing in the project calls" },
  },
  run(program, args) {
    const owners = functionsIn(program, args.in);
    const { statements } = program.tables;
    const halts = program.index(haltsOf);
    const suspects = new Set([
      ...statements.function.filter((_, row) => statements.block[row] === NONE),
      ...halts.keys(),
    ]);
    const runs = owners
      .filter((owner) => suspects.has(owner))
      .flatMap((owner) => deadRuns(program, controlFlowOf(program, owner), halts.get(owner) ?? []))
      .sort((a, b) => byPlace(a.location, b.location));
    // A function of a header is there once for each file that includes it.
    const distinct = [...new Map(runs.map((run) => [`${placeOf(run.location)}:${run.location.column}`, run])).values()];
    const byKind = KINDS.map((kind) => distinct.filter((run) => kindOf(program, run) === kind));
    const uncalled = uncalledAmong(program, owners);
    const [dead, configured, idioms] = byKind.map(({ length }) => length);
    const parts = [
      counted(dead, "dead stretch of code", "dead stretches of code"),
      ...(configured > 0 ? [`${configured} dead in this configuration`] : []),
      ...(idioms > 0 ? [`${idioms} dead on purpose`] : []),
    ];
    const aside = `; apart from those, ${counted(uncalled.length, "function")} that nothing in the project calls`;
    const files = new Set(owners.map((owner) => program.functionLocation(owner).file));
    return {
      summary: `${parts.join(", ")}${uncalled.length === 0 ? "" : `${aside}${args.uncalled ? "" : " (uncalled=true lists them)"}`}`,
      scope: `${counted(owners.length, "function")}, each for any arguments; both arms of a version or platform test count as live, and what #if excludes is left out`,
      items: [
        ...byKind.flatMap((own, at) => own.map((run) => runItem(program, run, KINDS[at]))),
        ...(args.uncalled ? uncalled : []).map((row) => ({
          at: placeOf(program.functionLocation(row)),
          text: functionHeading(program, row),
          kind: "uncalled",
        })),
      ],
      gaps:
        owners.length === 1
          ? controlGaps(program, controlFlowOf(program, owners[0]))
          : controlGaps(program).filter(({ location }) => files.has(location.file)),
    };
  },
});

function functionsIn(program: Program, text: string | undefined): number[] {
  const { functions, files } = program.tables;
  const all = [...functions.keys()];
  if (text === undefined) return all.filter((row) => !files[functions[row].file].library);
  const isFile = program.snapshot.lookup.files(text).length > 0 || /^[^:@]*(?:\/[^:@]*|\.(?:py|c|h))$/.test(text);
  if (!isFile) return [resolveFunction(program, text)];
  const path = resolveFile(program, text);
  return all.filter((row) => files[functions[row].file].path === path);
}

function deadRuns(program: Program, flow: ControlFlow, halts: readonly CallSite[]): Run[] {
  const statements = afterHalts(program, flow, halts).filter(({ kind }) => kind !== "label" && kind !== "loop");
  const live = new Set(statements.filter(({ block }) => block !== NONE).map(({ location }) => keyOf(location)));
  const runs: Run[] = [];
  let open: Run | undefined;
  for (const statement of statements) {
    const { location, reason, cause } = statement;
    // Reading a variable that is not set throws too, and a signal may at any time.
    if (live.has(keyOf(location)) || reason === "nothing-thrown") open = undefined;
    else if (open?.location.file === location.file && (reason !== "constant" || open.cause?.line === cause?.line)) {
      open = { ...open, location: { ...open.location, endLine: Math.max(open.location.endLine, location.endLine) } };
      runs[runs.length - 1] = open;
    } else {
      open = { location, reason, cause, first: statement, owner: flow.owner };
      runs.push(open);
    }
  }
  return runs;
}

const keyOf = ({ file, line, column }: Location): string => `${line} ${column} ${file}`;

/** A function's statements, with those made dead that only the whole program shows to be. */
function afterHalts(program: Program, flow: ControlFlow, all: readonly CallSite[]): readonly Statement[] {
  // A context manager may swallow what a call raises.
  const managers = flow.statements.filter(({ location }) => /^(?:async\s+)?with\b/.test(program.code(location)));
  const halts = all
    .toSorted((a, b) => byPlace(a.location, b.location))
    .filter(
      ({ location: { line } }) => !managers.some(({ location }) => location.line <= line && line <= location.endLine),
    );
  if (halts.length === 0) return flow.statements;
  const { reached, cut } = reachedDespite(flow, halts);
  return flow.statements.map((statement) => {
    const { block, location } = statement;
    const follows = ({ location: call }: CallSite): boolean =>
      (location.line - call.endLine || location.column - call.endColumn) >= 0;
    const own = cut.get(block);
    if (block === NONE || (reached.has(block) && !(own && follows(own)))) return statement;
    return { ...statement, block: NONE, reason: "halt", cause: (halts.findLast(follows) ?? halts[0]).location };
  });
}

function kindOf(program: Program, { location, reason, cause, first, owner }: Run): (typeof KINDS)[number] {
  const isAlone = first.location.endLine === location.endLine;
  if (program.languageOf(owner) !== "c") {
    // It makes its function a generator.
    return isAlone && /^yield\b/.test(program.text(first.location)) ? "idiom" : "dead";
  }
  const from = reason === "constant" ? program.functionLocation(owner).line : (cause ?? location).line;
  const between = program.lines(location.file).slice(from, location.line);
  const hasDirective = between.some((line) => /^\s*#\s*(?:if|el|endif)/.test(line));
  const isByMacro =
    reason === "constant" && cause && /\b(?:[A-Z][A-Z\d_]+|sizeof)\b/.test(program.text(cause).replaceAll("NULL", ""));
  if (hasDirective || isByMacro) return "configuration";
  // These close a case, or quieten a compiler.
  const isCloser =
    first.kind === "break" || (first.kind === "return" && (reason === "halt" || reason === "endless-loop"));
  return isAlone && isCloser && reason !== "constant" ? "idiom" : "dead";
}

function runItem(program: Program, run: Run, kind: string): Item {
  const { location } = run;
  return {
    at: placeOf(location),
    text: program.code(location),
    ...(location.endLine > location.line && { through: location.endLine }),
    kind,
    why: whyDead(program, run),
  };
}

/** A function that is handed on, that Python can call, or that an unresolved call may mean, is not among them. */
function uncalledAmong(program: Program, owners: readonly number[]): number[] {
  const { links } = program.tables;
  const isUse = (link: number): boolean =>
    links.caller[link] !== links.callee[link] && LINK_KINDS[links.kind[link]] !== "client";
  const used = new Set(links.callee.filter((_, link) => isUse(link)));
  const calls = program.index(callGraphOf);
  return owners.filter(
    (row) =>
      !used.has(row) &&
      !isTopLevel(program, row) &&
      !isAnonymous(program, row) &&
      !/^(?:__\w+__|main|PyInit_\w+)$/.test(lastSegment(program.functionName(row))) &&
      boundNames(program, row).length === 0 &&
      calls.hiddenCallers(row).length === 0,
  );
}

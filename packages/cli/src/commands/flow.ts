import type { EdgeRecord, FlowAnswer, ProjectGraph, Scope } from "@dtg/sdk";
import { type Command, Option } from "commander";
import { addSearchFlags, type SearchFlags, searchLimits } from "../flags.ts";
import { gapLines, Listing } from "../listing.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { counted, placeOf, printJson, printLines } from "../terminal.ts";

const SCOPES: readonly Scope[] = ["program", "call"];

export function addFlowCommand(program: Command): void {
  const command = program
    .command("flow")
    .description("say whether one value reaches another, and show how")
    .argument("<from>", "a selector")
    .argument("<to>", "a selector")
    .addOption(
      new Option("--scope <scope>", "search the whole program, or one call of the source's function").choices(SCOPES),
    );
  addSearchFlags(command).action((from: string, to: string, flags: SearchFlags & { readonly scope?: Scope }) =>
    withProject(flags.directory, flags, (graph, progress) => {
      const answer = progress.during("searching", () =>
        graph.flow({ from, to, scope: flags.scope, ...searchLimits(flags) }),
      );
      if (flags.json) printJson(answer);
      else printLines(process.stdout, describeFlow(graph, from, to, answer));
      reportDiagnostics(graph);
    }),
  );
}

function describeFlow(graph: ProjectGraph, from: string, to: string, answer: FlowAnswer): string[] {
  const { verdict, scope, paths, gaps } = answer;
  const headline = {
    found: `found: ${from} reaches ${to}${inTests(answer)}`,
    none: `none: ${from} does not reach ${to}${inTests(answer)}`,
    unknown: `unknown: no path from ${from} to ${to} was found${inTests(answer)}, but the search was incomplete`,
  }[verdict];
  const listing = new Listing(graph);
  const shown = paths.flatMap((path, index) => {
    const title = paths.length > 1 ? [`path ${index + 1} of ${paths.length}`] : [];
    if (path.length === 0) return ["", ...title, "  both selectors name the same state"];
    const origin = listing.origin(graph.select(path[0].from)[0]);
    const steps = runsOnOneLine(notableSteps(graph, path)).map((run) => listing.steps(run));
    return ["", ...title, ...listing.lines([origin, ...steps]), ...guessLines(path)];
  });
  const narrowed = scope === "call" && verdict !== "found";
  const within = narrowed ? " within one call of its function; --scope program follows later calls too" : "";
  return [headline + within, ...passingLines(answer), ...shown, ...gapLines(gaps)];
}

function inTests({ tests, verdict }: FlowAnswer): string {
  if (!tests) return "";
  const runs = ` in what ${tests.length === 1 ? tests[0] : counted(tests.length, "test")} exercised`;
  return verdict === "none" ? `${runs}; other runs may differ` : runs;
}

function passingLines({ inPassing }: FlowAnswer): string[] {
  const lines = {
    found: "passing tests have such a flow too",
    none: "no passing test has such a flow",
    unknown: "whether passing tests have such a flow is unknown",
  };
  return inPassing ? [lines[inPassing]] : [];
}

/** Leaves out the steps at which a variable only goes on holding the value, unless they tell which branch is taken. */
function notableSteps(graph: ProjectGraph, path: readonly EdgeRecord[]): EdgeRecord[] {
  const nameOf = (id: string) => graph.select(id)[0].name;
  let guardsShown: readonly string[] = [];
  return path.filter(({ op, from, to, guard, confidence }, at) => {
    const isIdle = op === "keep" || (op === "merge" && guard.every((text) => guardsShown.includes(text)));
    if (isIdle && confidence !== "guessed" && at < path.length - 1 && nameOf(from) === nameOf(to)) return false;
    guardsShown = guard;
    return true;
  });
}

/** One guess makes the whole path doubtful, and is easily overlooked in a long one. */
function guessLines(path: readonly EdgeRecord[]): string[] {
  const guesses = path.filter(({ confidence }) => confidence === "guessed");
  if (guesses.length === 0) return [];
  const where = `${guesses.length > 1 ? "the first " : ""}at ${placeOf(guesses[0].ref)}`;
  return [
    "",
    `the path has ${counted(guesses.length, "guessed step")}, ${where}; --min-confidence inferred takes no such step`,
  ];
}

function runsOnOneLine(path: readonly EdgeRecord[]): EdgeRecord[][] {
  const runs: EdgeRecord[][] = [];
  for (const edge of path) {
    const run = runs.at(-1);
    if (run && placeOf(run[0].ref) === placeOf(edge.ref)) run.push(edge);
    else runs.push([edge]);
  }
  return runs;
}

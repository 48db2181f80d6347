import type { EdgeRecord, FlowAnswer, ProjectGraph } from "@dtg/sdk";
import type { Command } from "commander";
import { addSearchFlags, type SearchFlags, searchLimits } from "../flags.ts";
import { gapLines, Listing } from "../listing.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { placeOf, printJson, printLines } from "../terminal.ts";

export function addFlowCommand(program: Command): void {
  const command = program
    .command("flow")
    .description("say whether one value reaches another, and show how")
    .argument("<from>", "a selector")
    .argument("<to>", "a selector");
  addSearchFlags(command).action((from: string, to: string, flags: SearchFlags) =>
    withProject(flags.directory, flags, (graph, progress) => {
      const answer = progress.during("searching", () => graph.flow({ from, to, ...searchLimits(flags) }));
      if (flags.json) printJson(answer);
      else printLines(process.stdout, describeFlow(graph, from, to, answer));
      reportDiagnostics(graph);
    }),
  );
}

function describeFlow(graph: ProjectGraph, from: string, to: string, { verdict, paths, gaps }: FlowAnswer): string[] {
  const headline = {
    found: `found: ${from} reaches ${to}`,
    none: `none: ${from} does not reach ${to}`,
    unknown: `unknown: no path from ${from} to ${to} was found, but the search was incomplete`,
  }[verdict];
  const listing = new Listing(graph);
  const shown = paths.flatMap((path, index) => {
    const title = paths.length > 1 ? [`path ${index + 1} of ${paths.length}`] : [];
    if (path.length === 0) return ["", ...title, "  both selectors name the same state"];
    const origin = listing.origin(graph.select(path[0].from)[0]);
    return ["", ...title, ...listing.lines([origin, ...runsOnOneLine(path).map((run) => listing.steps(run))])];
  });
  return [headline, ...shown, ...gapLines(gaps)];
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

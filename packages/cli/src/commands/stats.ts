import type { GraphStats, LanguageStats, Resolution } from "@dtg/sdk";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags } from "../flags.ts";
import { withProject } from "../project.ts";
import { numeral, placeOf, printJson, printLines, shortened } from "../terminal.ts";

const MESSAGE_LENGTH = 160;

const MEANINGS: Record<Resolution, string> = {
  exact: "source code, for certain",
  inferred: "source code, by what the callee may be",
  guessed: "source code, by its name alone",
  modelled: "outside code with a model",
  outside: "outside code with no model",
  unresolved: "callee not known",
};

export function addStatsCommand(program: Command): void {
  const command = program
    .command("stats")
    .description("show the graph's size, how its calls were resolved, and its diagnostics")
    .argument("[dir]", "the folder or file to analyse", ".")
    .option("--json", "print the figures, and every diagnostic, as JSON");
  addBuildFlags(command).action((root: string, flags: BuildFlags & { readonly json?: boolean }) =>
    withProject(root, flags, (graph) => {
      if (flags.json) printJson({ ...graph.stats(), allDiagnostics: graph.diagnostics });
      else printLines(process.stdout, describeStats(graph.stats()));
    }),
  );
}

function describeStats(stats: GraphStats): string[] {
  const share = (count: number) => `${((100 * count) / Math.max(stats.calls, 1)).toFixed(1)}%`.padStart(6);
  const diagnostics = stats.diagnostics.reduce((sum, { count }) => sum + count, 0);
  const languages = Object.entries(stats.languages);
  const split = (figure: keyof LanguageStats) =>
    languages.length > 1 ? languages.map(([name, own]) => `${name} ${numeral(own[figure])}`).join(", ") : "";
  const inLibraries =
    stats.libraryFiles > 0 ? `${numeral(stats.libraryFiles)} of them in libraries or only included` : "";
  const rows: (readonly [label: string, count: number, note?: string] | undefined)[] = [
    ["files", stats.files, [split("files"), inLibraries].filter(Boolean).join("; ")],
    ["lines", stats.lines, split("lines")],
    ["functions", stats.functions, split("functions")],
    ["nodes", stats.nodes],
    ["edges", stats.edges, "without the call plane"],
    undefined,
    ["calls", stats.calls, split("calls")],
    ...(Object.keys(MEANINGS) as Resolution[]).map((resolution) => {
      const count = stats.callsByResolution[resolution];
      return [`  ${resolution}`, count, `${share(count)}  ${MEANINGS[resolution]}`] as const;
    }),
    undefined,
    ["diagnostics", diagnostics, diagnostics > stats.diagnostics.length ? "--json lists them all" : ""],
    ...stats.diagnostics.map(({ reason, severity, count, first }) => {
      const example = `${placeOf(first.location)}: ${shortened(first.message, MESSAGE_LENGTH)}`;
      return [`  ${reason}`, count, `${severity}, ${count > 1 ? "first " : ""}at ${example}`] as const;
    }),
  ];
  const labelWidth = Math.max(...rows.map((row) => row?.[0].length ?? 0));
  const countWidth = Math.max(...rows.map((row) => numeral(row?.[1] ?? 0).length));
  return rows.map((row) =>
    row ? `${row[0].padEnd(labelWidth)}  ${numeral(row[1]).padStart(countWidth)}  ${row[2] ?? ""}`.trimEnd() : "",
  );
}

import type { BindingRecord, BoundaryRecord } from "@dtg/sdk";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags } from "../flags.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { counted, numeral, placeOf, printable, printJson, printLines } from "../terminal.ts";

/** A longer cell pushes only its own row to the right. */
const WIDEST_COLUMN = 56;

export function addBindingsCommand(program: Command): void {
  const command = program
    .command("bindings")
    .description(
      "list the names that C offers to Python or another language, and the boundaries that cannot be crossed",
    )
    .argument("[dir]", "the folder or file to analyse", ".")
    .option("--json", "print { bindings, boundaries } as JSON");
  addBuildFlags(command).action((root: string, flags: BuildFlags & { readonly json?: boolean }) =>
    withProject(root, flags, (graph) => {
      const [bindings, boundaries] = [[...graph.bindings()], [...graph.boundaries()]];
      if (flags.json) printJson({ bindings, boundaries });
      else printLines(process.stdout, [...bindingLines(bindings), ...boundaryLines(boundaries)]);
      reportDiagnostics(graph);
    }),
  );
}

function table(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells[0].map((_, column) =>
    cells.reduce(
      (widest, row) => (row[column].length > WIDEST_COLUMN ? widest : Math.max(widest, row[column].length)),
      0,
    ),
  );
  return cells.map((row) => `  ${row.map((cell, column) => cell.padEnd(widths[column])).join("  ")}`.trimEnd());
}

function pythonName({ owner, name, kind, signature }: BindingRecord): string {
  const isCalled = kind === "function" || kind === "method" || kind === "slot";
  return `${owner === null ? "" : `${owner}.`}${name}${(isCalled && signature) || ""}`;
}

function bindingLines(bindings: readonly BindingRecord[]): string[] {
  if (bindings.length === 0) return ["no bindings: no C code here is offered to another language"];
  return [...new Set(bindings.map(({ module }) => module))].flatMap((module, at) => {
    const own = bindings.filter((binding) => binding.module === module);
    const rows = own.map((binding) => [pythonName(binding), binding.kind, binding.symbol, placeOf(binding.location)]);
    return [...(at > 0 ? [""] : []), `${module}: ${counted(own.length, "binding")}`, ...table(rows)];
  });
}

function boundaryLines(boundaries: readonly BoundaryRecord[]): string[] {
  const { length } = boundaries;
  if (length === 0) return [];
  const rows = boundaries.map(({ module, name, reason, message, location }) => [
    name === null ? module : `${module}.${name}`,
    placeOf(location),
    `${message} [${reason}]`,
  ]);
  return ["", `${numeral(length)} ${length === 1 ? "boundary" : "boundaries"} that cannot be crossed:`, ...table(rows)];
}

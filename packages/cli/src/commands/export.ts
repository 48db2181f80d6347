import { DtgError } from "@dtg/sdk";
import { type Command, Option } from "commander";
import { addBuildFlags, addSliceFlags, type BuildFlags, type SliceFlags, sliced } from "../flags.ts";
import { FORMATS } from "../formats/index.ts";
import { interruptibly } from "../interrupts.ts";
import { ProgressLine } from "../progress.ts";
import { reportDiagnostics, withProject } from "../project.ts";

interface ExportFlags extends BuildFlags, SliceFlags {
  readonly format: string;
  readonly output?: string;
  readonly force?: boolean;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write the whole graph, or a slice of it")
    .argument("[dir]", "the folder or file to analyse", ".")
    .addOption(new Option("--format <format>", "the format").choices(Object.keys(FORMATS)).default("json"))
    .option("-o, --output <path>", "where to write, replaced only by a complete export (default: standard output)")
    .option("--force", "replace a file that is not an earlier export")
    .option("--project <name>", "the graph's name in a database (default: the folder's name)");
  for (const format of Object.values(FORMATS)) format.addFlags?.(command);
  addBuildFlags(addSliceFlags(command)).action(runExport);
}

async function runExport(root: string, flags: ExportFlags): Promise<void> {
  const format = FORMATS[flags.format];
  refuseFlagsOfOthers(flags);
  const output = flags.output === "-" ? undefined : flags.output;
  await format.check({ root, output, flags, progress: new ProgressLine(process.stderr) });
  await withProject(root, flags, async (whole, progress) => {
    const graph = sliced(whole, flags);
    // No signal handler can run while the call plane is computed, so that is done before there is a file to clean up.
    progress.during("summarising functions", () => graph.edges({ planes: ["call"] }).next());
    const request = { root, output, flags, progress };
    await interruptibly((signal) => format.write(graph, request, signal)).finally(() => progress.clear());
    reportDiagnostics(whole);
  });
}

/** A flag that did nothing would hide a wrong `--format`, and with it an export to the wrong place. */
function refuseFlagsOfOthers(flags: ExportFlags): void {
  for (const flag of Object.keys(flags)) {
    const owners = Object.keys(FORMATS).filter((name) => FORMATS[name].takes.includes(flag));
    if (owners.length > 0 && !owners.includes(flags.format))
      throw new DtgError("usage", `--${flag} is for --format ${owners.join(", ")}, not ${flags.format}`);
  }
}

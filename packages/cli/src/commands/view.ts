import { pathToFileURL } from "node:url";
import { checkDestination, writeHtml } from "@dtg/sdk";
import type { Command } from "commander";
import { addBuildFlags, addSliceFlags, type BuildFlags, type SliceFlags, sliced } from "../flags.ts";
import { interruptibly } from "../interrupts.ts";
import { projectNameOf, reportDiagnostics, withProject } from "../project.ts";
import { printLines } from "../terminal.ts";

interface ViewFlags extends BuildFlags, SliceFlags {
  readonly output: string;
  readonly force?: boolean;
  readonly source: boolean;
}

export function addViewCommand(program: Command): void {
  const command = program
    .command("view")
    .description("write a page on which to explore the graph, offline")
    .argument("[dir]", "the folder or file to analyse", ".")
    .option("-o, --output <file>", "where to write, or - for standard output", "dtg.html")
    .option("--force", "replace a file that dtg did not write")
    .option("--no-source", "leave the text of the source files out of the page");
  addBuildFlags(addSliceFlags(command)).action(runView);
}

async function runView(root: string, flags: ViewFlags): Promise<void> {
  const { output, force: overwrite } = flags;
  const isFile = output !== "-" && !output.startsWith("/dev/");
  if (output !== "-") await checkDestination(output, { overwrite });
  await withProject(root, flags, async (whole, progress) => {
    const graph = sliced(whole, flags);
    const options = { title: projectNameOf(root), start: flags.around?.[0], sources: flags.source && whole, overwrite };
    if (isFile) progress.show("writing");
    const destination = output === "-" ? process.stdout : output;
    await interruptibly((signal) => writeHtml(graph, destination, { ...options, signal })).finally(() =>
      progress.clear(),
    );
    if (isFile) printLines(process.stdout, [pathToFileURL(output).href]);
    reportDiagnostics(whole);
  });
}

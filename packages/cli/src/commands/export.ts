import { checkDestination, writeJson } from "@dtg/sdk";
import { type Command, Option } from "commander";
import { addBuildFlags, type BuildFlags } from "../flags.ts";
import { reportDiagnostics, withProject } from "../project.ts";

const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

interface ExportFlags extends BuildFlags {
  readonly output?: string;
}

export function addExportCommand(program: Command): void {
  const command = program
    .command("export")
    .description("write the whole graph")
    .argument("[dir]", "the folder or file to analyse", ".")
    .addOption(new Option("--format <format>", "the format").choices(["json"]).default("json"))
    .option("-o, --output <file>", "a file, replaced only once the new one is complete (default: standard output)");
  addBuildFlags(command).action(runExport);
}

async function runExport(root: string, flags: ExportFlags): Promise<void> {
  const path = flags.output === "-" ? undefined : flags.output;
  if (path !== undefined) await checkDestination(path);
  await withProject(root, flags, async (graph, progress) => {
    // No signal handler can run while the call plane is computed, so that is done before there is a file to clean up.
    progress.during("summarising functions", () => graph.edges({ planes: ["call"] }).next());
    if (path === undefined) await writeJson(graph, process.stdout);
    else {
      if (!path.startsWith("/dev/")) progress.show("writing");
      await interruptibly((signal) => writeJson(graph, path, { signal })).finally(() => progress.clear());
    }
    reportDiagnostics(graph);
  });
}

/** Lets `work` clean up, then dies of the signal that came, which is how a shell knows to stop a loop. */
async function interruptibly(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const controller = new AbortController();
  let received: NodeJS.Signals | undefined;
  const interrupt = (name: NodeJS.Signals) => {
    received = name;
    controller.abort();
  };
  for (const name of INTERRUPTS) process.once(name, interrupt);
  try {
    await work(controller.signal);
  } finally {
    for (const name of INTERRUPTS) process.off(name, interrupt);
    if (received) process.kill(process.pid, received);
  }
}

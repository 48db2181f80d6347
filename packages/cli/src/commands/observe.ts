import { existsSync, statSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { DtgError, type ProjectGraph } from "@dtg/sdk";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags, seconds, wholeNumber } from "../flags.ts";
import { interruptibly } from "../interrupts.ts";
import { describeObservation } from "../observation.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { printJson, printLines } from "../terminal.ts";

/** All that a person could scroll through. */
const SHOWN_OUTPUT_BYTES = 2 ** 21;

const HELP = `
  dtg observe -- pytest tests/test_orders.py
  dtg observe --follow param:place.order -- python -m unittest tests.test_orders
  dtg observe --values -- python app.py

The command runs in the analysed folder, with no shell. Its output goes to standard error.
The exit status is 0 whether or not the tests pass, and 1 if they could not be run to their end.`;

interface ObserveFlags extends BuildFlags {
  readonly directory: string;
  readonly cwd?: string;
  readonly values?: boolean;
  readonly follow?: string;
  readonly timeout?: number;
  readonly runTimeout?: number;
  readonly maxOutput?: number;
  readonly output?: string;
  readonly json?: boolean;
}

export function addObserveCommand(program: Command): void {
  const command = program
    .command("observe")
    .description("run tests under a tracer, and lay what they did over the graph")
    .usage("[options] -- <command...>")
    .argument("<command...>", "pytest, unittest or a script, with its arguments")
    .option("-C, --directory <dir>", "the folder to analyse", ".")
    .option("--cwd <dir>", "where to run the command (default: the analysed folder)")
    .option("--values", "record values too, and not only their types and shapes")
    .option("--follow <selector>", "follow one value by identity: param:f.x, ret:f or FILE:LINE:x")
    .option("--timeout <seconds>", "for each test (default: 60)", seconds)
    .option("--run-timeout <seconds>", "for the whole run (default: 3600)", seconds)
    .option("--max-output <bytes>", "end a run that prints more (default: 64 MiB)", wholeNumber)
    .option("-o, --output <file>", "the overlay to add to (default: the project's own, beside the cache)")
    .option("--json", "print the summary as JSON")
    .showHelpAfterError("usage: dtg observe [options] -- COMMAND")
    .addHelpText("after", HELP);
  addBuildFlags(command).action((words: string[], flags: ObserveFlags) => {
    const { output } = flags;
    if (output !== undefined && !existsSync(dirname(resolve(output))))
      throw new DtgError("output", `cannot write ${output}: there is no folder ${dirname(output)}`);
    // An overlay that cannot be added to is found out before the tests have taken their time.
    const isNew = (file: string) => !existsSync(file) || statSync(file).size === 0;
    const overlay = output === undefined ? flags.overlay : !isNew(output) && output;
    return withProject(flags.directory, { ...flags, overlay }, (graph) =>
      interruptibly((signal) => observe(graph, words, flags, signal)),
    );
  });
}

async function observe(graph: ProjectGraph, command: string[], flags: ObserveFlags, signal: AbortSignal) {
  const { values, follow, timeout, runTimeout, maxOutput } = flags;
  const { run, output, ...observation } = await graph.observe({
    command,
    cwd: flags.cwd && resolve(flags.cwd),
    values,
    follow,
    timeout,
    runTimeout,
    maxOutput,
    keepOutput: SHOWN_OUTPUT_BYTES,
    onOutput: (text) => process.stderr.write(text),
    signal,
  });
  if (output && !output.endsWith("\n")) process.stderr.write("\n");
  const limits = [...new Set([run.setup, ...run.tests].flatMap((activity) => activity.limits))];
  const summary = { ...observation, limits, overlay: await graph.saveOverlay(flags.output) };
  if (flags.json) printJson(summary);
  else printLines(process.stdout, describeObservation(summary, flags));
  reportDiagnostics(graph);
  process.exitCode = observation.problems.every(({ kind }) => kind === "stray-processes") ? 0 : 1;
}

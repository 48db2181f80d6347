import { createRequire } from "node:module";
import { setFlagsFromString } from "node:v8";
import { DtgError, type DtgErrorCode } from "@dtg/sdk";
import { Command, CommanderError } from "commander";
import { addAskCommand } from "./commands/ask.ts";
import { addBindingsCommand } from "./commands/bindings.ts";
import { addExportCommand } from "./commands/export.ts";
import { addFlowCommand } from "./commands/flow.ts";
import { addIrCommand } from "./commands/ir.ts";
import { addLocateCommand } from "./commands/locate.ts";
import { addMcpCommand } from "./commands/mcp.ts";
import { addObserveCommand } from "./commands/observe.ts";
import { addRepairCommand } from "./commands/repair.ts";
import { addStatsCommand } from "./commands/stats.ts";
import { addTestsCommand } from "./commands/tests.ts";
import { addTraceCommand } from "./commands/trace.ts";
import { addViewCommand } from "./commands/view.ts";
import { printLines } from "./terminal.ts";

const DONE = 0;
const FAILED = 1;
const WRONG_USE = 2;
const WRONG_USES: readonly DtgErrorCode[] = ["usage", "bad-selector", "bad-cursor", "ambiguous"];

/** A URI given in the wrong place is repeated in the error, and may hold a password. Paths lose the second slash. */
const CREDENTIALS = /((?:bolt|neo4j)[+\w]*:\/\/?).*@/is;

function complain(text: string): void {
  const message = text.replace(CREDENTIALS, "$1***@");
  printLines(process.stderr, [`dtg: ${message.trim().replace(/\s*\n\s*/g, " ")}`]);
}

function makeProgram(): Command {
  const program = new Command("dtg")
    .description("Follows data through source code: nodes are states of data, edges the operations between them.")
    .option("-V, --version", "print the version")
    .exitOverride()
    .configureOutput({ outputError: (message) => complain(message.replace(/^error: /, "")) });
  program.on("option:version", () => {
    const { version }: { version: string } = createRequire(import.meta.url)("dtg-sdk/package.json");
    printLines(process.stdout, [version]);
    throw new CommanderError(DONE, "commander.version", version);
  });
  for (const add of [
    addExportCommand,
    addFlowCommand,
    addTraceCommand,
    addTestsCommand,
    addBindingsCommand,
    addStatsCommand,
    addViewCommand,
    addObserveCommand,
    addAskCommand,
    addMcpCommand,
    addLocateCommand,
    addRepairCommand,
    addIrCommand,
  ])
    add(program);
  return program;
}

/** The reader has all that it wants, as `head` does. */
function isClosedPipe(error: unknown): boolean {
  return error instanceof Error && (("code" in error && error.code === "EPIPE") || isClosedPipe(error.cause));
}

function statusAfter(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === DONE ? DONE : WRONG_USE;
  if (isClosedPipe(error)) return DONE;
  if (error instanceof DtgError) {
    complain(error.message);
    return WRONG_USES.includes(error.code) ? WRONG_USE : FAILED;
  }
  complain("an internal error stopped the command:");
  printLines(process.stderr, String(error instanceof Error ? error.stack : error).split("\n"));
  return FAILED;
}

// Node 20 has no middle tier of compiler, and with full inlining much of a build is over before its code is optimised.
if (process.versions.node.startsWith("20.")) setFlagsFromString("--max-inlined-bytecode-size-cumulative=150");

process.stdout.on("error", (error) => {
  process.exit(statusAfter(new DtgError("output", `cannot write the output: ${error.message}`, { cause: error })));
});
// With standard error gone there is nowhere to complain, and the result is still wanted.
process.stderr.on("error", () => {});

try {
  await makeProgram().parseAsync();
} catch (error) {
  process.exitCode = statusAfter(error);
}

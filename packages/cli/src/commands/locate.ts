import type { Suspect } from "@dtg/repair";
import { DtgError } from "@dtg/sdk";
import type { Command } from "commander";
import { addBuildFlags, type BuildFlags, wholeNumber } from "../flags.ts";
import { interruptibly } from "../interrupts.ts";
import { readIssue } from "../issue-file.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { placeOf, printJson, printLines, shortened } from "../terminal.ts";

const SUSPECTS_SHOWN = 10;
const LONGEST_STEP = 160;

interface LocateFlags extends BuildFlags {
  readonly issue: string;
  readonly directory: string;
  readonly test?: string;
  readonly build?: string;
  readonly limit?: number;
  readonly json?: boolean;
}

export function addLocateCommand(program: Command): void {
  const command = program
    .command("locate")
    .description("rank the functions that an issue's fix may have to change, with no language model")
    .requiredOption("--issue <file>", "the report, with its title on the first line; - is standard input")
    .option("-C, --directory <dir>", "the folder or file to analyse", ".")
    .option("--test <command>", "runs tests in a copy of the project, and counts what the failing ones do")
    .option("--build <command>", "runs there before the tests")
    .option("--limit <n>", `how many suspects to list (default: ${SUSPECTS_SHOWN}, or 100 as JSON)`, wholeNumber)
    .option("--json", "print the suspects as JSON");
  addBuildFlags(command).action(async (flags: LocateFlags) => {
    const report = await readIssue(flags.issue);
    const { locate } = await import("@dtg/repair");
    const limit = flags.limit ?? (flags.json ? undefined : SUSPECTS_SHOWN);
    const { test, build } = flags;
    if (build !== undefined && test === undefined) throw new DtgError("usage", "--build needs --test");
    await withProject(flags.directory, test === undefined ? flags : { ...flags, overlay: false }, (graph) => {
      const work = async (signal?: AbortSignal) => {
        const suspects = await locate(graph, { report, limit, test, build, signal });
        if (flags.json) printJson({ suspects });
        else printLines(process.stdout, describe(suspects));
        reportDiagnostics(graph);
      };
      // Only a test run leaves something to clean up.
      return test === undefined ? work() : interruptibly(work);
    });
  });
}

function describe(suspects: readonly Suspect[]): string[] {
  if (suspects.length === 0) return ["no suspects: nothing in the report matches the code"];
  return suspects.flatMap((suspect, rank) => [
    `${rank + 1}. ${suspect.function}  ${placeOf(suspect)}  (${suspect.score.toFixed(3)})`,
    ...suspect.evidence.map(({ at, text }) => `     ${at}  ${shortened(text, LONGEST_STEP)}`),
  ]);
}

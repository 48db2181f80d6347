import type { Coverage, CoveredFunction, TestCounts, TestRecord } from "@dtg/sdk";
import { lineRanges } from "@dtg/sdk/wording";
import type { Command } from "commander";
import { addBuildFlags, addTestFlags, type BuildFlags, type TestFlags, testLimits } from "../flags.ts";
import { reportDiagnostics, withProject } from "../project.ts";
import { counted, placeOf, printJson, printLines, shortened } from "../terminal.ts";

const MESSAGE_LENGTH = 160;
const OUTCOME_WIDTH = "skipped".length;

interface TestsFlags extends BuildFlags, TestFlags {
  readonly directory: string;
  readonly json?: boolean;
  readonly coverage?: boolean;
}

export function addTestsCommand(program: Command): void {
  const command = program
    .command("tests")
    .description("list the recorded tests, or what they ran")
    .option("-C, --directory <dir>", "the folder or file to analyse", ".")
    .option("--coverage", "list the functions, lines and calls that they ran (implied by --test and --only-failing)")
    .option("--json", "print the answer as JSON");
  addBuildFlags(addTestFlags(command)).action((flags: TestsFlags) =>
    withProject(flags.directory, flags, (graph) => {
      if (flags.coverage || flags.test || flags.onlyFailing) {
        const coverage = graph.coverage(testLimits(flags));
        if (flags.json) printJson(coverage);
        else printLines(process.stdout, describeCoverage(coverage, flags));
      } else if (flags.json) printJson([...graph.tests()]);
      else printLines(process.stdout, describeTests([...graph.tests()]));
      reportDiagnostics(graph);
    }),
  );
}

function describeTests(tests: readonly TestRecord[]): string[] {
  if (tests.length === 0) return ["no tests are recorded; dtg observe records them"];
  const indent = " ".repeat(OUTCOME_WIDTH + 2);
  return tests.flatMap(({ id, outcome, failure, stale, limits }) => {
    const frame = failure?.frames.at(-1);
    const why = failure ? [`${frame ? `${placeOf(frame)}  ` : ""}${failure.message.split("\n")[0]}`] : [];
    return [
      `${outcome.padEnd(OUTCOME_WIDTH)}  ${id}${stale ? "  (stale: it ran code that has changed)" : ""}`,
      ...[...why, ...limits].map((note) => indent + shortened(note, MESSAGE_LENGTH)),
    ];
  });
}

const countsOf = ({ failing, passing }: TestCounts): string => `${failing} failing, ${passing} passing`;

function describeCoverage(coverage: Coverage, { onlyFailing }: TestFlags): string[] {
  const { failing, passing, functions, calls } = coverage;
  const [failed, passed] = [counted(failing, "failing test"), counted(passing, "passing test")];
  return [
    onlyFailing ? `what ${failed} ran and ${passed} did not` : `what ${failed} and ${passed} ran`,
    "",
    `${counted(functions.length, "function")}:`,
    ...functions.flatMap((one) => [`  ${placeOf(one.location)}  ${one.name}  (${countsOf(one)})`, ...lineNotes(one)]),
    "",
    `${counted(calls.length, "call")}:`,
    ...calls.map(
      (call) =>
        `  ${placeOf(call.site)}  ${call.caller} → ${call.callee}  (${countsOf(call)})${call.runtime ? "  [runtime]" : ""}`,
    ),
  ];
}

/** Lines with the same counts go together. */
function lineNotes({ lines }: CoveredFunction): string[] {
  return [...new Set(lines.map(countsOf))].map((counts) => {
    const numbers = lines.filter((one) => countsOf(one) === counts).map(({ line }) => line);
    return `    ${numbers.length > 1 ? "lines" : "line"} ${lineRanges(numbers).join(", ")}  (${counts})`;
  });
}

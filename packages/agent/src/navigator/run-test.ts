/** The one action that runs the project's code. The caller chooses a test, and never the command. */
import { stripVTControlCharacters } from "node:util";
import { DtgError } from "@dtg/core";
import { type Capability, capability, type Finding } from "../ask/capability.ts";
import { testFinding } from "../capabilities/across/test-runs.ts";
import { few } from "../capabilities/data/words.ts";
import { type Program, programOf } from "../program/program.ts";
import { testsNamed } from "../program/runs.ts";

export const RUN_TEST = "run-test";
/** Clients commonly give up on a call after a minute, and then the model never learns which test hung. */
const TIMEOUT_SECONDS = 45;
/** Enough of the output for the cause of a run that went wrong. */
const OUTPUT_LENGTH = 400;

export interface TestOptions {
  /** The program and its arguments, such as `["pytest", "-q"]`. A test's id is added as one more. */
  readonly command: readonly string[];
  /** Where to run it, from the root. */
  readonly cwd?: string;
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Seconds for each test; 45 by default. */
  readonly timeout?: number;
  /** Stores each run by `saveOverlay`. Otherwise only this graph has it. */
  readonly save?: boolean;
}

export const TEST_OPTIONS = ["command", "cwd", "env", "timeout", "save"];

/** Its end, unless Python has dumped its stack, which it does from the innermost frame. */
function tellingPart(output: string): string {
  const text = stripVTControlCharacters(output).trim();
  const dump = text.lastIndexOf("Fatal Python error");
  return dump < 0 ? text.slice(-OUTPUT_LENGTH) : text.slice(dump, dump + OUTPUT_LENGTH);
}

function findingFor(program: Program, ids: readonly string[]): Finding {
  const wanted = new Set(ids);
  return testFinding(program, program.tables.overlay?.tests.filter(({ id }) => wanted.has(id)) ?? []);
}

export function runTest(options?: TestOptions, closing?: AbortSignal): Capability {
  let latest: { readonly given: string; readonly ids: readonly string[] } | undefined;
  return capability({
    name: RUN_TEST,
    group: "navigator",
    means: "Runs a test under a tracer: its outcome, failure and what ran. Later answers use what it saw.",
    useWhen: "You need what happened, not what may. It exists only where dtg was given a test command.",
    proves: "All that is listed happened in this run, the calls marked runtime too.",
    doesNotProve: "That another run goes the same way. Lines of C are not seen.",
    parameters: { test_id: { type: "text", required: true, about: "FILE::NAME, a file, or unittest's dotted name" } },
    async run({ graph }, { test_id: test }, cancelling) {
      if (!options)
        throw new DtgError(
          "usage",
          "running tests is off; the user turns it on with --test-command, or the option tests",
        );
      if (!graph.observe) throw new DtgError("usage", "this needs the project, and an export has none");
      const { command, cwd, env, timeout = TIMEOUT_SECONDS, save } = options;
      const signal = AbortSignal.any([cancelling, closing].filter((one) => one !== undefined));
      const { tests, problems, notRun, output } = await graph.observe({ command, test, cwd, env, timeout, signal });
      if (save) await graph.saveOverlay?.();
      signal.throwIfAborted();
      latest = { given: test, ids: tests.map(({ id }) => id) };
      const finding = findingFor(programOf(graph), latest.ids);
      const ending = problems.length > 0 && tellingPart(output);
      const [first = { at: test, text: "" }, ...rest] = finding.items;
      const remarks = [
        ...problems.map(({ message }) => message),
        ...(notRun.length > 0 ? [`not run: ${few(notRun, 2).join(", ")}`] : []),
      ];
      return {
        ...finding,
        summary: [finding.summary, ...remarks].join("; "),
        // On the first item, so that the later pages need nothing but the overlay.
        items: ending ? [{ ...first, output: ending }, ...rest] : finding.items,
      };
    },
    resume: (program, { test_id: test }) =>
      latest?.given === test ? findingFor(program, latest.ids) : testFinding(program, testsNamed(program, test)),
  });
}

/** Tells a test command that cannot work from one that shows the fault. */
import { DtgError } from "@dtg/sdk";
import type { CommandLine } from "./command.ts";
import { compilerErrors, failureLine, firstLine } from "./feedback.ts";
import { isFailing, type Results } from "./runner.ts";

/** What a shell exits with when it cannot find or run a program. */
const NOT_RUNNABLE = [126, 127];
const MAKE_CANNOT_RUN = /No rule to make target|no makefile found|\] Error 12[67]$/;
const UNTRACED = /No Python was traced|ran untraced|tracer could not start/;
const NO_TEST = /^no test ran/;
const BUILD_SCRIPT = /^(?:setup\.py build|-m (?:pip|build) |\S*\bpip[\d.]* install)/;
const NAMES_PYTHON = /python|py\.?test|\.py\b/;
/** The fault itself may end Python before any test, as in `conftest.py`. A missing module is the environment's. */
const RAISED = /^(?:E +)?(?!ModuleNotFound)[\w.]*(?:Error|Exception)(?::|$)/m;

/** Whether only the exit status can judge the command. `make` may start a Python that is no test. */
export function isUntraceable({ refusal, run, hasRunner }: Results, { text }: CommandLine): boolean {
  if (!refusal) return !hasRunner && run?.tests.length === 0 && run.setup.limits.some((limit) => UNTRACED.test(limit));
  return UNTRACED.test(refusal.message) || (NO_TEST.test(refusal.message) && !NAMES_PYTHON.test(text));
}

export function refuseUnusable({ refusal, status, output, hasRunner, tests, whole, run }: Results): void {
  const isFault = (message: string) => NO_TEST.test(message) && (RAISED.test(output) || /ended by SIG/.test(message));
  if (refusal && !isFault(refusal.message)) throw refusal;
  const script = hasRunner ? undefined : run?.tests.findLast(isFailing);
  if (script && BUILD_SCRIPT.test(script.id) && !compilerErrors(output))
    throw new DtgError("input", `${script.id} fails before any test: ${failureLine(output)}`);
  const lastLine = firstLine(output.trim().split("\n").at(-1) ?? "");
  if (!hasRunner && (NOT_RUNNABLE.includes(status ?? 0) || MAKE_CANNOT_RUN.test(lastLine)))
    throw new DtgError("input", `the test command cannot be run: ${failureLine(output)}`);
  if (hasRunner && tests.size === 0 && whole.outcome !== "timeout" && whole.outcome !== "crashed")
    throw new DtgError("input", `the test command ran no test: ${lastLine}`);
}

/** Words for what went wrong with a run, as against what its tests found. */
import type { ObservedTest } from "@dtg/core";
import type { Stop } from "../process/bounded.ts";
import type { Limits } from "./options.ts";

export interface RunProblem {
  readonly kind: "timeout" | "flood" | "aborted" | "crash" | "stray-processes" | "unknown-test" | "no-tests";
  /** The test at fault, if that is known. */
  readonly test: string | null;
  readonly message: string;
}

/** What was going on when a command was ended. */
export interface Interruption {
  readonly stop: Stop;
  /** The oldest first. */
  readonly tests: readonly string[];
}

function causeOf(stop: Stop, { timeout, runTimeout, maxOutput }: Limits): [RunProblem["kind"], string] {
  switch (stop) {
    case "overdue":
      return ["timeout", `was stopped after ${timeout} s, the limit for one test`];
    case "timeout":
      return ["timeout", `was stopped when the whole run had taken ${runTimeout} s`];
    case "flood":
      return ["flood", `was stopped when the output passed ${maxOutput} bytes`];
    case "aborted":
      return ["aborted", "was interrupted"];
  }
}

/** The log of a test that was cut short only breaks off. Here it is told why. */
export function withCause(test: ObservedTest, { stop, tests }: Interruption, limits: Limits): ObservedTest {
  if (!tests.includes(test.id)) return test;
  const [kind, cause] = causeOf(stop, limits);
  const isBystander = stop === "overdue" && test.id !== tests[0];
  const message = isBystander ? `It was stopped along with ${tests[0]}.` : `It ${cause}.`;
  const outcome = kind === "timeout" && !isBystander ? "timeout" : "error";
  return { ...test, outcome, failure: { message, frames: test.failure?.frames ?? [] } };
}

export function interruptionProblems({ stop, tests }: Interruption, limits: Limits): RunProblem[] {
  const [kind, cause] = causeOf(stop, limits);
  if (tests.length === 0) return [{ kind, test: null, message: `outside any test, the command ${cause}` }];
  return (stop === "overdue" ? tests.slice(0, 1) : tests).map((test) => ({ kind, test, message: `${test} ${cause}` }));
}

export function crashProblems(tests: readonly ObservedTest[], signal: string | null): RunProblem[] {
  const by = signal ? ` (${signal})` : "";
  const crashed = tests.filter(({ outcome }) => outcome === "crashed");
  if (crashed.length === 0 && signal)
    return [{ kind: "crash", test: null, message: `outside any test, the command died${by}` }];
  return crashed.map(({ id }) => ({ kind: "crash", test: id, message: `Python died during ${id}${by}` }));
}

/** `starters` has an item for each process. */
export function strayProblems(starters: readonly (string | null)[]): RunProblem[] {
  return [...new Set(starters)].map((test) => {
    const count = starters.filter((other) => other === test).length;
    const what = count === 1 ? "1 process running, which was" : `${count} processes running, which were`;
    return { kind: "stray-processes", test, message: `${test ?? "the command"} left ${what} ended` };
  });
}

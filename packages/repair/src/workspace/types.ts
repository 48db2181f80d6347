/** What goes into `openWorkspace` (workspace.ts), and what comes out. */
import type { Run, TestOutcome } from "@dtg/sdk";
import type { Outcome } from "../control/handover.ts";

/** A line for the shell, a JSON list in a text, or the program and its arguments. */
export type Command = string | readonly string[];

export interface WorkspaceOptions {
  readonly root: string;
  /** With none, a candidate is only parsed, and built if there is a `build`. */
  readonly test?: Command;
  /** Runs before the tests, each time. */
  readonly build?: Command;
  /** The tests to mend, by id, class, file or folder. By default all that fail; with `[]`, only regressions count. */
  readonly targets?: readonly string[];
  /** Seconds for each test, and for each stretch outside tests; 60 by default. */
  readonly timeout?: number;
  /** Goes over this process's environment. `undefined` takes a variable away, such as a provider's key. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Ends what is under way, which then rejects with the signal's reason. */
  readonly signal?: AbortSignal;
  /** Called each time that the test command is started. */
  readonly onTestRun?: () => void;
}

export interface Edit {
  /** From the root. */
  readonly file: string;
  /** Text that the file has once. If it is empty, the file is new. */
  readonly search: string;
  readonly replace: string;
  /** Where `search` starts in the file as it was, to choose among several matches. */
  readonly line?: number;
}

export interface TestResult {
  readonly id: string;
  /** `missing` if the run did not have it. */
  readonly outcome: TestOutcome | "missing";
  /** With the project's frames, innermost last. */
  readonly failure?: Run["tests"][number]["failure"];
}

/** The tests before any edit. With no test command, its lists are empty. */
export interface Baseline {
  /** For `graph.addRun`. Absent if no Python was traced. */
  readonly run?: Run;
  /** The failing tests that a patch must mend. If there are none, it need only break nothing. */
  readonly targets: readonly TestResult[];
  /** All that fail, targets or not. */
  readonly failing: readonly TestResult[];
  readonly passing: readonly string[];
  /** Those that did not end the same way in two runs. They count for nothing. */
  readonly flaky: readonly string[];
  /** The targets' failures and the end of the output, bounded, for a model to read. */
  readonly feedback: string;
  /** Sentences for the user, on what limits the worth of a verdict. */
  readonly notes: readonly string[];
}

export interface Patch {
  /** The unified diff, to show. */
  readonly diff: string;
  /** The same, to write to a file. It differs from `diff` in UTF-8 only where a file has another encoding. */
  readonly bytes: Uint8Array;
  readonly files: readonly string[];
  readonly added: number;
  readonly removed: number;
  readonly edited: Outcome["edited"];
}

/** A candidate that got no further than `stage`. */
export interface Refused {
  readonly kind: "refused";
  readonly passed: false;
  readonly stage: "edit" | "guard" | "syntax";
  /** One line. */
  readonly summary: string;
  /** Bounded, for the next attempt. */
  readonly feedback: string;
}

/** A candidate that parses. It is `parsed` if its build fails or there is no test command; `passed` then says that it builds. */
export interface Judged {
  readonly kind: "tested" | "parsed";
  readonly passed: boolean;
  readonly patch: Patch;
  readonly outcome: Outcome;
  readonly mended: readonly string[];
  readonly stillFailing: readonly TestResult[];
  readonly regressions: readonly TestResult[];
  /** How many of the tests that passed still do. */
  readonly stillPassing: number;
  /** One line. */
  readonly summary: string;
  /** Bounded, for the next attempt. Empty if it passed. */
  readonly feedback: string;
  /** Sentences for the user. */
  readonly notes: readonly string[];
}

export type Trial = Refused | Judged;

export interface Workspace {
  readonly baseline: Baseline;
  /** Why no edit of this file would be accepted, if so. */
  whyProtected(file: string): string | undefined;
  /** Each candidate starts from the tree as it was copied. A bad one is a result, and no error. */
  attempt(edits: readonly Edit[]): Promise<Trial>;
  /** Writes a patch that passed its tests into the user's tree: all its files or none. Works after `close` too. */
  apply(trial: Trial): Promise<void>;
  /** Ends what is under way, and removes the copy. */
  close(): Promise<void>;
}

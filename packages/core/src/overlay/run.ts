/** What a traced run saw, in terms of files and lines. It needs no graph; the overlay ties it to one. */

/** A function, a lambda or a file's top-level code. Comprehensions and class bodies count as the code around them. */
export interface ObservedCode {
  /** From the root, with forward slashes. */
  readonly file: string;
  /** Its own name alone: `resize`, `<lambda>` or `<module>`. */
  readonly name: string;
  /** Where it starts, which is at its first decorator if it has any. */
  readonly line: number;
  /** Of some of its own code, to tell apart the lambdas of one line. As in a `Span`. */
  readonly within?: { readonly line: number; readonly column: number };
}

/** A function of an extension module. */
export interface ObservedNative {
  /** The import name, if the function tells it. */
  readonly module: string | null;
  /** The short name of the type whose method it is. */
  readonly owner: string | null;
  readonly name: string;
}

/** Columns are in UTF-16 units, as in a `Span`. An interpreter may give the line alone. */
export interface ObservedSite {
  readonly line: number;
  readonly column?: number;
  readonly endLine?: number;
  readonly endColumn?: number;
}

export interface ObservedValue {
  /** Qualified, except for the builtins: `PIL.Image.Image`, `int`. */
  readonly type: string;
  /** Its length, its dimensions or the types of what it holds, without any of its data. */
  readonly shape?: string;
  /** Only on request. */
  readonly value?: string;
}

/** All the calls of one function from one place in one test. */
export interface ObservedCall {
  /** The nearest code of the project on the stack, or null if there is none, as for a test itself. */
  readonly caller: ObservedCode | null;
  readonly site: ObservedSite | null;
  readonly callee: ObservedCode | ObservedNative;
  /** The function of outside code that made the call, if interpreted code lay between the two. */
  readonly through?: string;
  /** By parameter, or for a native function by position from "0": a few distinct observations of each. */
  readonly arguments: Readonly<Record<string, readonly ObservedValue[]>>;
  readonly results: readonly ObservedValue[];
  /** The types of what it raised. */
  readonly raised: readonly string[];
}

/** One place in which the followed value was seen. */
export interface Sighting {
  readonly code: ObservedCode;
  readonly line: number;
  readonly role: "parameter" | "variable" | "argument" | "result";
  /** The variable, or for an argument the function that it goes to. */
  readonly name: string;
  /** The fields and keys under which that holds the value, as a selector writes them; empty if it is the value. */
  readonly path: string;
}

export const TEST_OUTCOMES = ["passed", "failed", "error", "skipped", "timeout", "crashed"] as const;
export type TestOutcome = (typeof TEST_OUTCOMES)[number];

export interface Activity {
  /** By file, ascending. */
  readonly lines: Readonly<Record<string, readonly number[]>>;
  readonly calls: readonly ObservedCall[];
  /** In the order of time. */
  readonly sightings: readonly Sighting[];
  /** A sentence for each limit that kept something from being recorded. */
  readonly limits: readonly string[];
  /** If present, the limits hid no line, and no call but those of or by these functions. */
  readonly unwatched?: readonly ObservedCode[];
}

export interface ObservedTest extends Activity {
  /** As its runner takes it back. A plain script is one test. */
  readonly id: string;
  readonly outcome: TestOutcome;
  /** Why it did not pass, with the project's frames, innermost last. */
  readonly failure?: {
    readonly message: string;
    readonly frames: readonly { readonly file: string; readonly line: number }[];
  };
}

export interface Run {
  /** The SHA-256, in hex, of each file of the project that ran, as it was then. */
  readonly files: Readonly<Record<string, string>>;
  readonly tests: readonly ObservedTest[];
  /** What ran in no test: imports and collection. */
  readonly setup: Activity;
}

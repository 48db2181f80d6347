/**
 * A short way to write C's models:
 *
 *     ...fn("strdup wcsdup ?_strdup", "text -> memory", "text ~> result[0+]")
 *
 * The names behave alike. A `?` marks one that gcc with glibc 2.36 lacks, and a compiler's own function is spelled with
 * its `__builtin_`. The parameters may be followed by the type of a new result. Among the flows, `name: type` makes a
 * new object.
 */
import type { FunctionModel } from "@dtg/core/kit";

export interface LibraryFunction {
  readonly model: FunctionModel;
  /** Its name in a program. */
  readonly spelling: string;
  /** It belongs to another platform or a later standard, so the system's headers cannot vouch for it. */
  readonly isForeign: boolean;
}

export function fn(names: string, signature: string, ...statements: string[]): LibraryFunction[] {
  const [params, returns] = signature.split("->").map((part) => part.trim());
  const declares = (statement: string): boolean => statement.includes(": ");
  const locals = Object.fromEntries(statements.filter(declares).map((statement) => statement.split(": ")));
  const flows = statements.filter((statement) => !declares(statement));
  return (names.match(/\S+/g) ?? []).map((written) => {
    const spelling = written.replace("?", "");
    const name = spelling.replace(/^__builtin_/, "");
    return { model: { name, params, returns, locals, flows }, spelling, isForeign: spelling !== written };
  });
}

/** Functions that give a number computed from the `inputs` among their parameters. */
export function computes(names: string, params: string, inputs = params): LibraryFunction[] {
  return fn(names, `${params} -> number`, ...derive(inputs, "result"));
}

/** Functions that pass nothing on. Their result, if any, is a status. */
export function inert(names: string, params: string): LibraryFunction[] {
  return computes(names, params, "");
}

/** Derives a place from each of some comma-separated others. */
export function derive(inputs: string, place: string): string[] {
  return (inputs.match(/[^\s,]+/g) ?? []).map((input) => `${input} ~> ${place}`);
}

/** Replaces the string in a buffer. Further flows may refer to the new text as `written`. */
export function rewrite(buffer: string, inputs: string): string[] {
  return [...derive(inputs, "written"), `clear ${buffer}[0+]`, `written -> ${buffer}[0+]`];
}

/** Sets what a pointer points to. */
export function assign(pointer: string, value: string): string[] {
  return [`clear ${pointer}[0]`, `${value} -> ${pointer}[0]`];
}

/** Each name with each suffix; `""` keeps the name itself. */
export function suffixed(names: string, ...suffixes: string[]): string {
  return names.replace(/\S+/g, (name) => suffixes.map((suffix) => name + suffix).join(" "));
}

/**
 * A short way to write the C API's models:
 *
 *     ...api("PyList_AsTuple PySequence_Tuple", "iterable -> tuple", "@extend(result, iterable)")
 *
 * The models are Python's, since they speak of its objects, and C finds them without the prefix. The parameters may be
 * followed by the type of a new result. Among the flows, `name: type` makes a new object.
 *
 * An argument that is written as `NULL` counts as left out. A parameter called `name` is text, whether C's or Python's,
 * and one called `item` or `kind` may be the address of a type that C describes.
 */
import type { FunctionModel } from "@dtg/core/kit";

export const API_PREFIX = "cpython.";

const qualified = (type: string): string => (type.includes(".") ? type : `builtins.${type}`);

export const words = (text: string): string[] => text.match(/\S+/g) ?? [];

/** Spells out the braces in each name: `Py{List,Tuple}_Size` is two functions. */
export function expand(names: string): string[] {
  return words(names).flatMap((name) => {
    const [, before, choices, after] = /^(\w*)\{([\w,]*)\}(.*)$/.exec(name) ?? [];
    return choices === undefined ? [name] : choices.split(",").flatMap((choice) => expand(before + choice + after));
  });
}

export function api(names: string, signature: string, ...statements: string[]): FunctionModel[] {
  const [params, returns] = signature.split(/\s*-> /);
  const declarations = statements.filter((statement) => statement.includes(": "));
  const locals = Object.fromEntries(
    declarations.map((declaration) => declaration.split(": ")).map(([name, type]) => [name, qualified(type)]),
  );
  const flows = statements.filter((statement) => !declarations.includes(statement));
  return expand(names).map((name) => ({
    name: API_PREFIX + name,
    params,
    locals,
    flows,
    ...(returns && { returns: qualified(returns) }),
  }));
}

/** Functions that pass nothing on. Their result, if any, is a status. */
export const inert = (names: string): FunctionModel[] => api(names, "");

/** Functions that tell something of their first argument as a whole, such as its size, and nothing of what it holds. */
export const measures = (names: string): FunctionModel[] => api(names, "object -> int", "object#itself ~> result");

/** Sets what a pointer points to. */
export const assign = (pointer: string, value: string, arrow: "->" | "~>" = "->"): string[] => [
  `clear ${pointer}[0]`,
  `${value} ${arrow} ${pointer}[0]`,
];

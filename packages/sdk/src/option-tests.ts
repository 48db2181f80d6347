/** The pieces from which options are checked. */
import { realpathSync, type Stats, statSync } from "node:fs";
import { DtgError } from "@dtg/core";
import { errorCode } from "./diagnostics.ts";

export type Test = (value: unknown) => boolean;
export type Expectation = readonly [description: string, test: Test];

export const isText: Test = (value) => typeof value === "string" && value !== "";
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const listOf = (test: Test) => (value: unknown) => Array.isArray(value) && value.every(test);

/** Refuses an unknown option, and a given one that fails its test. `prefix` goes before their names in messages. */
export function checkOptions(options: object, expected: Readonly<Record<string, Expectation>>, prefix = ""): void {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const stray = given.find(([name]) => !Object.hasOwn(expected, name));
  if (stray) {
    const known = Object.keys(expected).map((name) => prefix + name);
    throw new DtgError("usage", `unknown option ${prefix}${stray[0]}; the options are ${known.join(", ")}`);
  }
  for (const [name, [description, test]] of Object.entries(expected)) {
    const value: unknown = Reflect.get(options, name);
    if ((value !== undefined || name === "root") && !test(value)) {
      throw new DtgError("usage", `the option ${prefix}${name} must be ${description}`);
    }
  }
}

export function locate(path: string, what: string): { readonly path: string; readonly stats: Stats } {
  try {
    return { path: realpathSync(path), stats: statSync(path) };
  } catch (error) {
    const code = errorCode(error);
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    throw new DtgError("input", isMissing ? `no such ${what}: ${path}` : `cannot read ${path} (${code})`);
  }
}

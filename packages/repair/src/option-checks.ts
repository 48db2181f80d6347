/** Checks of the options that the public functions take. */
import { DtgError } from "@dtg/sdk";

export type Check = readonly [test: (value: unknown) => boolean, expected: string, isRequired?: boolean];

export const required = ([test, expected]: Check): Check => [test, expected, true];

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
export const isText = (value: unknown) => typeof value === "string" && value.trim() !== "";
const hasMethod = (name: string) => (value: unknown) =>
  isRecord(value) && typeof Reflect.get(value, name) === "function";
export const isCount = (value: unknown) => Number.isSafeInteger(value) && Number(value) > 0;

export const FLAG: Check = [(value) => typeof value === "boolean", "true or false"];
export const COUNT: Check = [isCount, "a whole number from 1"];
export const SECONDS: Check = [(value) => typeof value === "number" && value > 0, "a number of seconds above 0"];
export const COMMAND: Check = [
  (value) =>
    isText(value) || (Array.isArray(value) && isText(value[0]) && value.every((word) => typeof word === "string")),
  "a command, or a list of a program and its arguments",
];

export const GRAPH: Check = [hasMethod("withOnlyRun"), "a graph from buildDTG"];
export const TEXT: Check = [isText, "a text that is not empty"];
export const SIGNAL: Check = [(value) => value instanceof AbortSignal, "an AbortSignal"];
export const MODEL: Check = [hasMethod("complete"), "a model, such as openModel gives"];
export const CALLBACK: Check = [(value) => typeof value === "function", "a function"];

export function check(taker: string, given: object, checks: Readonly<Record<string, Check>>, prefix = ""): void {
  const stray = Object.keys(given).find((name) => !Object.hasOwn(checks, name));
  if (stray !== undefined)
    throw new DtgError("usage", `${taker} has no option ${prefix}${stray}: it takes ${Object.keys(checks).join(", ")}`);
  for (const [name, [test, expected, isRequired]] of Object.entries(checks)) {
    const value: unknown = Reflect.get(given, name);
    if ((value !== undefined || isRequired) && !test(value))
      throw new DtgError("usage", `${prefix}${name} must be ${expected}`);
  }
}

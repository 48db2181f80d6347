/** Checks of what callers pass, for those whom the types do not reach. */
import { DtgError } from "./errors.ts";

function reject(name: string, expected: string, value: unknown): never {
  const isPlain = typeof value !== "object" && typeof value !== "function";
  const shown = typeof value === "string" ? `'${value}'` : isPlain ? String(value) : kindOf(value);
  throw new DtgError("usage", `${name} must be ${expected}, not ${shown}`);
}

function kindOf(value: unknown): string {
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  if (value === null) return "null";
  return typeof value === "function" ? "a function" : "an object";
}

/** A mistyped option would otherwise be ignored, and the answer be taken for one that honours it. */
export function checkOptionNames(method: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    reject(`the argument of ${method}`, `an object with ${known.join(", ")}`, options);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new DtgError("usage", `${method} has no option '${unknown}': it takes ${known.join(", ")}`);
  }
}

export function oneOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T {
  return choices.find((choice) => choice === value) ?? reject(name, `one of ${choices.join(", ")}`, value);
}

export function someOf<T extends string>(name: string, value: unknown, choices: readonly T[]): T[] {
  if (!Array.isArray(value)) reject(name, "a list", value);
  return value.map((item) => oneOf(`each of ${name}`, item, choices));
}

export function positiveCount(name: string, value: unknown): number {
  const isCount = typeof value === "number" && value >= 1 && (Number.isInteger(value) || value === Infinity);
  return isCount ? value : reject(name, "a whole number from 1", value);
}

export function flag(name: string, value: unknown): boolean {
  return typeof value === "boolean" ? value : reject(name, "true or false", value);
}

export function textList(name: string, value: unknown, expected: string): string[] {
  const list: unknown[] = Array.isArray(value) && value.length > 0 ? value : [value];
  return list.map((item) => (typeof item === "string" ? item : reject(name, expected, item)));
}

export function selectorList(name: string, value: unknown): string[] {
  return textList(name, value, "a selector or a list of them");
}

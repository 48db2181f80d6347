/** What `Code` emits and `DefaultRules` understands, beyond the instructions of the IR. */
import { type Constant, Literal } from "../ir/unit.ts";
import type { TypeModel } from "../models/model.ts";

/** The types that every language made with `defineFrontend` has. Its own models may replace them, or give them methods. */
export const BasicType = {
  null: "null",
  boolean: "boolean",
  number: "number",
  string: "string",
  object: "object",
  list: "list",
  /** All that a call gives back. A model that `returns` it has several results. */
  results: "results",
} as const;

export const BASIC_TYPES: readonly TypeModel[] = [
  ...[BasicType.null, BasicType.boolean, BasicType.number, BasicType.string].map(
    (name): TypeModel => ({ name, shape: "scalar" }),
  ),
  { name: BasicType.object, shape: "object" },
  { name: BasicType.list, shape: "sequence" },
  { name: BasicType.results, shape: "sequence" },
];

export const Operation = {
  /** Any element of a list, or any value of another object. */
  each: "<each>",
  /** What a `catch` instruction received. */
  caught: "<caught>",
  /** Anything may happen to its operands. */
  unreadable: "<unreadable>",
} as const;

/** The slot of a cell, which holds a variable that closures share. */
export const CELL_VALUE = "value";
/** The slot in which an object keeps the one that it inherits parts from. */
export const PROTOTYPE = "prototype";
/** The file-level name under which a file keeps what importing it gives. */
export const MODULE_VALUE = "<module>";
/** The file-level name under which a file keeps the modules whose members it offers as its own. */
export const PASSED_ON = "<passed on>";
/** The label of the argument that a direct call gives as the receiver. */
export const RECEIVER = "<receiver>";

/** Languages differ on zero and on empty text, so only null and the booleans are taken as known. */
export function plainTruth({ literal, text }: Constant): boolean | undefined {
  if (literal === Literal.boolean) return text === "true";
  return literal === Literal.null ? false : undefined;
}

/** A named operation with a stated meaning. Each is defined once, and the library, `dtg ask` and `dtg mcp` all call that. */
import type { Gap, Verdict } from "@dtg/core";
import type { Program } from "../program/program.ts";
import type { Arguments, Parameters } from "./parameters.ts";

export const GROUPS = ["source", "calls", "control", "data", "types", "across", "search", "navigator"] as const;
export type Group = (typeof GROUPS)[number];

export type Detail = string | number | boolean | readonly string[];

/** One piece of evidence. Further details are few and short, since an answer pays for each on every item. */
export interface Item {
  /** `file:line`, or a file alone. It is also a selector. */
  readonly at: string;
  readonly text: string;
  readonly [detail: string]: Detail | undefined;
}

/** All that a capability found, before it is cut into pages. */
export interface Finding {
  /** One sentence that answers the question. */
  readonly summary: string;
  /** For a question of yes or no. `none` only if the search finished and no gap could hide a yes. */
  readonly verdict?: Verdict;
  /** What was searched, so that an empty answer is not taken for more than it is. */
  readonly scope: string;
  /** The most telling first, in an order that depends on the graph alone. */
  readonly items: readonly Item[];
  readonly gaps?: readonly Gap[];
}

/** What the catalogue says of a capability. */
export interface Entry<All extends Parameters = Parameters> {
  /** In kebab case. */
  readonly name: string;
  readonly group: Group;
  /** What it gives, in one short sentence. */
  readonly means: string;
  readonly useWhen: string;
  readonly proves: string;
  readonly doesNotProve: string;
  readonly parameters: All;
}

export interface Capability<All extends Parameters = Parameters> extends Entry<All> {
  run(program: Program, args: Arguments<All>, signal?: AbortSignal): Finding | Promise<Finding>;
  /** For one that changes state: makes the later pages in place of `run`, so that the change is not repeated. */
  resume?(program: Program, args: Arguments<All>): Finding | Promise<Finding>;
}

/** Gives `run` the types of its arguments. */
export function capability<const All extends Parameters>(definition: Capability<All>): Capability {
  return definition;
}

export const FUNCTION = {
  type: "text",
  required: true,
  about: "a function: the end of its qualified name, NAME@FILE, FILE:LINE or its id",
} as const;
export const CLASS = {
  type: "text",
  required: true,
  about: "a class or struct: the end of its qualified name, NAME@FILE, FILE:LINE or its id",
} as const;
export const LOCATION = { type: "text", required: true, about: "a line, as FILE:LINE" } as const;
export const VALUE = { type: "text", required: true, about: "a selector, such as param:resize.size" } as const;

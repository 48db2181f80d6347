import type { DraftBlock, Variable } from "../../ir/draft.ts";
import type { FunctionBuilder } from "../../ir/function-builder.ts";
import type { FunctionFacts, VariableFacts } from "./survey.ts";

/** A declared variable. */
export interface Binding {
  readonly variable: Variable;
  readonly frame: Frame;
  readonly facts: VariableFacts;
  /** For a variable of the top-level code that functions use, its name among those of the file. */
  readonly fileName?: string;
  /** For one that closures share and that changes, the variable that holds its cell. */
  readonly cell?: Variable;
}

export interface Scope {
  readonly parent: Scope | undefined;
  readonly bindings: Map<string, Binding>;
  readonly labels: Map<string, DraftBlock>;
}

/** A function that is being lowered. */
export interface Frame {
  readonly index: number;
  readonly parent: Frame | undefined;
  readonly builder: FunctionBuilder;
  readonly facts: FunctionFacts;
  region: Region;
  /** The dotted name that definitions go under, and the class that it names if it is one. */
  within: { readonly name: string; readonly owner: number };
}

/** Code within which a jump needs no detour: a function's body, or what a `finally` protects. */
export interface Region {
  /** The loops and switches that are open. Only a loop has a `next`. */
  readonly targets: { readonly next?: DraftBlock; readonly after: DraftBlock }[];
  /** Those that a `goto` has named, and that are yet to come. */
  readonly labelsAhead: Map<string, DraftBlock>;
  readonly outerScope: Scope | undefined;
  /** Under a `finally`, the jumps that wait for it. */
  readonly exits?: Exit[];
}

export interface Exit {
  readonly block: DraftBlock;
  readonly resume: () => void;
}

export function regionWithin(outerScope: Scope | undefined, exits?: Exit[]): Region {
  return { targets: [], labelsAhead: new Map(), outerScope, exits };
}

export function scopeWithin(parent: Scope | undefined): Scope {
  return { parent, bindings: new Map(), labels: new Map() };
}

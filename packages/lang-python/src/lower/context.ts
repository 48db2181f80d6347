/** The state that the lowering functions share. */

import type { DraftBlock, DraftValue, FunctionBuilder, Narrowing, ParameterInfo, UnitBuilder } from "@dtg/core/kit";
import type { Analysis } from "./analysis.ts";
import type { Managers } from "./managers.ts";
import type { Binding, Scope } from "./scope.ts";
import type { SyntaxNode } from "./syntax/node.ts";

/** A function whose definition has been lowered. Bodies wait their turn, so nested functions need no recursion. */
export interface DefinedFunction {
  readonly scope: Scope;
  readonly parameters: readonly ParameterInfo[];
}

export interface FileContext {
  readonly unit: UnitBuilder;
  readonly analysis: Analysis;
  /** A `.pyi` file. */
  readonly isStub: boolean;
  /** By function number. */
  readonly functions: DefinedFunction[];
  /** Each import lowered so far, with the name that it binds. */
  readonly imports: { readonly name: string; readonly index: number }[];
  /** The `finally` clauses that have been reported as past their limit. */
  readonly sharedFinallies: Set<SyntaxNode>;
  /** Made at the first `with`. */
  managers?: Managers;
}

/** A way into a `finally` body, and what to do after it. */
export interface PendingExit {
  readonly block: DraftBlock;
  readonly resume: () => void;
}

/** A statement that `break`, `continue`, `return` or a bare `raise` inside it must reckon with. */
export type Enclosure =
  | { readonly kind: "loop"; readonly head: DraftBlock; readonly after: DraftBlock }
  | { readonly kind: "with"; readonly leave: () => void }
  | { readonly kind: "handler"; readonly caught: DraftValue }
  | { readonly kind: "finally"; readonly exits: PendingExit[] };

/** The generator or coroutine that a function returns, and the block that returns it. */
export interface Suspension {
  readonly object: DraftValue;
  readonly exit: DraftBlock;
}

/** The state of one function's lowering. */
export interface Context {
  readonly file: FileContext;
  readonly code: FunctionBuilder;
  scope: Scope;
  readonly cells: Map<Binding, DraftValue>;
  /** Outermost first. */
  readonly enclosures: Enclosure[];
  suspension: Suspension | undefined;
  /** While a condition is lowered, the states of the variables that it reads. */
  subjects: DraftValue[] | undefined;
  /** What each call of `isinstance` proves when it is true. */
  readonly typeTests: Map<SyntaxNode, Narrowing>;
  /** How many times the code being lowered is repeated for the `finally` bodies that hold it. */
  copies: number;
}

export function scopeOf(context: Context, node: SyntaxNode): Scope {
  const scope = context.file.analysis.scopes.get(node);
  if (!scope) throw new Error(`${node.kind} at line ${node.line} has no scope`);
  return scope;
}

/**
 * How a variable or a result is lowered hangs on code that comes later: a closure that captures it, a second `return`.
 * So a file is walked twice where that happens, and this is what the first walk leaves for the second.
 */
import type { Node } from "web-tree-sitter";
import { memo } from "../../support/groups.ts";

export interface VariableFacts {
  /** Another function than its own mentions it. */
  isCaptured: boolean;
  isReassigned: boolean;
  isWrittenElsewhere: boolean;
  /** The members of its module that it is. */
  readonly exportedAs: Set<string>;
}

export interface FunctionFacts {
  readonly captures: Set<VariableFacts>;
  hasSeveralResults: boolean;
}

export class Survey {
  readonly exported = new Set<string>();
  private readonly variables = new Map<string, VariableFacts>();
  private readonly functions = new Map<string, FunctionFacts>();

  variable({ startIndex }: Node, name: string): VariableFacts {
    return memo(this.variables, `${startIndex} ${name}`, () => ({
      isCaptured: false,
      isReassigned: false,
      isWrittenElsewhere: false,
      exportedAs: new Set<string>(),
    }));
  }

  function({ startIndex, endIndex }: Node, name: string): FunctionFacts {
    return memo(this.functions, `${startIndex} ${endIndex} ${name}`, () => ({
      captures: new Set<VariableFacts>(),
      hasSeveralResults: false,
    }));
  }

  get callsForSecondWalk(): boolean {
    return (
      [...this.variables.values()].some(({ isCaptured }) => isCaptured) ||
      [...this.functions.values()].some(({ hasSeveralResults }) => hasSeveralResults)
    );
  }
}

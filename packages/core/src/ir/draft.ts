/** A function while it is being built. Frontends hold these as handles and change them only through the builder. */

import { type Constant, NONE, Op, type Span, type VariableInfo } from "./unit.ts";

/** Variables are told apart by identity. One with an empty name is a temporary, and names no state. */
export interface Variable extends VariableInfo {
  /** From `UnitBuilder.type`: the type of its values that have none of their own. */
  readonly staticType?: number;
}

export interface LabelledOperand {
  readonly value: DraftValue;
  readonly label?: string;
  readonly span?: Span;
}

export type Operand = DraftValue | LabelledOperand;

/** An instruction, and the value that it defines. */
export class DraftValue {
  variable: Variable | undefined = undefined;
  /** From `UnitBuilder.type`, in a statically typed language. */
  type = NONE;
  /** The constant that it is, under any name. */
  constant: Constant | undefined = undefined;
  /** Some path to here leaves it unset. */
  mayBeUnset = false;
  /** @internal What a phi that proved trivial stands for. */
  replacement: DraftValue | undefined = undefined;
  /** @internal The phis that have this phi as an operand. */
  users: DraftValue[] | undefined = undefined;
  /** @internal */
  used = false;
  /** Its position in the finished function. */
  index = NONE;

  /** @internal */
  constructor(
    readonly op: Op,
    readonly span: Span,
    public operands: Operand[],
    readonly text: string,
    readonly detail: number,
    readonly block: DraftBlock | undefined,
  ) {}

  /** A constant written in place: neither a variable's state nor computed from one. */
  get isLiteral(): boolean {
    return this.op === Op.constant && this.operands.length === 0 && !this.variable;
  }
}

/** What reading gives where a variable has no value, and what code that cannot run computes. */
export const UNSET = new DraftValue(
  Op.constant,
  { line: 1, column: 0, endLine: 1, endColumn: 0 },
  [],
  "",
  0,
  undefined,
);
UNSET.mayBeUnset = true;

/** The value of an operand, past any phis that proved trivial. */
export function operandValue(operand: Operand): DraftValue {
  const first = operand instanceof DraftValue ? operand : operand.value;
  let value = first;
  while (value.replacement) value = value.replacement;
  if (first.replacement) first.replacement = value;
  return value;
}

/** Says that a value is an instance of one of some classes. */
export interface Narrowing {
  readonly value: DraftValue;
  readonly classes: readonly DraftValue[];
}

export interface Condition {
  readonly text: string;
  readonly subjects: readonly DraftValue[];
  readonly asserted?: boolean;
  readonly narrowings?: readonly Narrowing[];
}

export class DraftGuard {
  readonly depth: number;
  /** The nearest guard, this one included, that narrows something. */
  readonly narrowing: DraftGuard | undefined;
  /** @internal A later jump entered its region from outside, so it does not hold after all. */
  bypassed = false;
  index = NONE;

  /** @internal */
  constructor(
    readonly parent: DraftGuard | undefined,
    readonly condition: Condition,
  ) {
    this.depth = (parent?.depth ?? 0) + 1;
    this.narrowing = condition.narrowings?.length ? this : parent?.narrowing;
  }
}

export function commonGuard(first: DraftGuard | undefined, second: DraftGuard | undefined): DraftGuard | undefined {
  let left = first;
  let right = second;
  while (left && right && left !== right) {
    if (left.depth >= right.depth) left = left.parent;
    else right = right.parent;
  }
  return left && right;
}

export class DraftBlock {
  /** @internal */
  readonly phis: DraftValue[] = [];
  /** @internal */
  readonly instructions: DraftValue[] = [];
  /** @internal */
  predecessors: DraftBlock[] = [];
  /** @internal */
  readonly successors: DraftBlock[] = [];
  /** @internal Each variable's value at the end of the block, as far as it has been written or looked up. */
  definitions: Map<Variable, DraftValue> | undefined = undefined;
  /** @internal How many blocks were entered before it. */
  order = NONE;
  /** @internal The `order` of the latest block that was still unsealed when this one was entered, or 0. */
  latestUnsealed = 0;
  /** @internal Its immediate dominator, unless a jump yet to come could change that. */
  dominator: DraftBlock | undefined = undefined;
  /** How many dominators lie above it. */
  depth = 0;
  /** @internal One of those, chosen so that any of them can be reached in logarithmically many steps. */
  farDominator: DraftBlock = this;
  /** All its predecessors are known. */
  sealed = false;
  /** @internal For the head of a loop, which variables the loop may write. */
  rebinds: ((variable: Variable) => boolean) | undefined = undefined;
  test: DraftValue | undefined = undefined;
  /** @internal */
  testSpan: Span | undefined = undefined;
  guard: DraftGuard | undefined = undefined;
  /** The handler that receives what is thrown here. Its first instruction is the `catch`. */
  catcher: DraftBlock | undefined = undefined;
  /** @internal Something has changed that the handler has not yet had an edge for. */
  changedSinceThrow = true;
  index = NONE;

  /** @internal The span is that of the construct that makes the block, and is given to its phis. */
  constructor(readonly span: Span) {}

  /** Some path leads here. */
  get reached(): boolean {
    return this.predecessors.length > 0;
  }
}

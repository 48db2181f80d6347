/**
 * Builds one function in SSA form. A frontend emits instructions in source order, says which variables it reads and
 * writes, and links blocks; phis, guards at joins and edges to handlers follow from that.
 *
 *     const [then, join] = [code.block(span), code.block(span)];
 *     code.branch(code.read(flag), then, join, span);
 *     code.enter(then);
 *     code.assign(x, code.constant(one, span), span);
 *     code.jump(join);
 *     code.enter(join);
 *     code.return(code.read(x), span);   // a phi
 *
 * Where no path leads, `reachable` is false and no method emits anything.
 */

import {
  type Condition,
  commonGuard,
  DraftBlock,
  DraftGuard,
  DraftValue,
  type Operand,
  operandValue,
  UNSET,
  type Variable,
} from "./draft.ts";
import { Definitions } from "./ssa.ts";
import { type DraftStatement, type Ending, isJump, type StatementKind, weightOf } from "./statements.ts";
import { Access, type Constant, Op, type Span } from "./unit.ts";

/** Whether a constant passes a test in the frontend's language, if that is known. */
export type Truth = (constant: Constant) => boolean | undefined;

export class FunctionBuilder {
  /** In the order in which they were entered. */
  readonly blocks: DraftBlock[] = [];
  readonly statements: DraftStatement[] = [];
  /** Why the latest path ended, or will if the present statement is its last. */
  private ending: Ending | undefined;
  /** For a block, why a path that would have led to it does not. */
  private readonly missed = new Map<DraftBlock, Ending>();
  private current: DraftBlock | undefined;
  private readonly definitions = new Definitions();
  private readonly narrowedValues = new Set<DraftValue>();
  private activeCatcher: DraftBlock | undefined;
  private readonly unpublished = new Map<string, { value: DraftValue; span: Span }>();

  constructor(
    span: Span,
    private readonly truth: Truth,
  ) {
    const entry = new DraftBlock(span);
    entry.sealed = true;
    this.begin(entry);
  }

  get reachable(): boolean {
    return this.current !== undefined;
  }

  // Statements

  /** Says that a statement starts here, whether or not a path leads to it. */
  statement(kind: StatementKind, span: Span): void {
    this.statements.push({ kind, span, block: this.current, after: this.ending });
    if (this.current && kind !== "label") this.ending = { reason: isJump(kind) ? kind : "none", span };
  }

  /** Says why a block is dead, should no path lead to it. */
  explain(block: DraftBlock, ending: Ending): void {
    this.missed.set(block, ending);
  }

  /** Ends the path at a call that never returns. */
  halt(span: Span): void {
    if (this.current) this.ending = { reason: "halt", span };
    this.fork([]);
  }

  // Instructions

  /** Declares the next parameter. All of them come before any other instruction. */
  parameter(variable: Variable | undefined, span: Span): DraftValue {
    const value = this.append(Op.parameter, span, [], "", this.blocks[0].instructions.length);
    value.variable = variable;
    if (variable) this.write(variable, value);
    return value;
  }

  /** `foldedFrom` lists the constants that it was worked out from. All but the literals among them still flow to it. */
  constant(constant: Constant, span: Span, foldedFrom?: readonly Operand[]): DraftValue {
    const inputs = foldedFrom ? [...new Set(foldedFrom.map(operandValue))].filter((input) => !input.isLiteral) : [];
    const value = this.append(Op.constant, span, inputs, constant.text, constant.literal);
    if (value !== UNSET) value.constant = constant;
    return value;
  }

  /** Any instruction that has no method of its own. If it may throw, its block gets an edge to the catcher. */
  emit(op: Op, span: Span, operands: Operand[], text = "", detail = 0): DraftValue {
    if (!this.current) return UNSET;
    for (const operand of operands) requireValue(operand);
    const runsCode = mayRunCode(op, detail);
    const stores = op === Op.store || op === Op.erase;
    if (runsCode || op === Op.readName) this.flushPublications();
    if (runsCode && stores) this.mayThrow();
    const value = this.append(op, span, operands, text, detail);
    if (op === Op.copy || op === Op.refine) value.constant = operandValue(operands[0]).constant;
    if (stores || op === Op.call || op === Op.writeName) this.current.changedSinceThrow = true;
    if (runsCode || op === Op.readName) this.mayThrow();
    return value;
  }

  /**
   * Writes a file-level name, but only once other code could see it: before the next instruction that may run some,
   * or at the end of the block. A value that is replaced before then is never written.
   */
  publish(name: string, value: DraftValue, span: Span): void {
    if (this.current) this.unpublished.set(name, { value, span });
  }

  // Variables

  /** A variable whose values are no named states: the result of a conditional expression, say. */
  temporary(): Variable {
    return { name: "", kind: "local" };
  }

  /** Emits nothing. Gives `UNSET` if no path has written the variable. */
  read(variable: Variable): DraftValue {
    return this.current ? this.definitions.read(this.current, variable) : UNSET;
  }

  /** Sets a variable without making a state of it. */
  write(variable: Variable, value: DraftValue): void {
    if (!this.current) return;
    this.definitions.write(this.current, variable, value);
    if (variable.name) this.current.changedSinceThrow = true;
  }

  /** Makes a value a state of a variable: its own instruction if that has no name yet, and otherwise a copy. */
  name(variable: Variable, value: DraftValue, span: Span): DraftValue {
    if (!this.current) return UNSET;
    requireValue(value);
    const nameable = value !== UNSET && !value.variable && value.op !== Op.refine && value.op !== Op.parameter;
    const state = nameable ? value : this.emit(Op.copy, span, [value]);
    state.variable = variable;
    return state;
  }

  /** `name`, then `write`. */
  assign(variable: Variable, value: DraftValue, span: Span): DraftValue {
    const state = this.name(variable, value, span);
    this.write(variable, state);
    return state;
  }

  // Control flow

  block(span: Span): DraftBlock {
    return new DraftBlock(span);
  }

  /** Goes on in a block to which every jump has been made. The block before it, if still open, falls into it. */
  enter(block: DraftBlock): void {
    this.jump(block);
    block.sealed = true;
    if (block.reached) this.begin(block);
    else this.ending = this.missed.get(block) ?? this.ending;
  }

  /** Like `enter`, for a block that later code may jump back to: the target of a `goto`. `seal` it afterwards. */
  enterLabel(block: DraftBlock): void {
    this.jump(block);
    this.begin(block);
    block.changedSinceThrow = true;
  }

  /**
   * Starts a loop and gives its head, to `seal` after the last jump back. `rebinds` is for a loop that nothing jumps
   * into, and must hold for every variable that it writes; the others keep their constants and narrowings inside it.
   */
  enterLoop(span: Span, rebinds?: (variable: Variable) => boolean): DraftBlock {
    const head = this.block(span);
    head.rebinds = rebinds;
    if (this.current) this.enterLabel(head);
    return head;
  }

  seal(block: DraftBlock): void {
    this.definitions.seal(block);
    for (const predecessor of block.predecessors) {
      const common = commonGuard(block.guard, predecessor.guard);
      for (let guard = block.guard; guard && guard !== common; guard = guard.parent) guard.bypassed = true;
    }
  }

  jump(target: DraftBlock): void {
    const block = this.close();
    if (block) link(block, target);
    else if (this.ending && weightOf(this.ending) > weightOf(this.missed.get(target)))
      this.explain(target, this.ending);
  }

  /** A constant test becomes a jump, so that the other arm is never reached. */
  branch(test: DraftValue, whenTrue: DraftBlock, whenFalse: DraftBlock, span: Span): void {
    const { constant } = operandValue(test);
    const known = whenTrue === whenFalse || (constant && this.truth(constant));
    if (known !== undefined) {
      if (this.current) this.explain(known ? whenFalse : whenTrue, { reason: "constant", span });
      this.jump(known ? whenTrue : whenFalse);
      return;
    }
    const block = this.close();
    if (!block) return;
    block.test = test;
    block.testSpan = span;
    link(block, whenTrue);
    link(block, whenFalse);
  }

  /** Goes on to any one of the targets, with no test. With none, the path ends. */
  fork(targets: readonly DraftBlock[]): void {
    const block = this.close();
    if (block) for (const target of new Set(targets)) link(block, target);
  }

  /** Either goes to the target or carries on from here. */
  mayJump(target: DraftBlock): void {
    if (!this.current) return;
    const next = this.block(this.current.span);
    this.fork([next, target]);
    this.enter(next);
  }

  return(value: DraftValue | undefined, span: Span): void {
    this.flushPublications();
    this.append(Op.return, span, value ? [value] : [], "", 0);
    this.close();
  }

  // Guards

  get guard(): DraftGuard | undefined {
    return this.current?.guard;
  }

  /** States a condition that holds from here on, until this path joins one where it does not. */
  assume(condition: Condition): void {
    this.assumeUnder(this.guard, condition);
  }

  /** As `assume`, but in place of all that was assumed since `parent` was the guard. */
  assumeUnder(parent: DraftGuard | undefined, condition: Condition): void {
    const block = this.current;
    const begun = block && (!block.sealed || block.instructions.length > 0 || this.unpublished.size > 0);
    if (begun) this.enter(this.block(block.span));
    if (this.current) this.current.guard = new DraftGuard(parent, condition);
    for (const { value } of condition.narrowings ?? []) this.narrowedValues.add(operandValue(value));
  }

  /** A `refine` of the value if a condition in force narrows it. */
  narrowed(value: DraftValue, span: Span): DraftValue | undefined {
    if (!this.narrowedValues.has(value)) return undefined;
    for (let guard = this.guard?.narrowing; guard; guard = guard.parent?.narrowing) {
      const narrowing = guard.condition.narrowings?.findLast((known) => operandValue(known.value) === value);
      if (narrowing) return this.emit(Op.refine, span, [value, ...narrowing.classes]);
    }
    return undefined;
  }

  // Exceptions

  get catcher(): DraftBlock | undefined {
    return this.activeCatcher;
  }

  /** Sends what is thrown from here on to a block that `enterHandler` will enter, or else out of the function. */
  setCatcher(handler: DraftBlock | undefined): void {
    this.activeCatcher = handler;
    if (this.current && this.current.catcher !== handler) this.enter(this.block(this.current.span));
  }

  /** Goes on in a handler, and gives what was thrown. The path before it must have ended. */
  enterHandler(handler: DraftBlock): DraftValue {
    this.explain(handler, { reason: "nothing-thrown", span: handler.span });
    this.enter(handler);
    return this.append(Op.catch, handler.span, [], "", 0);
  }

  /** Lets the catcher see the present state, unless it has seen it already. */
  mayThrow(): void {
    if (!this.activeCatcher || !this.current?.changedSinceThrow) return;
    this.current.changedSinceThrow = false;
    this.mayJump(this.activeCatcher);
  }

  /** Ends the path by throwing. `passedOn` says that the value came from a `catch` and no handler took it. */
  throw(value: DraftValue | undefined, span: Span, passedOn = false): void {
    this.flushPublications();
    if (value) this.append(Op.throw, span, [value], "", passedOn ? 1 : 0);
    this.fork(this.activeCatcher ? [this.activeCatcher] : []);
  }

  private append(op: Op, span: Span, operands: Operand[], text: string, detail: number): DraftValue {
    if (!this.current) return UNSET;
    const value = new DraftValue(op, span, operands, text, detail, this.current);
    this.current.instructions.push(value);
    return value;
  }

  private begin(block: DraftBlock): void {
    block.catcher = this.activeCatcher;
    block.guard = block.predecessors[0]?.guard;
    block.changedSinceThrow = false;
    for (const predecessor of block.predecessors) {
      block.guard = commonGuard(block.guard, predecessor.guard);
      block.changedSinceThrow ||= predecessor.changedSinceThrow || predecessor.catcher !== block.catcher;
    }
    this.definitions.enter(block);
    this.blocks.push(block);
    this.current = block;
  }

  private close(): DraftBlock | undefined {
    this.flushPublications();
    const block = this.current;
    this.current = undefined;
    return block;
  }

  private flushPublications(): void {
    if (this.unpublished.size === 0) return;
    for (const [name, { value, span }] of this.unpublished) this.append(Op.writeName, span, [value], name, 0);
    this.unpublished.clear();
  }
}

/** A frontend in plain JavaScript would otherwise fail much later, far from its own mistake. */
function requireValue(operand: Operand | undefined): void {
  if (operand instanceof DraftValue || operand?.value instanceof DraftValue) return;
  throw new TypeError("an operand is not a value that the builder gave");
}

function link(from: DraftBlock, to: DraftBlock): void {
  from.successors.push(to);
  to.predecessors.push(from);
}

function mayRunCode(op: Op, detail: number): boolean {
  switch (op) {
    case Op.call:
    case Op.operation:
    case Op.import:
    case Op.class:
      return true;
    case Op.load:
    case Op.store:
    case Op.erase:
      return detail !== Access.internal;
    default:
      return false;
  }
}

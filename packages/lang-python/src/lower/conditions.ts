/** Tests as control flow, and the guards that they put on their arms. */

import { type DraftBlock, type DraftGuard, type DraftValue, type Narrowing, operandValue } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { booleanConstant } from "./constants.ts";
import type { Context } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { MAX_GUARD_LENGTH } from "./limits.ts";
import { binary, operation } from "./operations.ts";
import { Binding } from "./scope.ts";
import { lastName, oneLine, type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { booleanOperands } from "./syntax/shapes.ts";

/** A test that has been lowered, with both arms still to enter. */
export interface Decision {
  readonly test: SyntaxNode;
  readonly whenTrue: DraftBlock;
  readonly whenFalse: DraftBlock;
  readonly subjects: readonly DraftValue[];
  /** The guard before the test, in place of those that its operands put on one another. */
  readonly outerGuard: DraftGuard | undefined;
}

export function decide(context: Context, test: SyntaxNode): Decision {
  const { code } = context;
  const [whenTrue, whenFalse, outerGuard] = [code.block(test), code.block(test), code.guard];
  const [, subjects] = withSubjects(context, () => lowerTest(context, test, whenTrue, whenFalse));
  return { test, whenTrue, whenFalse, subjects, outerGuard };
}

/** Goes on in one arm of a decision. The path before it must have ended. */
export function enterArm(context: Context, decision: Decision, truth: boolean, asserted = false): void {
  const { test, whenTrue, whenFalse, subjects, outerGuard } = decision;
  context.code.enter(truth ? whenTrue : whenFalse);
  if (!whenTrue.reached || !whenFalse.reached) return;
  const narrowings: Narrowing[] = [];
  collectNarrowings(context, test, truth, narrowings);
  context.code.assumeUnder(outerGuard, { text: armText(test, truth), subjects, asserted, narrowings });
}

function armText(test: SyntaxNode, truth: boolean): string {
  const inner = unparenthesized(test);
  if (truth) return guardText(inner);
  return inner.kind === "not_operator" ? guardText(unparenthesized(inner.last)) : `not (${guardText(inner)})`;
}

/** The local variables whose class a decision's false arm proves, each with the state that was tested. */
export function provenIfFalse(context: Context, { test }: Decision): [Binding, DraftValue][] {
  const narrowings: Narrowing[] = [];
  collectNarrowings(context, test, false, narrowings);
  return narrowings.flatMap(({ value }): [Binding, DraftValue][] => {
    const state = operandValue(value);
    const { variable } = state;
    return variable instanceof Binding && variable.kind === "local" && !variable.inCell ? [[variable, state]] : [];
  });
}

export function guardText(node: SyntaxNode): string {
  return oneLine(node, MAX_GUARD_LENGTH);
}

/** Also gives the states of the variables that were read meanwhile. */
export function withSubjects<Result>(context: Context, lower: () => Result): [Result, DraftValue[]] {
  const outer = context.subjects;
  const subjects: DraftValue[] = [];
  context.subjects = subjects;
  const result = lower();
  context.subjects = outer;
  if (outer) for (const subject of subjects) outer.push(subject);
  return [result, subjects];
}

function lowerTest(context: Context, node: SyntaxNode, whenTrue: DraftBlock, whenFalse: DraftBlock): void {
  const { code } = context;
  const test = unparenthesized(node);
  if (test.kind === "not_operator") lowerTest(context, test.last, whenFalse, whenTrue);
  else if (test.kind === "boolean_operator") {
    const goesOnIf = test.children[1].text === "and";
    for (const operand of booleanOperands(test).slice(0, -1)) {
      shortCircuit(context, operand, goesOnIf, goesOnIf ? whenFalse : whenTrue, (onTrue, onFalse) =>
        lowerTest(context, operand, onTrue, onFalse),
      );
    }
    lowerTest(context, test.last, whenTrue, whenFalse);
  } else if (lastName(test) === "TYPE_CHECKING") {
    // False when the program runs, but annotations need the names that its true arm binds at the top of a file.
    if (context.scope.frame === context.scope.module) code.fork([whenTrue, whenFalse]);
    else code.branch(code.constant(booleanConstant(false), test), whenTrue, whenFalse, test);
  } else branchOn(context, lowerExpression(context, test), whenTrue, whenFalse, test);
}

function branchOn(
  context: Context,
  value: DraftValue,
  whenTrue: DraftBlock,
  whenFalse: DraftBlock,
  node: SyntaxNode,
): void {
  // A comparison that gives anything but a bool is too rare to pay an instruction for each.
  const isPlain = unparenthesized(node).kind === "comparison_operator" || context.typeTests.has(node);
  if (!isPlain && !operandValue(value).constant) operation(context, Operation.truth, node, [value]);
  context.code.branch(value, whenTrue, whenFalse, node);
}

/** Goes on to the next operand of `and` or `or` if this one has the truth `goesOnIf`, and otherwise leaves. */
function shortCircuit(
  context: Context,
  test: SyntaxNode,
  goesOnIf: boolean,
  leave: DraftBlock,
  lower: (whenTrue: DraftBlock, whenFalse: DraftBlock) => void,
): void {
  const { code } = context;
  const next = code.block(test);
  const [whenTrue, whenFalse] = goesOnIf ? [next, leave] : [leave, next];
  const outerGuard = code.guard;
  const [, subjects] = withSubjects(context, () => lower(whenTrue, whenFalse));
  enterArm(context, { test, whenTrue, whenFalse, subjects, outerGuard }, goesOnIf);
}

function collectNarrowings(context: Context, node: SyntaxNode, truth: boolean, narrowings: Narrowing[]): void {
  if (context.typeTests.size === 0) return;
  const test = unparenthesized(node);
  if (test.kind === "not_operator") collectNarrowings(context, test.last, !truth, narrowings);
  else if (test.kind !== "boolean_operator") {
    const narrowing = truth && context.typeTests.get(test);
    if (narrowing) narrowings.push(narrowing);
  } else if ((test.children[1].text === "and") === truth) {
    for (const operand of booleanOperands(test)) collectNarrowings(context, operand, truth, narrowings);
  }
}

/** `and` or `or` for its value. */
export function lowerBoolean(context: Context, node: SyntaxNode): DraftValue {
  const { code } = context;
  const result = code.temporary();
  const after = code.block(node);
  for (const operand of booleanOperands(node).slice(0, -1)) {
    shortCircuit(context, operand, node.children[1].text === "and", after, (whenTrue, whenFalse) => {
      const value = lowerExpression(context, operand);
      code.write(result, value);
      branchOn(context, value, whenTrue, whenFalse, operand);
    });
  }
  code.write(result, lowerExpression(context, node.last));
  code.enter(after);
  return code.read(result);
}

export function lowerConditional(context: Context, node: SyntaxNode): DraftValue {
  const { code } = context;
  const result = code.temporary();
  const after = code.block(node);
  let link = node;
  for (; link.kind === "conditional_expression"; link = link.last) {
    const decision = decide(context, link.children[1]);
    enterArm(context, decision, true);
    if (code.reachable) code.write(result, lowerExpression(context, link.children[0]));
    code.jump(after);
    enterArm(context, decision, false);
  }
  if (code.reachable) code.write(result, lowerExpression(context, link));
  code.enter(after);
  return code.read(result);
}

/** `a < b < c` is `a < b and b < c`, with `b` evaluated once. */
export function lowerComparison(context: Context, node: SyntaxNode): DraftValue {
  const { code } = context;
  const { children } = node;
  let left = lowerExpression(context, children[0]);
  const compareAt = (index: number): DraftValue => {
    const right = lowerExpression(context, children[index + 1]);
    const value = binary(context, comparisonOperator(children[index].text), left, right, node);
    left = right;
    return value;
  };
  if (children.length === 3) return compareAt(1);
  const result = code.temporary();
  const after = code.block(node);
  for (let index = 1; index < children.length; index += 2) {
    const value = compareAt(index);
    code.write(result, value);
    if (index + 2 === children.length) break;
    const next = code.block(node);
    code.branch(value, next, after, node);
    code.enter(next);
  }
  code.enter(after);
  return code.read(result);
}

function comparisonOperator(written: string): string {
  if (written.length <= 2) return written === "<>" ? "!=" : written;
  return written.startsWith("is") ? "is not" : "not in";
}

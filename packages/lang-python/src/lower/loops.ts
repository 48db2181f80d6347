/** `for`, `while` and comprehensions. */

import { type DraftBlock, type DraftValue, Op } from "@dtg/core/kit";
import { Allocation, Operation } from "../vocabulary.ts";
import { assignTo } from "./assignments.ts";
import { decide, enterArm, guardText, withSubjects } from "./conditions.ts";
import { type Context, scopeOf } from "./context.ts";
import { lowerExpression, lowerExpressions } from "./expressions.ts";
import { operation } from "./operations.ts";
import { Binding } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import type { SyntaxNode } from "./syntax/node.ts";

function enterLoop({ code, file }: Context, loop: SyntaxNode, span: SyntaxNode): DraftBlock {
  const writes = file.analysis.loops.get(loop);
  const head =
    !writes || writes.anything
      ? code.enterLoop(span)
      : code.enterLoop(span, (variable) => variable instanceof Binding && writes.bindings.has(variable));
  code.statement("loop", loop);
  return head;
}

export function lowerWhile(context: Context, node: SyntaxNode): void {
  const test = node.required("condition");
  const head = enterLoop(context, node, test);
  const decision = decide(context, test);
  context.code.explain(decision.whenFalse, { reason: "endless-loop", span: node });
  enterArm(context, decision, true);
  finishLoop(context, node, head, () => enterArm(context, decision, false));
}

export function lowerFor(context: Context, node: SyntaxNode): void {
  const { head, exhausted } = enterIteration(context, node, node, lowerIterable(context, node));
  finishLoop(context, node, head, () => context.code.enter(exhausted));
}

function finishLoop(context: Context, node: SyntaxNode, head: DraftBlock, enterExit: () => void): void {
  const { code, enclosures } = context;
  const after = code.block(node);
  enclosures.push({ kind: "loop", head, after });
  lowerStatements(context, node.required("body").children);
  enclosures.pop();
  code.jump(head);
  code.seal(head);
  enterExit();
  lowerStatements(context, node.optional("alternative")?.last.children ?? []);
  code.enter(after);
}

type Iterable = [value: DraftValue, subjects: DraftValue[]];

interface Iteration {
  readonly head: DraftBlock;
  readonly exhausted: DraftBlock;
}

function lowerIterable(context: Context, clause: SyntaxNode): Iterable {
  return withSubjects(context, () => lowerExpressions(context, clause.all("right"), clause));
}

/** Starts the loop of a `for` statement or clause, and binds its target. */
function enterIteration(context: Context, loop: SyntaxNode, clause: SyntaxNode, iterable: Iterable): Iteration {
  const { code } = context;
  const [value, subjects] = iterable;
  const [target, source] = clause.children;
  const head = enterLoop(context, loop, target);
  const [body, exhausted] = [code.block(target), code.block(target)];
  // Asking for an element can fail even when there is none.
  code.mayThrow();
  code.fork([body, exhausted]);
  code.enter(body);
  const text = `${clause.isAsync ? "async " : ""}for ${guardText(target)} in ${guardText(source)}`;
  code.assume({ text, subjects });
  assignTo(context, target, operation(context, clause.isAsync ? Operation.asyncEach : Operation.each, target, [value]));
  return { head, exhausted };
}

const COMPREHENSION_RESULTS: Readonly<Record<string, string>> = {
  list_comprehension: Allocation.list,
  set_comprehension: Allocation.set,
  dictionary_comprehension: Allocation.dict,
  generator_expression: Allocation.generator,
};

export function lowerComprehension(context: Context, node: SyntaxNode): DraftValue {
  const { code, scope: outerScope } = context;
  const [element, ...clauses] = node.children;
  const outermost = lowerIterable(context, clauses[0]);
  const result = code.emit(Op.allocate, node, [], COMPREHENSION_RESULTS[node.kind]);
  // A condition that holds the comprehension does not speak of the states inside its loop.
  const outerSubjects = context.subjects;
  context.subjects = undefined;
  context.scope = scopeOf(context, node);

  const iterations: Iteration[] = [];
  for (const clause of clauses) {
    if (clause.kind === "for_in_clause") {
      const iterable = clause === clauses[0] ? outermost : lowerIterable(context, clause);
      iterations.push(enterIteration(context, node, clause, iterable));
    } else {
      const decision = decide(context, clause.last);
      code.enter(decision.whenFalse);
      code.jump(iterations[iterations.length - 1].head);
      enterArm(context, decision, true);
    }
  }
  const parts = (element.kind === "pair" ? element.children : [element]).map((part) => lowerExpression(context, part));
  operation(context, Operation.add, element, [result, ...parts]);
  for (const { head, exhausted } of iterations.reverse()) {
    code.jump(head);
    code.seal(head);
    code.enter(exhausted);
  }

  context.scope = outerScope;
  context.subjects = outerSubjects;
  return result;
}

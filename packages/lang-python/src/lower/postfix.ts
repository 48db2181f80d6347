/** Attributes, subscripts and calls. */

import { Access, CallForm, type DraftValue, Literal, Op, type Operand, operandValue, UNSET } from "@dtg/core/kit";
import { Allocation, Operation } from "../vocabulary.ts";
import { NONE_CONSTANT } from "./constants.ts";
import type { Context } from "./context.ts";
import { lowerExpression, lowerExpressions, spreadLabel } from "./expressions.ts";
import { isBuiltin, readBinding } from "./names.ts";
import { operation } from "./operations.ts";
import { normalized } from "./scope.ts";
import { type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { leftChain } from "./syntax/shapes.ts";

export function lowerPostfix(context: Context, node: SyntaxNode): DraftValue {
  const links = leftChain(node);
  const [first] = links;
  const inline = first.kind === "call" ? (lowerSuper(context, first) ?? lowerLocals(context, first)) : undefined;
  let value = inline ?? lowerExpression(context, first.children[0]);
  // A condition speaks of a function's arguments, not of the function.
  if (first.kind === "call" && first.children[0].kind === "identifier" && !inline) context.subjects?.pop();
  for (let index = inline ? 1 : 0; index < links.length; index++) {
    const link = links[index];
    if (link.kind === "call") value = lowerCall(context, link, value);
    else if (link.kind === "subscript") value = loadPlace(context, subscriptPlace(context, link, value));
    else if (links[index + 1]?.kind !== "call") value = loadPlace(context, memberPlace(context, link, value));
  }
  return value;
}

/** `target` is the receiver if the callee is written as an attribute, and otherwise the callee. */
function lowerCall(context: Context, call: SyntaxNode, target: DraftValue): DraftValue {
  const [callee, list] = call.children;
  const operands: Operand[] = [{ value: target, span: callee.kind === "attribute" ? callee.children[0] : callee }];
  lowerArguments(context, list.kind === "argument_list" ? list.children : [list], operands);
  if (operands.length === 3 && isBuiltin(context, callee, "isinstance")) {
    const classes = alternativeClasses(operandValue(operands[2]));
    const value = unrefined(operandValue(operands[1]));
    if (classes.length > 0) context.typeTests.set(call, { value, classes });
  }
  const form = callee.kind === "attribute" ? CallForm.method : CallForm.direct;
  return context.code.emit(Op.call, call, operands, calleeText(context, callee), form);
}

export function lowerArguments(context: Context, nodes: readonly SyntaxNode[], operands: Operand[]): void {
  for (const node of nodes) {
    const label = node.kind === "keyword_argument" ? normalized(node.children[0].text) : spreadLabel(node);
    const span = label ? node.last : node;
    operands.push({ value: lowerExpression(context, span), label, span });
  }
}

/** The names at the end of a callee, joined by dots. */
export function calleeText({ scope }: Context, callee: SyntaxNode): string {
  const names: string[] = [];
  let base = unparenthesized(callee);
  for (; base.kind === "attribute"; base = base.children[0]) names.push(scope.nameOf(base.last));
  if (base.kind === "identifier") names.push(scope.nameOf(base));
  return names.reverse().join(".");
}

export function unrefined(value: DraftValue): DraftValue {
  let state = value;
  while (state.op === Op.refine) state = operandValue(state.operands[0]);
  return state;
}

/** The classes in `(A, B)` or `A | B` as it is written in place; any other value stands for itself. */
export function alternativeClasses(value: DraftValue): DraftValue[] {
  const classes: DraftValue[] = [];
  const pending = [value];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const lists =
      (next.op === Op.allocate && next.text === Allocation.tuple) || (next.op === Op.operation && next.text === "|");
    if (lists && !next.variable) for (const operand of next.operands.toReversed()) pending.push(operandValue(operand));
    else classes.push(next);
  }
  return classes;
}

function lowerSuper(context: Context, call: SyntaxNode): DraftValue | undefined {
  const { firstParameter, enclosingClass } = context.scope.frame;
  if (!firstParameter || enclosingClass?.index === undefined || call.last.children.length > 0) return undefined;
  if (!isBuiltin(context, call.children[0], "super")) return undefined;
  return operation(context, Operation.super, call, [readBinding(context, firstParameter, call)], enclosingClass.index);
}

/** `locals()` and `vars()` in a function or a class: a dict of the variables that are bound here. */
function lowerLocals(context: Context, call: SyntaxNode): DraftValue | undefined {
  const [callee] = call.children;
  const scope = context.scope.statementScope;
  if (scope.kind === "module" || call.last.children.length > 0) return undefined;
  if (!isBuiltin(context, callee, "locals") && !isBuiltin(context, callee, "vars")) return undefined;
  const entries = [
    ...new Set([...scope.bindings.values(), ...context.scope.bindings.values(), ...scope.captures]),
  ].flatMap((binding) => {
    const value = readBinding(context, binding, call);
    return value === UNSET ? [] : [context.code.constant({ literal: Literal.string, text: binding.name }, call), value];
  });
  return context.code.emit(Op.allocate, call, entries, Allocation.dict);
}

/** An attribute, element or slice whose base and key have been evaluated. */
export interface Place {
  readonly node: SyntaxNode;
  readonly access: Access | "slice";
  readonly member: string;
  /** The base, then the key or the three bounds. */
  readonly operands: readonly DraftValue[];
}

export function lowerPlace(context: Context, node: SyntaxNode): Place {
  const base = lowerExpression(context, node.children[0]);
  return node.kind === "attribute" ? memberPlace(context, node, base) : subscriptPlace(context, node, base);
}

function memberPlace({ scope }: Context, node: SyntaxNode, base: DraftValue): Place {
  return { node, access: Access.member, member: scope.nameOf(node.last), operands: [base] };
}

function subscriptPlace(context: Context, node: SyntaxNode, base: DraftValue): Place {
  const keys = node.children.slice(1);
  if (node.hasComma || keys[0].kind !== "slice") {
    return { node, access: Access.element, member: "", operands: [base, lowerExpressions(context, keys, node)] };
  }
  const bounds: (DraftValue | undefined)[] = [undefined, undefined, undefined];
  let position = 0;
  for (const part of keys[0].children) {
    if (part.kind === "token") position++;
    else bounds[position] = lowerExpression(context, part);
  }
  const operands = [base, ...bounds.map((bound) => bound ?? context.code.constant(NONE_CONSTANT, keys[0]))];
  return { node, access: "slice", member: "", operands };
}

export function loadPlace(context: Context, { node, access, member, operands }: Place): DraftValue {
  if (access === "slice") return operation(context, Operation.slice, node, [...operands]);
  return context.code.emit(Op.load, node, [...operands], member, access);
}

/** With no value, deletes what is there. */
export function storePlace(context: Context, { node, access, member, operands }: Place, value?: DraftValue): void {
  const stored = value ? [value] : [];
  if (access === "slice") operation(context, Operation.storeSlice, node, [operands[0], ...stored]);
  else context.code.emit(value ? Op.store : Op.erase, node, [...operands, ...stored], member, access);
}

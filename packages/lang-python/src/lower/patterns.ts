/** `match`. */

import { Access, type DraftBlock, type DraftValue, Literal, type Narrowing, Op } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { unpack } from "./assignments.ts";
import { decide, enterArm, guardText, withSubjects } from "./conditions.ts";
import type { Context } from "./context.ts";
import { lowerExpression, lowerExpressions } from "./expressions.ts";
import { readName, writeName } from "./names.ts";
import { binary, operation } from "./operations.ts";
import { unrefined } from "./postfix.ts";
import { lowerStatements } from "./statements.ts";
import type { SyntaxNode } from "./syntax/node.ts";
import { isGroup } from "./syntax/shapes.ts";

/** One try at a pattern. Python binds names only once all of it has matched. */
interface Attempt {
  readonly failed: DraftBlock;
  readonly captures: [name: SyntaxNode, value: DraftValue][];
  readonly narrowings: Narrowing[];
}

export function lowerMatch(context: Context, node: SyntaxNode): void {
  const { code } = context;
  const [subject, subjects] = withSubjects(context, () => lowerExpressions(context, node.all("subject"), node));
  const after = code.block(node);
  for (const clause of node.last.children) {
    if (clause.kind === "case_clause") code.statement("plain", clause);
    if (!code.reachable) continue;
    if (clause.kind !== "case_clause") {
      lowerStatements(context, [clause]);
      continue;
    }
    const attempt: Attempt = { failed: code.block(clause), captures: [], narrowings: [] };
    const patterns = clause.all("");
    if (clause.hasComma) matchSequence(context, patterns, subject, attempt, clause);
    else matchPattern(context, patterns[0], subject, attempt);
    code.assume({ text: `case ${patterns.map(guardText).join(", ")}`, subjects, narrowings: attempt.narrowings });
    bindCaptures(context, attempt, subject);
    const guard = clause.optional("guard");
    if (guard) {
      const decision = decide(context, guard.last);
      code.enter(decision.whenFalse);
      code.jump(attempt.failed);
      enterArm(context, decision, true);
    }
    lowerStatements(context, clause.last.children);
    code.jump(after);
    code.enter(attempt.failed);
  }
  code.enter(after);
}

function bindCaptures(context: Context, { captures, narrowings }: Attempt, subject: DraftValue): void {
  for (const [name, value] of captures) {
    const narrowing = narrowings.findLast((known) => known.value === unrefined(value));
    // The subject belongs to every case, so no one case may give it its name.
    const own = value === subject && !narrowing ? context.code.emit(Op.copy, name, [value]) : value;
    writeName(context, name, narrowing ? context.code.emit(Op.refine, name, [value, ...narrowing.classes]) : own);
  }
}

function matchPattern(context: Context, node: SyntaxNode, subject: DraftValue, attempt: Attempt): void {
  const { children } = node;
  switch (node.kind) {
    case "wildcard":
      break;
    case "identifier":
      if (node.text !== "_") attempt.captures.push([node, subject]);
      break;
    case "splat_pattern":
    case "as_pattern":
      for (const child of children) matchPattern(context, child, subject, attempt);
      break;
    case "list_pattern":
    case "tuple_pattern":
      if (isGroup(node)) matchPattern(context, children[0], subject, attempt);
      else matchSequence(context, children, subject, attempt, node);
      break;
    case "dict_pattern":
      matchMapping(context, node, subject, attempt);
      break;
    case "class_pattern":
      matchClass(context, node, subject, attempt);
      break;
    case "union_pattern":
      matchAny(context, node, subject, attempt);
      break;
    default:
      if (node.kind === "dotted_name" && children.length === 1) matchPattern(context, children[0], subject, attempt);
      else {
        const operator = node.kind === "none" || node.kind === "true" || node.kind === "false" ? "is" : "==";
        const test = binary(context, operator, subject, lowerValue(context, node), node);
        const matched = context.code.block(node);
        context.code.branch(test, matched, attempt.failed, node);
        context.code.enter(matched);
      }
  }
}

function lowerValue(context: Context, node: SyntaxNode): DraftValue {
  const { code, scope } = context;
  if (node.kind === "complex_pattern") return code.constant({ literal: Literal.other, text: node.text }, node);
  if (node.kind !== "dotted_name") return lowerExpression(context, node);
  const [first, ...members] = node.children;
  let value = readName(context, first);
  for (const member of members) value = code.emit(Op.load, member, [value], scope.nameOf(member), Access.member);
  return value;
}

function matchSequence(
  context: Context,
  patterns: readonly SyntaxNode[],
  subject: DraftValue,
  attempt: Attempt,
  node: SyntaxNode,
): void {
  mayFail(context, attempt, node);
  const star = patterns.findIndex(({ kind }) => kind === "splat_pattern");
  patterns.forEach((pattern, index) => {
    if (pattern.kind === "wildcard" || (index === star && pattern.children.length === 0)) return;
    matchPattern(context, pattern, unpack(context, subject, index, patterns.length, star, pattern), attempt);
  });
}

function matchMapping(context: Context, node: SyntaxNode, subject: DraftValue, attempt: Attempt): void {
  mayFail(context, attempt, node);
  const keys: DraftValue[] = [];
  for (let index = 0; index < node.children.length; index += 2) {
    const [first, pattern] = node.children.slice(index, index + 2);
    if (first.kind === "splat_pattern") {
      matchPattern(context, first, operation(context, Operation.withoutKeys, first, [subject, ...keys]), attempt);
      return;
    }
    const key = lowerValue(context, first);
    keys.push(key);
    matchPattern(context, pattern, context.code.emit(Op.load, pattern, [subject, key], "", Access.element), attempt);
  }
}

function matchClass(context: Context, node: SyntaxNode, subject: DraftValue, attempt: Attempt): void {
  const { code, scope } = context;
  const [name, ...patterns] = node.children;
  const type = lowerValue(context, name);
  mayFail(context, attempt, node);
  attempt.narrowings.push({ value: unrefined(subject), classes: [type] });
  const instance = code.emit(Op.refine, node, [subject, type]);
  patterns.forEach((pattern, position) => {
    if (pattern.kind === "keyword_pattern") {
      const member = code.emit(Op.load, pattern, [instance], scope.nameOf(pattern.children[0]), Access.member);
      matchPattern(context, pattern.last, member, attempt);
    } else {
      const member = operation(context, Operation.matchPosition, pattern, [instance, type], position);
      matchPattern(context, pattern, member, attempt);
    }
  });
}

/** Each alternative binds its own captures, which then meet in phis. */
function matchAny(context: Context, node: SyntaxNode, subject: DraftValue, { failed }: Attempt): void {
  const { code } = context;
  const matched = code.block(node);
  for (const alternative of node.children) {
    const attempt: Attempt = { failed: code.block(alternative), captures: [], narrowings: [] };
    matchPattern(context, alternative, subject, attempt);
    bindCaptures(context, attempt, subject);
    code.jump(matched);
    code.enter(attempt.failed);
  }
  code.jump(failed);
  code.enter(matched);
}

/** A test of shape or class, which has no value to branch on. */
function mayFail({ code }: Context, { failed }: Attempt, node: SyntaxNode): void {
  const matched = code.block(node);
  code.fork([matched, failed]);
  code.enter(matched);
}

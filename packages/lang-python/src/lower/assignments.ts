import { type DraftValue, Op, UNSET } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { integerConstant } from "./constants.ts";
import type { Context } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { bindingOf, readName, writeBinding, writeName } from "./names.ts";
import { binary, operation } from "./operations.ts";
import { loadPlace, lowerPlace, storePlace } from "./postfix.ts";
import { type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { assignmentChain, elementsOf, isGroup } from "./syntax/shapes.ts";
import { annotationText } from "./syntax/strings.ts";

export function lowerAssignment(context: Context, node: SyntaxNode): DraftValue {
  const links = assignmentChain(node);
  const [target] = node.children;
  const right = links[links.length - 1].optional("right");
  if (!right) return declareOnly(context, target);
  if (links.length === 1 && elementsOf(target)) {
    const pairs: [SyntaxNode, DraftValue][] = [];
    pairUp(context, target, right, pairs);
    for (const [part, value] of pairs) assignTo(context, part, value);
    return UNSET;
  }
  let value = lowerExpression(context, right);
  const annotation = node.optional("type");
  if (annotation && target.kind === "attribute") {
    value = context.code.emit(Op.refine, right, [value], annotationText(annotation));
  }
  for (const link of links) assignTo(context, link.children[0], value);
  return value;
}

/** `x: T` binds nothing, except in a stub, where it is how a module says that it has an `x`. */
function declareOnly(context: Context, target: SyntaxNode): DraftValue {
  if (!context.file.isStub || context.scope.kind !== "module" || target.kind !== "identifier") return UNSET;
  const binding = bindingOf(context, target);
  binding.writes ||= 1;
  return writeBinding(context, binding, operation(context, Operation.opaque, target, []), target);
}

/** Evaluates the right side of `a, b = x, y` element by element, as deep as the shapes match, making no tuple. */
function pairUp(context: Context, target: SyntaxNode, source: SyntaxNode, pairs: [SyntaxNode, DraftValue][]): void {
  const targets = elementsOf(target);
  const sources = elementsOf(unparenthesized(source));
  if (targets && sources?.length === targets.length && !targets.some(isStarred) && !sources.some(isStarred)) {
    for (const [index, part] of targets.entries()) pairUp(context, part, sources[index], pairs);
  } else pairs.push([target, lowerExpression(context, source)]);
}

function isStarred(node: SyntaxNode): boolean {
  return node.kind === "list_splat";
}

export function assignTo(context: Context, target: SyntaxNode, value: DraftValue): void {
  if (target.kind === "identifier") writeName(context, target, value);
  else if (isPlace(target)) storePlace(context, lowerPlace(context, target), value);
  else if (isGroup(target) || isStarred(target)) assignTo(context, target.last, value);
  else {
    const elements = elementsOf(target) ?? [];
    const star = elements.findIndex(isStarred);
    const parts = elements.map((element, index) => unpack(context, value, index, elements.length, star, element));
    for (const [index, element] of elements.entries()) assignTo(context, element, parts[index]);
  }
}

/** What target `index` of `count` receives from an iterable. `star` is the index of the starred target, or -1. */
export function unpack(
  context: Context,
  iterable: DraftValue,
  index: number,
  count: number,
  star: number,
  target: SyntaxNode,
): DraftValue {
  if (index !== star) {
    return operation(
      context,
      Operation.position,
      target,
      [iterable],
      star >= 0 && index > star ? index - count : index,
    );
  }
  const bounds = [index, count - index - 1].map((bound) => context.code.constant(integerConstant(bound), target));
  return operation(context, Operation.rest, target, [iterable, ...bounds]);
}

export function lowerAugmented(context: Context, node: SyntaxNode): DraftValue {
  const [left, operator, right] = node.children;
  let target = left;
  while (isGroup(target)) target = target.last;
  const combine = (old: DraftValue) => binary(context, operator.text, old, lowerExpression(context, right), node);
  if (target.kind === "identifier") return writeName(context, target, combine(readName(context, target)));
  if (!isPlace(target)) return combine(lowerExpression(context, target));
  const place = lowerPlace(context, target);
  const value = combine(loadPlace(context, place));
  storePlace(context, place, value);
  return value;
}

export function lowerDelete(context: Context, target: SyntaxNode): void {
  if (target.kind === "identifier") context.code.write(bindingOf(context, target), UNSET);
  else if (isPlace(target)) storePlace(context, lowerPlace(context, target));
  else for (const part of isGroup(target) ? target.children : (elementsOf(target) ?? [])) lowerDelete(context, part);
}

function isPlace({ kind }: SyntaxNode): boolean {
  return kind === "attribute" || kind === "subscript";
}

import { type DraftValue, Literal, Op, type Operand, operandValue, SPREAD, SPREAD_KEYWORDS } from "@dtg/core/kit";
import { Allocation, FORMAT_SPEC, Operation } from "../vocabulary.ts";
import { lowerAssignment, lowerAugmented } from "./assignments.ts";
import { lowerBoolean, lowerComparison, lowerConditional } from "./conditions.ts";
import { booleanConstant, ELLIPSIS, formatted, NONE_CONSTANT, numberConstant, stringConstant } from "./constants.ts";
import type { Context } from "./context.ts";
import { lowerFunctionValue } from "./definitions.ts";
import { MAX_FOLDED_LENGTH } from "./limits.ts";
import { lowerComprehension } from "./loops.ts";
import { lowerUnreadable, readName, writeName } from "./names.ts";
import { binary, operation, unary } from "./operations.ts";
import { lowerPostfix } from "./postfix.ts";
import { lowerStatements } from "./statements.ts";
import { type SyntaxNode, unparenthesized } from "./syntax/node.ts";
import { leftChain } from "./syntax/shapes.ts";
import { readString } from "./syntax/strings.ts";

export function lowerExpression(context: Context, node: SyntaxNode): DraftValue {
  const { code } = context;
  switch (node.kind) {
    case "identifier":
      return readName(context, node);
    case "attribute":
    case "call":
    case "subscript":
      return lowerPostfix(context, node);
    case "string":
    case "concatenated_string":
      return lowerString(context, node);
    case "integer":
    case "float":
      return code.constant(numberConstant(node.text, node.kind === "float"), node);
    case "true":
    case "false":
      return code.constant(booleanConstant(node.kind === "true"), node);
    case "none":
      return code.constant(NONE_CONSTANT, node);
    case "ellipsis":
      return code.constant(ELLIPSIS, node);
    case "parenthesized_expression":
      return lowerExpression(context, unparenthesized(node));
    case "binary_operator":
      return lowerBinary(context, node);
    case "unary_operator":
      return unary(context, node.children[0].text, lowerExpression(context, node.last), node);
    case "not_operator":
      return unary(context, "not", lowerExpression(context, node.last), node);
    case "comparison_operator":
      return lowerComparison(context, node);
    case "boolean_operator":
      return lowerBoolean(context, node);
    case "conditional_expression":
      return lowerConditional(context, node);
    case "tuple":
    case "tuple_pattern":
    case "expression_list":
    case "pattern_list":
      return lowerCollection(context, Allocation.tuple, node.children, node);
    case "list":
    case "list_pattern":
      return lowerCollection(context, Allocation.list, node.children, node);
    case "set":
      return lowerCollection(context, Allocation.set, node.children, node);
    case "dictionary":
      return lowerCollection(context, Allocation.dict, node.children, node);
    case "list_comprehension":
    case "set_comprehension":
    case "dictionary_comprehension":
    case "generator_expression":
      return lowerComprehension(context, node);
    case "lambda":
      return lowerFunctionValue(context, node);
    case "named_expression": {
      const state = writeName(context, node.children[0], lowerExpression(context, node.last));
      context.subjects?.push(state);
      return state;
    }
    case "assignment":
      return lowerAssignment(context, node);
    case "augmented_assignment":
      return lowerAugmented(context, node);
    case "await":
      return operation(context, Operation.await, node, [lowerExpression(context, node.last)]);
    case "yield":
      return lowerYield(context, node);
    case "evaluated":
      return lowerEvaluated(context, node);
    case "unreadable":
      return lowerUnreadable(context, node);
    default: {
      // A slice among several indices, or a form that has no meaning in this place.
      const parts = node.children
        .filter((child) => child.kind !== "token")
        .map((child) => lowerExpression(context, child));
      return operation(context, Operation.opaque, node, parts);
    }
  }
}

/** One expression, or the tuple that commas make of several. */
export function lowerExpressions(context: Context, nodes: readonly SyntaxNode[], parent: SyntaxNode): DraftValue {
  if (nodes.length === 1 && !parent.hasComma && nodes[0].kind !== "list_splat")
    return lowerExpression(context, nodes[0]);
  return lowerCollection(context, Allocation.tuple, nodes, parent);
}

function lowerCollection(
  context: Context,
  type: string,
  elements: readonly SyntaxNode[],
  node: SyntaxNode,
): DraftValue {
  const operands: Operand[] = [];
  for (const element of elements) {
    if (element.kind === "pair") for (const part of element.children) operands.push(lowerExpression(context, part));
    else {
      const label = spreadLabel(element);
      operands.push(
        label ? { value: lowerExpression(context, element.last), label } : lowerExpression(context, element),
      );
    }
  }
  return context.code.emit(Op.allocate, node, operands, type);
}

export function spreadLabel({ kind }: SyntaxNode): string | undefined {
  return kind === "list_splat" ? SPREAD : kind === "dictionary_splat" ? SPREAD_KEYWORDS : undefined;
}

function lowerBinary(context: Context, node: SyntaxNode): DraftValue {
  const links = leftChain(node);
  let value = lowerExpression(context, links[0].children[0]);
  for (const link of links)
    value = binary(context, link.children[1].text, value, lowerExpression(context, link.last), link);
  return value;
}

function lowerString(context: Context, node: SyntaxNode): DraftValue {
  const { code } = context;
  const { parts, isBytes, isExact } = readString(node);
  const [only = ""] = parts;
  if (isExact && parts.length <= 1 && typeof only === "string") {
    return code.constant({ literal: isBytes ? Literal.bytes : Literal.string, text: only }, node);
  }
  const operands: Operand[] = [];
  const texts: (string | undefined)[] = [];
  for (const part of parts) {
    if (typeof part === "string") {
      operands.push(code.constant(stringConstant(part), node));
      texts.push(part);
      continue;
    }
    const [expression, ...modifiers] = part.children.filter((child) => child.kind !== "token" || child.text === "=");
    const value = lowerExpression(context, expression);
    const { constant } = operandValue(value);
    const label = conversionOf(modifiers);
    operands.push(label ? { value, label } : value);
    texts.push(constant && modifiers.length === 0 ? formatted(constant) : undefined);
    lowerFormatSpec(context, part, operands);
  }
  const text = isExact && !texts.includes(undefined) ? texts.join("") : undefined;
  if (text === undefined || text.length > MAX_FOLDED_LENGTH)
    return operation(context, Operation.format, node, operands);
  return code.constant(stringConstant(text), node, operands);
}

/** The builtin that a field's value goes through before it is formatted. */
function conversionOf(modifiers: readonly SyntaxNode[]): "str" | "repr" | undefined {
  const written = modifiers.find(({ kind }) => kind === "type_conversion");
  if (written) return written.text === "!s" ? "str" : "repr";
  return modifiers.length === 1 && modifiers[0].text === "=" ? "repr" : undefined;
}

function lowerFormatSpec(context: Context, field: SyntaxNode, operands: Operand[]): void {
  for (const inner of field.children.find((child) => child.kind === "format_specifier")?.children ?? []) {
    if (inner.kind !== "format_expression") continue;
    operands.push({ value: lowerExpression(context, inner.children[0]), label: FORMAT_SPEC });
    lowerFormatSpec(context, inner, operands);
  }
}

function lowerYield(context: Context, node: SyntaxNode): DraftValue {
  const { code, suspension } = context;
  const value = node.last.kind === "token" ? code.constant(NONE_CONSTANT, node) : lowerExpression(context, node.last);
  if (!suspension) return operation(context, Operation.opaque, node, [value]);
  const delegates = node.children.length === 3;
  const sent = operation(context, delegates ? Operation.yieldFrom : Operation.yield, node, [suspension.object, value]);
  // The caller may stop here, and sees the generator as it is now.
  code.mayJump(suspension.exit);
  return sent;
}

/** `eval` or `exec` of a literal: the call as written, and then its code. */
function lowerEvaluated(context: Context, node: SyntaxNode): DraftValue {
  const [call, inner] = node.children;
  const result = lowerExpression(context, call);
  if (inner.kind !== "block") return lowerExpression(context, inner);
  lowerStatements(context, inner.children);
  return result;
}

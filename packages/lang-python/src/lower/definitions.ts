/** What `def`, `lambda` and `class` do where they stand. */

import { CallForm, type DraftValue, Op, type Operand, type ParameterInfo, UNSET } from "@dtg/core/kit";
import { type Context, scopeOf } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { readBinding, writeName } from "./names.ts";
import { calleeText, lowerArguments } from "./postfix.ts";
import { lowerStatements } from "./statements.ts";
import { lastName, type SyntaxNode } from "./syntax/node.ts";
import { parametersOf } from "./syntax/shapes.ts";
import { annotationText, docSummary } from "./syntax/strings.ts";

export function lowerDefinition(context: Context, statement: SyntaxNode): void {
  const decorated = statement.kind === "decorated_definition";
  const definition = decorated ? statement.last : statement;
  if (context.file.analysis.superseded.has(definition)) return;
  const decorators = (decorated ? statement.children.slice(0, -1) : [])
    .map((decorator) => decorator.children[0])
    // An overload that is kept stands for the implementation, which `overload` would hide.
    .filter((node) => lastName(node) !== "overload")
    .map((node) => ({ node, callee: lowerExpression(context, node) }));
  const name = definition.required("name");
  let value =
    definition.kind === "class_definition" ? lowerClass(context, definition) : lowerFunctionValue(context, definition);
  for (const { node, callee } of decorators.reverse()) {
    const operands = [callee, { value, span: name }];
    value = context.code.emit(Op.call, node, operands, calleeText(context, node), CallForm.direct);
  }
  writeName(context, name, value);
}

/** Makes the function object, and puts its body in line to be lowered. */
export function lowerFunctionValue(context: Context, node: SyntaxNode): DraftValue {
  const { code, file } = context;
  if (!code.reachable) return UNSET;
  const scope = scopeOf(context, node);
  // A definition in a `finally` is lowered more than once, and the first time settles its signature.
  const settled = scope.index === undefined ? undefined : file.functions[scope.index].parameters;
  const operands: Operand[] = [];
  const parameters = parametersOf(node).map((parameter, position): ParameterInfo => {
    const name = scope.nameOf(parameter.name);
    const info = {
      name,
      kind: parameter.kind,
      ...(parameter.annotation && { type: annotationText(parameter.annotation) }),
    };
    if (!parameter.default) return info;
    const value = lowerExpression(context, parameter.default);
    const literal = value.isLiteral ? value.constant : undefined;
    const constantDefault = settled ? settled[position].constantDefault : literal;
    if (constantDefault) return { ...info, hasDefault: true, constantDefault };
    operands.push({ value, label: `=${name}`, span: parameter.default });
    return { ...info, hasDefault: true };
  });
  for (const binding of scope.captures) {
    operands.push({ value: context.cells.get(binding) ?? readBinding(context, binding, node), label: binding.name });
  }
  if (scope.index === undefined) {
    if (scope.captures.size > 0) parameters.push({ name: "<closure>", kind: "closure" });
    scope.index = file.unit.declareFunction();
    file.functions.push({ scope, parameters });
  }
  return code.emit(Op.function, node, operands, "", scope.index);
}

function lowerClass(context: Context, node: SyntaxNode): DraftValue {
  const { code, file, scope: outerScope } = context;
  const scope = scopeOf(context, node);
  if (scope.index === undefined) {
    const summary = docSummary(node.last);
    const fields = [...scope.fields.values()].sort((left, right) => Number(right.declared) - Number(left.declared));
    scope.index = file.unit.classes.push({ name: scope.name, span: node, ...(summary && { summary }), fields }) - 1;
  }
  const operands: Operand[] = [];
  lowerArguments(context, node.optional("superclasses")?.children ?? [], operands);
  // Each run of the body starts empty, even in a loop.
  for (const binding of scope.bindings.values()) code.write(binding, UNSET);
  context.scope = scope;
  lowerStatements(context, node.last.children);
  for (const binding of scope.bindings.values()) {
    const state = code.read(binding);
    if (state === UNSET) continue;
    const value = binding.isDeclared ? code.emit(Op.refine, state.span, [state], binding.type) : state;
    operands.push({ value, label: `.${binding.name}` });
  }
  context.scope = outerScope;
  return code.emit(Op.class, node, operands, "", scope.index);
}

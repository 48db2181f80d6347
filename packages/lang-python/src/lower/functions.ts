/** The body of one function, or of the module. */

import { FunctionBuilder, type FunctionHeader, NONE, Op } from "@dtg/core/kit";
import { Allocation, InternalSlot, Operation } from "../vocabulary.ts";
import { assignTo } from "./assignments.ts";
import { truthOf } from "./constants.ts";
import type { Context, DefinedFunction, FileContext } from "./context.ts";
import { lowerReturn } from "./exits.ts";
import { lowerExpression } from "./expressions.ts";
import { loadInternal, operation, storeInternal } from "./operations.ts";
import type { Scope } from "./scope.ts";
import { lowerStatements } from "./statements.ts";
import { SyntaxNode } from "./syntax/node.ts";
import { parametersOf } from "./syntax/shapes.ts";
import { annotationText, docSummary } from "./syntax/strings.ts";

export function lowerFunction(file: FileContext, index: number): void {
  const defined = file.functions[index];
  const { scope } = defined;
  let context = newContext(file, scope);
  try {
    lowerBody(context);
  } catch (error) {
    // A fault of ours must not cost the rest of the file.
    file.unit.report("error", "lowering-failed", `This code could not be lowered: ${error}`, scope.node);
    scope.damaged = true;
    context = newContext(file, scope);
    const parameters = defined.parameters.map(({ name }) =>
      context.code.parameter(scope.bindings.get(name), scope.node),
    );
    context.code.return(operation(context, Operation.unreadable, scope.node, parameters), scope.node);
  }
  file.unit.defineFunction(index, headerOf(file, defined), context.code);
}

function newContext(file: FileContext, scope: Scope): Context {
  return {
    file,
    code: new FunctionBuilder(scope.node, truthOf),
    scope,
    cells: new Map(),
    enclosures: [],
    suspension: undefined,
    subjects: undefined,
    typeTests: new Map(),
    copies: 1,
  };
}

function headerOf({ isStub }: FileContext, { scope, parameters }: DefinedFunction): FunctionHeader {
  const { node, parent, receiver, damaged } = scope;
  const returnType = node.optional("return_type");
  const summary = node.kind === "lambda" ? undefined : docSummary(parent ? node.last : node);
  return {
    name: scope.name,
    span: node,
    parameters,
    parent: parent?.frame.index ?? NONE,
    owner: parent?.kind === "class" ? (parent.index ?? NONE) : NONE,
    ...(returnType && { returnType: annotationText(returnType) }),
    ...(summary && { summary }),
    ...(receiver && { receiver }),
    ...(isStub && parent && { declarationOnly: true }),
    ...(damaged && { damaged }),
  };
}

function lowerBody(context: Context): void {
  const { code, scope } = context;
  const { node } = scope;
  lowerEntry(context);
  if (scope.kind === "function" && (scope.isGenerator || node.isAsync)) {
    const object = code.emit(Op.allocate, node, [], scope.isGenerator ? Allocation.generator : Allocation.coroutine);
    context.suspension = { object, exit: code.block(node) };
  }
  if (node.kind === "lambda") lowerReturn(context, lowerExpression(context, node.last), node.last);
  else {
    lowerStatements(context, (scope.kind === "module" ? node : node.last).children);
    lowerReturn(context, undefined, new SyntaxNode("end", node.source, node.end).endAt(node.end));
  }
  if (context.suspension) {
    code.enter(context.suspension.exit);
    code.return(context.suspension.object, node);
  }
}

/** Receives the parameters and the captured variables, and makes the function's own cells. */
function lowerEntry(context: Context): void {
  const { code, scope, cells } = context;
  const parameters = parametersOf(scope.node).map(({ name }) => {
    const binding = scope.bindings.get(scope.nameOf(name));
    return { name, binding, value: code.parameter(binding, name) };
  });
  if (scope.captures.size > 0) {
    const closure = code.parameter(undefined, scope.node);
    for (const binding of scope.captures) {
      const captured = code.name(binding, loadInternal(context, closure, binding.name, scope.node), scope.node);
      if (binding.inCell) cells.set(binding, captured);
      else code.write(binding, captured);
    }
  }
  for (const binding of scope.cells) cells.set(binding, code.emit(Op.allocate, scope.node, [], Allocation.cell));
  for (const { name, binding, value } of parameters) {
    const cell = binding && cells.get(binding);
    if (cell) storeInternal(context, cell, InternalSlot.value, value, name);
    // Python 2 could unpack a parameter.
    else if (!binding) assignTo(context, name, value);
  }
}

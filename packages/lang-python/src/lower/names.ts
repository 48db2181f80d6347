/** Reading and writing names, wherever each lives: in SSA, in a cell, or among the file's names. */

import { type DraftValue, Op, type Span, UNSET } from "@dtg/core/kit";
import { InternalSlot, Operation } from "../vocabulary.ts";
import type { Context } from "./context.ts";
import { loadInternal, operation, storeInternal } from "./operations.ts";
import type { Binding } from "./scope.ts";
import type { SyntaxNode } from "./syntax/node.ts";

export function bindingOf({ scope }: Context, identifier: SyntaxNode): Binding {
  return scope.resolve(scope.nameOf(identifier));
}

/** Whether a name means the builtin of that name. */
export function isBuiltin(context: Context, node: SyntaxNode, name: string): boolean {
  if (node.kind !== "identifier" || node.text !== name) return false;
  const binding = context.scope.resolve(name);
  return binding.kind === "global" && binding.writes === 0;
}

export function readName(context: Context, identifier: SyntaxNode): DraftValue {
  const binding = bindingOf(context, identifier);
  const state = readState(context, binding, identifier);
  context.subjects?.push(state);
  return refined(context, binding, state, identifier);
}

export function readBinding(context: Context, binding: Binding, span: Span): DraftValue {
  return refined(context, binding, readState(context, binding, span), span);
}

function refined({ code }: Context, binding: Binding, state: DraftValue, span: Span): DraftValue {
  if (state === UNSET) return state;
  const narrowed = code.narrowed(state, span);
  return narrowed ?? (binding.isDeclared ? code.emit(Op.refine, span, [state], binding.type) : state);
}

function readState(context: Context, binding: Binding, span: Span): DraftValue {
  const { code } = context;
  if (binding.kind === "global") {
    const state = isTracked(context, binding) ? code.read(binding) : UNSET;
    return state.mayBeUnset ? code.name(binding, code.emit(Op.readName, span, [], binding.name), span) : state;
  }
  const cell = context.cells.get(binding);
  if (cell) return code.name(binding, loadInternal(context, cell, InternalSlot.value, span), span);
  const state = code.read(binding);
  if (!state.mayBeUnset) return state;
  if (binding.kind === "field") return orGlobal(context, binding, state, span);
  code.mayThrow();
  return state;
}

/** In a class body, a name that the class has not bound yet is looked up in the module. */
function orGlobal(context: Context, binding: Binding, state: DraftValue, span: Span): DraftValue {
  const { code } = context;
  const global = context.scope.module.declare(binding.name);
  if (state === UNSET) return readState(context, global, span);
  const result = code.temporary();
  const after = code.block(span);
  code.write(result, state);
  code.mayJump(after);
  code.write(result, readState(context, global, span));
  code.enter(after);
  return code.read(result);
}

/** Whether this function sees every write of a file-level name, and so can keep it in SSA. */
export function isTracked({ scope }: Context, binding: Binding): boolean {
  return scope.frame.kind === "module" && !binding.isShared && binding.writes > 0;
}

/** Gives the new state. */
export function writeName(context: Context, identifier: SyntaxNode, value: DraftValue): DraftValue {
  return writeBinding(context, bindingOf(context, identifier), value, identifier);
}

export function writeBinding(context: Context, binding: Binding, value: DraftValue, span: Span): DraftValue {
  const { code } = context;
  const state = code.name(binding, value, span);
  const cell = context.cells.get(binding);
  if (cell) storeInternal(context, cell, InternalSlot.value, state, span);
  else if (binding.kind !== "global") code.write(binding, state);
  else if (isTracked(context, binding)) {
    code.write(binding, state);
    code.publish(binding.name, refined(context, binding, state, span), span);
  } else code.emit(Op.writeName, span, [state], binding.name);
  return state;
}

/** An operation that may do anything with the variables that some broken code mentions. */
export function lowerUnreadable(context: Context, node: SyntaxNode): DraftValue {
  const mentioned = node.children.flatMap((child) => {
    if (child.kind !== "identifier") return [];
    const binding = bindingOf(context, child);
    const state = binding.kind === "global" && binding.writes === 0 ? UNSET : readState(context, binding, child);
    return state === UNSET ? [] : state;
  });
  return operation(context, Operation.unreadable, node, mentioned);
}

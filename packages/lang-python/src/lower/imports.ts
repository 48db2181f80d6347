import { type DraftValue, Op } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import type { Context, FileContext } from "./context.ts";
import { isTracked, writeBinding, writeName } from "./names.ts";
import { operation } from "./operations.ts";
import type { SyntaxNode } from "./syntax/node.ts";
import { importedNames } from "./syntax/shapes.ts";

export function lowerImport(context: Context, statement: SyntaxNode): void {
  const { code, file } = context;
  for (const { node, target, info } of importedNames(statement)) {
    const index = file.unit.imports.push(info) - 1;
    file.imports.push({ name: target?.text ?? "*", index });
    const value = code.emit(Op.import, node, [], "", index);
    if (target) writeName(context, target, value);
    else rebindFromStar(context, value, statement);
  }
}

/** The module may replace any name bound so far. The others are read by name, and the linker finds those. */
function rebindFromStar(context: Context, module: DraftValue, statement: SyntaxNode): void {
  for (const binding of context.scope.module.bindings.values()) {
    if (!isTracked(context, binding)) continue;
    const earlier = context.code.read(binding);
    if (earlier.mayBeUnset) continue;
    const value = operation(context, Operation.starName, statement, [{ value: module, label: binding.name }, earlier]);
    writeBinding(context, binding, value, statement);
  }
}

/** Makes the imports of one name in different arms of a `try` list each other. `bounds` cut `file.imports` into arms. */
export function linkAlternatives({ imports, unit }: FileContext, bounds: readonly number[]): void {
  const byName = new Map<string, { arm: number; index: number }[]>();
  for (let arm = 1; arm < bounds.length; arm++) {
    for (const { name, index } of imports.slice(bounds[arm - 1], bounds[arm])) {
      byName.set(name, [...(byName.get(name) ?? []), { arm, index }]);
    }
  }
  for (const group of byName.values()) {
    for (const { arm, index } of group) {
      const others = group.filter((other) => other.arm !== arm).map((other) => other.index);
      const info = unit.imports[index];
      if (others.length > 0) unit.imports[index] = { ...info, alternatives: [...(info.alternatives ?? []), ...others] };
    }
  }
}

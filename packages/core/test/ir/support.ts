import { FunctionBuilder } from "../../src/ir/function-builder.ts";
import { type Constant, Literal, NONE, type Span, type Unit } from "../../src/ir/unit.ts";
import { UnitBuilder } from "../../src/ir/unit-builder.ts";

export const span: Span = { line: 1, column: 0, endLine: 1, endColumn: 1 };

export function integer(value: number): Constant {
  return { literal: Literal.integer, text: String(value) };
}

/** A unit whose top-level code is whatever `write` emits, followed by a return. */
export function build(write: (code: FunctionBuilder) => void): Unit {
  const unit = new UnitBuilder("test", "a.test");
  const code = new FunctionBuilder(span, ({ text }) => text !== "0");
  write(code);
  code.return(undefined, span);
  unit.defineFunction(unit.declareFunction(), { name: "", span, parameters: [], parent: NONE, owner: NONE }, code);
  return unit.finish({ lineCount: 1, names: [], typeAliases: [] });
}

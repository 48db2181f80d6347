import { describe, expect, test } from "vitest";
import { checkUnit } from "../../src/ir/check.ts";
import type { Variable } from "../../src/ir/draft.ts";
import type { FunctionBuilder } from "../../src/ir/function-builder.ts";
import { printUnit } from "../../src/ir/print.ts";
import { BLOCK_WIDTH, BlockColumn, OPERAND_WIDTH, Op } from "../../src/ir/unit.ts";
import { build, integer, span } from "./support.ts";

const x: Variable = { name: "x", kind: "local" };
const y: Variable = { name: "y", kind: "local" };

function printed(write: (code: FunctionBuilder) => void): string[] {
  const unit = build(write);
  expect(checkUnit(unit)).toEqual([]);
  return printUnit(unit)
    .split("\n")
    .slice(1)
    .map((line) => line.trim());
}

const set = (code: FunctionBuilder, variable: Variable, value: number) =>
  code.assign(variable, code.constant(integer(value), span), span);
const use = (code: FunctionBuilder, variable: Variable) => code.emit(Op.operation, span, [code.read(variable)], "use");
const unknown = (code: FunctionBuilder) => code.emit(Op.operation, span, [], "unknown");

function setOnOnePath(code: FunctionBuilder): void {
  const [then, join] = [code.block(span), code.block(span)];
  code.branch(unknown(code), then, join, span);
  code.enter(then);
  set(code, x, 1);
  code.enter(join);
}

describe("the builder", () => {
  test("names a fresh value, and copies a named one", () => {
    const lines = printed((code) => code.assign(y, set(code, x, 1), span));
    expect(lines).toEqual(["b0:", "x%0 = constant 1", "y%1 = copy (x%0)", "return"]);
  });

  test("lets a folded constant flow from every input that is no literal", () => {
    const lines = printed((code) => {
      const literal = () => code.constant(integer(2), span);
      const sum = code.constant(integer(3), span, [set(code, x, 1), literal()]);
      const product = code.constant(integer(4), span, [literal(), literal()]);
      expect([sum.isLiteral, product.isLiteral]).toEqual([false, true]);
      code.assign(y, code.constant(integer(7), span, [sum, product]), span);
    });
    expect(lines).toEqual(["b0:", "x%0 = constant 1", "%1 = constant 3 (x%0)", "y%2 = constant 7 (%1)", "return"]);
  });

  test("marks the path that leaves a variable unset", () => {
    const lines = printed((code) => {
      setOnOnePath(code);
      expect(code.read(x).mayBeUnset).toBe(true);
      use(code, x);
    });
    expect(lines).toContain("x%2 = phi (unset, x%1)");
  });

  test("gives an operand even for a variable that nothing wrote", () => {
    expect(printed((code) => use(code, x))).toEqual([
      "b0:",
      "%0 = constant unset",
      "%1 = operation use (%0)",
      "return",
    ]);
  });

  test("drops the arm that a constant rules out", () => {
    const lines = printed((code) => {
      const [then, join] = [code.block(span), code.block(span)];
      code.branch(set(code, x, 0), then, join, span);
      code.enter(then);
      expect(code.reachable).toBe(false);
      set(code, x, 1);
      code.enter(join);
      use(code, x);
    });
    expect(lines).toEqual(["b0:", "x%0 = constant 0", "%1 = operation use (x%0)", "return"]);
  });

  test("knows a constant inside a loop that does not write it", () => {
    build((code) => {
      set(code, x, 7);
      const head = code.enterLoop(span, (variable) => variable === y);
      expect(code.read(x).constant).toEqual(integer(7));
      code.mayJump(head);
      code.seal(head);
    });
  });

  test("forgets a guard that a later goto gets past", () => {
    const unit = build((code) => {
      const [label, skip] = [code.block(span), code.block(span)];
      code.mayJump(skip);
      code.assume({ text: "ready", subjects: [] });
      code.enterLabel(label);
      code.return(unknown(code), span);
      code.enter(skip);
      code.jump(label);
      code.seal(label);
    });
    expect(checkUnit(unit)).toEqual([]);
    expect(unit.guards).toEqual([]);
  });

  test("publishes only the states that other code could see", () => {
    const lines = printed((code) => {
      code.publish("x", set(code, x, 1), span);
      code.publish("x", set(code, x, 2), span);
      unknown(code);
    });
    expect(lines.slice(3, 5)).toEqual(["writeName x (x%1)", "%3 = operation unknown"]);
    expect(lines.filter((line) => line.startsWith("writeName"))).toHaveLength(1);
  });
});

describe("checkUnit", () => {
  const sound = () =>
    build((code) => {
      setOnOnePath(code);
      use(code, x);
    });

  test.each([
    ["an operand that comes later", 2, 4, "operand 0 of %3 is not defined before it"],
    ["an operand from one arm only", 2, 1, "%1 does not dominate its use by %3"],
    ["an unused phi", 2, 0, "phi %2 is unused"],
    ["a trivial phi", 1, -1, "phi %2 is trivial"],
  ])("finds %s", (_, operand, value, problem) => {
    const unit = sound();
    unit.operands[operand * OPERAND_WIDTH] = value;
    expect(checkUnit(unit)).toContain(`a.test: <top>: ${problem}`);
  });

  test("finds an edge that only one end knows of", () => {
    const unit = sound();
    unit.blocks[BLOCK_WIDTH + BlockColumn.successorCount] = 0;
    expect(checkUnit(unit)).toEqual(["a.test: <top>: its predecessors and successors disagree"]);
  });
});

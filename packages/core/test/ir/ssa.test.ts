import fc from "fast-check";
import { expect, test } from "vitest";
import { Body } from "../../src/ir/body.ts";
import { checkUnit } from "../../src/ir/check.ts";
import type { DraftBlock, Variable } from "../../src/ir/draft.ts";
import type { FunctionBuilder } from "../../src/ir/function-builder.ts";
import { NONE, Op, type Value } from "../../src/ir/unit.ts";
import { build, integer, span } from "./support.ts";

type Statement =
  | { kind: "write" | "read" | "label" | "goto" | "maybeGoto" | "break" | "continue"; index: number }
  | { kind: "if" | "loop"; first: Statement[]; second: Statement[] };

const VARIABLES: Variable[] = ["a", "b", "c"].map((name) => ({ name, kind: "local" }));

function programs(withGoto: boolean, depth = 3): fc.Arbitrary<Statement[]> {
  const common = ["write", "write", "write", "read", "read", "read", "break", "continue"] as const;
  const kind = fc.constantFrom(...common, ...(withGoto ? (["label", "label", "goto", "maybeGoto"] as const) : []));
  const simple = fc.record({ kind, index: fc.nat(2) });
  if (depth === 0) return fc.array(simple, { maxLength: 3 });
  const inner = programs(withGoto, depth - 1);
  const compound = fc.record({ kind: fc.constantFrom("if", "loop"), first: inner, second: inner });
  return fc.array(fc.oneof(simple, simple, compound), { maxLength: 6 });
}

function holds(statements: Statement[], kind: Statement["kind"], index?: number): boolean {
  return statements.some((statement) =>
    "first" in statement
      ? holds(statement.first, kind, index) || holds(statement.second, kind, index)
      : statement.kind === kind && statement.index === (index ?? statement.index),
  );
}

function lower(code: FunctionBuilder, program: Statement[]): void {
  const labels = VARIABLES.map(() => code.block(span));
  const placed = new Set<DraftBlock>();
  const run = (statements: Statement[], loop?: Record<"break" | "continue", DraftBlock>): void => {
    for (const statement of statements) {
      if ("first" in statement) {
        const [second, after] = [code.block(span), code.block(span)];
        const { first } = statement;
        let head: DraftBlock | undefined;
        if (statement.kind === "loop" && holds(first, "label")) {
          head = code.block(span);
          code.enterLabel(head);
        } else if (statement.kind === "loop") {
          head = code.enterLoop(span, (variable) => holds(first, "write", VARIABLES.indexOf(variable)));
        }
        code.mayJump(second);
        run(first, head ? { break: after, continue: head } : loop);
        code.jump(head ?? after);
        if (head) code.seal(head);
        code.enter(second);
        run(statement.second, loop);
        code.enter(after);
        continue;
      }
      const { kind, index } = statement;
      if (kind === "write") code.assign(VARIABLES[index], code.constant(integer(1), span), span);
      else if (kind === "read") code.emit(Op.operation, span, [code.read(VARIABLES[index])], VARIABLES[index].name);
      else if (kind === "goto") code.jump(labels[index]);
      else if (kind === "maybeGoto") code.mayJump(labels[index]);
      else if (kind !== "label") {
        if (loop) code.jump(loop[kind]);
      } else if (!placed.has(labels[index])) {
        placed.add(labels[index]);
        code.enterLabel(labels[index]);
      }
    }
  };
  run(program);
  for (const label of labels) if (!placed.has(label)) code.enterLabel(label);
  for (const label of labels) code.seal(label);
}

/** The writes that reach a read, found by searching the blocks backwards. */
function reachingWrites(body: Body, read: Value): Set<Value> {
  const found = new Set<Value>();
  const seen = new Set<number>();
  const search = (block: number, end: Value): void => {
    for (let value = end - 1; value >= body.blockStart(block); value--) {
      if (body.op(value) !== Op.constant || body.variable(value)?.name !== body.text(read)) continue;
      found.add(value);
      return;
    }
    if (block === 0) found.add(NONE);
    for (let position = 0; position < body.predecessorCount(block); position++) {
      const predecessor = body.predecessor(block, position);
      if (seen.has(predecessor)) continue;
      seen.add(predecessor);
      search(predecessor, body.blockEnd(predecessor));
    }
  };
  search(body.blockOf(read), read);
  return found;
}

/** The same, found by following phis. */
function mergedWrites(body: Body, read: Value): Set<Value> {
  const values = new Set([body.operand(read, 0)]);
  const found = new Set<Value>();
  for (const value of values) {
    if (value === NONE || body.op(value) !== Op.phi) found.add(value !== NONE && body.variable(value) ? value : NONE);
    else
      for (let position = 0; position < body.operandCount(value); position++) values.add(body.operand(value, position));
  }
  return found;
}

test.each([
  ["structured code", false],
  ["code with goto", true],
])(
  "in %s, each read sees exactly the writes that reach it",
  (_, withGoto) => {
    const property = fc.property(programs(withGoto), (program) => {
      const unit = build((code) => lower(code, program));
      expect(checkUnit(unit)).toEqual([]);
      const body = new Body(unit, 0);
      for (let value = 0; value < body.size; value++) {
        if (body.op(value) === Op.operation) expect(mergedWrites(body, value)).toEqual(reachingWrites(body, value));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  },
  60_000,
);

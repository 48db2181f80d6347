/** Branches, and the guards that they leave on their arms. */
import type { Condition, DraftBlock, DraftValue } from "@dtg/core/kit";
import { CHOICE } from "../preprocess/token.ts";
import type { Expression } from "../syntax/tree.ts";
import { type FunctionContext, spanOf } from "./context.ts";
import { lowerValue } from "./expressions.ts";

/** A condition, as it reads when it holds and when it does not. */
export interface Outcomes {
  readonly holds: Condition;
  readonly fails: Condition;
}

/** Ends the current block by going to one of two others. */
export function lowerTest(
  context: FunctionContext,
  test: Expression,
  whenTrue: DraftBlock,
  whenFalse: DraftBlock,
): Outcomes {
  const outer = context.subjects;
  const subjects: DraftValue[] = [];
  context.subjects = subjects;
  branch(context, test, whenTrue, whenFalse);
  context.subjects = outer;
  const text = choiceIn(test) ?? context.file.textOf(test);
  const isNegated = test.kind === "unary" && test.operator === "!";
  const opposite = isNegated
    ? context.file.textOf(test.operand)
    : /^[\p{ID_Continue}.>-]+$/u.test(text) && test.kind !== "binary"
      ? `!${text}`
      : `!(${text})`;
  return { holds: { text, subjects }, fails: { text: opposite, subjects } };
}

/** Goes on in an arm, under its condition. */
export function enterArm(context: FunctionContext, block: DraftBlock, condition: Condition): void {
  context.code.enter(block);
  context.code.assume(condition);
}

/** The condition of an `#if` that the preprocessor has made into a test. */
function choiceIn(test: Expression): string | undefined {
  if (test.kind !== "call" || test.callee.kind !== "name" || test.callee.name !== CHOICE) return undefined;
  return test.args[0]?.kind === "string" ? test.args[0].value : "";
}

/** For a test of `setjmp`, whether it holds after a jump back. */
function resumesWhen(test: Expression): boolean | undefined {
  if (test.kind === "call")
    return (test.callee.kind === "name" && /^_?(?:sig)?setjmp$/.test(test.callee.name)) || undefined;
  const isCompared = test.kind === "binary" && test.right.kind === "number" && test.right.text === "0";
  if (!isCompared || (test.operator !== "==" && test.operator !== "!=")) return undefined;
  return test.left.kind === "call" && resumesWhen(test.left) ? test.operator === "!=" : undefined;
}

function branch(context: FunctionContext, test: Expression, whenTrue: DraftBlock, whenFalse: DraftBlock): void {
  const { code } = context;
  if (test.kind === "unary" && test.operator === "!") branch(context, test.operand, whenFalse, whenTrue);
  else if (test.kind === "binary" && (test.operator === "&&" || test.operator === "||")) {
    const parts = [];
    let first: Expression = test;
    for (; first.kind === "binary" && first.operator === test.operator; first = first.left) parts.push(first.right);
    for (let part: Expression | undefined = first; part; part = parts.pop()) {
      const next = parts.length > 0 ? code.block(spanOf(part)) : undefined;
      // A part in an arm of an #if may not be there at all.
      const isOptional = part.first.arm === part.last.arm && part.first.arm !== context.arm;
      if (isOptional) code.mayJump(next ?? (test.operator === "&&" ? whenTrue : whenFalse));
      if (test.operator === "&&") branch(context, part, next ?? whenTrue, whenFalse);
      else branch(context, part, whenTrue, next ?? whenFalse);
      if (next) code.enter(next);
    }
  } else if (resumesWhen(test) !== undefined) {
    lowerValue(context, test);
    // Only a jump back takes the other arm, so that arm alone sees what happened in between.
    const [direct, resumed] = resumesWhen(test) ? [whenFalse, whenTrue] : [whenTrue, whenFalse];
    context.resumption = code.block(spanOf(test));
    code.fork([direct, context.resumption]);
    code.enterLabel(context.resumption);
    context.unsealed.push(context.resumption);
    code.jump(resumed);
  } else if (choiceIn(test) !== undefined) code.fork([whenTrue, whenFalse]);
  else code.branch(lowerValue(context, test).value, whenTrue, whenFalse, spanOf(test));
}

import { type DraftBlock, type DraftValue, Op } from "@dtg/core/kit";
import type { Statement } from "../syntax/tree.ts";
import { enterArm } from "./conditions.ts";
import { integer, integerValue } from "./constants.ts";
import { type FunctionContext, spanOf, type Typed } from "./context.ts";
import { lowerValue } from "./expressions.ts";
import { applyOperator } from "./operators.ts";
import { withExits } from "./statements.ts";
import { INT } from "./types.ts";

type Case = Statement & { kind: "case" };

/** Up to this many labels become tests, so that a constant argument picks its case. More only lead to their code. */
const MOST_TESTS = 16;
const MOST_LABELS_SHOWN = 8;

export function lowerSwitch(context: FunctionContext, statement: Statement & { kind: "switch" }): void {
  const { code } = context;
  const span = spanOf(statement);
  const outer = context.subjects;
  const subjects: DraftValue[] = [];
  context.subjects = subjects;
  const subject = lowerValue(context, statement.subject);
  context.subjects = outer;

  const runs = runsOfCases(statement.body).map((cases) => ({ cases, entry: code.block(spanOf(cases[0])) }));
  const exit = code.block(span);
  const fallback = runs.find(({ cases }) => cases.some(({ value }) => !value));
  const isTested = runs.reduce((sum, { cases }) => sum + cases.length, 0) <= MOST_TESTS;
  const untested = runs.filter(
    (run) => run !== fallback && !(isTested && test(context, subject, run.cases, run.entry)),
  );
  const isSureToFall = fallback?.cases.some(({ value, first }) => !value && first.arm === statement.first.arm);
  code.fork([...untested.map(({ entry }) => entry), fallback?.entry ?? exit, ...(isSureToFall ? [] : [exit])]);

  const shown = context.file.textOf(statement.subject);
  for (const run of runs) {
    const body = code.block(spanOf(run.cases[0]));
    const text = run === fallback ? `default of switch (${shown})` : conditionOf(context, shown, run.cases);
    enterArm(context, run.entry, { text, subjects });
    code.jump(body);
    context.cases.set(run.cases[0], body);
  }
  withExits(context, { break: exit, continue: context.exits.continue }, statement.body);
  code.enter(exit);
}

/** Jumps to `entry` if the subject is one of the cases. False if they are not all known numbers. */
function test(context: FunctionContext, subject: Typed, cases: readonly Case[], entry: DraftBlock): boolean {
  const { code, scope } = context;
  const numbers = cases.map(({ value, lastValue }) => (value && !lastValue ? integerValue(value, scope) : undefined));
  const isDecidable = subject.value.constant || subject.value.op === Op.parameter;
  if (!isDecidable || numbers.includes(undefined)) return false;
  cases.forEach((label, index) => {
    const number = context.constant(integer(numbers[index] as number), label, INT);
    const next = code.block(spanOf(label));
    code.branch(applyOperator(context, "==", subject, number, label).value, entry, next, spanOf(label));
    code.enter(next);
  });
  return true;
}

function conditionOf({ file }: FunctionContext, subject: string, cases: readonly Case[]): string {
  const tests = cases.slice(0, MOST_LABELS_SHOWN).map(({ value, lastValue }) => {
    const first = value ? file.textOf(value) : "";
    return lastValue ? `${first} <= ${subject} <= ${file.textOf(lastValue)}` : `${subject} == ${first}`;
  });
  return [...tests, ...(cases.length > MOST_LABELS_SHOWN ? ["…"] : [])].join(" || ");
}

/** The labels of a switch, at any depth, grouped where one directly follows another. */
function runsOfCases(body: Statement): Case[][] {
  const runs: Case[][] = [];
  const visit = (statement: Statement | undefined, previous?: Statement): void => {
    if (statement?.kind === "case") {
      if (previous?.kind === "case" && previous.first.arm === statement.first.arm)
        runs[runs.length - 1].push(statement);
      else runs.push([statement]);
    } else if (statement?.kind === "block") {
      for (const [index, inner] of statement.statements.entries()) visit(inner, statement.statements[index - 1]);
    } else if (statement?.kind === "if") {
      for (const branch of statement.branches) visit(branch.body);
      visit(statement.otherwise);
    } else if (statement && "body" in statement && statement.kind !== "switch") visit(statement.body);
  };
  visit(body);
  return runs;
}

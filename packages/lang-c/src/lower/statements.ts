import { type DraftBlock, memo, type StatementKind } from "@dtg/core/kit";
import type { Arm } from "../preprocess/token.ts";
import type { Node, Statement } from "../syntax/tree.ts";
import { enterArm, lowerTest } from "./conditions.ts";
import { integerValue } from "./constants.ts";
import { type Exits, type FunctionContext, spanOf, type Typed } from "./context.ts";
import { convert } from "./conversions.ts";
import { lowerDeclaration } from "./declarations.ts";
import { lowerUnreadable, lowerValue, NO_VALUE } from "./expressions.ts";
import { copyOf } from "./initialisers.ts";
import { lowerSwitch } from "./switches.ts";

type Of<Kind> = Statement & { kind: Kind };

/** Gives the value of the last, for a statement expression. */
export function lowerStatements(context: FunctionContext, statements: readonly Statement[]): Typed {
  let last = NO_VALUE;
  for (let index = 0; index < statements.length; ) {
    const group = armAround(context, statements[index])?.group;
    let end = index + 1;
    while (group && end < statements.length && armAround(context, statements[end])?.group === group) end++;
    if (group) lowerArms(context, statements.slice(index, end));
    last = group ? NO_VALUE : lowerStatement(context, statements[index]);
    index = end;
  }
  return last;
}

function armsOf(innermost: Arm | undefined): Arm[] {
  const arms: Arm[] = [];
  for (let arm = innermost; arm; arm = arm.parent) arms.unshift(arm);
  return arms;
}

/** The outermost arm of an `#if` that holds all of a statement, but not the code around it. */
function armAround({ arm: current }: FunctionContext, { first, last }: Node): Arm | undefined {
  if (first.arm === current || last.arm === current) return undefined;
  const [around, ending] = [armsOf(current), armsOf(last.arm)];
  return armsOf(first.arm).find((arm) => !around.includes(arm) && ending.includes(arm));
}

/** The arms of an undecided `#if` are branches. They open no scope. */
function lowerArms(context: FunctionContext, statements: readonly Statement[]): void {
  const { code, arm: outer } = context;
  const arms = new Map<Arm, { block: DraftBlock; statements: Statement[] }>();
  for (const statement of statements) {
    const arm = armAround(context, statement) as Arm;
    memo(arms, arm, () => ({ block: code.block(spanOf(statement)), statements: [] })).statements.push(statement);
  }
  const join = code.block(spanOf(statements[statements.length - 1]));
  const [{ group }] = arms.keys();
  code.fork([...[...arms.values()].map(({ block }) => block), ...(group.exhaustive && arms.size > 1 ? [] : [join])]);
  for (const [arm, { block, statements: own }] of arms) {
    enterArm(context, block, { text: arm.condition, subjects: [] });
    context.arm = arm;
    lowerStatements(context, own);
    code.jump(join);
  }
  context.arm = outer;
  code.enter(join);
}

/** Nothing for what runs no code where it stands. */
function kindOf(statement: Statement): StatementKind | undefined {
  switch (statement.kind) {
    case "block":
    case "case":
    case "label":
      return undefined;
    case "declaration":
      return statement.declarators.some(({ initialiser }) => initialiser) ? "plain" : undefined;
    case "computedGoto":
      return "goto";
    case "return":
    case "break":
    case "continue":
    case "goto":
      return statement.kind;
    default:
      return "plain";
  }
}

export function lowerStatement(context: FunctionContext, statement: Statement): Typed {
  const { code } = context;
  const kind = kindOf(statement);
  if (kind) code.statement(kind, spanOf(statement));
  switch (statement.kind) {
    case "expression":
      return lowerValue(context, statement.expression);
    case "block":
      context.scoped(() => lowerStatements(context, statement.statements));
      break;
    case "declaration":
      lowerDeclaration(context, statement);
      break;
    case "unreadable":
      lowerUnreadable(context, statement);
      break;
    case "if":
      lowerIf(context, statement);
      break;
    case "while":
    case "for":
      context.scoped(() => lowerLoop(context, statement));
      break;
    case "do":
      lowerDo(context, statement);
      break;
    case "switch":
      lowerSwitch(context, statement);
      break;
    case "case": {
      const block = context.cases.get(statement);
      if (block) code.enter(block);
      code.statement("label", spanOf(statement));
      break;
    }
    case "label":
      lowerLabel(context, statement.label, statement);
      code.statement("label", spanOf(statement));
      break;
    case "goto":
      context.survey.jumps.set(statement.label, (context.survey.jumps.get(statement.label) ?? 1) - 1);
      code.jump(labelled(context, statement.label, statement));
      break;
    case "computedGoto":
      lowerValue(context, statement.target);
      lowerComputedJump(context, statement);
      break;
    case "break":
    case "continue": {
      const exit = context.exits[statement.kind];
      if (exit) code.jump(exit);
      break;
    }
    case "return":
      lowerReturn(context, statement);
      break;
    case "try":
      lowerTry(context, statement);
  }
  return NO_VALUE;
}

function lowerReturn(context: FunctionContext, statement: Of<"return">): void {
  let result = statement.value && lowerValue(context, statement.value);
  if (result?.type.kind === "record") result = copyOf(context, result, statement);
  else if (result) result = convert(context, result, context.result, statement);
  if (context.handler) context.code.mayJump(context.handler);
  context.code.return(result?.type.kind === "void" ? undefined : result?.value, spanOf(statement));
}

function lowerIf(context: FunctionContext, statement: Of<"if">): void {
  const { code } = context;
  const join = code.block(spanOf(statement));
  for (const { test, body } of statement.branches) {
    const [whenTrue, whenFalse] = [code.block(spanOf(body)), code.block(spanOf(test))];
    // A test in an arm of an #if may not be there at all. Its body then goes with it, or runs untested.
    const arm = armAround(context, test);
    const isOptional = arm !== undefined;
    const isBare = isOptional && !armsOf(body.last.arm).includes(arm);
    if (isOptional) code.mayJump(isBare ? whenTrue : whenFalse);
    const { holds, fails } = lowerTest(context, test, whenTrue, whenFalse);
    if (isBare) code.enter(whenTrue);
    else enterArm(context, whenTrue, holds);
    lowerStatements(context, [body]);
    code.jump(join);
    if (isOptional) code.enter(whenFalse);
    else enterArm(context, whenFalse, fails);
  }
  if (statement.otherwise) lowerStatements(context, [statement.otherwise]);
  code.enter(join);
}

export function withExits(context: FunctionContext, exits: Exits, body: Statement): void {
  const outer = context.exits;
  context.exits = exits;
  lowerStatement(context, body);
  context.exits = outer;
}

function lowerLoop(context: FunctionContext, loop: Of<"while" | "do" | "for">): void {
  const { code } = context;
  const span = spanOf(loop);
  const { start, step } = loop.kind === "for" ? loop : { start: undefined, step: undefined };
  if (start?.kind === "declaration") lowerDeclaration(context, start);
  else if (start) lowerValue(context, start);
  const [head, body, next, exit] = [code.block(span), code.block(span), code.block(span), code.block(span)];
  context.loopDepth++;
  // Even a loop that nothing falls into may be entered by a jump to a label inside it.
  code.enterLabel(head);
  code.statement("loop", span);
  code.explain(exit, { reason: "endless-loop", span });
  if (!loop.test || integerValue(loop.test, context.scope)) code.enter(body);
  else enterArm(context, body, lowerTest(context, loop.test, body, exit).holds);
  withExits(context, { break: exit, continue: next }, loop.body);
  code.enter(next);
  if (step) lowerValue(context, step);
  code.jump(head);
  code.seal(head);
  context.loopDepth--;
  code.enter(exit);
}

function lowerDo(context: FunctionContext, loop: Of<"while" | "do">): void {
  const { code } = context;
  const span = spanOf(loop);
  const [head, next, exit] = [code.block(span), code.block(span), code.block(span)];
  const runsOnce = integerValue(loop.test, context.scope) === 0;
  if (!runsOnce) {
    code.enterLabel(head);
    code.statement("loop", span);
  }
  context.loopDepth += runsOnce ? 0 : 1;
  withExits(context, { break: exit, continue: next }, loop.body);
  code.enter(next);
  if (!runsOnce) {
    lowerTest(context, loop.test, head, exit);
    code.seal(head);
    context.loopDepth--;
  }
  code.enter(exit);
}

/** All computed jumps pass through one block, so that they and their targets are not joined pairwise. */
function lowerComputedJump(context: FunctionContext, node: Node): void {
  const { code, labels, survey } = context;
  const known = labels.get(DISPATCH);
  if (known) {
    code.jump(known);
    return;
  }
  const dispatch = labelled(context, DISPATCH, node);
  code.enterLabel(dispatch);
  context.unsealed.push(dispatch);

  code.fork([...survey.addressedLabels].map((label) => labelled(context, label, node)));
}

const DISPATCH = "*";

function labelled(context: FunctionContext, label: string, node: Node): DraftBlock {
  return memo(context.labels, label, () => context.code.block(spanOf(node)));
}

function lowerLabel(context: FunctionContext, label: string, node: Node): void {
  const { code, survey, labels, unsealed } = context;
  // The arms of an #if may each have the label. Each passes the jumps that it got on to the next.
  const again = `${label} again`;
  const passedOn = labels.get(again);
  if (passedOn) labels.set(label, passedOn);
  labels.delete(again);
  const block = labelled(context, label, node);
  if (!survey.jumps.get(label) && (labels.has(DISPATCH) || !survey.addressedLabels.has(label))) code.enter(block);
  else {
    code.enterLabel(block);
    unsealed.push(block);
  }
  const left = (survey.labels.get(label) ?? 1) - 1;
  survey.labels.set(label, left);
  if (left > 0) code.mayJump(labelled(context, again, node));
}

function lowerTry(context: FunctionContext, { body, handler, isFinally }: Of<"try">): void {
  const { code } = context;
  const [handling, join] = [code.block(spanOf(handler)), code.block(spanOf(handler))];
  code.mayJump(handling);
  const outer = context.handler;
  context.handler = handling;
  withExits(context, { break: handling, continue: context.exits.continue }, body);
  context.handler = outer;
  if (!isFinally) code.mayJump(join);
  code.enter(handling);
  lowerStatement(context, handler);
  code.enter(join);
}

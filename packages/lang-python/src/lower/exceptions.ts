/** `try`, `raise` and `with`. */

import { Access, type DraftValue, Op } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { assignTo } from "./assignments.ts";
import { guardText } from "./conditions.ts";
import type { Context, PendingExit } from "./context.ts";
import { lowerExpression } from "./expressions.ts";
import { linkAlternatives } from "./imports.ts";
import { MAX_FINALLY_COPIES } from "./limits.ts";
import { alwaysRaises, Handling, Managers, yieldsIn } from "./managers.ts";
import { operation } from "./operations.ts";
import { alternativeClasses } from "./postfix.ts";
import { lowerStatements } from "./statements.ts";
import type { SyntaxNode } from "./syntax/node.ts";
import { handlerOf, withItems } from "./syntax/shapes.ts";

export function lowerRaise(context: Context, node: SyntaxNode): void {
  const cause = node.optional("cause");
  const [raised] = node.children;
  if (!raised || raised === cause) {
    const handler = context.enclosures.findLast((enclosure) => enclosure.kind === "handler");
    context.code.throw(handler?.caught ?? operation(context, Operation.opaque, node, []), node);
    return;
  }
  const exception = lowerExpression(context, raised);
  if (cause)
    context.code.emit(Op.store, node, [exception, lowerExpression(context, cause)], "__cause__", Access.member);
  context.code.throw(exception, node);
}

export function lowerTry(context: Context, node: SyntaxNode): void {
  if (node.last.kind !== "finally_clause") {
    lowerHandled(context, node);
    return;
  }
  const { code, enclosures } = context;
  const clause = node.last;
  const outerCatcher = code.catcher;
  const [handler, completed, after] = [code.block(clause), code.block(clause), code.block(node)];
  const exits: PendingExit[] = [];
  code.setCatcher(handler);
  enclosures.push({ kind: "finally", exits });
  lowerHandled(context, node);
  enclosures.pop();
  code.jump(completed);
  code.setCatcher(outerCatcher);

  const thrown = code.temporary();
  const failed = code.block(clause);
  code.write(thrown, code.enterHandler(handler));
  code.jump(failed);
  exits.push({ block: failed, resume: () => code.throw(code.read(thrown), clause, true) });
  exits.push({ block: completed, resume: () => code.jump(after) });
  lowerFinally(
    context,
    clause,
    exits.filter(({ block }) => block.reached),
  );
  code.enter(after);
}

function lowerFinally(context: Context, clause: SyntaxNode, exits: readonly PendingExit[]): void {
  const { code, copies } = context;
  if (copies * exits.length <= MAX_FINALLY_COPIES) {
    context.copies = copies * exits.length;
    for (const { block, resume } of exits) {
      code.enter(block);
      lowerStatements(context, clause.last.children);
      resume();
    }
    context.copies = copies;
    return;
  }
  if (!context.file.sharedFinallies.has(clause)) {
    context.file.sharedFinallies.add(clause);
    const message = `This finally would need more than ${MAX_FINALLY_COPIES} copies, so the paths through it are merged.`;
    context.file.unit.report("info", "finally-limit", message, clause);
  }
  const shared = code.block(clause);
  for (const { block } of exits) {
    code.enter(block);
    code.jump(shared);
  }
  code.enter(shared);
  lowerStatements(context, clause.last.children);
  const continuations = exits.map(() => code.block(clause));
  code.fork(continuations);
  exits.forEach(({ resume }, index) => {
    code.enter(continuations[index]);
    resume();
  });
}

/** All of a `try` but its `finally`. */
function lowerHandled(context: Context, node: SyntaxNode): void {
  const { code, file } = context;
  const body = node.children[0].children;
  const clauses = node.children.filter(({ kind }) => kind === "except_clause");
  if (clauses.length === 0) {
    lowerStatements(context, body);
    return;
  }
  const outerCatcher = code.catcher;
  const [handler, completed, after] = [code.block(clauses[0]), code.block(node), code.block(node)];
  const importBounds = [file.imports.length];
  code.setCatcher(handler);
  lowerStatements(context, body);
  code.jump(completed);
  code.setCatcher(outerCatcher);

  const thrown = code.enterHandler(handler);
  const handled: DraftValue[] = [];
  const generator = context.suspension && yieldsIn(node.children[0]) ? context.suspension.object : undefined;
  for (const clause of clauses) {
    importBounds.push(file.imports.length);
    code.statement("plain", clause);
    if (code.reachable) lowerHandler(context, clause, thrown, generator, handled, () => code.jump(after));
  }
  importBounds.push(file.imports.length);
  linkAlternatives(file, importBounds);
  code.throw(operation(context, Operation.uncaught, clauses[0], [thrown, ...handled]), clauses[0], true);

  code.enter(completed);
  lowerStatements(context, node.children.find(({ kind }) => kind === "else_clause")?.last.children ?? []);
  code.enter(after);
}

/** Adds the clause's classes to `handled`, and goes on where the exception is none of them. `generator` is given if the body yields. */
function lowerHandler(
  context: Context,
  clause: SyntaxNode,
  thrown: DraftValue,
  generator: DraftValue | undefined,
  handled: DraftValue[],
  finish: () => void,
): void {
  const { code, enclosures } = context;
  const { classes, target, body } = handlerOf(clause);
  const values = classes.flatMap((node) => alternativeClasses(lowerExpression(context, node)));
  for (const value of values) handled.push(value);
  const [matched, unmatched] = [code.block(clause), code.block(clause)];
  code.fork(classes.length === 0 ? [matched] : [matched, unmatched]);
  code.enter(matched);
  code.assume({ text: `except ${classes.map(guardText).join(", ")}`.trimEnd(), subjects: [] });
  const receives = /^except\s*\*/.test(clause.text) ? Operation.caughtGroup : Operation.caught;
  const caught = operation(context, receives, target ?? classes[0] ?? clause, [thrown, ...values]);
  if (target)
    assignTo(context, target, generator ? operation(context, Operation.thrownIn, target, [generator, caught]) : caught);
  enclosures.push({ kind: "handler", caught });
  lowerStatements(context, body.children);
  enclosures.pop();
  finish();
  code.enter(unmatched);
}

export function lowerWith(context: Context, node: SyntaxNode): void {
  const { code, enclosures, file } = context;
  file.managers ??= new Managers(file.analysis.module.node);
  const { managers } = file;
  const [enter, exit] = node.isAsync ? [Operation.asyncEnter, Operation.asyncExit] : [Operation.enter, Operation.exit];
  const closers = withItems(node).map(({ value, target }) => {
    const manager = lowerExpression(context, value);
    const entered = operation(context, enter, value, [manager]);
    const outerCatcher = code.catcher;
    // Around a body that can only raise, even an ordinary name must be there to swallow.
    const handling = alwaysRaises(node.last) ? Handling.swallows : managers.of(value);
    const handler = handling === Handling.ignores ? undefined : code.block(value);
    if (handler) code.setCatcher(handler);
    if (target) assignTo(context, target, entered);
    const leave = (): void => {
      code.setCatcher(outerCatcher);
      operation(context, exit, value, [manager]);
    };
    enclosures.push({ kind: "with", leave });
    return (): void => {
      enclosures.pop();
      leave();
      if (!handler) return;
      const after = code.block(node);
      code.jump(after);
      const thrown = code.enterHandler(handler);
      operation(context, exit, value, [manager, operation(context, Operation.caught, value, [thrown])]);
      if (handling === Handling.swallows) code.mayJump(after);
      code.throw(thrown, value, true);
      code.enter(after);
    };
  });
  lowerStatements(context, node.last.children);
  for (const close of closers.reverse()) close();
}

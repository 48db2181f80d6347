import type { DraftValue, StatementKind } from "@dtg/core/kit";
import { Operation } from "../vocabulary.ts";
import { aliasName } from "./analysis.ts";
import { lowerDelete } from "./assignments.ts";
import { decide, enterArm, provenIfFalse } from "./conditions.ts";
import type { Context } from "./context.ts";
import { lowerDefinition } from "./definitions.ts";
import { lowerRaise, lowerTry, lowerWith } from "./exceptions.ts";
import { lowerLoopExit, lowerReturn } from "./exits.ts";
import { lowerExpression, lowerExpressions } from "./expressions.ts";
import { lowerImport } from "./imports.ts";
import { lowerFor, lowerWhile } from "./loops.ts";
import { lowerUnreadable, writeName } from "./names.ts";
import { operation } from "./operations.ts";
import { lowerMatch } from "./patterns.ts";
import type { Binding } from "./scope.ts";
import type { SyntaxNode } from "./syntax/node.ts";

export function lowerStatements(context: Context, statements: readonly SyntaxNode[]): void {
  for (const statement of statements) {
    if (!doesNothing(statement)) context.code.statement(JUMPS[statement.kind] ?? "plain", statement);
    if (context.code.reachable) lowerStatement(context, statement);
  }
}

const JUMPS: Readonly<Record<string, StatementKind>> = {
  return_statement: "return",
  raise_statement: "raise",
  break_statement: "break",
  continue_statement: "continue",
};

const isDocstring = (node: SyntaxNode): boolean =>
  node.kind === "expression_statement" &&
  node.last.kind === "string" &&
  node.last.children.length === 0 &&
  !node.hasComma;

const doesNothing = (node: SyntaxNode): boolean =>
  isDocstring(node) || ["pass_statement", "global_statement", "nonlocal_statement"].includes(node.kind);

function lowerStatement(context: Context, node: SyntaxNode): void {
  switch (node.kind) {
    case "expression_statement":
      if (!isDocstring(node)) lowerExpressions(context, node.children, node);
      break;
    case "return_statement":
      lowerReturn(context, node.children.length > 0 ? lowerExpression(context, node.last) : undefined, node);
      break;
    case "break_statement":
    case "continue_statement":
      lowerLoopExit(context, node);
      break;
    case "if_statement":
      lowerIf(context, node);
      break;
    case "for_statement":
      lowerFor(context, node);
      break;
    case "while_statement":
      lowerWhile(context, node);
      break;
    case "match_statement":
      lowerMatch(context, node);
      break;
    case "try_statement":
      lowerTry(context, node);
      break;
    case "with_statement":
      lowerWith(context, node);
      break;
    case "raise_statement":
      lowerRaise(context, node);
      break;
    case "assert_statement":
      lowerAssert(context, node);
      break;
    case "delete_statement":
      lowerDelete(context, node.last);
      break;
    case "function_definition":
    case "class_definition":
    case "decorated_definition":
      lowerDefinition(context, node);
      break;
    case "import_statement":
    case "import_from_statement":
    case "future_import_statement":
      lowerImport(context, node);
      break;
    case "type_alias_statement":
      writeName(context, aliasName(node), operation(context, Operation.opaque, node, []));
      break;
    case "block":
      lowerStatements(context, node.children);
      break;
    case "unreadable":
      lowerBrokenStatement(context, node);
      break;
    // `pass`, `global` and `nonlocal` do nothing when they run.
  }
}

function lowerIf(context: Context, node: SyntaxNode): void {
  const { code } = context;
  const after = code.block(node);
  const converted: [Binding, DraftValue][] = [];
  for (const clause of [node, ...node.all("alternative")]) {
    if (clause.kind === "else_clause") lowerStatements(context, clause.last.children);
    else {
      if (clause !== node) code.statement("plain", clause);
      if (!code.reachable) continue;
      const decision = decide(context, clause.children[0]);
      enterArm(context, decision, true);
      lowerStatements(context, clause.children[1].children);
      if (code.reachable)
        converted.push(
          ...provenIfFalse(context, decision).filter(([variable, state]) => code.read(variable) !== state),
        );
      code.jump(after);
      enterArm(context, decision, false);
    }
  }
  // After `if not isinstance(x, C): x = C(x)`, the `x` that was left alone is a `C` too.
  for (const [variable, state] of converted) {
    const narrowed = code.read(variable) === state && code.narrowed(state, node.children[0]);
    if (narrowed) code.write(variable, narrowed);
  }
  code.enter(after);
}

function lowerAssert(context: Context, node: SyntaxNode): void {
  const [test, message] = node.children;
  const decision = decide(context, test);
  enterArm(context, decision, false);
  // The error holds the message. With no message it holds nothing that could flow.
  const error = message && operation(context, Operation.opaque, node, [lowerExpression(context, message)]);
  context.code.throw(error, node);
  enterArm(context, decision, true, true);
}

/** Nothing is known of when the blocks in a broken statement run, so each may or may not. */
function lowerBrokenStatement(context: Context, node: SyntaxNode): void {
  const { code } = context;
  lowerUnreadable(context, node);
  for (const block of node.children) {
    if (block.kind !== "block") continue;
    const after = code.block(block);
    code.mayJump(after);
    lowerStatements(context, block.children);
    code.enter(after);
  }
}

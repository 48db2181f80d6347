/**
 * Lowers a Python file to a unit, in the terms of `vocabulary.ts`.
 *
 * `syntax/` turns text into a plain tree that is well formed whatever the text; `analysis.ts` finds the scope of each
 * name; the other files walk the tree once more and tell core's builder what it does.
 */

import { type SourceFile, type Span, type Unit, UnitBuilder } from "@dtg/core/kit";
import type { Parser } from "web-tree-sitter";
import { type Analysis, analyse } from "./analysis.ts";
import type { FileContext } from "./context.ts";
import { decodeSource } from "./decode.ts";
import { lowerFunction } from "./functions.ts";
import { MAX_SYNTAX_ERRORS } from "./limits.ts";
import { exportsOf, topLevelStatements, typeAliasesOf } from "./module-facts.ts";
import { graftEvaluatedCode } from "./syntax/evaluated.ts";
import { type Problem, Source, SyntaxNode } from "./syntax/node.ts";
import { parsePython } from "./syntax/parse.ts";

export { decodePython } from "./decode.ts";

/** Never throws: what cannot be read becomes a diagnostic. */
export function lowerPython(source: SourceFile, parser: Parser): Unit {
  const { text, problem } = decodeSource(source.bytes);
  const startUnit = (): UnitBuilder => {
    const unit = new UnitBuilder("python", source.path);
    if (problem) unit.report("warning", "bad-encoding", problem.message, emptyNode(text, problem.offset));
    return unit;
  };
  try {
    const { root, problems } = parsePython(text, parser);
    graftEvaluatedCode(root, parser);
    return lowerTree(startUnit(), root, problems);
  } catch (error) {
    const root = emptyNode(text, 0);
    const message = `This file could not be lowered: ${error}`;
    return lowerTree(startUnit(), root, [{ reason: "lowering-failed", message, span: root }]);
  }
}

function emptyNode(text: string, offset: number): SyntaxNode {
  return new SyntaxNode("module", new Source(text), offset).endAt(offset);
}

function lowerTree(unit: UnitBuilder, root: SyntaxNode, problems: readonly Problem[]): Unit {
  const analysis = analyse(root);
  const { module } = analysis;
  reportProblems(unit, problems);
  markDamaged(analysis, problems);
  module.index = unit.declareFunction();
  const file: FileContext = {
    unit,
    analysis,
    isStub: unit.file.endsWith(".pyi"),
    functions: [{ scope: module, parameters: [] }],
    imports: [],
    sharedFinallies: new Set(),
  };
  // Lowering one function adds those defined in it.
  for (let index = 0; index < file.functions.length; index++) lowerFunction(file, index);

  const statements = topLevelStatements(root);
  const exports = module.bindings.get("__all__")?.isShared ? undefined : exportsOf(statements);
  return unit.finish({
    lineCount: root.source.lineCount,
    names: [...module.bindings.values()].filter(({ writes }) => writes > 0).map(({ name }) => name),
    ...(exports && { exports }),
    typeAliases: typeAliasesOf(statements),
  });
}

/** One for each line, and only so many. */
function reportProblems(unit: UnitBuilder, problems: readonly Problem[]): void {
  const listed = problems
    .toSorted((left, right) => left.span.line - right.span.line)
    .filter((problem, index, sorted) => problem.span.line !== sorted[index - 1]?.span.line);
  const unlisted = listed.length - MAX_SYNTAX_ERRORS;
  listed.slice(0, MAX_SYNTAX_ERRORS).forEach(({ reason, message, span }, index) => {
    const more = unlisted > 0 && index === MAX_SYNTAX_ERRORS - 1 ? ` ${unlisted} later lines also have errors.` : "";
    unit.report("error", reason, message + more, span);
  });
}

function markDamaged({ module, scopes }: Analysis, problems: readonly Problem[]): void {
  if (problems.length === 0) return;
  const functions = [...scopes.values()].filter(({ kind }) => kind === "function");
  for (const { span } of problems)
    (functions.findLast(({ node }) => startsWithin(span, node)) ?? module).damaged = true;
}

function startsWithin({ line, column }: Span, outer: Span): boolean {
  const afterStart = line > outer.line || (line === outer.line && column >= outer.column);
  return afterStart && (line < outer.endLine || (line === outer.endLine && column <= outer.endColumn));
}

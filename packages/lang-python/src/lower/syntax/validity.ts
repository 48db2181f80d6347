/** Finds what the grammar accepts and Python 3 does not. The code is still lowered as far as it makes sense. */

import type { Problem, SyntaxNode } from "./node.ts";

export function findInvalid(node: SyntaxNode): Problem | undefined {
  switch (node.kind) {
    case "module":
      return misindented(node);
    case "block":
      return node.children.length === 0 ? syntaxError("Expected an indented block.", node) : misindented(node);
    case "string":
      if (node.source.text[node.end - 1] === "`") return python2("backticks", node);
      return /^ur/i.test(node.source.text.slice(node.start, node.start + 2)) ? python2("a ur string", node) : undefined;
    case "integer":
      return /^0[0_]*[1-9][\d_]*$|l$/i.test(node.text) ? python2("this form of integer", node) : undefined;
    case "comparison_operator":
      return node.children.some(isOldInequality) ? python2("the operator <>", node) : undefined;
    case "except_clause":
      return oldHandlerName(node) ? python2("a comma before the exception's name", node) : undefined;
    case "raise_statement":
      return node.children[0]?.kind === "expression_list" ? python2("raise with a comma", node) : undefined;
    case "parameters":
    case "lambda_parameters":
      return node.children.some(isTupleParameter) ? python2("a tuple parameter", node) : undefined;
    case "try_statement":
      return node.children.length === 1 ? syntaxError("Expected except or finally.", node) : undefined;
    default:
      return undefined;
  }
}

/**
 * The `e` of Python 2's `except A, e:`. Python 3.14 reads that as two classes, so only the name can tell them apart:
 * classes are capitalised.
 */
export function oldHandlerName(clause: SyntaxNode): SyntaxNode | undefined {
  const values = clause.all("value");
  const isName = values.length === 2 && values[1].kind === "identifier" && /^[a-z_][^A-Z]*$/.test(values[1].text);
  return isName ? values[1] : undefined;
}

function isOldInequality(node: SyntaxNode): boolean {
  return node.kind === "token" && node.text === "<>";
}

function isTupleParameter(node: SyntaxNode): boolean {
  return (node.kind === "default_parameter" ? node.children[0] : node).kind === "tuple_pattern";
}

/** The grammar takes a stray indent for no indent at all. */
function misindented(block: SyntaxNode): Problem | undefined {
  const expected = block.kind === "module" ? 0 : block.children[0].column;
  const stray = block.children.find(
    (statement) => statement.column !== expected && statement.kind !== "unreadable" && startsLogicalLine(statement),
  );
  if (!stray || (block.kind === "block" && !startsLogicalLine(block.children[0]))) return undefined;
  return syntaxError("Unexpected indentation.", stray);
}

function startsLogicalLine({ source, start, column }: SyntaxNode): boolean {
  return /^[ \t]*$/.test(source.text.slice(start - column, start)) && source.text[start - column - 2] !== "\\";
}

function python2(what: string, node: SyntaxNode): Problem {
  return syntaxError(`Python 2 syntax: ${what}.`, node);
}

function syntaxError(message: string, span: SyntaxNode): Problem {
  return { reason: "syntax-error", message, span };
}

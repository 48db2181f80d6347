import type { Node, Parser } from "web-tree-sitter";
import type { Truth } from "../../ir/function-builder.ts";
import type { Unit } from "../../ir/unit.ts";
import { UnitBuilder } from "../../ir/unit-builder.ts";
import { Code } from "./code.ts";
import { Survey } from "./survey.ts";
import { spanOf } from "./values.ts";

/** Lowers a file's top-level code. It may be called twice for one file, and must do the same both times. */
export type Walk = (root: Node, code: Code) => void;

/** In a file that is not of the language at all, more would say nothing. */
const MOST_SYNTAX_ERRORS = 20;

export interface Walker {
  readonly language: string;
  readonly walk: Walk;
  readonly isTrue: Truth;
}

export function lowerByWalking({ language, walk, isTrue }: Walker, path: string, text: string, parser: Parser): Unit {
  const tree = parser.parse(text);
  if (!tree) throw new Error("the parser gave no tree");
  try {
    const root = tree.rootNode;
    const survey = new Survey();
    const walkOnce = (): Code => {
      const code = new Code(new UnitBuilder(language, path), root, survey, isTrue);
      walk(root, code);
      return code;
    };
    const first = walkOnce();
    const code = survey.callsForSecondWalk ? walkOnce() : first;
    reportSyntaxErrors(root, code.unit);
    return code.finish(text.split("\n").length - (text === "" || text.endsWith("\n") ? 1 : 0));
  } finally {
    tree.delete();
  }
}

function reportSyntaxErrors(root: Node, unit: UnitBuilder): void {
  const pending = root.hasError ? [root] : [];
  for (let count = 0; pending.length > 0 && count < MOST_SYNTAX_ERRORS; ) {
    const node = pending.pop() as Node;
    const broken = node.isError ? [] : node.children.filter((child): child is Node => child?.hasError === true);
    pending.push(...broken.reverse());
    if (broken.length > 0) continue;
    count++;
    unit.report(
      "error",
      "syntax-error",
      node.isMissing ? `${node.type} is missing` : "this cannot be parsed",
      spanOf(node),
    );
  }
}

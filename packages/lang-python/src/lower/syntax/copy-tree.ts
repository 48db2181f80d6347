/** Copies a tree-sitter tree in one walk. A statement with an error in it becomes `unreadable`; all others are whole. */

import type { Language, Tree, TreeCursor } from "web-tree-sitter";
import { MAX_NESTING } from "../limits.ts";
import { correct } from "./corrections.ts";
import { isPostfix, type Problem, type Source, SyntaxNode, unreadable } from "./node.ts";
import { findInvalid } from "./validity.ts";

/** The nodes whose tokens say something that their other children do not. */
const KEEPS_TOKENS: ReadonlySet<string> = new Set([
  "binary_operator",
  "boolean_operator",
  "unary_operator",
  "comparison_operator",
  "augmented_assignment",
  "slice",
  "yield",
  "interpolation",
  "case_pattern",
  "union_pattern",
  "dict_pattern",
  "keyword_pattern",
]);

const LEAVES: ReadonlySet<string> = new Set(["identifier", "integer", "float", "true", "false", "none", "token"]);
const SKIPPED: ReadonlySet<string> = new Set(["line_continuation", "string_start", "string_content", "string_end"]);

interface NodeType {
  readonly kind: string;
  readonly isLeaf: boolean;
  readonly isSkipped: boolean;
  readonly keepsTokens: boolean;
}

const ERROR: NodeType = { kind: "ERROR", isLeaf: false, isSkipped: false, keepsTokens: false };
const typeTables = new WeakMap<Language, readonly NodeType[]>();

function nodeTypes(language: Language): readonly NodeType[] {
  let types = typeTables.get(language);
  if (!types) {
    types = Array.from(language.types, (name = "", id) => {
      // A string that has been a property key is interned, and compares by identity in a `switch`.
      const [kind] = Object.keys({ [language.nodeTypeIsNamed(id) || name === "," ? name : "token"]: id });
      return { kind, isLeaf: LEAVES.has(kind), isSkipped: SKIPPED.has(kind), keepsTokens: KEEPS_TOKENS.has(kind) };
    });
    typeTables.set(language, types);
  }
  return types;
}

/** A node whose children are being copied. */
interface OpenNode {
  readonly node: SyntaxNode;
  readonly type: NodeType;
  readonly children: SyntaxNode[];
  readonly depth: number;
  problem: Problem | undefined;
}

/** `placeholders` holds the identifiers that stand for broken code: where each starts, and where that code ends. */
export function copyTree(
  tree: Tree,
  source: Source,
  placeholders: ReadonlyMap<number, number>,
  problems: Problem[],
): SyntaxNode {
  const cursor = tree.walk();
  try {
    return new TreeCopier(tree, cursor, source, placeholders, problems).copy();
  } finally {
    cursor.delete();
  }
}

class TreeCopier {
  private readonly types: readonly NodeType[];
  private readonly fields: readonly string[];
  private readonly hasErrors: boolean;

  constructor(
    tree: Tree,
    private readonly cursor: TreeCursor,
    private readonly source: Source,
    private readonly placeholders: ReadonlyMap<number, number>,
    private readonly problems: Problem[],
  ) {
    this.types = nodeTypes(tree.language);
    this.fields = tree.language.fields.map((field) => Object.keys({ [field ?? ""]: 0 })[0]);
    this.hasErrors = tree.rootNode.hasError;
  }

  copy(): SyntaxNode {
    const { cursor } = this;
    const root = new SyntaxNode("module", this.source, 0);
    const outer: OpenNode[] = [];
    let open: OpenNode = { node: root, type: ERROR, children: [], depth: 0, problem: undefined };
    let more = cursor.gotoFirstChild();
    for (;;) {
      if (more) {
        const inner = this.visit(open);
        if (inner) {
          outer.push(open);
          open = inner;
        } else more = cursor.gotoNextSibling();
        continue;
      }
      open.node.children = open.children;
      const parent = outer.pop();
      if (!parent) break;
      cursor.gotoParent();
      this.add(parent, open.node.endAt(cursor.endIndex), open.problem);
      open = parent;
      more = cursor.gotoNextSibling();
    }
    root.endAt(this.source.text.length);
    const invalid = findInvalid(root);
    if (invalid) this.problems.push(invalid);
    return root;
  }

  /** Copies the node under the cursor. If it has children, moves to the first and gives the opened node. */
  private visit(parent: OpenNode): OpenNode | undefined {
    const { cursor, source } = this;
    const type = this.types[cursor.nodeTypeId] ?? ERROR;
    const { kind } = type;
    if (this.hasErrors && cursor.nodeIsMissing) parent.problem ??= invalidSyntax(parent.node);
    if (type.isSkipped || (kind === "token" && !parent.type.keepsTokens)) return undefined;
    if (kind === ",") parent.node.hasComma = true;
    else if (kind === "comment") source.comments.add(cursor.startIndex);
    else {
      const node = new SyntaxNode(kind, source, cursor.startIndex);
      if (kind !== "token") node.field = this.fields[cursor.currentFieldId];
      const depth = parent.depth + (continuesChain(parent, node) ? 0 : 1);
      let problem = type === ERROR ? invalidSyntax(node) : undefined;
      if (depth > MAX_NESTING) {
        problem = {
          reason: "nesting-limit",
          message: `Nested more than ${MAX_NESTING} deep; left unread.`,
          span: node,
        };
      } else if (!type.isLeaf && (this.hasErrors || !isPlainString(node)) && cursor.gotoFirstChild()) {
        return { node, type, children: [], depth, problem };
      }
      this.add(parent, node.endAt(cursor.endIndex), problem);
    }
    return undefined;
  }

  private add(parent: OpenNode, node: SyntaxNode, inherited: Problem | undefined): void {
    const inBlock = (parent.node.kind === "block" || parent.node.kind === "module") && node.kind !== "case_clause";
    let problem = inherited;
    if (this.hasErrors && inBlock && !/_(statement|definition)$/.test(node.kind)) problem ??= invalidSyntax(node);
    let added = node;
    if (!problem) {
      const invalid = findInvalid(node);
      if (invalid) this.problems.push(invalid);
      const brokenUntil = node.kind === "identifier" ? this.placeholders.get(node.start) : undefined;
      const { field } = node;
      added =
        brokenUntil === undefined ? correct(node, this.problems) : unreadable(this.source, node.start, brokenUntil);
      added.field = field;
    } else if (inBlock) {
      this.problems.push(problem);
      const blocks = node.children.filter((child) => child.kind === "block" && child.last?.kind !== "case_clause");
      added = unreadable(this.source, node.start, node.end, blocks);
    } else parent.problem ??= problem;
    parent.children.push(added);
  }
}

function invalidSyntax(span: SyntaxNode): Problem {
  return { reason: "syntax-error", message: "Invalid syntax.", span };
}

/** Chains lean to one side however long they are, and are lowered with loops. */
function continuesChain({ node: parent, children }: OpenNode, child: SyntaxNode): boolean {
  if (isPostfix(parent.kind)) return children.length === 0 && isPostfix(child.kind);
  if (parent.kind !== child.kind) return false;
  if (parent.kind === "binary_operator" || parent.kind === "boolean_operator") return children.length === 0;
  return parent.kind === "assignment" || (parent.kind === "conditional_expression" && children.length === 2);
}

function isPlainString({ kind, source, start }: SyntaxNode): boolean {
  return kind === "string" && !/^r?[ft]/i.test(source.text.slice(start, start + 2));
}

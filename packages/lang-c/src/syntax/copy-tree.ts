/**
 * Gets a tree out of WebAssembly. Each move of the cursor crosses into it, and together they cost more than the parse.
 * So nothing is asked that the outline can tell: each word is one leaf, which gives positions, and most kinds of node
 * have a known end.
 */
import type { Language, Tree, TreeCursor } from "web-tree-sitter";

export interface SyntaxNode {
  readonly kind: string;
  /** Its words in the outline, from `start` up to `end`. */
  readonly start: number;
  end: number;
  /** Only the named ones. */
  readonly children: SyntaxNode[];
}

interface NodeType {
  readonly kind: string;
  readonly isNamed: boolean;
  readonly isLeaf: boolean;
  readonly startsWithToken: boolean;
  /** The word that ends it, or the number of named children that does. */
  readonly closer: string | undefined;
  readonly arity: number | undefined;
}

const LEAVES = /identifier$|^(number_literal|primitive_type|variadic_parameter)$/;
const STARTS_WITH_TOKEN =
  /_list$|^(parenthesized|cast|unary|pointer|sizeof)_|^(compound|if|while|for|return|goto)_statement$/;
const CLOSERS: Readonly<Record<string, string>> = {
  parenthesized_expression: ")",
  argument_list: ")",
  parameter_list: ")",
  subscript_expression: "]",
  compound_statement: "}",
  initializer_list: "}",
  expression_statement: ";",
  return_statement: ";",
  declaration: ";",
  field_declaration: ";",
};
const ARITIES: Readonly<Record<string, number>> = {
  binary_expression: 2,
  assignment_expression: 2,
  comma_expression: 2,
  call_expression: 2,
  cast_expression: 2,
  field_expression: 2,
  unary_expression: 1,
  pointer_expression: 1,
  pointer_declarator: 1,
  init_declarator: 2,
  function_declarator: 2,
  parameter_declaration: 2,
  else_clause: 1,
};
const NO_CHILDREN: SyntaxNode[] = [];
const typeTables = new WeakMap<Language, readonly NodeType[]>();

function nodeTypes(language: Language): readonly NodeType[] {
  let types = typeTables.get(language);
  if (!types) {
    types = Array.from(language.types, (name = "", id) => {
      // A string that has been a property key is interned, and compares by identity in a `switch`.
      const [kind] = Object.keys({ [name]: id });
      const isNamed = language.nodeTypeIsNamed(id);
      const startsWithToken = STARTS_WITH_TOKEN.test(kind);
      return { kind, isNamed, isLeaf: LEAVES.test(kind), startsWithToken, closer: CLOSERS[kind], arity: ARITIES[kind] };
    });
    typeTables.set(language, types);
  }
  return types;
}

/** Copies the children of a root that has no errors, one for each outline. */
export class TreeCopier {
  private readonly types: readonly NodeType[];
  private readonly cursor: TreeCursor;
  private isAtRoot = true;

  constructor(tree: Tree) {
    this.types = nodeTypes(tree.language);
    this.cursor = tree.walk();
  }

  /** `start` is the number to give the first word. */
  next(spellings: readonly string[], start: number): SyntaxNode {
    const { cursor, types } = this;
    if (!(this.isAtRoot ? cursor.gotoFirstChild() : cursor.gotoNextSibling()))
      throw new Error("an outline has no node");
    this.isAtRoot = false;
    const outer: SyntaxNode[] = [];
    const outerTypes: NodeType[] = [];
    let type = types[cursor.nodeTypeId];
    let open: SyntaxNode = { kind: type.kind, start, end: 0, children: [] };
    let word = start;
    cursor.gotoFirstChild();
    for (;;) {
      const child = isToken(type, open, word, spellings[word - start]) ? undefined : types[cursor.nodeTypeId];
      if (child?.isNamed && !child.isLeaf) {
        const node: SyntaxNode = { kind: child.kind, start: word, end: 0, children: [] };
        open.children.push(node);
        outer.push(open);
        outerTypes.push(type);
        open = node;
        type = child;
        cursor.gotoFirstChild();
        continue;
      }
      if (child?.isNamed) open.children.push({ kind: child.kind, start: word, end: word + 1, children: NO_CHILDREN });
      let isClosed = spellings[word++ - start] === type.closer;
      for (;;) {
        if (!isClosed && type.closer !== undefined && spellings[word - start] === type.closer) word++;
        else if (!isClosed && open.children.length !== type.arity && cursor.gotoNextSibling()) break;
        cursor.gotoParent();
        open.end = word;
        if (outer.length === 0) return open;
        open = outer.pop() as SyntaxNode;
        type = outerTypes.pop() as NodeType;
        isClosed = false;
      }
    }
  }

  delete(): void {
    this.cursor.delete();
  }
}

/** Whether the word is sure to be a keyword or punctuator of the open node itself. */
function isToken(type: NodeType, open: SyntaxNode, word: number, spelling: string): boolean {
  if (word === open.start) return type.startsWithToken;
  if (spelling === "," || spelling === ")" || spelling === "=") return true;
  return type.kind === "binary_expression" && word === open.children[0].end;
}

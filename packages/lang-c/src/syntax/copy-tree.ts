/** Gets a tree out of WebAssembly. Each word is one leaf, so counting leaves saves asking for any position or text. */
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
}

const LEAVES = /identifier$|^(number_literal|primitive_type|variadic_parameter)$/;
const NO_CHILDREN: SyntaxNode[] = [];
const typeTables = new WeakMap<Language, readonly NodeType[]>();

function nodeTypes(language: Language): readonly NodeType[] {
  let types = typeTables.get(language);
  if (!types) {
    types = Array.from(language.types, (name = "", id) => {
      // A string that has been a property key is interned, and compares by identity in a `switch`.
      const [kind] = Object.keys({ [name]: id });
      return { kind, isNamed: language.nodeTypeIsNamed(id), isLeaf: LEAVES.test(kind) };
    });
    typeTables.set(language, types);
  }
  return types;
}

/** Gives the children of the root one at a time, each counting its words from 0. The tree must have no errors. */
export function copyTopLevel(tree: Tree, receive: (node: SyntaxNode) => void): void {
  const types = nodeTypes(tree.language);
  const cursor = tree.walk();
  try {
    for (let more = cursor.gotoFirstChild(); more; more = cursor.gotoNextSibling()) receive(copy(cursor, types));
  } finally {
    cursor.delete();
  }
}

function copy(cursor: TreeCursor, types: readonly NodeType[]): SyntaxNode {
  let open: SyntaxNode = { kind: types[cursor.nodeTypeId].kind, start: 0, end: 0, children: [] };
  const outer: SyntaxNode[] = [];
  let word = 0;
  cursor.gotoFirstChild();
  for (;;) {
    const { kind, isNamed, isLeaf } = types[cursor.nodeTypeId];
    if (isNamed && !isLeaf) {
      const node: SyntaxNode = { kind, start: word, end: 0, children: [] };
      open.children.push(node);
      outer.push(open);
      open = node;
      cursor.gotoFirstChild();
      continue;
    }
    if (isNamed) open.children.push({ kind, start: word, end: word + 1, children: NO_CHILDREN });
    word++;
    while (!cursor.gotoNextSibling()) {
      cursor.gotoParent();
      open.end = word;
      const parent = outer.pop();
      if (!parent) return open;
      open = parent;
    }
  }
}

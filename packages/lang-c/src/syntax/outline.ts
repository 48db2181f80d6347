/**
 * The text that tree-sitter sees is an outline of the code, in which nothing is ambiguous and no extension is left:
 *
 *     static const T *f(T a) ATTRIBUTE { return (T)-a->b + sizeof "s"; }
 *
 *     int * x ( int x ) { ; }
 *                         return 0 ;
 *                                ( int ) - 0 + sizeof 0
 *
 * All the specifiers of a declaration are one `int`, `struct` or `enum`, a name is `x`, and an operand is `0`. A statement
 * is a `;` and an expression a `0`, with an outline of its own. Each word becomes exactly one leaf of the tree, and
 * carries what it stands for.
 */
import type { Diagnostic } from "@dtg/core/kit";
import type { Token } from "../preprocess/token.ts";
import type { SyntaxNode } from "./copy-tree.ts";
import type { Expression, Storage, TypeSyntax, Unreadable } from "./tree.ts";

export type Role =
  /** An `x` that the grammar needs and the code does not have. */
  | "unnamed"
  /** The `sizeof` of `sizeof ( T )`, which stands for the type alone. */
  | "type"
  /** The `enum` of `enum { x = e }`, which stands for `typeof(e)`. */
  | "typeof"
  /** The `case` of `case ( a , b ) :`, which stands for `case a ... b:`. */
  | "range"
  /** The `{` of a body whose first statement is a block of old-style parameter declarations. */
  | "oldStyle";

export interface Specifiers {
  readonly storage: Storage | undefined;
  readonly isInline: boolean;
  readonly isConst: boolean;
  /** The `struct`, `union` or `enum` of a definition, and its tag. */
  readonly keyword: Token | undefined;
  readonly tag: string | undefined;
  /** Absent where the words that follow define it. */
  readonly type: TypeSyntax | undefined;
}

export class Word {
  last: Token;
  value: Expression | undefined = undefined;
  inner: Words | undefined = undefined;
  specifiers: Specifiers | undefined = undefined;
  role: Role | undefined = undefined;

  constructor(
    public spelling: string,
    public first: Token,
  ) {
    this.last = first;
  }
}

/** The tree of a text, unless the grammar rejects it. */
export interface Shape {
  node: SyntaxNode | undefined;
}

export interface Words {
  readonly words: Word[];
  shape: Shape | undefined;
}

/** The outline of one declaration or function at file scope. */
export interface Outline extends Words {
  readonly diagnostics: Diagnostic[];
}

export function operand(value: Expression): Word {
  const word = new Word("0", value.first);
  word.last = value.last;
  word.value = value;
  return word;
}

export function unreadable(first: Token, last: Token, names: readonly Token[]): Unreadable {
  return { kind: "unreadable", first, last, names, isAssembly: false };
}

/** Stands for the words from `start` up to `end`. */
export function unreadableWords(words: readonly Word[], start: number, end: number): Unreadable {
  const names: Token[] = [];
  for (let index = start; index < end; index++) addNames(words[index], names);
  return unreadable(words[start].first, words[end - 1].last, names);
}

function addNames({ value, inner, spelling, first, role }: Word, names: Token[]): void {
  let root = value;
  while (root?.kind === "member") root = root.base;
  if (inner) for (const word of inner.words) addNames(word, names);
  else if (root?.kind === "unreadable") for (const name of root.names) names.push(name);
  else if (root?.kind === "name") names.push(root.first);
  else if (!root && spelling === "x" && !role) names.push(first);
}

/** A plain JavaScript copy of tree-sitter's tree, whose own accessors are too slow to use more than once. */

import type { Span } from "@dtg/core/kit";

export class Source {
  /** The offsets at which comments start. */
  readonly comments = new Set<number>();
  private readonly lineStarts = [0];
  private lastLine = 1;

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.lineStarts.push(at + 1);
  }

  get lineCount(): number {
    return this.lineStarts.length - (this.lineStarts.at(-1) === this.text.length ? 1 : 0);
  }

  /** Searches from the line last found, since offsets are asked for nearly in order. */
  lineAt(offset: number): number {
    const starts = this.lineStarts;
    let line = this.lastLine;
    while (line < starts.length && starts[line] <= offset) line++;
    while (starts[line - 1] > offset) line--;
    this.lastLine = line;
    return line;
  }

  lineStart(line: number): number {
    return this.lineStarts[line - 1];
  }
}

const NO_CHILDREN: readonly SyntaxNode[] = [];

/**
 * `kind` is the grammar's name for the node, or one of ours:
 *
 * - `token`: an operator or keyword, kept only where it matters;
 * - `wildcard`: `_` in a pattern;
 * - `unreadable`: code that could not be read. Its children are the identifiers that it mentions, and any blocks in it;
 * - `evaluated`: a call of `eval` or `exec`, followed by the code in its argument.
 */
export class SyntaxNode implements Span {
  /** The grammar's name for its place in its parent. */
  field = "";
  children = NO_CHILDREN;
  /** A comma stands among its children, which tells `(a,)` from `(a)`. */
  hasComma = false;
  line: number;
  column: number;
  end = 0;
  endLine = 0;
  endColumn = 0;

  constructor(
    public kind: string,
    readonly source: Source,
    public start: number,
  ) {
    this.line = source.lineAt(start);
    this.column = start - source.lineStart(this.line);
  }

  endAt(end: number): this {
    this.end = end;
    this.endLine = this.source.lineAt(end);
    this.endColumn = end - this.source.lineStart(this.endLine);
    return this;
  }

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get last(): SyntaxNode {
    return this.children[this.children.length - 1];
  }

  get isAsync(): boolean {
    return this.source.text.startsWith("async", this.start);
  }

  optional(field: string): SyntaxNode | undefined {
    for (const child of this.children) if (child.field === field) return child;
    return undefined;
  }

  /** A child that the grammar requires. Statements with errors in them never reach code that asks for one. */
  required(field: string): SyntaxNode {
    const child = this.optional(field);
    if (!child) throw new Error(`${this.kind} at line ${this.line} has no ${field}`);
    return child;
  }

  all(field: string): SyntaxNode[] {
    return this.children.filter((child) => child.field === field);
  }
}

/** A node that spans the given children. */
export function nodeOver(kind: string, children: readonly SyntaxNode[], start = children[0].start): SyntaxNode {
  const last = children[children.length - 1];
  const node = new SyntaxNode(kind, last.source, start).endAt(last.end);
  node.children = children;
  return node;
}

export function unparenthesized(node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (inner.kind === "parenthesized_expression") inner = inner.children[0];
  return inner;
}

export function isPostfix(kind: string): boolean {
  return kind === "attribute" || kind === "call" || kind === "subscript";
}

/** `a.b.c` for a name or a chain of attributes on one. */
export function dottedName(node: SyntaxNode): string | undefined {
  let suffix = "";
  let base = node;
  for (; base.kind === "attribute"; base = base.children[0]) suffix = `.${base.last.text}${suffix}`;
  return base.kind === "identifier" ? base.text + suffix : undefined;
}

/** `c` for both `c` and `a.b.c`; otherwise empty. */
export function lastName(node: SyntaxNode): string {
  if (node.kind === "attribute") return node.last.text;
  return node.kind === "identifier" ? node.text : "";
}

/** A node's code on one line, without comments, and cut short if it is longer than `limit`. */
export function oneLine(node: SyntaxNode, limit = Infinity): string {
  // Indentation and comments may take up most of the source.
  const end = Math.min(node.end, node.start + limit * 16);
  let text = node.source.text.slice(node.start, end);
  if (text.includes("\n")) {
    text = text
      .split("\n")
      .map((line, index) => withoutComment(line, node, index).replace(/\\$/, "").trim())
      .filter((line) => line !== "")
      .reduce((joined, line) => {
        if (/^[)\]}]/.test(line) || "([{".includes(joined.slice(-1))) return joined + line;
        return `${joined} ${line}`;
      }, "");
  }
  return text.length > limit || end < node.end ? `${text.slice(0, limit - 1).replace(/[\uD800-\uDBFF]$/, "")}…` : text;
}

function withoutComment(line: string, { source, start }: SyntaxNode, index: number): string {
  const offset = index === 0 ? start : source.lineStart(source.lineAt(start) + index);
  for (let at = line.indexOf("#"); at >= 0; at = line.indexOf("#", at + 1)) {
    if (source.comments.has(offset + at)) return line.slice(0, at);
  }
  return line;
}

/** Stands for the code from `start` to `end`. */
export function unreadable(source: Source, start: number, end: number, blocks: readonly SyntaxNode[] = []): SyntaxNode {
  const node = new SyntaxNode("unreadable", source, start);
  const names = new Map<string, SyntaxNode>();
  const code = source.text.slice(start, blocks[0]?.start ?? end);
  for (const { 0: name, index } of code.matchAll(/(?<![.\p{XID_Continue}])[_\p{XID_Start}]\p{XID_Continue}*/gu)) {
    if (names.has(name)) continue;
    names.set(name, new SyntaxNode("identifier", source, start + index).endAt(start + index + name.length));
  }
  node.children = [...names.values(), ...blocks];
  return node.endAt(end);
}

/** Something wrong with a file, to be reported. */
export interface Problem {
  readonly reason: "syntax-error" | "nesting-limit" | "lowering-failed";
  readonly message: string;
  readonly span: Span;
}

/** The tokens made so far, and just enough of their syntax to tell what may come next. */
import type { Piece } from "./piece.ts";

export type ScopeKind = "file" | "block" | "members" | "enumerators" | "initialiser" | "parentheses" | "subscript";

/** The inside of one pair of brackets. */
export interface Scope {
  readonly kind: ScopeKind;
  readonly parent: Scope | undefined;
  /** The text of the token before the opening bracket. */
  readonly after: string;
  /** That token ends a name, a declarator or an operand. */
  readonly afterName: boolean;
  readonly inFunction: boolean;
  /** It initialises an array. */
  readonly array: boolean;
}

const FILE: Scope = { kind: "file", parent: undefined, after: "", afterName: false, inFunction: false, array: false };
const CONTROL = new Set(["if", "while", "for", "switch"]);
/** Tokens between `struct` and `{`: a tag, attributes, an underlying type. */
const MAX_TAG_LENGTH = 16;

/** What the next token would be. `body` is the single statement that `if (…)`, `else` or a loop governs. */
export type Position = "boundary" | "body" | "inside";

export class Output {
  readonly tokens: Piece[] = [];
  /** For each token, the scope after it. It is filled on demand. */
  private readonly scopes: Scope[] = [];

  /** Removes and returns the tokens from an index on. */
  cut(from: number): Piece[] {
    if (this.scopes.length > from) this.scopes.length = from;
    return this.tokens.splice(from);
  }

  /** The scope of a token at this index. */
  scopeAt(index: number): Scope {
    const { scopes } = this;
    for (let i = scopes.length; i < index; i++) scopes.push(this.scopeAfter(i, i === 0 ? FILE : scopes[i - 1]));
    return index === 0 ? FILE : scopes[index - 1];
  }

  positionAt(index: number): Position {
    const { kind } = this.scopeAt(index);
    if (kind !== "file" && kind !== "block" && kind !== "members") return "inside";
    switch (index === 0 ? ";" : this.tokens[index - 1].text) {
      case ";":
      case "{":
        return "boundary";
      case "}":
        return this.scopeAt(index - 1).kind === "block" || this.scopeAt(index - 1) === FILE ? "boundary" : "inside";
      case ":":
        return kind === "block" && this.endsLabel(index - 1) ? "boundary" : "inside";
      case ")":
        return CONTROL.has(this.scopeAt(index - 1).after) ? "body" : "inside";
      case "else":
      case "do":
        return "body";
      default:
        return "inside";
    }
  }

  /** Whether the tokens from this index on are whole statements or declarations, in a place for such. */
  isWholeSince(start: number): boolean {
    const end = this.tokens.length;
    return (
      this.positionAt(start) === "boundary" &&
      this.positionAt(end) === "boundary" &&
      this.scopeAt(start) === this.scopeAt(end)
    );
  }

  private endsLabel(colon: number): boolean {
    for (let i = colon - 1; i >= 0; i--) {
      const { text } = this.tokens[i];
      if (text === "case") return true;
      if (text === "?") return false;
      if (text === ";" || text === "{" || text === "}" || text === ":") return i === colon - 2;
    }
    return false;
  }

  private scopeAfter(index: number, scope: Scope): Scope {
    const token = this.tokens[index];
    if (token.kind !== "punctuator") return scope;
    switch (token.text) {
      case "(":
        return this.open("parentheses", index, scope);
      case "[":
        return this.open("subscript", index, scope);
      case "{":
        return this.open(this.braceKind(index, scope), index, scope);
      case ")":
      case "]":
      case "}":
        return scope.parent ?? scope;
      default:
        return scope;
    }
  }

  private open(kind: ScopeKind, index: number, parent: Scope): Scope {
    const before = index > 0 ? this.tokens[index - 1] : undefined;
    const after = before?.text ?? "";
    const afterName = (before?.kind === "identifier" && after !== "return") || after === ")";
    const array = after === "=" && this.tokens[index - 2]?.text === "]";
    return { kind, parent, after, afterName, inFunction: parent.inFunction || kind === "block", array };
  }

  private braceKind(index: number, scope: Scope): ScopeKind {
    const before = index > 0 ? this.tokens[index - 1].text : "";
    if (before === "(") return "block";
    if (before === "=") return "initialiser";
    for (let i = index - 1; i >= 0 && i >= index - MAX_TAG_LENGTH; i--) {
      const { kind, text } = this.tokens[i];
      const inner = this.scopeAt(i);
      if (inner !== scope) {
        if (inner.parent === scope && !/^_*(attribute|declspec|[aA]lignas)/.test(inner.after)) break;
      } else if (text === "struct" || text === "union") return "members";
      else if (text === "enum") return "enumerators";
      else if (kind !== "identifier" && text !== ":" && text !== "(") break;
    }
    const compoundLiteral = before === ")" && !this.scopeAt(index - 1).afterName;
    return compoundLiteral || (scope.kind !== "file" && scope.kind !== "block") ? "initialiser" : "block";
  }
}

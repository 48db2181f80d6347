/** A file as a tree of text, directives and conditionals. It depends on the file's content alone. */
import type { Diagnostic, Location } from "@dtg/core/kit";
import { lex } from "./lexer.ts";
import { type Macro, makeMacro, parseMacro } from "./macro.ts";
import { cover, diagnostic, location, type Piece, piece, SPACED, STARTS_LINE } from "./piece.ts";

/** Conditionals are walked by recursion. The standard asks for 63 levels. */
const MAX_CONDITIONAL_DEPTH = 200;

export interface Source {
  readonly path: string;
  readonly tokens: readonly Piece[];
  readonly nodes: readonly Node[];
  readonly diagnostics: readonly Diagnostic[];
  readonly lineCount: number;
}

export type Node =
  | { readonly kind: "text"; readonly from: number; readonly to: number }
  | { readonly kind: "define"; readonly macro: Macro }
  | { readonly kind: "undef" | "push" | "pop"; readonly name: string }
  | { readonly kind: "error" }
  | { readonly kind: "flaw"; readonly diagnostic: Diagnostic }
  | Include
  | Conditional;

export interface Include {
  readonly kind: "include";
  readonly operand: readonly Piece[];
  readonly next: boolean;
  readonly at: Location;
}

export interface Conditional {
  readonly kind: "conditional";
  readonly branches: Branch[];
  /** The token after `#endif`, before expansion, unless a directive comes first. */
  following: Piece | undefined;
}

export interface Branch {
  /** As after `#if`. Absent for `#else`. */
  readonly test: readonly Piece[] | undefined;
  readonly at: Location;
  readonly nodes: Node[];
}

/** Whether the nodes may make tokens. */
export function holdsCode(nodes: readonly Node[]): boolean {
  return nodes.some((node) =>
    node.kind === "conditional"
      ? node.branches.some((branch) => holdsCode(branch.nodes))
      : node.kind === "text" || node.kind === "include",
  );
}

/** Directives that leave no trace in the tokens. `#line` is among them, because spans name what the user wrote. */
const IGNORED = new Set(["warning", "line", "ident", "sccs", "assert", "unassert", "import", "using"]);

function definedTest(name: Piece, negated: boolean): Piece[] {
  const word = (text: string) =>
    piece(text === "defined" ? "identifier" : "punctuator", text, name.at, undefined, undefined, 0);
  const operand = piece(name.kind, name.text, name.at, undefined, undefined, 0);
  return (negated ? [word("!")] : []).concat(word("defined"), word("("), operand, word(")"));
}

class Builder {
  readonly root: Node[] = [];
  readonly open: Conditional[] = [];
  readonly diagnostics: Diagnostic[] = [];
  /** `#pragma once` acts as an include guard with this name, which no program can spell. */
  once: Piece | undefined;
  /** Levels of conditionals that are open beyond the limit. What they hold is dropped. */
  private excess = 0;

  add(node: Node): void {
    if (this.excess === 0) (this.open.at(-1)?.branches.at(-1)?.nodes ?? this.root).push(node);
  }

  directive(name: Piece, operand: Piece[], at: Location, following: Piece | undefined): void {
    const flaw = (found: Diagnostic) => this.add({ kind: "flaw", diagnostic: found });
    const test = () =>
      name.text.endsWith("def") && operand.length > 0 ? definedTest(operand[0], name.text.endsWith("ndef")) : operand;
    switch (name.text) {
      case "if":
      case "ifdef":
      case "ifndef":
        this.begin({ test: test(), at, nodes: [] });
        break;
      case "elif":
      case "elifdef":
      case "elifndef":
      case "else":
        this.alternative(name.text, { test: name.text === "else" ? undefined : test(), at, nodes: [] });
        break;
      case "endif":
        this.finish(at, following);
        break;
      case "define": {
        const macro = parseMacro(operand, at, flaw);
        if (macro) this.add({ kind: "define", macro });
        break;
      }
      case "undef":
        if (operand.length > 0) this.add({ kind: "undef", name: operand[0].text });
        break;
      case "include":
      case "include_next":
        this.add({ kind: "include", operand, next: name.text === "include_next", at });
        break;
      case "pragma":
        this.pragma(operand, at);
        break;
      case "error":
        this.add({ kind: "error" });
        break;
      case "embed":
        this.add({
          kind: "flaw",
          diagnostic: diagnostic("info", "ignored-embed", "The bytes of #embed are not read.", at),
        });
        break;
      default:
        if (name.kind === "number" || IGNORED.has(name.text)) break;
        flaw(diagnostic("warning", "invalid-directive", `#${name.text} is not a directive, and is ignored.`, at));
    }
  }

  unbalanced(message: string, at: Location): void {
    this.diagnostics.push(diagnostic("error", "unbalanced-conditional", message, at));
  }

  private begin(branch: Branch): void {
    if (this.open.length < MAX_CONDITIONAL_DEPTH) {
      const conditional: Conditional = { kind: "conditional", branches: [branch], following: undefined };
      this.add(conditional);
      this.open.push(conditional);
    } else if (this.excess++ === 0) {
      const message = `Conditionals nest more than ${MAX_CONDITIONAL_DEPTH} deep; this one is skipped.`;
      this.diagnostics.push(diagnostic("error", "conditional-depth", message, branch.at));
    }
  }

  private alternative(name: string, branch: Branch): void {
    if (this.excess > 0) return;
    const branches = this.open.at(-1)?.branches;
    if (!branches) this.unbalanced(`#${name} has no #if, and is ignored.`, branch.at);
    else if (!branches[branches.length - 1].test) this.unbalanced(`#${name} follows #else, and is ignored.`, branch.at);
    else branches.push(branch);
  }

  private finish(at: Location, following: Piece | undefined): void {
    if (this.excess > 0) {
      this.excess--;
      return;
    }
    const conditional = this.open.pop();
    if (conditional) conditional.following = following;
    else this.unbalanced("#endif has no #if, and is ignored.", at);
  }

  private pragma(operand: readonly Piece[], at: Location): void {
    const name = operand.at(0)?.text;
    if (name === "once") {
      this.once = piece("identifier", `once:${at.file}`, at, undefined, undefined, SPACED);
      this.add({ kind: "define", macro: makeMacro(this.once.text, at, undefined, false, [], false) });
    } else if ((name === "push_macro" || name === "pop_macro") && operand.at(2)?.kind === "string") {
      this.add({ kind: name === "push_macro" ? "push" : "pop", name: operand[2].text.slice(1, -1) });
    }
  }
}

const startsDirective = (token: Piece) => (token.flags & STARTS_LINE) !== 0 && token.text === "#";

export function parseSource(path: string, text: string): Source {
  const { tokens, flaws, diagnostics, lineCount } = lex(path, text);
  const builder = new Builder();
  for (let from = 0, to = 0; from < tokens.length; from = to) {
    if (startsDirective(tokens[from])) {
      for (to++; to < tokens.length && (tokens[to].flags & STARTS_LINE) === 0; ) to++;
      if (to === from + 1) continue;
      // A message that runs on without a backslash goes unnoticed by its author, as no compiler gets past it.
      if (tokens[from + 1].text === "error") while (tokens[to]?.kind === "string") to++;
      const following = to < tokens.length && !startsDirective(tokens[to]) ? tokens[to] : undefined;
      builder.directive(
        tokens[from + 1],
        tokens.slice(from + 2, to),
        cover(tokens[from].at, tokens[to - 1].at),
        following,
      );
      continue;
    }
    for (; to < tokens.length && !startsDirective(tokens[to]); to++) {
      const flaw = tokens[to].kind === "other" ? flaws.get(to) : undefined;
      if (flaw) builder.add({ kind: "flaw", diagnostic: flaw });
    }
    builder.add({ kind: "text", from, to });
  }
  for (const { branches } of builder.open) {
    builder.unbalanced("This #if has no #endif; it is taken to end with the file.", branches[0].at);
  }
  let nodes = builder.root;
  if (builder.once) {
    const guard = { test: definedTest(builder.once, true), at: location(path, 1, 0, 1, 0), nodes };
    nodes = [{ kind: "conditional", branches: [guard], following: undefined }];
  }
  return { path, tokens, nodes, diagnostics: diagnostics.concat(builder.diagnostics), lineCount };
}

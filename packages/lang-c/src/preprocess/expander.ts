/** Scans text for macros and replaces them (C17 6.10.3). */
import { type Fork, likelyLeaf, type MacroTable, narrow } from "./bindings.ts";
import { keepOperand, literalFor, placeLiteral } from "./builtins.ts";
import { type Alternative, Writer } from "./choice.ts";
import type { Facts } from "./facts.ts";
import type { Open } from "./formula.ts";
import { Input } from "./input.ts";
import type { Macro } from "./macro.ts";
import type { Output } from "./output.ts";
import { append, cover, diagnostic, PAINTED, type Piece, painted, type Report } from "./piece.ts";
import { type Replacement, type Substituter, Substitution, splitArguments, type Use } from "./substitute.ts";
import type { Arm } from "./token.ts";
import { definitionFor, formOf, maySpell, type Place, placeInArgument, placeInOutput, rivalsOf } from "./uncertain.ts";

/** Tokens copied for one use in the text. Tables made by X-macros reach some tens of thousands. */
const USE_BUDGET = 1_000_000;
/** The same for a file, with the tokens of its headers. An amalgamation of 250,000 lines has about a million. */
export const FILE_BUDGET = 8_000_000;
/** Arguments are expanded by recursion, so calls in calls must not exhaust the stack. */
const MAX_ARGUMENT_DEPTH = 200;
/** A macro that passes a limit this often is not tried again, which saves the file's budget for the others. */
const MAX_FAILURES = 2;
/** An unterminated call of more tokens counts as a failure, since each one reads all that follows it. */
const LONG_CALL = 1000;

/** Abandons one use of a macro. It never leaves this file. */
class Overrun {
  readonly reason: string;
  readonly problem: string;

  constructor(reason: string, problem: string) {
    this.reason = reason;
    this.problem = problem;
  }
}

/** `text` may end inside a call that goes on after a directive; `closed` may not; `condition` knows `defined`. */
export type Mode = "text" | "closed" | "condition";

export class Expander implements Substituter {
  readonly macros: MacroTable;
  readonly facts: Facts;
  readonly output: Output;
  readonly report: Report;
  /** Work done for the whole file. */
  spent = 0;
  /** Counts the results that depend on more than macros and facts, and that a header therefore cannot share. */
  impurities = 0;
  private undecided: Open | undefined;
  private readonly hidden = new Set<string>();
  private readonly failures = new Map<string, number>();
  /** The macros whose arguments are being expanded, outermost first. */
  private readonly callers: Macro[] = [];
  private mode: Mode = "text";
  /** Choices do not nest, so their size is bounded by that of one expansion. */
  private choosing = false;
  private limit = 0;
  private counter = 0;
  private openCall = -1;

  constructor(macros: MacroTable, facts: Facts, output: Output, report: Report) {
    this.macros = macros;
    this.facts = facts;
    this.output = output;
    this.report = report;
  }

  /** Returns where in `out` a call begins that the text leaves open, copied there as it is; otherwise -1. */
  expand(tokens: readonly Piece[], from: number, to: number, arm: Arm | undefined, out: Piece[], mode: Mode): number {
    const input = new Input(tokens, from, to, this.hidden, arm);
    this.mode = mode;
    this.openCall = -1;
    let start = from;
    let written = out.length;
    for (;;) {
      try {
        for (let token = input.next(); token !== undefined; token = input.next()) {
          if (token.kind !== "identifier") {
            out.push(token);
            continue;
          }
          if (input.inText) {
            start = input.position - 1;
            written = out.length;
            this.limit = this.spent + USE_BUDGET;
          }
          this.identifier(token, input, out);
        }
        return this.openCall;
      } catch (error) {
        if (!(error instanceof Overrun)) throw error;
        if (out === this.output.tokens) this.output.cut(written);
        else out.length = written;
        this.abandon(error, tokens[start], input, start, out);
      }
    }
  }

  /** For the operand of a directive. */
  expandOperand(tokens: readonly Piece[], mode: Mode): Piece[] {
    const out: Piece[] = [];
    this.expand(tokens, 0, tokens.length, undefined, out, mode);
    return out;
  }

  /** The first open test that chose between definitions in the last condition. */
  takeUndecided(): Open | undefined {
    const { undecided } = this;
    this.undecided = undefined;
    return undecided;
  }

  expandArgument(tokens: readonly Piece[], macro: Macro): Replacement {
    const input = new Input(tokens, 0, tokens.length, this.hidden, undefined);
    return { tokens: this.drain(input, macro), spaceAfter: input.space };
  }

  /** Expands an input on behalf of a macro, apart from what follows. */
  private drain(input: Input, macro: Macro): Piece[] {
    if (this.callers.length >= MAX_ARGUMENT_DEPTH) {
      throw new Overrun("macro-depth", `calls nest more than ${MAX_ARGUMENT_DEPTH} deep in its arguments`);
    }
    this.callers.push(macro);
    const out: Piece[] = [];
    for (let token = input.next(); token !== undefined; token = input.next()) {
      if (token.kind === "identifier") this.identifier(token, input, out);
      else out.push(token);
    }
    this.callers.pop();
    return out;
  }

  spend(amount: number): void {
    this.spent += amount;
    if (this.spent > this.limit) throw new Overrun("macro-budget", `it grows beyond ${USE_BUDGET} tokens`);
  }

  private fail(name: Piece): void {
    this.impurities++;
    this.failures.set(name.text, (this.failures.get(name.text) ?? 0) + 1);
  }

  /** Keeps the text of a use as it was written. */
  private abandon(overrun: Overrun, name: Piece, input: Input, start: number, out: Piece[]): void {
    const end = input.position;
    this.callers.length = 0;
    this.choosing = false;
    this.fail(name);
    this.report(diagnostic("error", overrun.reason, `${name.text} is not expanded: ${overrun.problem}.`, name.at));
    for (input.rewind(start); input.position < end; ) out.push(painted(input.next() ?? name));
  }

  private identifier(name: Piece, input: Input, out: Piece[]): void {
    const binding = (name.flags & PAINTED) === 0 ? this.macros.get(name.text) : undefined;
    if (binding === undefined || binding.kind === "undefined") {
      out.push(name);
      if (this.mode === "condition") keepOperand(name.text, input, out);
      return;
    }
    const macro = binding.kind === "macro" ? binding : this.choose(binding, name);
    if (
      macro === undefined ||
      (macro.parameters !== undefined && !this.hidden.has(name.text) && input.peek()?.text !== "(")
    ) {
      out.push(name);
    } else if (macro.builtin) {
      this.builtin(name, input, out);
    } else if (this.hidden.has(name.text)) {
      const message = `${name.text} refers to itself, and is left as it is there.`;
      if (name.definedAt) this.report(diagnostic("info", "recursive-macro", message, macro.at));
      out.push(painted(name));
    } else if (this.isBarred(name)) {
      out.push(name);
    } else {
      this.replace(macro, binding.kind === "fork" ? binding : undefined, name, input, out);
    }
  }

  private choose(binding: Fork, name: Piece): Macro | undefined {
    if (this.mode !== "condition") return definitionFor(name.text, binding, this.facts);
    const open = narrow(binding, this.facts);
    if (open?.kind === "fork") this.undecided ??= open.test;
    const leaf = likelyLeaf(open, this.facts);
    return leaf?.kind === "macro" ? leaf : undefined;
  }

  private isBarred(name: Piece): boolean {
    if (this.spent > FILE_BUDGET) {
      const message = `Macros have made more than ${FILE_BUDGET} tokens; no more are expanded in this file.`;
      if (!this.failures.has("")) this.report(diagnostic("error", "macro-budget", message, name.at));
      this.failures.set("", 1);
    } else if (this.failures.size === 0 || (this.failures.get(name.text) ?? 0) < MAX_FAILURES) {
      return false;
    }
    this.impurities++;
    return true;
  }

  private replace(macro: Macro, fork: Fork | undefined, name: Piece, input: Input, out: Piece[]): void {
    const call = macro.parameters ? this.readCall(name, input, out) : [];
    if (!call) return;
    const use: Use = { name, call, at: call.length > 0 ? cover(name.at, call[call.length - 1].at) : name.at };
    const written = splitArguments(macro, call);
    if (!written) {
      const message = `${name.text} is not expanded: it is given the wrong number of arguments.`;
      this.report(diagnostic("warning", "macro-arguments", message, use.at));
      out.push(painted(name));
      input.push("", call, false);
      return;
    }
    if (fork?.varied && this.writeChoice(macro, fork, use, input, out)) return;
    const { tokens, spaceAfter } = new Substitution(macro, use, written, this);
    input.push(name.text, tokens, spaceAfter);
  }

  private placeOf(out: readonly Piece[]): Place | undefined {
    const { output, callers } = this;
    if (this.choosing || this.mode === "condition") return undefined;
    if (callers.length === 0) return out === output.tokens ? placeInOutput(output) : undefined;
    const inFunction = output.scopeAt(output.tokens.length).inFunction;
    return inFunction && !maySpell(callers, this.macros, this.facts) ? placeInArgument(out) : undefined;
  }

  /** Expands a use by several definitions, if they fit one form of choice. */
  private writeChoice(chosen: Macro, fork: Fork, use: Use, input: Input, out: Piece[]): boolean {
    const place = this.placeOf(out);
    const rivals = place ? rivalsOf(chosen, fork, this.facts) : [];
    if (!place || rivals.length < 2) return false;
    const next = input.peek();
    const alternatives: Alternative[] = [];
    for (const { macro, condition } of rivals) {
      const written = splitArguments(macro, use.call);
      if (!written) return false;
      const alone = new Input([], 0, 0, this.hidden, undefined);
      this.choosing = true;
      alone.push(macro.name, new Substitution(macro, use, written, this).tokens, false);
      const tokens = this.drain(alone, macro);
      this.choosing = false;
      // It may name a macro whose arguments follow the use.
      if (next?.text === "(" && this.macros.get(tokens.at(-1)?.text ?? "")) return false;
      alternatives.push({ tokens, condition });
    }
    const form = formOf(alternatives, place, next);
    if (!form) return false;
    new Writer(out, use.at, chosen.at, use.name.arm)[form](alternatives);
    if (form === "statements" && next?.text === ";") input.next();
    return true;
  }

  /** Reads from `(` to its `)`. If the input ends first, deals with what it has read and returns nothing. */
  private readCall(name: Piece, input: Input, out: Piece[]): Piece[] | undefined {
    const call: Piece[] = [];
    let depth = 0;
    for (let token = input.nextPainted(); token !== undefined; token = input.nextPainted()) {
      call.push(token);
      if (token.text === "(") depth++;
      else if (token.text === ")" && --depth === 0) break;
    }
    if (depth === 0) {
      this.spend(call.length);
      return call;
    }
    this.spent += call.length;
    if (this.mode === "text" && this.callers.length === 0) {
      this.openCall = out.length;
      out.push(name);
      append(out, call);
    } else {
      const message = `${name.text} is not expanded: its arguments have no closing parenthesis.`;
      this.report(diagnostic("error", "unterminated-macro-call", message, name.at));
      if (call.length > LONG_CALL) this.fail(name);
      // What follows is text again, where each use has a budget of its own.
      if (this.callers.length === 0) this.limit = Math.max(this.limit, this.spent + USE_BUDGET + call.length);
      out.push(painted(name));
      input.push("", call, false);
    }
    return undefined;
  }

  private builtin(name: Piece, input: Input, out: Piece[]): void {
    if (name.text === "__COUNTER__") {
      this.impurities++;
      out.push(literalFor(name, "number", String(this.counter++)));
    } else if ((name.text === "_Pragma" || name.text === "__pragma") && input.peek()?.text === "(") {
      this.readCall(name, input, out);
    } else {
      out.push(placeLiteral(name));
      if (this.mode === "condition") keepOperand(name.text, input, out);
    }
  }
}

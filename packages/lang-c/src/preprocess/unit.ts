/** Walks one file and the headers that it includes. */
import type { Location } from "@dtg/core/kit";
import { type Binding, MacroTable, UNDEFINED } from "./bindings.ts";
import type { Cache } from "./cache.ts";
import { runConditional, type Walker } from "./conditional.ts";
import type { Environment } from "./environment.ts";
import { Expander, FILE_BUDGET, type Mode } from "./expander.ts";
import { Facts } from "./facts.ts";
import { Findings } from "./findings.ts";
import { atom, type Formula } from "./formula.ts";
import { hashText } from "./hash.ts";
import { Output } from "./output.ts";
import { claim, diagnostic, type Piece, withArm } from "./piece.ts";
import { applies, type Recording, record, replay } from "./recording.ts";
import { type HeaderName, headerName } from "./search.ts";
import type { Include, Node, Source } from "./source.ts";
import { isStandardHeader } from "./system.ts";
import type { Arm } from "./token.ts";

/** Includes and conditionals inside one another, which are walked by recursion. Real code stays below 60. */
const MAX_NESTING = 200;
/** A file may include itself with other macros, as templates in C do, but only so often. */
const MAX_SELF_INCLUSION = 8;
/** What an `#include` costs of the file's budget besides its tokens, so that empty headers cannot multiply for ever. */
const INCLUDE_COST = 200;
/** Directives inside the arguments of one macro call. With more, the call is taken to be unterminated. */
const MAX_CALL_INTERRUPTIONS = 200;

interface OpenFile {
  readonly source: Source;
  /** Of the macro table when the file was entered. */
  readonly mark: number;
}

export class Unit implements Walker {
  readonly expander: Expander;
  findings = new Findings();
  arm: Arm | undefined;
  private readonly environment: Environment;
  private readonly cache: Cache;
  private readonly output = new Output();
  private readonly loaded = new Map<string, Source | undefined>();
  private readonly pushed = new Map<string, Binding[]>();
  private readonly files: OpenFile[] = [];
  private nesting = 0;
  /** Where in the output the innermost undecided arm begins. */
  private armStart = 0;
  /** Where in the output a macro call begins that a directive has interrupted, or -1. From there on it is raw text. */
  private openCall = -1;
  private interruptions = 0;

  constructor(environment: Environment, cache: Cache) {
    this.environment = environment;
    this.cache = cache;
    this.expander = new Expander(new MacroTable(cache.bindings), new Facts(), this.output, (found) =>
      this.findings.report(found),
    );
    for (const found of cache.diagnostics) this.findings.report(found);
  }

  read(source: Source): void {
    for (const found of source.diagnostics) this.findings.report(found);
    const inCall = this.openCall >= 0;
    this.files.push({ source, mark: this.expander.macros.mark() });
    this.walk(source.nodes);
    if (!inCall && this.openCall >= 0) this.retryCall("closed");
    this.files.pop();
  }

  walk(nodes: readonly Node[]): void {
    const { macros } = this.expander;
    this.nesting++;
    for (const node of nodes) {
      switch (node.kind) {
        case "text":
          this.text(node.from, node.to);
          break;
        case "define":
          macros.set(node.macro.name, node.macro);
          break;
        case "undef":
          macros.set(node.name, UNDEFINED);
          break;
        case "push":
        case "pop":
          this.pushOrPop(node.kind, node.name);
          break;
        case "include":
          this.include(node);
          break;
        case "conditional":
          runConditional(node, this);
          break;
        case "flaw":
          this.findings.report(node.diagnostic);
          break;
        case "error":
          break;
      }
    }
    this.nesting--;
  }

  walkArm(nodes: readonly Node[], arm: Arm): Piece | undefined {
    const { armStart, openCall } = this;
    this.arm = arm;
    this.armStart = this.output.tokens.length;
    this.walk(nodes);
    const opened = this.openCall >= this.armStart ? this.output.tokens[this.openCall] : undefined;
    this.arm = arm.parent;
    this.armStart = armStart;
    this.openCall = openCall;
    return opened;
  }

  resumeCall(name: Piece | undefined, from: number): void {
    if (name) this.openCall = this.output.tokens.indexOf(name, from);
    else if (this.openCall >= this.armStart) this.retryCall("text");
  }

  readonly hasInclude = (operand: readonly Piece[], next: boolean): Formula => {
    const header = headerName(operand);
    if (header && this.find(header, next)) return true;
    return atom(hashText(`include ${header?.name}`), header !== undefined && isStandardHeader(header.name));
  };

  private get source(): Source {
    return this.files[this.files.length - 1].source;
  }

  private text(from: number, to: number): void {
    const { tokens } = this.source;
    // The first file is not in the cache and is walked once, so its tokens need no copies.
    const arm = this.files.length > 1 ? this.arm : undefined;
    if (this.arm && !arm) claim(tokens, from, to, this.arm);
    if (this.openCall < 0) {
      this.openCall = this.expander.expand(tokens, from, to, arm, this.output.tokens, "text");
      this.interruptions = 0;
      return;
    }
    for (let i = from; i < to; i++) this.output.tokens.push(arm ? withArm(tokens[i], arm) : tokens[i]);
    // Arms inside a call are joined first, so that the call sees one list of arguments.
    if (this.openCall >= this.armStart) this.retryCall("text");
  }

  private retryCall(mode: Mode): void {
    const raw = this.output.cut(this.openCall);
    const patient = ++this.interruptions <= MAX_CALL_INTERRUPTIONS;
    this.openCall = this.expander.expand(raw, 0, raw.length, undefined, this.output.tokens, patient ? mode : "closed");
    if (this.output.tokens[this.openCall] !== raw[0]) this.interruptions = 0;
  }

  private pushOrPop(kind: "push" | "pop", name: string): void {
    const { macros } = this.expander;
    const stack = this.pushed.get(name) ?? [];
    this.pushed.set(name, stack);
    this.expander.impurities++;
    if (kind === "push") stack.push(macros.get(name));
    else if (stack.length > 0) macros.set(name, stack.pop());
  }

  private load(path: string): Source | undefined {
    if (!this.loaded.has(path)) {
      const content = path.startsWith("<")
        ? this.environment.substitutes.get(path.slice(1, -1))
        : this.environment.read(path);
      this.loaded.set(path, content === undefined ? undefined : this.cache.source(path, content));
    }
    return this.loaded.get(path);
  }

  private find(header: HeaderName, next: boolean): Source | undefined {
    for (const path of this.cache.search.candidates(header, this.source.path, next)) {
      const source = this.load(path);
      this.findings.consulted.set(path, source);
      if (source && !(next && this.files.some((file) => file.source.path === path))) return source;
    }
    return undefined;
  }

  private include({ operand, next, at }: Include): void {
    const header = headerName(operand) ?? headerName(this.expander.expandOperand(operand, "closed"));
    if (!header) {
      // The build may well define the macro that names the header.
      if (operand[0]?.kind === "identifier") this.findings.missing.add(operand[0].text);
      else this.findings.report(diagnostic("warning", "invalid-directive", "This #include names no file.", at));
      return;
    }
    if (next) this.expander.impurities++;
    let source = this.find(header, next);
    if (source) {
      if (this.admits(source, at)) this.findings.included.add(source.path);
      else return;
    } else {
      this.findings.missing.add(header.name);
      source = this.load(`<${header.name}>`);
      if (!source || !this.admits(source, at)) return;
    }
    this.enter(source);
  }

  private admits(source: Source, at: Location): boolean {
    const refuse = (reason: string, problem: string) => {
      this.expander.impurities++;
      this.findings.report(diagnostic("error", reason, `${source.path} is not included here: ${problem}.`, at));
      return false;
    };
    const open = this.files.filter((file) => file.source.path === source.path);
    if (open.length >= MAX_SELF_INCLUSION || open.at(-1)?.mark === this.expander.macros.mark()) {
      return refuse("include-cycle", "it includes itself without end");
    }
    if (this.nesting >= MAX_NESTING)
      return refuse("include-depth", `includes and conditionals nest ${MAX_NESTING} deep`);
    if (this.expander.spent > FILE_BUDGET) return refuse("include-budget", `the file has passed ${FILE_BUDGET} tokens`);
    return true;
  }

  private enter(source: Source): void {
    const { expander, output } = this;
    const start = output.tokens.length;
    expander.spent += INCLUDE_COST;
    // Anywhere else, how arms are joined depends on the tokens before the `#include`.
    if (this.openCall >= 0 || output.scopeAt(start).kind !== "file" || output.positionAt(start) !== "boundary") {
      this.readHeader(source);
      return;
    }
    let recording = this.cache.recordings(source).find((known) => this.isCurrent(known));
    if (recording) {
      replay(recording, expander, this.arm);
    } else {
      const { findings } = this;
      const { impurities } = expander;
      this.findings = new Findings();
      recording = record(expander, this.arm, this.findings, () => this.readHeader(source));
      this.findings = findings;
      if (expander.impurities === impurities) this.cache.keep(source, recording);
    }
    this.findings.absorb(recording.findings);
  }

  private readHeader(source: Source): void {
    const { spent } = this.expander;
    const start = this.output.tokens.length;
    this.read(source);
    // Its tokens count once: those of its own headers and macros are already paid for.
    this.expander.spent = Math.max(this.expander.spent, spent + this.output.tokens.length - start);
  }

  private isCurrent(recording: Recording): boolean {
    if (this.expander.spent + recording.spent > FILE_BUDGET || !applies(recording, this.expander)) return false;
    for (const [path, source] of recording.findings.consulted) if (this.load(path) !== source) return false;
    return true;
  }
}

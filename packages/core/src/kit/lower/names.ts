import type { Node } from "web-tree-sitter";
import { type DraftValue, UNSET, type Variable } from "../../ir/draft.ts";
import { Access, NameScope, Op, type Span } from "../../ir/unit.ts";
import { memo } from "../../support/groups.ts";
import { BasicType, CELL_VALUE, Operation, PASSED_ON } from "../vocabulary.ts";
import { type Binding, type Frame, type Scope, scopeWithin } from "./frame.ts";
import type { Survey } from "./survey.ts";
import { spanOf, ValueCode } from "./values.ts";

const NAME = /^[\p{L}_$@][\p{L}\p{N}_$]*$/u;
const LONGEST_NAME = 100;

/**
 * The part of `Code` that knows lexical scopes. A variable lives in SSA form unless other functions use it. Then one of
 * the top-level code becomes a name of the file, one that never changes is copied into each closure, and any other is
 * kept in a cell. A name that nothing declares belongs to the whole program.
 */
export abstract class NameCode extends ValueCode {
  /** @internal */
  protected abstract readonly survey: Survey;
  /** @internal */
  protected current: Scope = scopeWithin(undefined);
  /** @internal */
  protected readonly fileNames = new Set<string>();
  private readonly globals = new Map<string, Variable>();

  /** What `lower` declares, labels included, is not seen afterwards. */
  scope<T>(lower: () => T): T {
    const outer = this.current;
    this.current = scopeWithin(outer);
    const result = lower();
    for (const block of this.current.labels.values()) this.builder.seal(block);
    this.current = outer;
    return result;
  }

  /** A new variable in the present scope. Declare it with null and then `write` it, if its own value may mention it. */
  declare(node: Node, value: DraftValue, name = node.text): void {
    this.initialise(this.bind(node, name), value, spanOf(node));
  }

  isDeclared(name: string): boolean {
    return this.find(name) !== undefined;
  }

  read(node: Node, name = node.text): DraftValue {
    const { builder } = this;
    const span = spanOf(node);
    const binding = this.use(name);
    if (!binding) return this.readGlobal(node, name);
    const { variable, fileName, cell } = binding;
    if (cell)
      return builder.name(
        variable,
        builder.emit(Op.load, span, [builder.read(cell)], CELL_VALUE, Access.internal),
        span,
      );
    if (fileName === undefined || this.isTracked(binding)) return builder.read(variable);
    return builder.name(variable, builder.emit(Op.readName, span, [], fileName), span);
  }

  write(node: Node, value: DraftValue, name = node.text): void {
    const span = spanOf(node);
    const binding = this.use(name);
    if (!binding) {
      this.writeGlobal(node, value, name);
      return;
    }
    binding.facts.isReassigned = true;
    binding.facts.isWrittenElsewhere ||= binding.frame !== this.frame;
    this.assign(binding, value, span);
  }

  /** A name of the whole program, even where a variable hides it. */
  readGlobal(node: Node, name = node.text): DraftValue {
    const span = spanOf(node);
    return this.builder.name(
      this.global(name),
      this.builder.emit(Op.readName, span, [], name, NameScope.program),
      span,
    );
  }

  writeGlobal(node: Node, value: DraftValue, name = node.text): void {
    const span = spanOf(node);
    this.builder.emit(Op.writeName, span, [this.builder.name(this.global(name), value, span)], name, NameScope.program);
  }

  /**
   * Offers a value to files that import this one, as a member of its module. Given the name of a variable of the
   * top-level code, the member is that variable: each side sees what the other writes.
   */
  export(node: Node, name: string, offered: DraftValue | string): void {
    const binding = typeof offered === "string" ? this.find(offered) : undefined;
    const value = typeof offered === "string" ? this.read(node, offered) : offered;
    if (binding && !binding.frame.parent) {
      binding.facts.isCaptured = binding.facts.isWrittenElsewhere = true;
      binding.facts.exportedAs.add(name);
    }
    this.fileNames.add(name);
    this.survey.exported.add(name);
    if (binding?.fileName !== name) this.builder.emit(Op.writeName, spanOf(node), [value], name);
  }

  /** Offers the members of an imported module too, unless this file exports the same name. */
  exportAll(node: Node, module: DraftValue): void {
    this.fileNames.add(PASSED_ON);
    this.builder.emit(Op.writeName, spanOf(node), [module], PASSED_ON);
  }

  /** For a node that the frontend does not know. It is reported, and the variables that it mentions enter a gap. */
  unsupported(node: Node): DraftValue {
    if (!node.isError) this.unit.report("warning", "unsupported-syntax", `${node.type} is not lowered`, spanOf(node));
    const mentioned = new Map<string, Node>();
    for (const pending = [node]; pending.length > 0; ) {
      const inner = pending.pop() as Node;
      const text = inner.endIndex - inner.startIndex > LONGEST_NAME ? "" : inner.text;
      // A name that nothing declares may be a global.
      if (this.isDeclared(text) || NAME.test(text)) mentioned.set(text, inner);
      for (const child of inner.namedChildren) if (child) pending.push(child);
    }
    const values = [...mentioned.values()].map((name) => this.read(name)).filter((value) => value !== UNSET);
    return this.operation(node, Operation.unreadable, values);
  }

  /** @internal */
  protected bind(node: Node, name: string): Binding {
    const { frame } = this;
    const facts = this.survey.variable(node, name);
    const isOfFile = facts.isCaptured && !frame.parent;
    const binding: Binding = {
      variable: { name, kind: isOfFile ? "global" : "local" },
      frame,
      facts,
      fileName: isOfFile ? ([...facts.exportedAs][0] ?? this.freshFileName(name)) : undefined,
      cell: facts.isCaptured && facts.isReassigned && !isOfFile ? frame.builder.temporary() : undefined,
    };
    this.current.bindings.set(name, binding);
    return binding;
  }

  /** @internal */
  protected initialise(binding: Binding, value: DraftValue, span: Span): void {
    const { builder } = this;
    if (binding.cell) builder.write(binding.cell, builder.emit(Op.allocate, span, [], BasicType.object));
    this.assign(binding, value, span);
  }

  /** @internal The variables in sight that a function captures. */
  protected capturedBy({ captures }: Frame["facts"]): Binding[] {
    const found: Binding[] = [];
    for (let scope: Scope | undefined = this.current; scope; scope = scope.parent)
      for (const binding of scope.bindings.values()) if (captures.has(binding.facts)) found.push(binding);
    return found;
  }

  private assign(binding: Binding, value: DraftValue, span: Span): void {
    const { builder } = this;
    const { variable, fileName, cell } = binding;
    const state =
      value.variable === variable && value.op === Op.parameter && cell ? value : builder.name(variable, value, span);
    if (cell) builder.emit(Op.store, span, [builder.read(cell), state], CELL_VALUE, Access.internal);
    else if (fileName !== undefined && !this.isTracked(binding))
      for (const name of new Set([fileName, ...binding.facts.exportedAs]))
        builder.emit(Op.writeName, span, [state], name);
    else {
      builder.write(variable, state);
      if (fileName !== undefined) builder.publish(fileName, state, span);
    }
  }

  /** Whether this function sees every write of a name of the file, and so can keep it in SSA form. */
  private isTracked({ frame, facts }: Binding): boolean {
    return frame === this.frame && !facts.isWrittenElsewhere;
  }

  private find(name: string): Binding | undefined {
    let scope: Scope | undefined = this.current;
    while (scope && !scope.bindings.has(name)) scope = scope.parent;
    return scope?.bindings.get(name);
  }

  private use(name: string): Binding | undefined {
    const binding = this.find(name);
    if (!binding || binding.frame === this.frame) return binding;
    binding.facts.isCaptured = true;
    if (binding.frame.parent)
      for (let frame: Frame | undefined = this.frame; frame && frame !== binding.frame; frame = frame.parent)
        frame.facts.captures.add(binding.facts);
    return binding;
  }

  private global(name: string): Variable {
    return memo(this.globals, name, () => ({ name, kind: "global" }));
  }

  /** Variables may shadow each other, and none is to be taken for an export. */
  private freshFileName(name: string): string {
    let fresh = name;
    for (let count = 2; this.fileNames.has(fresh) || this.survey.exported.has(fresh); count++)
      fresh = `${name}~${count}`;
    this.fileNames.add(fresh);
    return fresh;
  }
}

import type { Node } from "web-tree-sitter";
import { DraftValue, type Operand } from "../../ir/draft.ts";
import { FunctionBuilder, type Truth } from "../../ir/function-builder.ts";
import { Access, NONE, Op, type ParameterInfo, SPREAD, type Unit } from "../../ir/unit.ts";
import type { UnitBuilder } from "../../ir/unit-builder.ts";
import { BasicType, MODULE_VALUE } from "../vocabulary.ts";
import { ControlCode } from "./control.ts";
import { type Binding, type Frame, regionWithin, scopeWithin } from "./frame.ts";
import type { Survey } from "./survey.ts";
import { spanOf } from "./values.ts";

export interface Parameter {
  readonly node: Node;
  /** The node's text by default. */
  readonly name?: string;
  /** `either` by default: by position or by keyword. A `rest` parameter is a list. */
  readonly kind?: Exclude<ParameterInfo["kind"], "closure">;
}

export interface FunctionOptions {
  /** Absent for one that has none. It may be dotted. */
  readonly name?: string;
  readonly parameters: readonly Parameter[];
  /** Its first parameter receives the object whose method it is, and no argument. */
  readonly isMethod?: boolean;
  /** The first line of its documentation. */
  readonly summary?: string;
}

/** Lowers one file through the SSA builder. A frontend walks the syntax tree, and calls a method for each construct. */
export class Code extends ControlCode {
  /** @internal */
  protected frame: Frame;

  /** @internal */
  constructor(
    unit: UnitBuilder,
    private readonly root: Node,
    /** @internal */
    protected readonly survey: Survey,
    private readonly truth: Truth,
  ) {
    super(unit);
    this.frame = this.newFrame(root, "", undefined);
  }

  /** Defines a function, whose code `body` lowers, and gives it as a value. */
  function(node: Node, options: FunctionOptions, body: () => void): DraftValue {
    const { name = "<lambda>", isMethod, summary } = options;
    const { frame: parent, current: outer } = this;
    const frame = this.newFrame(node, dotted(parent.within.name, name), parent);
    const captured = this.capturedBy(frame.facts);
    [this.frame, this.current] = [frame, scopeWithin(outer)];
    const parameters = this.receive(node, options.parameters, captured);
    this.scope(body);
    this.endFunction(node);
    const header = {
      name: frame.within.name,
      span: spanOf(node),
      parameters,
      parent: parent.index,
      owner: parent.within.owner,
      ...(isMethod && parameters.length > 0 && { receiver: "instance" as const }),
      ...(summary && { summary }),
      ...(frame.facts.hasSeveralResults && { hasSeveralResults: true }),
      ...(node.hasError && { damaged: true }),
    };
    this.unit.defineFunction(frame.index, header, frame.builder);
    [this.frame, this.current] = [parent, outer];
    const slots = captured.map(({ variable, cell }) => ({
      label: variable.name,
      value: this.builder.read(cell ?? variable),
    }));
    return this.builder.emit(Op.function, spanOf(node), slots, "", frame.index);
  }

  /** Defines a class, whose `members` are lowered under its name, and gives it as a value. */
  class(
    node: Node,
    { name, bases = [] }: { readonly name: string; readonly bases?: readonly DraftValue[] },
    members: () => Iterable<readonly [name: string, value: DraftValue]>,
  ): DraftValue {
    const { frame } = this;
    const outer = frame.within;
    const qualified = dotted(outer.name, name);
    const owner = this.unit.classes.push({ name: qualified, span: spanOf(node), fields: [] }) - 1;
    frame.within = { name: qualified, owner };
    const named = this.scope(() => [...members()]).map(([member, value]) => ({ label: `.${member}`, value }));
    frame.within = outer;
    return this.builder.emit(Op.class, spanOf(node), [...bases, ...named], "", owner);
  }

  /** With several values, or a `spread`, the function has several results. The top-level code's first is what importing the file gives. */
  return(node: Node, ...values: Operand[]): void {
    const { builder, facts, parent } = this.frame;
    builder.statement("return", spanOf(node));
    const [first] = values;
    if (!parent) {
      if (first) this.export(node, MODULE_VALUE, this.firstOf(node, first));
      this.leave(node, undefined, () => builder.return(undefined, spanOf(node)));
      return;
    }
    facts.hasSeveralResults ||= values.length > 1 || values.some(isSpread);
    const isWhole = values.length === 1 && isSpread(first);
    const result =
      facts.hasSeveralResults && !isWhole ? this.object(node, BasicType.results, values) : first && unlabelled(first);
    this.leave(node, result, (value) => builder.return(value, spanOf(node)));
  }

  /** @internal */
  finish(lineCount: number): Unit {
    const { root, frame, unit } = this;
    for (const block of this.current.labels.values()) frame.builder.seal(block);
    this.endFunction(root);
    const header = { name: "", span: spanOf(root), parameters: [], parent: NONE, owner: NONE };
    unit.defineFunction(frame.index, { ...header, ...(root.hasError && { damaged: true }) }, frame.builder);
    return unit.finish({ lineCount, names: [...this.fileNames], exports: [...this.survey.exported], typeAliases: [] });
  }

  private firstOf(node: Node, operand: Operand): DraftValue {
    return isSpread(operand) ? this.load(node, unlabelled(operand), this.literal(node, 0)) : unlabelled(operand);
  }

  private newFrame(node: Node, name: string, parent: Frame | undefined): Frame {
    return {
      index: this.unit.declareFunction(),
      parent,
      builder: new FunctionBuilder(spanOf(node), this.truth),
      facts: this.survey.function(node, name),
      region: regionWithin(parent && this.current),
      within: { name, owner: NONE },
    };
  }

  private receive(node: Node, parameters: readonly Parameter[], captured: readonly Binding[]): ParameterInfo[] {
    const { builder } = this;
    const span = spanOf(node);
    const arrivals = parameters.map(({ node: own, name = own.text, kind = "either" }) => {
      const binding = this.bind(own, name);
      return { binding, kind, span: spanOf(own), value: builder.parameter(binding.variable, spanOf(own)) };
    });
    const infos: ParameterInfo[] = arrivals.map(({ binding, kind }) => ({ name: binding.variable.name, kind }));
    if (captured.length > 0) {
      const closure = builder.parameter(undefined, span);
      infos.push({ name: "<closure>", kind: "closure" });
      for (const { variable, cell } of captured) {
        const slot = builder.emit(Op.load, span, [closure], variable.name, Access.internal);
        builder.write(cell ?? variable, builder.name(variable, slot, span));
      }
    }
    for (const arrival of arrivals)
      if (arrival.binding.cell) this.initialise(arrival.binding, arrival.value, arrival.span);
    return infos;
  }

  private endFunction(node: Node): void {
    const { builder } = this;
    const { endLine, endColumn } = spanOf(node);
    for (const [name, block] of this.frame.region.labelsAhead) {
      this.unit.report("error", "syntax-error", `there is no label ${name}`, block.span);
      builder.enter(block);
    }
    builder.return(undefined, { line: endLine, column: endColumn, endLine, endColumn });
  }
}

const dotted = (outer: string, name: string): string => (outer ? `${outer}.${name}` : name);
const isSpread = (operand: Operand): boolean => !(operand instanceof DraftValue) && operand.label === SPREAD;
const unlabelled = (operand: Operand): DraftValue => (operand instanceof DraftValue ? operand : operand.value);

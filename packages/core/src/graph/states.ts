/**
 * The nodes of one function. A value has a first state, and a new one after each instruction that changes its object;
 * where paths with different states meet, they merge (memory SSA). States are made only when something reads them.
 */
import type { Body } from "../ir/body.ts";
import { Access, NONE, Op, type Value } from "../ir/unit.ts";
import type { Slot } from "../link/routine.ts";
import type { Trace } from "../memory/trace.ts";
import { addTo, memo } from "../support/groups.ts";
import { type BuildContext, effectPort, Port } from "./context.ts";
import type { NodeKind, NodeRole } from "./tables.ts";

/** A state of a value: `FIRST`, the instruction that changed it, or `mergedAt` a block. */
type Version = number;
const FIRST: Version = -1;
const mergedAt = (block: number): Version => -2 - block;

/** A node whose incoming edges are still to be written. */
export type Pending =
  | { readonly kind: "first"; readonly subject: Slot; readonly node: number }
  | { readonly kind: "changed"; readonly subject: Slot; readonly node: number; readonly instruction: Value }
  | { readonly kind: "merged"; readonly subject: Slot; readonly node: number; readonly block: number };

/** Conditions further out than this rarely still speak of the value. */
const GUARDS_SEARCHED = 32;

export class States {
  readonly pending: Pending[] = [];
  private readonly body: Body;
  private readonly owner: number;
  private readonly firstSpan: number;
  private readonly temporaryCounts = new Map<Value, number>();
  private readonly descriptions: number[];
  private readonly firstNodes: number[];
  private readonly laterNodes = new Map<number, number>();
  private readonly exits = new Map<number, number>();
  private readonly entryVersions = new Map<Slot, Version[]>();
  private readonly asserted = new Map<Value, string[]>();

  constructor(
    private readonly context: BuildContext,
    private readonly trace: Trace,
    /** For each value, the instructions that change it, ascending. */
    private readonly changes: ReadonlyMap<Slot, readonly Value[]>,
  ) {
    const { body, id } = trace.routine;
    this.body = body;
    this.owner = context.functionIds[id];
    const slots = trace.routine.firstTemporary + trace.routine.temporaries.length;
    this.descriptions = new Array(slots).fill(NONE);
    this.firstNodes = new Array(slots).fill(NONE);
    this.firstSpan = context.firstSpan(body.unit);
    const seen = new Set<number>();
    for (let block = 0; block < body.blockCount; block++) {
      for (let guard = body.guard(block); guard !== NONE && !seen.has(guard); guard = body.unit.guards[guard].parent) {
        seen.add(guard);
        const { asserted, subjects, text } = body.unit.guards[guard];
        if (asserted) for (const subject of new Set(subjects)) addTo(this.asserted, trace.subject(subject), text);
      }
    }
  }

  span(instruction: Value): number {
    return this.firstSpan + this.body.spanRow(instruction);
  }

  isMade(subject: Slot): boolean {
    return this.firstNodes[subject] !== NONE;
  }

  /** The first state of a value or a temporary, or a way out of the function. */
  first(subject: Slot): number {
    const { routine } = this.trace;
    if (subject === routine.resultSlot) return this.exit(Port.result);
    if (subject === routine.thrownSlot) return this.exit(Port.thrown);
    let node = this.firstNodes[subject];
    if (node !== NONE) return node;
    const instruction = this.trace.definer(subject);
    const isValue = subject === instruction;
    const part = isValue ? 0 : this.temporaryNumber(subject);
    const constraints = isValue ? [...this.constantOf(subject), ...(this.asserted.get(subject) ?? [])] : [];
    const ofType = isValue ? this.body.staticType(subject)?.constraint : undefined;
    if (ofType) constraints.push(ofType);
    if (isValue && this.body.op(subject) === Op.copy)
      constraints.push(...this.testedAt(this.body.operand(subject, 0), instruction));
    node = this.make(
      subject,
      this.nameOf(subject),
      this.kindOf(subject),
      isValue ? "value" : "step",
      instruction,
      part,
      this.span(instruction),
      constraints,
    );
    this.firstNodes[subject] = node;
    this.pending.push({ kind: "first", subject, node });
    return node;
  }

  /** The state that an instruction reads. */
  before(subject: Slot, instruction: Value): number {
    return this.node(subject, this.version(subject, this.body.blockOf(instruction), instruction));
  }

  /** The state in which a value leaves a block. */
  after(subject: Slot, block: number): number {
    return this.node(subject, this.version(subject, block, this.body.blockEnd(block)));
  }

  /** The state that an instruction which changes a value leaves it in. */
  changedBy(subject: Slot, instruction: Value): number {
    return this.node(subject, instruction);
  }

  /** The states that a value takes after an instruction. */
  since(subject: Slot, instruction: Value): number[] {
    return (this.changes.get(subject) ?? [])
      .filter((change) => change > instruction)
      .map((change) => this.node(subject, change));
  }

  argument(call: Value, position: number): number {
    const { body } = this;
    const value = body.operand(call, position);
    const subject = this.trace.subject(value);
    const label = body.label(call, position);
    const name = this.context.names.ofArgument(body.text(call), label, position - 1);
    const constraints = [...this.constantOf(subject), ...this.testedAt(subject, call)];
    return this.make(
      value,
      name,
      "argument",
      "argument",
      call,
      position,
      this.firstSpan + body.operandSpanRow(call, position),
      constraints,
    );
  }

  /** The field that a store writes, or what a call writes through an argument. */
  written(instruction: Value, part: number, value: Slot | undefined): number {
    const isStore = this.body.op(instruction) === Op.store && value !== undefined;
    const name = isStore ? this.partName(instruction) : "<effect>";
    const constraints = isStore && value < this.body.size ? this.constantOf(value) : [];
    return this.make(
      value,
      name,
      isStore ? "field" : "effect",
      "written",
      instruction,
      part,
      this.span(instruction),
      constraints,
    );
  }

  constantDefault(parameter: number): number {
    const { rules } = this.trace.routine;
    const constant = this.body.info.parameters[parameter].constantDefault;
    const constraints = constant ? [`== ${rules.showConstant(constant)}`] : [];
    const description = constant ? this.context.describer.describe([rules.constant(constant)], rules) : 0;
    const draft = { name: "<default>", kind: "constant", role: "written", anchor: parameter, part: 0 } as const;
    return this.context.writer.node(this.owner, { ...draft, span: this.span(parameter), description, constraints });
  }

  exit(port: number): number {
    return memo(this.exits, port, () => {
      const { routine } = this.trace;
      const { body } = this;
      const parameter = effectPort(port);
      const returns = (value: Value): boolean => body.op(value) === (port === Port.result ? Op.return : Op.throw);
      let instruction = parameter >= 0 ? parameter : body.size - 1;
      while (parameter < 0 && instruction > 0 && !returns(instruction)) instruction--;
      const [subject, name, kind]: [Slot | undefined, string, NodeKind] =
        parameter >= 0
          ? [parameter, `<changes to ${body.info.parameters[parameter].name.replace(/[<>]/g, "")}>`, "effect"]
          : port === Port.result
            ? [routine.resultSlot, "<return>", "return"]
            : [undefined, "<thrown>", "exception"];
      const node = this.make(subject, name, kind, "exit", -1 - port, 0, this.span(instruction), []);
      this.context.writer.settle(this.context.port(routine, port), node);
      return node;
    });
  }

  private node(subject: Slot, version: Version): number {
    if (version === FIRST) return this.first(subject);
    const { body } = this;
    return memo(this.laterNodes, (version + body.blockCount + 2) * body.size + subject, () => {
      const block = mergedAt(version);
      const [role, anchor]: [NodeRole, number] = version >= 0 ? ["changed", version] : ["merged", block];
      const instruction = version >= 0 ? version : Math.min(body.blockStart(block), body.size - 1);
      const kind = this.kindOf(subject);
      const node = this.make(
        subject,
        this.nameOf(subject),
        kind === "parameter" ? "local" : kind,
        role,
        anchor,
        subject,
        this.span(instruction),
        [...(this.trace.routine.constraints?.get(`${subject} ${version}`) ?? [])],
      );
      this.pending.push(
        version >= 0 ? { kind: "changed", subject, node, instruction } : { kind: "merged", subject, node, block },
      );
      return node;
    });
  }

  private version(subject: Slot, block: number, end: Value): Version {
    const changes = this.changes.get(subject);
    if (!changes) return FIRST;
    const entries = memo(this.entryVersions, subject, () => []);
    const { body } = this;
    const home = body.blockOf(subject);
    const within = (at: number, before: Value): Version => {
      const last = changes[firstAtLeast(changes, before) - 1];
      return last !== undefined && last >= body.blockStart(at) ? last : at <= home ? FIRST : entries[at - home - 1];
    };
    for (let at = home + 1 + entries.length; at <= block; at++) {
      const versions = new Set<Version>();
      for (let position = 0; position < body.predecessorCount(at); position++) {
        const from = body.predecessor(at, position);
        const loopEnd = body.blockEnd(Math.max(from, at));
        if (from < at) versions.add(within(from, body.blockEnd(from)));
        else if (changes[firstAtLeast(changes, body.blockStart(at))] < loopEnd) versions.add(mergedAt(at));
      }
      entries.push(versions.size === 1 ? [...versions][0] : mergedAt(at));
    }
    return within(block, end);
  }

  private make(
    subject: Slot | undefined,
    name: string,
    kind: NodeKind,
    role: NodeRole,
    anchor: number,
    part: number,
    span: number,
    constraints: readonly string[],
  ): number {
    const description = subject === undefined ? 0 : this.describe(subject);
    return this.context.writer.node(this.owner, { name, kind, role, anchor, part, span, description, constraints });
  }

  private describe(subject: Slot): number {
    if (this.descriptions[subject] === NONE) this.descriptions[subject] = this.findDescription(subject);
    return this.descriptions[subject];
  }

  private findDescription(subject: Slot): number {
    const { rules, resultSlot } = this.trace.routine;
    const { body } = this;
    const { parameters, returnType } = body.info;
    const variable = subject < body.size ? body.variable(subject) : undefined;
    const known = subject < body.size ? body.staticType(subject) : undefined;
    if (known && known.text !== "") {
      const record = known.record === undefined ? undefined : rules.recordClass?.(body.unit, known.record);
      const objects = known.kind === "scalar" ? [] : this.trace.objects(subject);
      return this.context.describer.describeTyped(objects, variable?.type ?? known.text, record, rules);
    }
    const declared = subject === resultSlot ? returnType : (parameters[subject]?.type ?? variable?.type);
    // A parameter's annotation speaks of what arrives, not of what the name is bound to later.
    const trusted = subject < parameters.length || !declared || !parameters.some(({ name }) => name === variable?.name);
    return this.context.describer.describe(this.trace.objects(subject), rules, declared, trusted);
  }

  /** Numbers a temporary among those of its instruction. */
  private temporaryNumber(subject: Slot): number {
    const instruction = this.trace.definer(subject);
    const count = this.temporaryCounts.get(instruction) ?? 0;
    this.temporaryCounts.set(instruction, count + 1);
    return count;
  }

  private nameOf(subject: Slot): string {
    const { body } = this;
    const { firstTemporary, temporaries } = this.trace.routine;
    if (subject >= firstTemporary) return this.context.names.unnamed(temporaries[subject - firstTemporary].label);
    const variable = body.variable(subject);
    if (variable) return variable.scope ? `.${variable.scope}.${variable.name}` : variable.name;
    switch (body.op(subject)) {
      case Op.load:
        return this.partName(subject);
      case Op.call:
        return this.context.names.ofResult(body.text(subject));
      case Op.operation:
      case Op.allocate:
        return this.context.names.unnamed(body.text(subject));
      case Op.parameter:
        return this.context.names.unnamed(body.info.parameters[subject].name);
      default:
        return this.context.names.unnamed(UNNAMED[body.op(subject)] ?? "value");
    }
  }

  /** A method's own fields are named from its class, and any other member from the variable that holds it. */
  private partName(instruction: Value): string {
    const { body } = this;
    if (body.detail(instruction) === Access.element) return body.text(instruction) || "<element>";
    const base = this.trace.subject(body.operand(instruction, 0));
    const member = body.text(instruction);
    if (body.detail(instruction) === Access.internal) return this.context.names.unnamed(member);
    if (base === 0 && body.info.receiver && body.info.owner !== NONE)
      return `.${body.unit.classes[body.info.owner].name}.${member}`;
    return `${body.variable(base)?.name ?? "<value>"}.${member}`;
  }

  private kindOf(subject: Slot): NodeKind {
    const { body } = this;
    if (subject >= body.size) return "intermediate";
    const op = body.op(subject);
    if (op === Op.parameter) return "parameter";
    return (
      body.variable(subject)?.kind ??
      (op === Op.constant ? "constant" : op === Op.load ? "field" : op === Op.call ? "call-result" : "intermediate")
    );
  }

  private constantOf(value: Value): string[] {
    const { body } = this;
    const constant = body.constant(value);
    if (constant) return [`== ${clip(this.trace.routine.rules.showConstant(constant))}`];
    return [];
  }

  /** The conditions on a value that hold at an instruction. */
  private testedAt(value: Value, instruction: Value): string[] {
    const { guards } = this.body.unit;
    const subject = this.trace.subject(value);
    const texts: string[] = [];
    let guard = this.body.guard(this.body.blockOf(instruction));
    for (let searched = 0; guard !== NONE && searched < GUARDS_SEARCHED; searched++, guard = guards[guard].parent) {
      if (guards[guard].subjects.some((other) => this.trace.subject(other) === subject))
        texts.unshift(guards[guard].text);
    }
    return texts;
  }
}

const UNNAMED: Partial<Record<Op, string>> = {
  [Op.constant]: "constant",
  [Op.phi]: "merge",
  [Op.function]: "function",
  [Op.class]: "class",
  [Op.catch]: "caught",
  [Op.import]: "import",
};

const LONGEST_CONSTANT = 200;
const clip = (text: string): string =>
  text.length <= LONGEST_CONSTANT ? text : `${[...text.slice(0, LONGEST_CONSTANT)].slice(0, -1).join("")}…`;

function firstAtLeast(sorted: readonly number[], bound: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] < bound) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Writes the nodes and edges of one function, from its trace and its effects. */

import type { Body } from "../ir/body.ts";
import { NONE, Op, type Value } from "../ir/unit.ts";
import type { Key } from "../link/keys.ts";
import { type Link, Step, Sureness } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import type { Effects } from "../memory/effects.ts";
import type { Trace } from "../memory/trace.ts";
import { addTo } from "../support/groups.ts";
import { writeCall, writeLink } from "./calls.ts";
import { type BuildContext, Port } from "./context.ts";
import { writeGap } from "./gaps.ts";
import { HiddenWrites, isHidden } from "./hidden-writes.ts";
import { type Pending, States } from "./states.ts";
import { type EdgeOp, FIRST_PARAMETER, GapKind } from "./tables.ts";
import { DERIVE, IDENTITY } from "./transfer.ts";
import type { EdgeStyle } from "./writer.ts";
import { WriteEdges } from "./writes.ts";

/** Values that are nodes only if something reads them, or if they have a name. */
const MINOR_OPS = new Set<Op>([Op.constant, Op.phi, Op.function, Op.class, Op.import, Op.catch]);

/** Steps whose edges go where the memory analysis says. */
const WRITING_STEPS = new Set<Step>([Step.store, Step.replace, Step.move, Step.absorb, Step.erase]);

export class FunctionWriter {
  readonly states: States;
  /** The two ends of each write that shows somewhere in a target, without an edge to say where. */
  readonly lostWrites: [from: number, to: number][] = [];
  private readonly writes: WriteEdges;
  private readonly hidden: HiddenWrites;
  private readonly changed: readonly Slot[];
  private readonly body: Body;
  /** The steps into values that have no node yet. */
  private readonly deferred = new Map<Slot, number[]>();
  private readonly argumentNodes = new Map<Slot, number>();
  private readonly linkRows = new Map<Link, number>();
  /** By store instruction, the node of what it stored. */
  readonly storedFields = new Map<Value, number>();

  constructor(
    private readonly context: BuildContext,
    private readonly trace: Trace,
    private readonly effects: Effects,
  ) {
    this.body = trace.routine.body;
    this.writes = new WriteEdges(context, trace, this);
    const changes = new Map<Slot, Value[]>();
    for (const instruction of [...effects.byInstruction.keys()].sort((a, b) => a - b)) {
      const { writes = [], kills = [] } = effects.byInstruction.get(instruction) ?? {};
      const change = (value: Slot): void => {
        if (trace.definer(value) !== instruction && changes.get(value)?.at(-1) !== instruction)
          addTo(changes, value, instruction);
      };
      for (const { targets } of writes)
        for (const target of targets) if (target.kind === "value" && !isHidden(target)) change(target.index);
      for (const { value } of kills) change(value);
    }
    this.hidden = new HiddenWrites(trace, effects);
    for (const [value, instruction] of this.hidden.changes) {
      const known = changes.get(value) ?? [];
      if (instruction !== NONE && !known.includes(instruction))
        changes.set(
          value,
          [...known, instruction].sort((a, b) => a - b),
        );
    }
    this.changed = [...changes.keys()];
    this.states = new States(context, trace, changes);
  }

  write(): void {
    const { body, states, context, trace } = this;
    body.info.parameters.forEach((_, index) => {
      context.writer.settle(context.port(trace.routine, index), states.first(index));
    });
    for (let instruction = 0; instruction < body.size; instruction++) this.instruction(instruction);
    for (let block = 0; block < body.blockCount; block++) {
      const tested = body.test(block) === NONE ? NONE : trace.subject(body.test(block));
      if (tested === NONE || !body.variable(tested)) continue;
      context.writer.tests.push(states.after(tested, block));
      context.writer.tests.push(context.firstSpan(body.unit) + body.testSpanRow(block));
    }
    for (const write of this.effects.sharedWrites) this.writes.deliverShared(write);
    for (const subject of this.changed) if (body.variable(subject)) states.since(subject, NONE);
    this.drain();
    this.hidden.write(this.writes, states);
    this.drain();
  }

  /** Gives the states that were asked for their incoming edges, which may ask for more. */
  drain(): void {
    for (let next = this.states.pending.pop(); next; next = this.states.pending.pop()) this.complete(next);
  }

  style(instruction: Value, label: string, confidence: number = Sureness.exact, when = 0, link = NONE): EdgeStyle {
    return {
      label,
      span: this.states.span(instruction),
      guard: this.guardOf(this.body.blockOf(instruction)),
      confidence,
      link,
      when,
    };
  }

  private guardOf(block: number): number {
    const guard = this.body.guard(block);
    return guard === NONE ? NONE : this.context.firstGuard(this.body.unit) + guard;
  }

  private instruction(instruction: Value): void {
    const { body, states, trace, context } = this;
    const { steps } = context.linker;
    const op = body.op(instruction);
    if (op === Op.refine) return;
    const links = trace.linksAt(instruction);
    if (op === Op.call) this.call(instruction, links);
    else if (op === Op.load || (body.variable(instruction) && op !== Op.readName)) states.first(instruction);
    for (const step of trace.stepsAt(instruction)) {
      const to = steps.to(step);
      if (WRITING_STEPS.has(steps.kind(step))) continue;
      if (this.isMinor(to) && !states.isMade(to)) addTo(this.deferred, to, step);
      else this.step(step);
    }
    for (const link of links) this.link(link);
    for (const write of this.effects.byInstruction.get(instruction)?.writes ?? []) {
      if (op === Op.store) this.writes.origin(write, instruction);

      for (const target of write.targets) {
        const isLaterState = target.kind === "value" && trace.definer(target.index) !== instruction;
        const isSpent =
          write.writer.kind === "calls" && target.kind === "value" && this.isPack(target.index, instruction);
        if (!isLaterState && !isSpent && !isHidden(target)) this.writes.deliver(write, target, instruction);
      }
    }
  }

  /**
   * Whether a temporary is only filled and passed, as the tuple of a call's arguments is. It has one state, so what the
   * call writes into it would enter that same call again.
   */
  private isPack(slot: Slot, instruction: Value): boolean {
    const { trace } = this;
    const { steps } = this.context.linker;
    if (slot < trace.routine.firstTemporary) return false;
    const isOtherUse = (step: number): boolean =>
      steps.from(step) === slot || (steps.to(step) === slot && !WRITING_STEPS.has(steps.kind(step)));
    const isMade = ({ result, constructs, bindings }: Link): boolean =>
      result === slot || (constructs && bindings[0] === slot);
    return !trace.stepsAt(instruction).some(isOtherUse) && !trace.linksAt(instruction).some(isMade);
  }

  private isMinor(slot: Slot): boolean {
    const { body } = this;
    if (slot >= this.trace.routine.firstTemporary) return true;
    return slot !== NONE && slot < body.size && (body.op(slot) === Op.readName || MINOR_OPS.has(body.op(slot)));
  }

  private call(instruction: Value, links: readonly Link[]): void {
    const { body, states, trace, context } = this;
    const nodes: number[] = [];
    for (let position = 1; position < body.operandCount(instruction); position++)
      nodes.push(states.argument(instruction, position));
    nodes.forEach((node, index) => {
      const slot = trace.routine.operandSlot(instruction, index + 1);
      const subject = trace.subject(slot);
      this.argumentNodes.set(slot, node);
      // The argument's own constraint already says what a literal is.
      if (body.isLiteral(subject)) return;
      const style = {
        ...this.style(instruction, context.names.short(body.text(instruction))),
        span: context.writer.nodes.span.get(node),
      };
      context.writer.edge(states.before(subject, instruction), node, "argument", IDENTITY, style);
    });
    writeCall(
      context,
      trace,
      instruction,
      links,
      nodes[0] ?? NONE,
      states.first(instruction),
      states.span(instruction),
    );
  }

  /** The node that an instruction reads for a slot. */
  read(slot: Slot, instruction: Value): number {
    const { body, states, trace } = this;
    const subject = trace.subject(slot);
    if (body.op(instruction) === Op.phi) return states.after(subject, this.predecessorFor(slot, instruction));
    return (
      this.argumentNodes.get(slot) ??
      (trace.definer(subject) === instruction ? states.first(subject) : states.before(subject, instruction))
    );
  }

  private predecessorFor(slot: Slot, phi: Value): number {
    return this.body.predecessor(this.body.blockOf(phi), slot - this.trace.routine.operandSlot(phi, 0));
  }

  styleOf(step: number, label = ""): EdgeStyle {
    const { steps } = this.context.linker;
    const instruction = steps.instruction(step);
    const when = this.trace.routine.instances.length === 1 ? 0 : this.instanceList(steps.instances(step));
    return this.style(instruction, steps.label(step) || label, steps.sureness(step), when);
  }

  instanceList(instances: readonly number[]): number {
    const everywhere = instances.length === this.trace.routine.instances.length;
    return everywhere ? 0 : this.context.writer.lists.id(instances.toSorted((a, b) => a - b));
  }

  keyLabel(key: Key): string {
    const { names, linker } = this.context;
    return names.ofKey(linker.keys, key);
  }

  private step(step: number): void {
    const { context, body, trace } = this;
    const { steps, transfers } = context.linker;
    const [instruction, detail] = [steps.instruction(step), steps.detail(step)];
    switch (steps.kind(step)) {
      case Step.copy:
        if (body.op(instruction) === Op.phi) this.phiEdge(step);
        else this.edge(step, steps.to(step) === trace.routine.resultSlot ? "return" : "assign", IDENTITY);
        break;
      case Step.clone:
        this.edge(step, "spread", IDENTITY);
        break;
      case Step.derive: {
        const transfer = detail === NONE ? DERIVE : transfers.id({ pop: [detail], derive: true });
        this.edge(step, "compute", transfer, body.text(instruction));
        break;
      }
      case Step.deriveWithout:
        this.edge(step, "compute", transfers.id({ except: [[detail]], derive: true }), body.text(instruction));
        break;
      case Step.lookup:
        this.edge(step, "lookup", DERIVE, "[]");
        break;
      case Step.load:
        this.load(step);
        break;
      case Step.raise:
        this.edge(step, "throw", detail);
        break;
      case Step.constantDefault:
        this.edge(step, "assign", IDENTITY, "default", this.states.constantDefault(steps.to(step)));
        break;
      case Step.readShared:
        this.readShared(step);
        break;
      case Step.writeShared:
        this.writeShared(step);
        break;
      default:
        if (steps.from(step) !== NONE) writeGap(context, this.source(step), detail);
        else {
          const node = this.states.first(trace.subject(steps.to(step)));
          context.writer.gap(node, GapKind.upstream, detail);
        }
    }
  }

  private source(step: number): number {
    const { steps } = this.context.linker;
    return this.read(steps.from(step), steps.instruction(step));
  }

  private edge(step: number, op: EdgeOp, transfer: number, label = "", from = this.source(step)): void {
    const to = this.states.first(this.trace.subject(this.context.linker.steps.to(step)));
    this.context.writer.edge(from, to, op, transfer, this.styleOf(step, label));
  }

  private phiEdge(step: number): void {
    const { steps } = this.context.linker;
    const guard = this.guardOf(this.predecessorFor(steps.from(step), steps.instruction(step)));
    const style = { ...this.styleOf(step), guard };
    this.context.writer.edge(this.source(step), this.states.first(steps.to(step)), "merge", IDENTITY, style);
  }

  /** The node of the one store that an instruction's load can see, if there is only one. */
  private forwarded(instruction: Value): number | undefined {
    return this.storedFields.get(this.trace.routine.forwarded.get(instruction) ?? NONE);
  }

  private load(step: number): void {
    const { steps, transfers } = this.context.linker;
    const [instruction, to, key] = [steps.instruction(step), steps.to(step), steps.detail(step)];
    const label = this.keyLabel(key);
    const stored = to === instruction ? this.forwarded(instruction) : undefined;
    this.edge(step, "load", stored === undefined ? transfers.load(key) : IDENTITY, label, stored);
    const member = this.context.linker.keys.strict(key);
    for (const back of stored === undefined ? this.context.memory.backPointers.after(this.trace.routine, step) : [])
      this.edge(step, "load", transfers.id({ push: [back], except: [[member]], partsOnly: true }), label);
    const itself = stored === undefined && this.effects.selfLoads?.get(step);
    if (!itself) return;
    const style = this.style(instruction, label, Sureness.inferred, this.instanceList(itself));
    this.context.writer.edge(this.source(step), this.states.first(to), "load", IDENTITY, style);
  }

  private readShared(step: number): void {
    const { context } = this;
    const { steps, sharedFields } = context.linker;
    const [instruction, field] = [steps.instruction(step), steps.detail(step)];
    context.readFields.add(field);
    if (!context.sharedSpans.has(field)) context.sharedSpans.set(field, ~this.states.span(instruction));
    const from = this.forwarded(instruction) ?? context.shared(field);
    this.edge(step, "load", IDENTITY, this.keyLabel(sharedFields[field].key), from);
  }

  private writeShared(step: number): void {
    const { context } = this;
    const { steps, sharedFields } = context.linker;
    const [instruction, field] = [steps.instruction(step), steps.detail(step)];
    const from = this.source(step);
    if (this.body.op(instruction) === Op.writeName) this.storedFields.set(instruction, from);
    if ((context.sharedSpans.get(field) ?? NONE) < 0)
      context.sharedSpans.set(field, context.writer.nodes.span.get(from));
    const style = this.styleOf(step, this.keyLabel(sharedFields[field].key));
    context.writer.edge(from, context.shared(field), "store", IDENTITY, style);
  }

  linkStyle(link: Link, label: string): EdgeStyle {
    return this.style(link.instruction, label, link.sureness, 0, this.linkRows.get(link));
  }

  private receiverOf({ bindings: [slot = NONE] }: Link): number {
    if (slot === NONE) return NONE;
    const subject = this.trace.subject(slot);
    const exact = this.context.describer.exactClassOf(this.trace.objects(subject));
    return exact === NONE && subject === 0 && this.body.op(subject) === Op.parameter ? FIRST_PARAMETER : exact;
  }

  private ownerOf({ callee, instruction, bindings }: Link): number {
    const { owners, body } = this.context.linker.routines[callee];
    if (owners.length !== 1 || body.info.receiver !== "instance" || this.body.operandCount(instruction) === 0)
      return NONE;
    const [owner] = owners;
    const isDispatched = bindings[0] === this.trace.routine.operandSlot(instruction, 0);
    // A function that one class borrows from another has receivers that are no instances of its owner.
    return isDispatched && !this.context.borrowed.has(callee) ? this.context.describer.classRow(owner) : NONE;
  }

  private link(link: Link): void {
    const { context, states, trace } = this;
    const { instruction, bindings } = link;
    const callee = context.linker.routines[link.callee];
    const result = link.result === NONE ? NONE : states.first(link.result);
    this.linkRows.set(
      link,
      writeLink(
        context,
        link.kind,
        link.sureness,
        trace.routine,
        callee,
        states.span(instruction),
        result,
        link.instances,
        this.receiverOf(link),
        this.ownerOf(link),
      ),
    );
    const style = this.linkStyle(link, context.names.short(callee.name));
    bindings.forEach((slot, index) => {
      if (slot === NONE || (link.constructs && index === 0 && callee.body.info.parameters[0].kind !== "rest")) return;
      // A function that runs later sees what has been written into its arguments by then.
      const later = callee.runsLater ? states.since(trace.subject(slot), instruction) : [];
      for (const node of [this.read(slot, instruction), ...later])
        context.writer.edge(node, context.port(callee, index), "pass", IDENTITY, style);
    });
    if (result !== NONE) context.writer.edge(context.port(callee, Port.result), result, "return", IDENTITY, style);
    if (context.memory.throws[callee.id]) {
      context.writer.edge(
        context.port(callee, Port.thrown),
        states.first(trace.routine.throwTarget(instruction)),
        "throw",
        IDENTITY,
        style,
      );
    }
  }

  private complete(pending: Pending): void {
    const { context, states, body } = this;
    const { subject, node } = pending;
    if (pending.kind === "first") {
      const steps = this.deferred.get(subject) ?? [];
      this.deferred.delete(subject);
      for (const step of steps) this.step(step);
    } else if (pending.kind === "merged") {
      const { block } = pending;
      const sources = new Map<number, number>();
      for (let position = 0; position < body.predecessorCount(block); position++) {
        const from = body.predecessor(block, position);
        sources.set(states.after(subject, from), from);
      }
      for (const [source, from] of sources) this.merge(source, node, from);
    } else {
      const { instruction } = pending;
      const { writes = [], kills = [] } = this.effects.byInstruction.get(instruction) ?? {};
      const except = kills.filter(({ value }) => value === subject).map(({ path }) => path);
      context.writer.edge(
        states.before(subject, instruction),
        node,
        "keep",
        this.writes.transferId({}, [], [], except),
        this.style(instruction, ""),
      );
      for (const write of writes) {
        for (const target of write.targets) {
          if (target.kind === "value" && target.index === subject)
            this.writes.deliver(write, target, instruction, node);
        }
      }
    }
  }

  private merge(source: number, node: number, from: number): void {
    const style = {
      label: "",
      span: this.context.writer.nodes.span.get(node),
      guard: this.guardOf(from),
      confidence: Sureness.exact,
      link: NONE,
      when: 0,
    };
    if (source !== node) this.context.writer.edge(source, node, "merge", IDENTITY, style);
  }
}

/** The edges that carry each write of a function to where it shows. */

import { NONE, Op, type Value } from "../ir/unit.ts";
import type { Key } from "../link/keys.ts";
import { shortName } from "../link/objects.ts";
import { Step, Sureness } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import { prefixed } from "../link/views.ts";
import type { Target, Write } from "../memory/effects.ts";
import type { Trace } from "../memory/trace.ts";
import { memo } from "../support/groups.ts";
import { type BuildContext, effectPort } from "./context.ts";
import type { FunctionWriter } from "./function.ts";
import type { EdgeOp } from "./tables.ts";
import { DERIVE, IDENTITY, type Transfer, UNPLACED } from "./transfer.ts";
import type { EdgeStyle } from "./writer.ts";

/** One end of the edges that carry a write to its targets. */
interface Origin {
  readonly node: number;
  readonly transfer: Transfer;
  readonly op: EdgeOp;
  readonly style: EdgeStyle;
}

export class WriteEdges {
  private readonly origins = new Map<Write, Origin>();
  private readonly writtenCounts = new Map<Value, number>();

  constructor(
    private readonly context: BuildContext,
    private readonly trace: Trace,
    private readonly owner: FunctionWriter,
  ) {}

  nextWritten(instruction: Value, value?: Slot): number {
    const part = this.writtenCounts.get(instruction) ?? 0;
    this.writtenCounts.set(instruction, part + 1);
    return this.owner.states.written(instruction, part, value);
  }

  /** Where the edges of a write start. */
  origin(write: Write, instruction: Value): Origin {
    return memo(this.origins, write, (): Origin => {
      const { context, trace } = this;
      const { steps, transfers, routines } = context.linker;
      const { writer } = write;
      if (writer.kind === "shared")
        return {
          node: context.sharedEffect(writer.field),
          transfer: {},
          op: "mutate",
          style: this.owner.style(instruction, ""),
        };
      if (writer.kind === "calls") {
        const exits = writer.callees.map(({ link, parameter }): Origin => {
          const callee = routines[link.callee];
          return {
            node: context.port(callee, effectPort(parameter)),
            transfer: {},
            op: "mutate",
            style: this.owner.linkStyle(link, shortName(callee.name)),
          };
        });
        // An edge out of a call must end in the caller, for the search to match it with the call.
        const staysHere = write.targets.every(
          ({ kind, when, lost }) => (kind === "value" || kind === "parameter") && !when && !lost,
        );
        if (staysHere && exits.length === 1 && write.targets.length <= 2) return exits[0];
        const effect = this.nextWritten(instruction);
        for (const { node, style } of exits) context.writer.edge(node, effect, "mutate", IDENTITY, style);
        return { node: effect, transfer: {}, op: "mutate", style: this.owner.style(instruction, exits[0].style.label) };
      }
      const { step } = writer;
      const [kind, from, detail] = [steps.kind(step), steps.from(step), steps.detail(step)];
      const node = this.owner.read(from, instruction);
      if (kind === Step.move)
        return { node, transfer: transfers.all[detail], op: "spread", style: this.owner.styleOf(step) };
      const push = detail === NONE ? [] : [detail];
      const style = this.owner.styleOf(step, detail === NONE ? "" : this.owner.keyLabel(detail));
      if (kind === Step.absorb) return { node, transfer: { derive: true, push }, op: "mutate", style };
      const stored =
        this.trace.routine.body.op(instruction) === Op.store &&
        from === trace.routine.operandSlot(instruction, this.trace.routine.body.operandCount(instruction) - 1);
      if (!stored) return { node, transfer: { push }, op: "store", style };
      const field = memo(this.owner.storedFields, instruction, () => {
        const made = this.nextWritten(instruction, trace.subject(from));
        context.writer.edge(node, made, "store", IDENTITY, { ...style, when: 0 });
        return made;
      });
      return { node: field, transfer: { push }, op: "mutate", style };
    });
  }

  deliver(write: Write, target: Target, instruction: Value, into?: number): void {
    const { context } = this;
    const { states } = this.owner;
    const { keys } = context.linker;
    const { node, transfer, op, style } = this.origin(write, instruction);
    // Only a call or a shared field is taken apart, and only a step has a transfer of its own.
    const written = [...target.push, ...(transfer.push ?? [])];
    const push = transfer.push?.length ? prefixed(keys, written, []) : written;
    if (!push) return;
    const except = [...(transfer.except ?? [])];
    for (const path of target.except ?? []) {
      const matches = path.every((key, at) => at >= push.length || keys.covers(key, push[at]));
      if (matches && path.length <= push.length) return;
      if (matches && !transfer.derive && !transfer.offset) except.push(path.slice(push.length));
    }
    const to =
      into ??
      (target.kind === "value"
        ? states.first(target.index)
        : target.kind === "parameter"
          ? states.exit(effectPort(target.index))
          : this.sharedTarget(target));
    if (target.lost) {
      this.unplaced(node, to, style);
      return;
    }
    const when = target.when ? this.owner.instanceList(target.when) : style.when;
    const confidence = target.certain ? style.confidence : Math.max(style.confidence, Sureness.inferred);
    context.writer.edge(node, to, op, this.transferId(transfer, target.pop, push, except), {
      ...style,
      when,
      confidence,
    });
  }

  /** A write shows in some part of `to`, but which is not known. */
  unplaced(from: number, to: number, style: EdgeStyle): void {
    this.owner.lostWrites.push([from, to]);
    this.context.writer.edge(from, to, "mutate", UNPLACED, { ...style, confidence: Sureness.guessed });
  }

  absorb(from: number, to: number, style: EdgeStyle): void {
    this.context.writer.edge(from, to, "mutate", DERIVE, { ...style, confidence: Sureness.inferred });
  }

  transferId(base: Transfer, pop: readonly Key[], push: readonly Key[], except: Transfer["except"] = []): number {
    const { transfers } = this.context.linker;
    const isPlain =
      !base.derive && base.window === undefined && except.length === 0 && pop.length === 0 && push.length <= 1;
    if (isPlain) return push.length === 0 ? IDENTITY : transfers.store(push[0]);
    return transfers.id({ pop, push, derive: base.derive, window: base.window, offset: base.offset, except });
  }

  private sharedTarget({ kind, index }: Target): number {
    return kind === "through" ? this.context.sharedEffect(index) : this.context.shared(index);
  }

  deliverShared(write: Write): void {
    const { context } = this;
    // It only happens if some function makes such a write.
    if (write.writer.kind !== "shared" || !context.memory.changedFields.has(write.writer.field)) return;
    const style = { ...this.owner.style(this.trace.routine.body.size - 1, "", Sureness.inferred), guard: NONE };
    const span = context.sharedSpans.get(write.writer.field) ?? NONE;
    for (const target of write.targets) {
      const transfer = context.linker.transfers.id({ pop: target.pop, push: target.push });
      context.writer.edge(
        context.sharedEffect(write.writer.field),
        this.sharedTarget(target),
        "mutate",
        transfer,
        span < 0 ? style : { ...style, span },
      );
    }
  }
}

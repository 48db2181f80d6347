/**
 * Follows the places of one function's values through its instructions, and finds where each write shows. In
 *
 *     item = box.item
 *     item.name = x
 *
 * `item` is the place `box.item`, so the write shows in `item` at `.name`, in `box` at `.item.name`, and, since `box` is a
 * parameter, in the caller.
 *
 * Simplifications: one heap serves all paths, and a store replaces an alias only where it is sure to run; loops are walked
 * twice, so a write through a longer chain of loads than that is credited to the first links of the chain.
 */

import { NONE, Op, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import { type Link, Step, Sureness } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import { prefixed } from "../link/views.ts";
import { addTo } from "../support/groups.ts";
import type { BackPointers } from "./back-pointers.ts";
import { Calls } from "./calls.ts";
import {
  type Effects,
  HIDDEN_VALUES,
  type InstructionEffects,
  type KeyPath,
  type Summary,
  type Target,
  type Write,
} from "./effects.ts";
import { isShared, type Place, type Root, sharedField, sharedRoot } from "./places.ts";
import { addStoredPaths, SummaryBuilder } from "./summary.ts";
import { HERE, ITSELF, Targets } from "./targets.ts";
import type { Trace } from "./trace.ts";
import type { Twins } from "./twins.ts";
import { Values } from "./values.ts";

export interface WalkContext {
  readonly backPointers: BackPointers;
  summaryOf(routine: number): Summary;
  twinsOf(routine: number): Twins;
  reportTwins(link: Link, first: number, second: number): void;
}

const NO_STEPS: readonly number[] = [];

export class Walk {
  private readonly values: Values;
  private readonly twins: Twins;
  private readonly summary: SummaryBuilder;
  private readonly byInstruction = new Map<Value, InstructionEffects>();
  /** The objects below shared fields in which something was overwritten. */
  private readonly overwrittenShared = new Map<Root, KeyPath[]>();
  private selfLoads?: Map<number, readonly number[]>;

  constructor(
    private readonly trace: Trace,
    private readonly context: WalkContext,
  ) {
    this.values = new Values(trace);
    this.twins = context.twinsOf(trace.routine.id);
    this.summary = new SummaryBuilder(trace, this.values.heap);
  }

  run(): Effects {
    const { values, byInstruction } = this;
    const { routine, loopEnd } = this.trace;
    const { body } = routine;
    for (let index = 0; index < body.info.parameters.length; index++) values.assign(index, [values.root(index)]);
    for (let first = 0; first < body.blockCount; first = Math.max(first, loopEnd[first]) + 1) {
      for (let round = loopEnd[first] === NONE ? 1 : 2; round > 0; round--) {
        for (let block = first; block <= Math.max(first, loopEnd[first]); block++) this.visitBlock(block);
      }
    }
    const sharedWrites = this.sharedWrites();
    const summary = this.summary.finish(values.roots, values.results, byInstruction);
    return {
      summary,
      byInstruction,
      sharedWrites,
      selfLoads: this.selfLoads,
      overflowed: values.heap.overflowed || values.heap.exhausted,
      hiddenValues: values.hidden(),
    };
  }

  private visitBlock(block: number): void {
    const { trace, values } = this;
    const { body } = trace.routine;
    values.block = block;
    for (let instruction = body.blockStart(block); instruction < body.blockEnd(block); instruction++) {
      const steps = trace.stepsAt(instruction);
      const links = trace.linksAt(instruction);
      values.instruction = instruction;
      if (steps.length > 0 || links.length > 0) this.visit(steps, links);
    }
  }

  private visit(steps: readonly number[], links: readonly Link[]): void {
    const { context, values } = this;
    // Steps are in the order in which linking found them, so a temporary may be read before it is written.
    for (let round = steps.length + links.length > 1 ? 2 : 1; round > 0; round--)
      for (const step of steps) this.define(step);
    const replacing = links.length === 0 && steps.some(this.mayReplace, this) ? this.replacingSteps(steps) : NO_STEPS;
    for (const step of steps) this.relate(step, replacing.includes(step));
    const calls = links.length > 0 ? new Calls(values, links, context.summaryOf) : undefined;
    const written = calls?.written() ?? [];
    if (calls) {
      calls.relate(written);
      calls.findTwins(context.reportTwins);
      for (const step of steps) this.define(step);
    }
    const effects: InstructionEffects = { writes: [], kills: [] };
    for (const step of steps) this.write(step, replacing.includes(step), effects);
    for (const { slot, paths, callees } of written) {
      const targets = this.targets(true).ofValue(slot, paths);

      if (targets.length > 0) effects.writes.push({ writer: { kind: "calls", callees }, targets });
    }
    if (calls) this.writeThroughShared(links, effects);
    for (const { slot, path } of calls?.overwritten(steps) ?? [])
      this.overwrite(this.targets(false).ofValue(slot, HERE), path, effects);
    if (effects.writes.length > 0 || effects.kills.length > 0) this.byInstruction.set(values.instruction, effects);
    for (const { targets } of effects.writes) values.heap.spend(targets.length - 1);
  }

  private targets(changes: boolean): Targets {
    this.twins.search(this.trace);
    return new Targets(this.values, this.twins, changes ? this.summary : undefined);
  }

  private define(step: number): void {
    const { trace, values } = this;
    const { steps, keys } = trace.linker;
    const kind = steps.kind(step);
    const to = steps.to(step);
    if ((kind !== Step.readShared && kind !== Step.copy && kind !== Step.load) || !values.isMutable(to)) return;
    const from = steps.from(step);
    const detail = steps.detail(step);
    if (kind === Step.readShared) {
      if (!trace.isWritableField(detail)) return;
      const root = values.root(sharedRoot(detail));
      values.assign(to, [root, ...values.heap.published(root)]);
      values.uncertain.add(to);
      return;
    }
    const sources = values.of(from);
    values.assign(to, kind === Step.copy ? sources : values.heap.at(sources, [keys.strict(detail)]));
    if (kind === Step.load) {
      this.loadItself(step, sources);
      this.pointBack(step, sources, keys.strict(detail));
    }
    const merges = to < trace.routine.body.size && trace.routine.body.op(to) === Op.phi;
    const isBlurred = kind === Step.copy && steps.sureness(step) !== Sureness.exact;
    if (merges || isBlurred || !values.isCertain(from) || (kind === Step.load && !keys.isExact(detail)))
      values.uncertain.add(to);
  }

  private pointBack(step: number, owners: readonly Place[], key: Key): void {
    for (const back of this.context.backPointers.after(this.trace.routine, step)) {
      for (const owner of owners) {
        const held = owner.parts?.get(key)?.original;
        if (held && !held.parts?.has(back)) this.values.store(held, back, [owner], true);
      }
    }
  }

  /** An object that holds itself has paths without end, so the load takes the whole of it instead. */
  private loadItself(step: number, sources: readonly Place[]): void {
    const { steps } = this.trace.linker;
    const key = steps.detail(step);
    const instances = sources.length > 0 ? this.trace.instancesLoadingBase(step) : undefined;
    if (!instances) return;
    const holders = sources.filter((place) => {
      const part = place.parts?.get(key);
      return !part?.replaced || part.stored.includes(place);
    });
    if (holders.length === 0) return;
    this.values.assign(steps.to(step), holders);
    this.selfLoads ??= new Map();
    this.selfLoads.set(step, instances);
  }

  private mayReplace(step: number): boolean {
    const kind = this.trace.linker.steps.kind(step);
    return kind === Step.replace || kind === Step.erase;
  }

  /** The steps that surely overwrite, being the only thing that the instruction can do. */
  private replacingSteps(steps: readonly number[]): readonly number[] {
    const record = this.trace.linker.steps;
    if (steps.some((step) => record.sureness(step) === Sureness.guessed || record.kind(step) === Step.writeShared))
      return [];
    const replacements = steps.filter((step) => record.kind(step) === Step.replace);
    if (replacements.some((step) => record.detail(step) !== record.detail(replacements[0]))) return [];
    return steps.filter((step) => this.mayReplace(step) && this.trace.alwaysTakes(step, this.values.instruction));
  }

  /** The places that a step writes into. What an instruction puts into its own result goes into an object that it made. */
  private placesWritten(step: number): readonly Place[] {
    const { values } = this;
    const { steps, receiverKey } = this.trace.linker;
    const to = steps.to(step);
    const fills = to === values.instruction || (steps.kind(step) === Step.store && steps.detail(step) === receiverKey);
    if (!fills || !values.isMutable(to)) return values.of(to);
    const made = [values.own(to)];
    values.assign(to, made);
    return made;
  }

  /** Records which objects hold which, after a step. */
  private relate(step: number, replaces: boolean): void {
    const { trace, values } = this;
    const { steps, transfers, keys } = trace.linker;
    const kind = steps.kind(step);
    const from = steps.from(step);
    const to = steps.to(step);
    const detail = steps.detail(step);
    if (kind === Step.writeShared) values.store(values.root(sharedRoot(detail)), NONE, values.worthKeeping(from));
    else if (kind === Step.move) {
      for (const copy of this.placesWritten(step))
        for (const source of values.of(from)) values.heap.copyParts(source, copy, transfers.all[detail]);
    } else if (kind === Step.store || kind === Step.replace || kind === Step.erase) {
      const stored = values.worthKeeping(from);
      const subject = trace.subject(to);
      const exact = keys.isExact(detail);
      const fills = exact && kind === Step.store && trace.definer(subject) === values.instruction;
      for (const place of this.placesWritten(step)) {
        const sure = values.isCertain(to) && (place.block === values.block || this.summary.alwaysRuns(values.block));
        const first = fills && values.isOwn(subject, place) && !place.parts?.has(detail);
        values.store(place, detail, stored, first || (replaces && sure && exact));
      }
    }
  }

  private write(step: number, replaces: boolean, effects: InstructionEffects): void {
    const { steps } = this.trace.linker;
    const kind = steps.kind(step);
    const adds = kind === Step.store || kind === Step.replace || kind === Step.move || kind === Step.absorb;
    if (!adds && !replaces) return;

    const targets = this.targets(adds).ofValue(steps.to(step), HERE, this.placesWritten(step));
    if (adds) effects.writes.push({ writer: { kind: "step", step }, targets });
    if (replaces) this.overwrite(targets, [steps.detail(step)], effects);
  }

  private overwrite(targets: readonly Target[], path: KeyPath, effects: InstructionEffects): void {
    for (const { kind, index, certain, pop, push } of targets) {
      const whole = certain && pop.length === 0 ? this.overwritten(push, path) : undefined;
      if (!whole) continue;
      if (kind === "value") {
        effects.kills.push({ value: index, path: whole });
        for (const { root, path: above } of this.values.of(index))
          if (root !== undefined && isShared(root)) addTo(this.overwrittenShared, root, above);
      } else if (kind === "parameter") this.summary.overwrite(this.values.instruction, { root: index, path: whole });
    }
  }

  /** The path that is overwritten in a holder, unless a view on the way blurs it. */
  private overwritten(push: KeyPath, path: KeyPath): KeyPath | undefined {
    const { keys } = this.trace.linker;
    const whole = prefixed(keys, push, path);
    const blurred = whole?.includes(keys.anyElement) && push.some((key) => keys.viewInfo(key));
    return blurred ? undefined : whole;
  }

  /** What was read from a shared field has all its writes already, unless some were overwritten since. Other ways to it have not. */
  private writeThroughShared(links: readonly Link[], effects: InstructionEffects): void {
    const { values } = this;
    const summaries = links.map(({ callee }) => this.context.summaryOf(callee));
    for (const summary of summaries) this.summary.changeShared(summary.changedShared);
    if (
      values.heap.exhausted ||
      summaries.every(({ changedShared }) => changedShared !== "any" && changedShared.length === 0)
    )
      return;
    this.twins.search(this.trace);
    for (const root of new Set([...values.touched, ...this.overwrittenShared.keys(), ...this.twins.sharedRoots])) {
      if (!summaries.some(({ changedShared }) => changedShared === "any" || changedShared.includes(root))) continue;
      const targets = this.throughShared(root).filter(({ kind, index }) => kind === "value" && this.lacks(index, root));
      if (targets.length > 0) effects.writes.push({ writer: { kind: "shared", field: sharedField(root) }, targets });
    }
  }

  private lacks(value: Slot, root: Root): boolean {
    if (value === HIDDEN_VALUES) return false;
    if (this.overwrittenShared.has(root)) return true;
    for (const place of this.values.of(value)) if (place.root !== root) return true;
    return false;
  }

  private throughShared(root: Root): Target[] {
    const place = this.values.root(root);
    const paths = [ITSELF];
    addStoredPaths(place, paths);
    for (const published of this.values.heap.published(place)) addStoredPaths(published, paths);
    const overwritten = this.overwrittenShared.get(root);
    if (overwritten) paths.push(...overwritten.slice(-LIMITS.summaryEntries));
    return this.targets(false).ofShared(root, paths);
  }

  /** Shared fields that this function makes hold one object see each other's writes from then on. */
  private sharedWrites(): Write[] {
    this.values.instruction = this.trace.routine.body.size;
    return [...this.values.touched].flatMap((root): Write[] => {
      const field = sharedField(root);
      const targets = this.throughShared(root).filter(
        ({ kind, index, when, lost }) =>
          !lost && (kind === "through" || kind === "published") && index !== field && !when,
      );
      return targets.length > 0 ? [{ writer: { kind: "shared", field }, targets }] : [];
    });
  }
}

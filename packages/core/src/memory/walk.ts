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
import { type Link, Outcome, Step, Sureness } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import { memo } from "../support/groups.ts";
import type { Address, Callee, Effects, InstructionEffects, Summary, Target, Write } from "./effects.ts";
import { isShared, Place, Places, RESULT, type Root, sharedField, sharedRoot } from "./places.ts";
import { SummaryBuilder, storedPaths } from "./summary.ts";
import { Nature, type Trace } from "./trace.ts";

/** Two parameters that some callers give the same object. */
export interface TwinParameters {
  readonly first: number;
  readonly second: number;
  readonly instances: number[];
}

export interface WalkContext {
  summaryOf(routine: number): Summary;
  twinsOf(routine: number): readonly TwinParameters[];
  reportTwins(link: Link, first: number, second: number): void;
}

const NOWHERE: readonly Place[] = [];
const HERE: readonly (readonly Key[])[] = [[]];
const NOT_ONLY_CALLS =
  (1 << Outcome.guessed) | (1 << Outcome.modelled) | (1 << Outcome.outside) | (1 << Outcome.unresolved);

export class Walk {
  private readonly heap: Places;
  private readonly places: (Place[] | undefined)[] = [];
  private readonly fresh: (Place | undefined)[] = [];
  /** Values that may be any of several objects even where they have one place. */
  private readonly uncertain = new Set<Slot>();

  private readonly roots = new Map<Root, Place>();
  /** The shared fields in whose objects this function has put something. */
  private readonly touched = new Set<Root>();
  private readonly lastUse: Int32Array;
  private readonly summary: SummaryBuilder;
  private readonly byInstruction = new Map<Value, InstructionEffects>();
  private instruction: Value = 0;
  private block = 0;

  constructor(
    private readonly trace: Trace,
    private readonly context: WalkContext,
  ) {
    this.heap = new Places(trace.linker.keys);
    this.lastUse = lastUses(trace);
    this.summary = new SummaryBuilder(trace, this.heap);
  }

  run(): Effects {
    const { routine, loopEnd } = this.trace;
    const { body } = routine;
    for (let index = 0; index < body.info.parameters.length; index++) this.assign(index, [this.root(index)]);
    for (let first = 0; first < body.blockCount; first = Math.max(first, loopEnd[first]) + 1) {
      for (let round = loopEnd[first] === NONE ? 1 : 2; round > 0; round--) {
        for (this.block = first; this.block <= Math.max(first, loopEnd[first]); this.block++) {
          for (
            this.instruction = body.blockStart(this.block);
            this.instruction < body.blockEnd(this.block);
            this.instruction++
          )
            this.visit();
        }
      }
    }
    const sharedWrites = this.sharedWrites();
    const summary = this.summary.finish(this.roots, this.places[routine.resultSlot] ?? NOWHERE, this.byInstruction);
    return { summary, byInstruction: this.byInstruction, sharedWrites, overflowed: this.heap.overflowed };
  }

  private visit(): void {
    const { trace, instruction } = this;
    const steps = trace.stepsAt(instruction);
    const links = trace.linksAt(instruction);
    if (steps.length === 0 && links.length === 0) return;
    // Steps are in the order in which linking found them, so a temporary may be read before it is written.
    for (let round = steps.length + links.length > 1 ? 2 : 1; round > 0; round--)
      for (const step of steps) this.define(step);
    const effects: InstructionEffects = { writes: [], kills: [] };
    const replacing = this.replacingSteps(steps, links);
    for (const step of steps) this.relate(step, replacing.includes(step));
    if (links.length > 0) {
      const applied = new Set<string>();
      for (const link of links) this.enter(link, applied, links.length > LIMITS.summarisedTargets);
    }
    if (links.length > 0) for (const step of steps) this.define(step);
    for (const step of steps) this.write(step, replacing.includes(step), effects);
    if (links.length > 0) this.call(links, steps, effects);
    if (effects.writes.length > 0 || effects.kills.length > 0) this.byInstruction.set(instruction, effects);
  }

  private root(root: Root): Place {
    return memo(this.roots, root, () => new Place(root, 0));
  }

  private isMutable(subject: Slot): boolean {
    return this.trace.natureOf(subject) !== Nature.fixed;
  }

  private placesOf(slot: Slot): readonly Place[] {
    const subject = slot === NONE ? NONE : this.trace.subject(slot);
    if (subject === NONE || !this.isMutable(subject)) return NOWHERE;
    const known = this.places[subject];
    if (known) return known;
    // Not yet visited: it comes round a loop.
    if (this.trace.definer(subject) > this.instruction) return NOWHERE;
    this.assign(subject, [this.own(subject)]);
    return this.places[subject] ?? NOWHERE;
  }

  /** The place of an object that a value is the first to hold. */
  private own(subject: Slot): Place {
    const { body } = this.trace.routine;
    this.fresh[subject] ??= new Place(undefined, body.blockOf(this.trace.definer(subject)));
    return this.fresh[subject];
  }

  private assign(subject: Slot, places: readonly Place[]): void {
    if (places.length === 0 || !this.isMutable(subject)) return;
    this.places[subject] ??= [];
    const own = this.places[subject];
    const tangible = this.trace.natureOf(subject) === Nature.tangible;
    for (const place of places) {
      place.tangible ||= tangible;
      if (!own.includes(place) && this.heap.join(own, place) && subject !== this.trace.routine.resultSlot)
        place.values.push(subject);
    }
  }

  private isCertain(slot: Slot): boolean {
    return this.placesOf(slot).length === 1 && !this.uncertain.has(this.trace.subject(slot));
  }

  private define(step: number): void {
    const { steps } = this.trace.linker;
    const [kind, from, to] = [steps.kind(step), steps.from(step), steps.to(step)];
    if (kind === Step.readShared) {
      if (!this.isMutable(to) || !this.trace.isWritableField(steps.detail(step))) return;
      const root = this.root(sharedRoot(steps.detail(step)));
      this.assign(to, [root, ...this.heap.published(root)]);
      this.uncertain.add(to);
    } else if ((kind === Step.copy || kind === Step.load) && this.isMutable(to)) {
      const sources = this.placesOf(from);
      const key = steps.detail(step);
      this.assign(to, kind === Step.copy ? sources : this.heap.at(sources, [key]));
      const merges = to < this.trace.routine.body.size && this.trace.routine.body.op(to) === Op.phi;
      if (merges || !this.isCertain(from) || (kind === Step.load && !this.trace.linker.keys.isExact(key)))
        this.uncertain.add(to);
    }
  }

  /** The steps that surely overwrite, being the only thing that the instruction can do. */
  private replacingSteps(steps: readonly number[], links: readonly Link[]): number[] {
    const record = this.trace.linker.steps;
    const candidates = steps.filter((step) => record.kind(step) === Step.replace || record.kind(step) === Step.erase);
    if (candidates.length === 0 || links.length > 0 || steps.some((step) => record.sureness(step) === Sureness.guessed))
      return [];
    const replaced = new Set(
      candidates.filter((step) => record.kind(step) === Step.replace).map((step) => record.detail(step)),
    );
    if (replaced.size > 1 || steps.some((step) => record.kind(step) === Step.writeShared)) return [];
    return candidates.filter((step) => this.trace.alwaysTakes(step, this.instruction));
  }

  /** Records which objects hold which, after a step. */
  private relate(step: number, replaces: boolean): void {
    const { steps, transfers, keys } = this.trace.linker;
    const [kind, from, to, detail] = [steps.kind(step), steps.from(step), steps.to(step), steps.detail(step)];
    if (kind === Step.writeShared) {
      this.store(this.root(sharedRoot(detail)), NONE, this.worthKeeping(from));
    } else if (kind === Step.move) {
      for (const copy of this.placesOf(to))
        for (const source of this.placesOf(from)) this.heap.copyParts(source, copy, transfers.all[detail]);
    } else if (kind === Step.store || kind === Step.replace || kind === Step.erase) {
      const values = this.worthKeeping(from);
      const subject = this.trace.subject(to);
      const fills = kind === Step.store && this.trace.definer(subject) === this.instruction && keys.isExact(detail);
      for (const place of this.placesOf(to)) {
        const sure = this.isCertain(to) && (place.block === this.block || this.summary.alwaysRuns(this.block));
        const first = fills && place === this.fresh[subject] && !place.parts?.has(detail);
        this.store(place, detail, values, first || (replaces && sure && keys.isExact(detail)));
      }
    }
  }

  /** The places of a stored value, unless it is most likely a number or a string. */
  private worthKeeping(slot: Slot): readonly Place[] {
    return slot === NONE || this.trace.natureOf(this.trace.subject(slot)) === Nature.likelyFixed
      ? NOWHERE
      : this.placesOf(slot);
  }

  private store(place: Place, key: Key, values: readonly Place[], replaces = false): void {
    if (values.length > 0 && place.root !== undefined && isShared(place.root)) this.touched.add(place.root);
    // Under a name that is not known, it would become an alias of every member.
    if (key !== this.trace.linker.keys.anyMember) this.heap.store(place, key, values, replaces);
  }

  private write(step: number, replaces: boolean, effects: InstructionEffects): void {
    const { steps } = this.trace.linker;
    const kind = steps.kind(step);
    const adds = kind === Step.store || kind === Step.replace || kind === Step.move || kind === Step.absorb;
    if (!adds && !replaces) return;
    const targets = this.targetsOf(steps.to(step), HERE, adds);
    if (adds) effects.writes.push({ writer: { kind: "step", step }, targets });
    if (replaces) this.overwrite(targets, [steps.detail(step)], effects);
  }

  private overwrite(targets: readonly Target[], path: readonly Key[], effects: InstructionEffects): void {
    for (const { kind, index, certain, pop, push } of targets) {
      if (!certain || pop.length > 0) continue;
      if (kind === "value") effects.kills.push({ value: index, path: [...push, ...path] });
      else if (kind === "parameter")
        this.summary.overwrite(this.instruction, { root: index, path: [...push, ...path] });
    }
  }

  /** Where a write into the objects at some paths below a value shows. */
  private targetsOf(slot: Slot, paths: readonly (readonly Key[])[], changes = true): Target[] {
    const subject = this.trace.subject(slot);
    const places = this.placesOf(slot);
    const targets: Target[] = [];
    // Even a value that cannot change takes the step, if this instruction is what makes it.
    const takes = places.length > 0 || this.trace.definer(subject) === this.instruction;
    if (takes && this.isVisible(subject))
      targets.push({ kind: "value", index: subject, pop: [], push: [], certain: true });
    this.collect(places, paths, this.isCertain(slot), targets, changes);
    return targets;
  }

  private collect(
    places: readonly Place[],
    paths: readonly (readonly Key[])[],
    certain: boolean,
    targets: Target[],
    changes: boolean,
  ): void {
    // Each object on the way down is visited once, however many of the paths pass through it.
    const descend = (
      current: readonly Place[],
      above: readonly Place[],
      pop: readonly Key[],
      below: readonly (readonly Key[])[],
    ): void => {
      for (const place of current) {
        for (const holder of this.heap.holdersOf(place, above)) {
          const shape = { pop, push: holder.path, certain: certain && holder.certain && pop.length === 0 };
          this.addValues(holder.place, shape, targets);
          const { root, parent } = holder.place;
          if (root === undefined || parent) continue;
          if (changes && !holder.published && this.summary.hasRoomFor(root))
            for (const path of below) this.summary.change(root, holder.path, path.slice(pop.length));
          if (isShared(root))
            add(targets, { ...shape, kind: holder.published ? "published" : "through", index: sharedField(root) });
          else {
            add(targets, { ...shape, kind: "parameter", index: root });
            this.addTwins(root, shape, targets);
          }
        }
      }
      for (const key of new Set(below.map((path) => path[pop.length]))) {
        const next = key === undefined ? NOWHERE : this.heap.known(current, key);
        if (next.length > 0)
          descend(
            next,
            current,
            [...pop, key],
            below.filter((path) => path[pop.length] === key),
          );
      }
    };
    descend(places, NOWHERE, [], paths);
  }

  private addValues(place: Place, shape: Omit<Target, "kind" | "index">, targets: Target[]): void {
    if (this.trace.loopEnd[this.block] === NONE && place.values.length > 4)
      place.values = place.values.filter((value) => this.isVisible(value));
    for (const index of place.values) {
      if (targets.length >= LIMITS.targetsPerWrite) this.heap.overflowed = true;
      else if (this.isVisible(index))
        add(targets, { ...shape, kind: "value", index, certain: shape.certain && this.isCertain(index) });
    }
  }

  private addTwins(parameter: number, { pop, push }: Pick<Target, "pop" | "push">, targets: Target[]): void {
    for (const { first, second, instances } of this.context.twinsOf(this.trace.routine.id)) {
      if (first !== parameter && second !== parameter) continue;
      const twin = [this.root(first === parameter ? second : first)];
      for (let length = 0; length <= push.length; length++) {
        const shape = { pop, push: push.slice(length), certain: false, when: instances };
        for (const place of this.heap.at(twin, push.slice(0, length))) this.addValues(place, shape, targets);
      }
    }
  }

  /** Whether anything can still read a value. */
  private isVisible(subject: Slot): boolean {
    const definer = this.trace.definer(subject);
    return definer === this.instruction || (subject < this.instruction && this.lastUse[subject] > this.instruction);
  }

  private resolve(link: Link, { root, path }: Address): readonly Place[] {
    if (isShared(root)) return this.heap.at([this.root(root)], path);
    if (root !== RESULT) return this.heap.at(this.placesOf(link.bindings[root]), path);
    if (link.result === NONE || !this.isMutable(link.result)) return NOWHERE;
    return this.heap.at(this.placesOf(link.result), path);
  }

  /** Applies what a callee's summary says of aliases. */
  private enter(link: Link, applied: Set<string>, isOneOfMany: boolean): void {
    const { aliases, changes } = this.context.summaryOf(link.callee);
    if (link.result !== NONE && this.isMutable(link.result)) this.assign(link.result, [this.own(link.result)]);
    for (const { root, path } of changes) {
      let places = root >= 0 ? this.placesOf(link.bindings[root]) : NOWHERE;
      for (const key of path) places = this.heap.known(places, key);
      for (const place of places) this.heap.unsettle(place);
    }
    // An alias that rests on a guess would spread every later write on that guess.
    for (const { holder, held, tangible } of link.sureness === Sureness.guessed ? [] : aliases) {
      if (isOneOfMany && (holder.root !== RESULT || holder.path.length > 0) && (held.root < 0 || held.path.length > 0))
        continue;
      // Overrides of one method mostly say the same.
      const slotOf = ({ root }: Address): number =>
        root >= 0 ? link.bindings[root] : root === RESULT ? link.result : root;
      const key = `${slotOf(holder)} ${holder.path} ${slotOf(held)} ${held.path}`;
      if (
        applied.has(key) ||
        (held.root >= 0 &&
          held.path.length === 0 &&
          this.worthKeeping(slotOf(held)).length === 0 &&
          holder.path.length > 0)
      )
        continue;
      applied.add(key);
      const values = this.resolve(link, held);
      if (values.length === 0) continue;
      if (tangible) for (const value of values) value.tangible = true;
      if (holder.path.length > 0) {
        const key = holder.path[holder.path.length - 1];
        for (const place of this.resolve(link, { root: holder.root, path: holder.path.slice(0, -1) }))
          this.store(place, key, values);
      } else if (isShared(holder.root)) this.store(this.root(holder.root), NONE, values);
      else if (link.result !== NONE) this.assign(link.result, values);
    }
    link.bindings.forEach((slot, second) => {
      for (let first = 0; first < second && changes.length > 0; first++) {
        const shared = this.placesOf(slot).some((place) => this.placesOf(link.bindings[first]).includes(place));
        if (shared && (this.isCertain(slot) || this.isCertain(link.bindings[first])))
          this.context.reportTwins(link, first, second);
      }
    });
  }

  private call(links: readonly Link[], steps: readonly number[], effects: InstructionEffects): void {
    const shared = new Map<Root, (readonly Key[])[]>();
    // The targets are found once for all callees. Each callee's edges carry only what it writes itself.
    const written = new Map<Slot, { paths: Map<string, readonly Key[]>; writers: Callee[] }>();
    for (const link of links) {
      const { changes, changesAnyShared } = this.context.summaryOf(link.callee);
      for (const { root, path } of changes) {
        if (root < 0 || link.bindings[root] === NONE) continue;
        const { paths, writers } = memo(written, link.bindings[root], () => ({ paths: new Map(), writers: [] }));
        if (paths.size < LIMITS.summaryEntries) paths.set(path.join(), path);
        const isNew = !writers.some((writer) => writer.link === link && writer.parameter === root);
        if (isNew) writers.push({ link, parameter: root });
      }
      for (const change of changes) {
        if (!isShared(change.root)) continue;
        this.summary.change(change.root, change.path);
        if (this.touched.has(change.root)) memo(shared, change.root, () => []).push(change.path);
      }
      if (!changesAnyShared) continue;
      this.summary.changesAnyShared = true;
      for (const root of this.touched) memo(shared, root, () => []).push([]);
    }
    for (const [slot, { paths, writers }] of written) {
      const targets = this.targetsOf(slot, [...paths.values()]);
      if (targets.length > 0) effects.writes.push({ writer: { kind: "calls", callees: writers }, targets });
    }
    for (const [root, paths] of shared) {
      // What was read from the field has all its writes already; only what was put there from here is new.
      const targets = this.throughShared(root, paths).filter(
        ({ kind, index }) => kind === "value" && this.placesOf(index).some((place) => place.root !== root),
      );
      if (targets.length > 0) effects.writes.push({ writer: { kind: "shared", field: sharedField(root) }, targets });
    }
    this.overwriteByCall(links, steps, effects);
  }

  private throughShared(root: Root, paths: readonly (readonly Key[])[]): Target[] {
    const targets: Target[] = [];
    const place = this.root(root);
    this.collect([place, ...this.heap.published(place)], paths, false, targets, false);
    return targets;
  }

  /** What every callee overwrites is gone, unless the call may be cut short or may be of something else. */
  private overwriteByCall(links: readonly Link[], steps: readonly number[], effects: InstructionEffects): void {
    const { linker, routine } = this.trace;
    const overwrites = (link: Link): readonly Address[] => this.context.summaryOf(link.callee).overwrites;
    const [first] = links;
    if (overwrites(first).length === 0 || routine.body.catcher(this.block) !== NONE || first.constructs) return;
    if (
      linker.outcomes.of(routine.id, this.instruction).outcomes & NOT_ONLY_CALLS ||
      links.some(({ kind }) => kind !== "call")
    )
      return;
    if (steps.some((step) => linker.steps.kind(step) === Step.replace)) return;
    for (const { root, path } of overwrites(first)) {
      const slot = first.bindings[root];
      const same = (link: Link): boolean =>
        overwrites(link).some((other) => link.bindings[other.root] === slot && other.path.join() === path.join());
      if (slot !== NONE && links.every(same)) this.overwrite(this.targetsOf(slot, HERE, false), path, effects);
    }
  }

  /** Shared fields that this function makes hold one object see each other's writes from then on. */
  private sharedWrites(): Write[] {
    this.instruction = this.trace.routine.body.size;
    return [...this.roots].flatMap(([root, place]): Write[] => {
      if (!this.touched.has(root)) return [];
      const field = sharedField(root);
      const paths = [place, ...this.heap.published(place)].flatMap(storedPaths);
      const targets = this.throughShared(root, [[], ...paths]).filter(
        ({ kind, index }) => (kind === "through" || kind === "published") && index !== field,
      );
      return targets.length > 0 ? [{ writer: { kind: "shared", field }, targets }] : [];
    });
  }
}

function add(targets: Target[], target: Target): void {
  const { kind, index, pop, push } = target;
  // A target that takes a larger part, and puts it in the matching place, has this one covered.
  const covered = targets.some((other) => {
    if (other.kind !== kind || other.index !== index || other.when || other.pop.length > pop.length) return false;
    if (other.push.length + pop.length - other.pop.length !== push.length) return false;
    const shift = other.pop.length - other.push.length;
    return (
      other.pop.every((key, at) => key === pop[at]) &&
      push.every((key, at) => key === (other.push[at] ?? pop[at + shift]))
    );
  });
  if (!covered) targets.push(target);
}

/** For each value, the last instruction that may read it. A use in a loop lasts to the loop's end. */
function lastUses(trace: Trace): Int32Array {
  const { body } = trace.routine;
  const { routines } = trace.linker;
  const last = new Int32Array(body.size).fill(NONE);
  for (let value = 0; value < body.size; value++) {
    const op = body.op(value);
    // A closure or a generator may run at any later time.
    if (op === Op.function) last[value] = body.size;
    const isDeferred =
      op === Op.call && trace.linksAt(value).some(({ callee }) => routines[callee].rules.runsLater(routines[callee]));
    for (let position = 0; position < body.operandCount(value); position++) {
      const operand = trace.subject(trace.routine.operandSlot(value, position));
      if (operand === NONE) continue;
      const block = op === Op.phi ? body.predecessor(body.blockOf(value), position) : body.blockOf(value);
      const end = trace.loopEnd[block];
      if (isDeferred) last[operand] = body.size;
      last[operand] = Math.max(
        last[operand],
        end !== NONE ? body.blockEnd(end) : op === Op.phi ? body.blockEnd(block) : value,
      );
    }
  }
  return last;
}

import { NONE, type Value } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key } from "../link/keys.ts";
import type { Slot } from "../link/routine.ts";
import { lastUses } from "./last-uses.ts";
import { isShared, Place, Places, type Root } from "./places.ts";
import { Nature, type Trace } from "./trace.ts";

export const NOWHERE: readonly Place[] = [];

/** Which places the values of a function may be, as far as a walk has come. */
export class Values {
  readonly heap: Places;
  readonly roots = new Map<Root, Place>();
  /** The shared fields in whose objects this function has put something. */
  readonly touched = new Set<Root>();
  /** Values that may be any of several objects even where they have one place. */
  readonly uncertain = new Set<Slot>();
  instruction: Value = 0;
  block = 0;
  private readonly places: (Place[] | undefined)[];
  private readonly fresh: (Place | undefined)[];
  private lastUse?: Int32Array;

  constructor(readonly trace: Trace) {
    const { firstTemporary, temporaries } = trace.routine;
    this.heap = new Places(trace.linker.keys, LIMITS.spareTargets + trace.routine.body.size);
    this.places = new Array(firstTemporary + temporaries.length);
    this.fresh = new Array(this.places.length);
  }

  root(root: Root): Place {
    let place = this.roots.get(root);
    if (!place) {
      place = new Place(root, 0);
      this.roots.set(root, place);
    }
    return place;
  }

  get results(): readonly Place[] {
    return this.places[this.trace.routine.resultSlot] ?? NOWHERE;
  }

  /** The values that are a hidden place, or hold one. */
  hidden(): Slot[] {
    const { hidden } = this.heap;
    if (hidden.size === 0) return [];
    for (const { parent, holders = [] } of hidden) {
      if (parent) hidden.add(parent);
      for (const { place } of holders) hidden.add(place);
    }
    return this.places.flatMap((places, value) => (places?.some((place) => hidden.has(place)) ? value : []));
  }

  isMutable(subject: Slot): boolean {
    return this.trace.natureOf(subject) !== Nature.fixed;
  }

  of(slot: Slot): readonly Place[] {
    const subject = slot === NONE ? NONE : this.trace.subject(slot);
    if (subject === NONE) return NOWHERE;
    const known = this.places[subject];
    if (known) return known;
    // One that has not been visited yet comes round a loop.
    if (!this.isMutable(subject) || this.trace.definer(subject) > this.instruction) return NOWHERE;
    this.assign(subject, [this.own(subject)]);
    return this.places[subject] ?? NOWHERE;
  }

  /** As `of`, unless the value is most likely a number or a string, or the linker has lost track of it. */
  worthKeeping(slot: Slot): readonly Place[] {
    const nature = slot === NONE ? Nature.fixed : this.trace.natureOf(this.trace.subject(slot));
    return nature === Nature.vague || nature === Nature.tangible ? this.of(slot) : NOWHERE;
  }

  /** The place of an object that a value is the first to hold. */
  own(subject: Slot): Place {
    this.fresh[subject] ??= new Place(undefined, this.trace.routine.body.blockOf(this.trace.definer(subject)));
    return this.fresh[subject];
  }

  isOwn(subject: Slot, place: Place): boolean {
    return this.fresh[subject] === place;
  }

  assign(subject: Slot, places: readonly Place[]): void {
    if (places.length === 0 || !this.isMutable(subject)) return;
    const tangible = this.trace.natureOf(subject) === Nature.tangible;
    this.places[subject] ??= [];
    const own = this.places[subject];
    for (const place of places) {
      place.tangible ||= tangible;
      if (!own.includes(place) && this.heap.join(own, place) && subject !== this.trace.routine.resultSlot)
        place.values.push(subject);
    }
  }

  store(place: Place, key: Key, values: readonly Place[], replaces = false): void {
    if (values.length > 0 && place.root !== undefined && isShared(place.root)) this.touched.add(place.root);
    // Under a name that is not known, it would become an alias of every member.
    if (key !== this.trace.linker.keys.anyMember) this.heap.store(place, key, values, replaces);
  }

  isCertain(slot: Slot): boolean {
    return this.of(slot).length === 1 && !this.uncertain.has(this.trace.subject(slot));
  }

  /** Whether anything can still read a value. */
  isVisible(subject: Slot): boolean {
    const { instruction } = this;
    if (this.trace.definer(subject) === instruction) return true;
    this.lastUse ??= lastUses(this.trace);
    return subject < instruction && this.lastUse[subject] > instruction;
  }

  isInUse(place: Place): boolean {
    return !!place.holders?.length || this.visibleAt(place).length > 0;
  }

  /** The values that are a place and can still be read. */
  visibleAt(place: Place): readonly Slot[] {
    let hidden = 0;
    for (const value of place.values) if (!this.isVisible(value)) hidden++;
    if (hidden === 0) return place.values;
    const visible = hidden === place.values.length ? [] : place.values.filter(this.isVisible, this);
    // In a loop, a value that is not defined yet may be so in the next round.
    if (this.trace.loopEnd[this.block] === NONE) place.values = visible;
    return visible;
  }
}

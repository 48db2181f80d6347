/**
 * The objects that one function can tell apart, by how it came by them: a parameter, a shared field, something that it
 * made or was handed back, or a part of one of those. Unlike points-to sets, places belong to one activation, so two
 * results of one factory are different places, and a parameter that nothing ever passes still has parts.
 */

import type { Transfer } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key, Keys } from "../link/keys.ts";
import type { Slot } from "../link/routine.ts";
import { combined, combines, outOfView } from "../link/views.ts";
import { appended } from "../support/groups.ts";

/** What a function shares with its callers: a parameter by its index, its result, or a shared field. */
export type Root = number;
export const RESULT: Root = -1;
export const sharedRoot = (field: number): Root => -2 - field;
export const sharedField = (root: Root): number => -2 - root;
export const isShared = (root: Root): boolean => root < RESULT;

/** One object holds, under other keys perhaps, the parts of another. */
interface View {
  readonly source: Place;
  readonly copy: Place;
  readonly filter: Transfer;
}

interface Part {
  /** What was there before the function touched it. */
  original?: Place;
  stored: Place[];
  /** The original is gone. */
  replaced: boolean;
}

export class Place {
  values: Slot[] = [];
  parts?: Map<Key, Part>;
  wideKeys?: Key[];
  /** The keys of the pointers into it. */
  viewKeys?: Key[];
  /** The places that it was stored in. With the key `NONE`, a shared field that was set to it. */
  holders?: { readonly place: Place; readonly key: Key }[];
  /** It was stored in more places than `holders` has room for. */
  hasHiddenHolders = false;
  views?: View[];
  /** Its parent may hold something else under its key by now. */
  stale = false;
  /** The linker knows it to be an object that can be written into, as opposed to not knowing what it is. */
  tangible = false;

  constructor(
    /** The root that it was reached from, unless the function made it or got it from a call. */
    readonly root: Root | undefined,
    /** The block in which it first appears. */
    readonly block: number,
    readonly parent?: Place,
    readonly key: Key = NONE,
  ) {}

  descendsFrom(ancestor: Place): boolean {
    return this.parent !== undefined && (this.parent === ancestor || this.parent.descendsFrom(ancestor));
  }

  holdsOneThing(key: Key): boolean {
    const part = this.parts?.get(key);
    return part !== undefined && part.stored.length + (part.replaced ? 0 : 1) === 1;
  }

  /** The keys from its root down to it. */
  get path(): Key[] {
    const path: Key[] = [];
    for (let place: Place = this; place.parent; place = place.parent) path.unshift(place.key);
    return path;
  }
}

export class Places {
  /** Whether a limit has hidden an alias. */
  overflowed = false;
  /** The places in which some write shows without being credited to them. */
  readonly hidden = new Set<Place>();

  constructor(
    private readonly keys: Keys,
    /** How many more times a write may show under a further name. */
    private budget: number,
  ) {}

  /** Once the budget is spent, a write only shows in the object written and in those that it was loaded from. */
  get exhausted(): boolean {
    return this.budget < 0;
  }

  spend(targets: number): void {
    this.budget -= Math.max(0, targets);
  }

  /** What a place may hold under a key. */
  contents(place: Place, key: Key, found: Place[] = []): Place[] {
    return this.gather(place, key, found, 0, true);
  }

  private gather(place: Place, key: Key, found: Place[], hops: number, creates: boolean): Place[] {
    const seen = this.beyondView(place, key);
    if (seen?.key === NONE) this.join(found, seen.place);
    if (seen) return seen.key === NONE ? found : this.gather(seen.place, seen.key, found, hops, creates);
    const own = creates ? this.part(place, key) : place.parts?.get(key);
    if (creates && own && !own.replaced) own.original ??= new Place(place.root, place.block, place, key);
    const { parts, wideKeys, views } = place;
    if (parts && !this.keys.isExact(key)) {
      for (const [other, part] of parts) if (other !== NONE && this.keys.overlap(key, other)) this.take(part, found);
    } else {
      if (own) this.take(own, found);
      if (wideKeys) for (const wide of wideKeys) if (this.keys.overlap(key, wide)) this.take(parts?.get(wide), found);
    }
    if (!views || hops >= LIMITS.aliasDepth || own?.replaced) return found;
    for (const { source, copy, filter } of views) {
      const from = copy === place ? this.sourceKey(key, filter) : undefined;
      if (from !== undefined) this.gather(source, from, found, hops + 1, creates);
    }
    return found;
  }

  private take(part: Part | undefined, found: Place[]): void {
    if (!part) return;
    if (part.original && !part.replaced) this.join(found, part.original);
    for (const stored of part.stored) this.join(found, stored);
  }

  /** Where a key of a view lies in the object viewed. The key `NONE` means that object itself. */
  private beyondView(place: Place, key: Key): { place: Place; key: Key } | undefined {
    const view = key === NONE || !place.parent ? undefined : this.keys.viewInfo(place.key);
    if (!view || !place.parent) return undefined;
    const inner = this.keys.viewInfo(key);
    if (inner && combines(view, inner)) return { place: place.parent, key: combined(this.keys, view, inner) ?? NONE };
    const path = outOfView(this.keys, view, [key]);
    return path?.length === 1 ? { place: place.parent, key: path[0] } : undefined;
  }

  /** As `contents`, but only what the function has met so far. */
  known(places: readonly Place[], key: Key): Place[] {
    const found: Place[] = [];
    for (const place of places)
      if (place.parts || place.views || place.parent) this.gather(place, key, found, 0, false);
    return found;
  }

  /** What some places may hold at a path. */
  at(places: readonly Place[], path: readonly Key[]): readonly Place[] {
    let current = places;
    for (const key of path) {
      const next: Place[] = [];
      for (const place of current) this.contents(place, key, next);
      current = next;
    }
    return current;
  }

  store(place: Place, key: Key, values: readonly Place[], replaces: boolean): void {
    const seen = this.beyondView(place, key);
    if (seen) {
      this.store(seen.place, seen.key, values, replaces && this.keys.isExact(seen.key));
      return;
    }
    const part = this.part(place, key);
    if (key !== NONE) this.unsettle(place, key);
    if (replaces) {
      for (const old of part.stored)
        old.holders = old.holders?.filter((held) => held.place !== place || held.key !== key);
      part.stored = [];
      // After a plain value, what is found there later is something new.
      part.replaced = values.length > 0;
      part.original = undefined;
    }
    for (const value of values) {
      if (part.stored.includes(value) || value === part.original) continue;
      if (!this.join(part.stored, value)) continue;
      value.holders = appended(value.holders ?? [], { place, key });
      if (value.holders.length <= LIMITS.holdersPerPlace) continue;
      this.hidden.add(value.holders[0].place);
      value.holders.shift();
      value.hasHiddenHolders = true;
    }
  }

  /** Notes that what a place holds under a key, or under any, may have changed. */
  unsettle(place: Place, key?: Key): void {
    const parts = key !== undefined && this.keys.isExact(key) ? [place.parts?.get(key)] : (place.parts?.values() ?? []);
    for (const part of parts) {
      if (part?.original && !this.keys.viewInfo(part.original.key)) part.original.stale = true;
      for (const stored of part?.stored ?? []) stored.stale = true;
    }
  }

  published(shared: Place): readonly Place[] {
    return shared.parts?.get(NONE)?.stored ?? [];
  }

  copyParts(source: Place, copy: Place, filter: Transfer): void {
    // Between pointers into arrays, any element may land at any position.
    const { anyElement } = this.keys;
    if ([source, copy].some((place) => this.keys.viewInfo(place.key)))
      this.store(copy, anyElement, this.contents(source, anyElement), false);
    if (source === copy || copy.views?.some((view) => view.source === source && view.filter === filter)) return;
    const view = { source, copy, filter };
    for (const place of [source, copy]) place.views = [...(place.views ?? []), view].slice(-LIMITS.placesPerValue);
  }

  /** Adds a place to a bounded list. False if there is no room. */
  join(places: Place[], place: Place): boolean {
    if (places.includes(place)) return true;
    if (places.length < LIMITS.placesPerValue) return places.push(place) > 0;
    this.overflowed = true;
    return false;
  }

  private part(place: Place, key: Key): Part {
    place.parts ??= new Map();
    let part = place.parts.get(key);
    if (!part) {
      part = { original: undefined, stored: [], replaced: false };
      place.parts.set(key, part);
      if (this.keys.viewInfo(key)) place.viewKeys = [...(place.viewKeys ?? []), key];
      else if (key !== NONE && !this.keys.isExact(key)) place.wideKeys = [...(place.wideKeys ?? []), key];
    }
    return part;
  }

  /** The key that a part has in a copy, if it is copied. */
  copiedKey(key: Key, { window, offset = 0, except = [] }: Transfer): Key | undefined {
    if (except.some(([excluded]) => this.keys.covers(excluded, key))) return undefined;
    if (window === undefined) return key;
    return this.keys.overlap(window, key) ? this.keys.moved(key, window, offset) : undefined;
  }

  private sourceKey(key: Key, filter: Transfer): Key | undefined {
    const { window, offset = 0 } = filter;
    if (window === undefined || offset === 0) return this.copiedKey(key, filter);
    return this.copiedKey(key, { window: this.keys.moved(window, window, offset), offset: -offset });
  }
}

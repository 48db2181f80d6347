/** Finds the places that hold a place, at any depth. Every write runs this, so it makes no closures. */
import { NONE } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { Key, Keys } from "../link/keys.ts";
import { prefixed } from "../link/views.ts";
import type { KeyPath } from "./effects.ts";
import type { Place } from "./places.ts";
import type { Values } from "./values.ts";

/** A place that holds another, at `path`. */
export interface Holder {
  readonly place: Place;
  readonly path: KeyPath;
  /** It can hold nothing else there. */
  readonly certain: boolean;
  /** It is a shared field that was set to the object, as opposed to one through which the object was reached. */
  readonly published: boolean;
  /** It is too far away for its path to be kept. */
  readonly lost: boolean;
}

const NO_KEYS: KeyPath = [];

export interface Holders {
  /** Nearest first. */
  readonly found: readonly Holder[];
  /** There are more, which are among the function's hidden places. */
  readonly isCut: boolean;
}

/** A place, and those that hold it. It does not go up to those in `skip` directly. */
export function holdersOf(values: Values, start: Place, skip: readonly Place[]): Holders {
  const found: Holder[] = [{ place: start, path: NO_KEYS, certain: true, published: false, lost: false }];
  const search = new HolderSearch(values, start, skip, found);
  for (let at = 0; at < found.length; at++) search.goUpFrom(found[at]);
  return search;
}

class HolderSearch implements Holders {
  isCut = false;
  private readonly keys: Keys;

  constructor(
    private readonly values: Values,
    private readonly start: Place,
    private readonly skip: readonly Place[],
    readonly found: Holder[],
  ) {
    this.keys = values.trace.linker.keys;
  }

  goUpFrom(below: Holder): void {
    const { place, path } = below;
    const { parent, holders, viewKeys } = place;
    this.isCut ||= place.hasHiddenHolders;
    if (path.length >= LIMITS.pathLength) {
      let top = parent;
      while (top?.parent) top = top.parent;
      if (top) this.lose(top, false);
      return;
    }
    // The way out to a view came from its parent.
    const isOuterView = path.length > 0 && this.keys.viewInfo(path[0])?.inverse;
    if (parent && !isOuterView && parent.parts?.get(place.key)?.original === place)
      this.climb(below, parent, place.key);
    if (viewKeys) for (const key of viewKeys) this.goOutToView(below, key);
    if (holders && !this.values.heap.exhausted) for (const held of holders) this.climb(below, held.place, held.key);
  }

  private goOutToView(below: Holder, key: Key): void {
    const { keys } = this;
    const view = below.place.parts?.get(key)?.original;
    if (!view || key === below.path[0] || this.skip.includes(view) || !this.values.isInUse(view)) return;
    const inverse = keys.view({ ...keys.viewInfo(key), inverse: true });
    if (prefixed(keys, [inverse, ...below.path], NO_KEYS)) this.add(below, view, inverse, keys.isExact(key));
  }

  private climb(below: Holder, above: Place, key: Key): void {
    const isOnly = below.certain && !below.place.stale && key !== NONE && this.keys.isExact(key);
    this.add(below, above, key, isOnly && above.holdsOneThing(key));
    if (key === NONE || !above.views) return;
    for (const { source, copy, filter } of above.views) {
      const moved = source === above ? this.values.heap.copiedKey(key, filter) : undefined;
      if (moved !== undefined) this.add(below, copy, moved, false);
    }
  }

  private add({ place, path, certain, lost }: Holder, above: Place, key: Key, only: boolean): void {
    const { found, start } = this;
    if (above === place || (place === start && this.skip.includes(above))) return;
    const published = key === NONE;
    const first = published ? firstKey(path) : key;
    for (const other of found) if (other.place === above && firstKey(other.path) === first) return;
    // The way up to its own root is never cut, or the caller would not hear of the write.
    if (!lost && (found.length < LIMITS.holdersPerPlace || start.descendsFrom(above)))
      found.push({
        place: above,
        path: published ? path : after(key, path),
        certain: certain && only,
        published,
        lost,
      });
    else if (found.length < LIMITS.holdersPerPlace * 4) this.lose(above, published);
    else {
      this.values.heap.hidden.add(above);
      this.isCut = true;
    }
  }

  private lose(place: Place, published: boolean): void {
    for (const other of this.found) if (other.place === place) return;
    this.found.push({ place, path: NO_KEYS, certain: false, published, lost: true });
  }
}

const firstKey = (path: KeyPath): Key => (path.length > 0 ? path[0] : NONE);

/** A spread would leave room for sixteen more keys. */
function after(key: Key, path: KeyPath): KeyPath {
  const longer = new Array<Key>(path.length + 1);
  longer[0] = key;
  for (let at = 0; at < path.length; at++) longer[at + 1] = path[at];
  return longer;
}

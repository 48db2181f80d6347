import { SPREAD } from "../ir/unit.ts";
import { LIMITS } from "../limits.ts";
import type { WrittenArgument } from "./arguments.ts";
import { setLength, watchLengths } from "./lengths.ts";
import type { Ref, Site } from "./site.ts";

/** Beyond this, a literal's elements are not told apart. */
const LONGEST_LITERAL = 256;

/** Puts the elements of `source` into `target`, from `offset` on if that is `exact`, and else somewhere after it. */
export type Spreader = (site: Site, target: Ref, source: Ref, offset: number, exact: boolean) => void;

const moveElements: Spreader = (site, target, source, offset, exact) => {
  const { keys } = site.linker;
  if (exact) site.move(source, target, { window: keys.range(0), offset });
  else {
    const element = site.temporary("element");
    site.load(source, keys.anyElement, element);
    site.store(target, keys.range(offset), element);
  }
};

/** Fills a new sequence from elements, and from those of the values labelled `SPREAD`. */
export function fillSequence(
  site: Site,
  target: Ref,
  parts: readonly WrittenArgument[],
  spread: Spreader = moveElements,
): void {
  const { keys } = site.linker;
  const begun = new Map<number, Set<number>>();
  // `offset` is the position of part `first` if `exact`, and else the least that it can be.
  const fillFrom = (first: number, offset: number, exact: boolean): void => {
    const offsets = begun.get(first) ?? new Set();
    const crowded = offsets.size >= LIMITS.numbersPerValue;
    const id = crowded ? ~0 : exact ? offset : ~offset;
    if (offsets.has(id)) return;
    begun.set(first, offsets.add(id));
    let [position, known] = crowded ? [0, false] : [offset, exact];
    let index = first;
    for (; index < parts.length && parts[index].label !== SPREAD; index++, position++) {
      known &&= position < LONGEST_LITERAL;
      site.store(
        target,
        known ? keys.position(position) : keys.range(Math.min(position, LONGEST_LITERAL)),
        parts[index].value,
      );
    }
    if (index === parts.length) {
      setLength(site, target, known ? position : "unknown");
      return;
    }
    const { value } = parts[index];
    spread(site.sub(`${index}`), target, value, position, known);
    watchLengths(site, value, (length) => {
      const fixed = typeof length === "number";
      fillFrom(index + 1, position + (fixed ? length : 0), known && fixed);
    });
  };
  fillFrom(0, 0, true);
}

/** Building and cutting sequences, with each element kept at its position for as long as that is known. */
import {
  append,
  FAR,
  fillSequence as fillWith,
  type HeapObject,
  isVague,
  type Key,
  type Length,
  Literal,
  NONE,
  ownerOf,
  type Ref,
  type Site,
  SPREAD,
  setLength,
  typeOf,
  UNKNOWN,
  WIDENED,
  type WrittenArgument,
  watchLength,
  watchLengths,
} from "@dtg/core/kit";
import { callValue } from "./calls.ts";
import { each, eachOf, isScalar, readStoredElement } from "./elements.ts";
import { callSpecial } from "./members.ts";
import { isNone, type Python, stringOf } from "./python.ts";
import { reportLostSpecial } from "./unfollowed.ts";

/** Beyond this, a function is not called apart for each element. */
const LONGEST_MAPPED = 6;

/** Whether iterating over it gives its stored elements in order. Of a vague object that is the best guess. */
function keepsPositions(object: HeapObject): boolean {
  const type = typeOf(object);
  return type ? type.shape === "sequence" && !ownerOf(type, "__iter__") : isVague(object);
}

/** Fills a new sequence from elements, and from iterables labelled `SPREAD`. */
export function fillSequence(py: Python, site: Site, target: Ref, parts: readonly WrittenArgument[]): void {
  fillWith(site, target, parts, (...place) => spread(py, ...place));
}

/** Puts an iterable's elements into a sequence, from a position on. */
function spread(py: Python, site: Site, target: Ref, iterable: Ref, offset: number, exact: boolean): void {
  const { keys } = site.linker;
  const element = (): Ref => {
    const value = site.temporary("element");
    if (site.first(offset, NONE)) site.store(target, keys.range(offset), value);
    return value;
  };
  site.watch(iterable, (object) => {
    if (isNone(object)) return false;
    if (!exact || !keepsPositions(object)) return eachOf(py, site, iterable, object, element());
    if (object === WIDENED) reportLostSpecial(py, site, iterable, "__iter__", [], element());
    site.move(site.narrow(iterable, object), target, { window: keys.range(0), offset });
    if (isVague(object)) site.load(iterable, keys.mappingKey, element(), object);
    return true;
  });
}

/** Appends all the elements of an iterable. */
export function extend(py: Python, site: Site, target: Ref, iterable: Ref): void {
  if (target.empty) {
    fillSequence(py, site, target, [{ label: SPREAD, value: iterable }]);
    return;
  }
  const element = site.temporary("element");
  each(py, site, iterable, element);
  append(site, target, element);
}

/** Fills a new sequence with the results of a function, called once for each position of a short sequence. */
export function mapElements(py: Python, site: Site, target: Ref, callee: Ref, iterable: Ref): void {
  const { keys } = site.linker;
  const inputAt = (position?: number): Ref => {
    const own = site.sub(`${position}`);
    const input = own.temporary("element");
    if (own.first(0)) {
      const output = own.temporary("result");
      callValue(py, own, callee, { positional: [input] }, output);
      own.store(target, position === undefined ? keys.anyElement : keys.position(position), output);
    }
    return input;
  };
  site.watch(iterable, (object) => {
    if (isNone(object)) return false;
    watchLength(site, object, (length) => {
      const short = typeof length === "number" && length <= LONGEST_MAPPED && keepsPositions(object);
      setLength(site, target, short ? length : "unknown");
      if (!short) eachOf(py, site, iterable, object, inputAt());
      else
        for (let index = 0; index < length; index++) site.load(iterable, keys.position(index), inputAt(index), object);
    });
    return true;
  });
}

/** `zip(*rows)`: element `j` of row `i` becomes element `i` of column `j`. */
export function transpose(py: Python, site: Site, rows: Ref, result: Ref): void {
  const { keys } = site.linker;
  const columns = site.make(result, py.types.iterator);
  const keyAt = (position?: number): Key => (position === undefined ? keys.anyElement : keys.position(position));
  const positions = (length: Length): (number | undefined)[] =>
    typeof length === "number" && length <= LONGEST_MAPPED ? Array.from({ length }, (_, index) => index) : [undefined];
  const cellAt = (i: number | undefined, j: number | undefined, height: Length): Ref => {
    const column = site.make(site.sub(`column ${j}`).temporary("column"), py.types.tuple);
    const cell = site.sub(`${i} ${j}`).temporary("element");
    site.store(column, keyAt(i), cell);
    setLength(site, column, i === undefined ? "unknown" : height);
    site.store(columns, keyAt(j), column);
    return cell;
  };
  watchLengths(site, rows, (height) => {
    for (const i of positions(height)) {
      const own = site.sub(`row ${i}`);
      const row = own.temporary("row");
      own.load(rows, keyAt(i), row);
      own.watch(row, (object) => {
        if (isNone(object)) return false;
        const readRow = (width: Length): void => {
          for (const j of positions(width)) {
            setLength(site, columns, j === undefined ? "unknown" : width);
            if (j === undefined) eachOf(py, own, row, object, cellAt(i, j, height));
            else own.load(row, keyAt(j), cellAt(i, j, height), object);
          }
        };
        if (keepsPositions(object)) watchLength(own, object, readRow);
        else readRow("unknown");
        return true;
      });
    }
  });
}

/** The element that unpacking puts at a position. */
export function unpackPosition(py: Python, site: Site, iterable: Ref, index: number, result: Ref): void {
  site.watch(iterable, (object) => {
    if (!keepsPositions(object)) return eachOf(py, site, iterable, object, result);
    if (object === WIDENED) reportLostSpecial(py, site, iterable, "__iter__", [], result);
    readStoredElement(site, site.narrow(iterable, object), site.integer(index), result);
    return true;
  });
}

/** Copies the positions from `start` up to `stop` into a new sequence. Negative bounds count from the end. */
function cut(site: Site, source: Ref, object: HeapObject, start: number, stop: number, target: Ref): void {
  const { keys } = site.linker;
  const narrowed = site.narrow(source, object);
  watchLength(site, object, (length: Length) => {
    const known = typeof length === "number";
    const within = (bound: number): number =>
      bound < 0 ? Math.max(0, (length as number) + bound) : Math.min(bound, length as number);
    if (!known && start < 0) {
      shuffle(site, narrowed, target);
      return;
    }
    const [from, to] = known ? [within(start), within(stop)] : [start, stop < 0 ? FAR : stop];
    if (from < to) site.move(narrowed, target, { window: keys.range(from, to), offset: -from });
    setLength(site, target, known ? Math.max(0, to - from) : "unknown");
  });
}

/** Copies elements to no known position. */
export function shuffle(site: Site, source: Ref, target: Ref): void {
  const { anyElement } = site.linker.keys;
  const element = site.temporary("element");
  site.load(source, anyElement, element);
  if (!site.first(target.cell, element.slot)) return;
  site.store(target, anyElement, element);
  setLength(site, target, "unknown");
}

/** The list that a starred target takes. */
export function unpackRest(py: Python, site: Site, iterable: Ref, start: number, after: number, result: Ref): void {
  site.allocate(result, py.types.list);
  site.watch(iterable, (object) => {
    if (keepsPositions(object)) cut(site, iterable, object, start, after === 0 ? FAR : -after, result);
    else {
      const element = site.temporary("element");
      eachOf(py, site, iterable, object, element);
      site.store(result, site.linker.keys.anyElement, element);
      setLength(site, result, "unknown");
    }
  });
}

export function slice(py: Python, site: Site, [base, ...bounds]: readonly Ref[], result: Ref): void {
  const [start, stop, step] = bounds.map(({ constant }, index) => {
    if (constant?.literal === Literal.null) return [0, FAR, 1][index];
    return constant?.literal === Literal.integer ? Math.max(-FAR, Math.min(FAR, Number(constant.text))) : undefined;
  });
  for (const bound of bounds) site.lookup(bound, result);
  site.watch(base, (object) => {
    const type = typeOf(object);
    if (isNone(object)) return false;
    if (object === WIDENED) reportLostSpecial(py, site, base, "__getitem__", bounds, result);
    if (type?.definition && ownerOf(type, "__getitem__")) {
      const key = site.temporary("slice");
      site.allocate(key, py.library.type("builtins.slice"));
      for (const bound of bounds) site.derive(bound, key);
      return callSpecial(py, site, base, object, "__getitem__", { positional: [key] }, result);
    }
    if (type && (isScalar(object) || type.outside || type.shape === "object")) {
      if (isScalar(object)) site.deriveFromScalar(base, result);
      else site.derive(base, result);
      const text = step === 1 && start !== undefined && stop !== undefined ? stringOf(object) : undefined;
      if (text === undefined) site.allocate(result, type);
      else site.add(result, py.string([...text].slice(start, stop).join("")));
      return true;
    }
    if (!type) site.add(result, object.kind === "widened" ? object : UNKNOWN);
    const made = type
      ? site.make(result, type.definition ? py.types.tuple : type)
      : { ...site.unknown, slot: result.slot };
    if (start === undefined || step !== 1) shuffle(site, site.narrow(base, object), made);
    else cut(site, base, object, start, stop ?? FAR, made);
    if (stop === undefined) setLength(site, made, "unknown");
    // What is vague may be text, which has no positions to keep apart.
    if (!type) site.derive(base, result, site.linker.keys.itself);
    return true;
  });
}

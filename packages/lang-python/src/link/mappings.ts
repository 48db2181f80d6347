/** Building and merging dicts. */
import {
  type ClassObject,
  type HeapObject,
  type Key,
  Literal,
  NONE,
  ownerOf,
  Phase,
  type Ref,
  type Site,
  SPREAD_KEYWORDS,
  Step,
  typeOf,
  type WrittenArgument,
} from "@dtg/core/kit";
import { each, eachOf, readElement, storeKey, writeStoredElement } from "./elements.ts";
import { NO_ARGUMENTS } from "./implicit.ts";
import { callSpecial } from "./members.ts";
import { extendsNamed, isNone, type Python } from "./python.ts";
import { unpackPosition } from "./sequences.ts";

function literalKey(site: Site, { constant }: Ref): Key | undefined {
  return constant?.literal === Literal.string ? site.linker.keys.element(constant.text) : undefined;
}

/** The keys that a mapping is sure to have. Only known once linking is over. */
export function certainKeys(site: Site, mapping: Ref): readonly Key[] {
  const keysOf = (object: HeapObject): readonly Key[] =>
    (object.kind === "data" && !object.erased && object.initialKeys) || [];
  const [first, ...others] = mapping.cell === NONE ? [] : site.linker.solver.objects(mapping.cell);
  return first ? keysOf(first).filter((key) => others.every((other) => keysOf(other).includes(key))) : [];
}

/** Fills a new dict from keys and values in turn, and from mappings labelled `SPREAD_KEYWORDS`. Later entries win. */
export function fillMapping(py: Python, site: Site, target: Ref, parts: readonly WrittenArgument[]): void {
  const object = site.allocate(target, py.types.dict);
  const entries: { key?: Ref; value: Ref }[] = [];
  for (let index = 0; index < parts.length; index++) {
    if (parts[index].label === SPREAD_KEYWORDS) entries.push({ value: parts[index].value });
    else entries.push({ key: parts[index].value, value: parts[++index].value });
  }
  object.initialKeys = entries.flatMap(({ key }) => (key && literalKey(site, key)) ?? []);
  const lastSpread = entries.findLastIndex(({ key }) => !key);
  const overwrittenAfter = (index: number): Key[] =>
    entries
      .slice(index + 1)
      .flatMap(({ key, value }) => (key ? (literalKey(site, key) ?? []) : certainKeys(site, value)));

  entries.forEach(({ key, value }, index) => {
    if (!key) {
      mergeMapping(py, site.sub(`${index}`), target, value, () => overwrittenAfter(index));
      return;
    }
    storeKey(site, target, key, object);
    const exact = literalKey(site, key);
    if (exact === undefined) writeStoredElement(site, site.narrow(target, object), key, value);
    else if (index > lastSpread) site.store(target, exact, value, object);
    else {
      site.linker.solver.include(value.cell, site.linker.heap.field(object, exact));
      site.linker.later(
        Phase.final,
        () => overwrittenAfter(index).includes(exact) || site.step(Step.store, value.slot, target.slot, exact),
      );
    }
  });
}

/** Whether its entries are reached through `keys` and `__getitem__`, and not by its shape. */
export function iteratesKeys(type: ClassObject): boolean {
  const owner = type.shape === "mapping" ? undefined : ownerOf(type, "__getitem__");
  if (!owner || (type.definition && !type.outside && !ownerOf(type, "keys") && ownerOf(type, "__iter__"))) return false;
  return owner.definition !== undefined || extendsNamed(type, "collections.abc.Mapping");
}

function iteratesPairs(type: ClassObject): boolean {
  return type.shape === "object" ? ownerOf(type, "__iter__")?.definition !== undefined : type.shape !== "mapping";
}

function eachKey(py: Python, site: Site, mapping: Ref, object: HeapObject, key: Ref): void {
  const type = typeOf(object);
  if (!type || !ownerOf(type, "keys")?.definition) {
    eachOf(py, site, mapping, object, key);
    return;
  }
  const own = site.sub("keys");
  const keys = own.temporary("keys");
  callSpecial(py, own, mapping, object, "keys", NO_ARGUMENTS, keys);
  if (own.first(0)) each(py, own, keys, key);
}

/** Copies the entries of a mapping or of an iterable of pairs, but for some keys. */
export function mergeMapping(
  py: Python,
  site: Site,
  target: Ref,
  source: Ref,
  except: () => readonly Key[] = () => [],
): void {
  const { keys } = site.linker;
  const addEntry = (own: Site, key: Ref, value: Ref): void => {
    storeKey(own, target, key);
    writeStoredElement(own, target, { slot: key.slot, cell: key.cell }, value);
  };
  site.watch(source, (object) => {
    const type = typeOf(object);
    if (isNone(object)) return false;
    const narrowed = site.narrow(source, object);
    if (type && iteratesKeys(type)) {
      const own = site.sub("mapping");
      const [key, value] = [own.temporary("key"), own.temporary("value")];
      eachKey(py, own, source, object, key);
      readElement(py, own.sub("item"), narrowed, { slot: NONE, cell: key.cell }, value);
      if (own.first(0)) addEntry(own, key, value);
    } else if (!type || !iteratesPairs(type)) {
      site.moveObjects(narrowed, target, { window: keys.anyElement });
      site.move(narrowed, target, { window: keys.mappingKey });
      const window = keys.anyElement;
      if (site.first(window)) {
        site.linker.later(Phase.final, () =>
          site.recordMove(source, target, { window, except: except().map((key) => [key]) }),
        );
      }
    } else {
      const own = site.sub("pairs");
      const [pair, key, value] = [own.temporary("pair"), own.temporary("key"), own.temporary("value")];
      each(py, own, narrowed, pair);
      if (!own.first(0)) return true;
      unpackPosition(py, own.sub("key"), pair, 0, key);
      unpackPosition(py, own.sub("value"), pair, 1, value);
      addEntry(own, key, value);
    }
    return true;
  });
}

/** `target.update(source)`, which overwrites the keys that the source is sure to have. */
export function updateMapping(py: Python, site: Site, target: Ref, source: Ref): void {
  mergeMapping(py, site, target, source);
  site.linker.later(Phase.final, () => {
    for (const key of certainKeys(site, source)) site.step(Step.erase, NONE, target.slot, key);
  });
}

/** Subscripts and iteration. */
import {
  type ClassObject,
  type HeapObject,
  integerOf,
  isSequence,
  isVague,
  type Key,
  Literal,
  NONE,
  ownerOf,
  type Ref,
  type Site,
  Step,
  setLength,
  typeOf,
  UNKNOWN,
  WIDENED,
  watchLength,
} from "@dtg/core/kit";
import { fieldOf } from "./fields.ts";
import { findKey, NO_ARGUMENTS } from "./implicit.ts";
import { callMethod, callSpecial, mayDefine } from "./members.ts";
import { extendsNamed, isNone, type Python, pythonOf, stringOf } from "./python.ts";
import { readNamedMember } from "./reflection.ts";
import { reportLostSpecial } from "./unfollowed.ts";

/** Whether the object is text or bytes, whose elements are computed from it as a whole. */
export function isScalar(object: HeapObject): boolean {
  return typeOf(object)?.shape === "scalar";
}

/** The text of the tuples that are displays of strings and integers, which serve as keys. */
const tupleKeys = new WeakMap<HeapObject, string>();

/** `site` is the display that makes `tuple`. */
export function noteTupleKey(site: Site, tuple: HeapObject): void {
  const { body, instruction } = site;
  const texts: string[] = [];
  for (let position = 0; position < site.operandCount; position++) {
    const constant = site.label(position) === "" ? body.constant(body.operand(instruction, position)) : undefined;
    if (constant?.literal === Literal.string) texts.push(JSON.stringify(constant.text));
    else if (constant?.literal === Literal.integer) texts.push(constant.text);
    else return;
  }
  tupleKeys.set(tuple, `(${texts.join(", ")})`);
}

/** Tells of each key that a subscript of `object` may use. */
function watchKeys(site: Site, object: HeapObject, key: Ref, use: (key: Key) => void): void {
  const { keys } = site.linker;
  const seen = new Set<Key>();
  const tell = (found: Key): void => {
    if (!seen.has(found)) use(found);
    seen.add(found);
  };
  const tellPosition = (index: number): void => {
    if (index >= 0) tell(keys.position(index));
    else if (typeOf(object)?.shape === "mapping") tell(keys.anyElement);
    else
      watchLength(site, object, (length) =>
        tell(typeof length === "number" ? keys.position(Math.max(0, length + index)) : keys.anyElement),
      );
  };
  const tellObject = (value: HeapObject): void => {
    // In an array, `[1, 2]` and `[1][2]` are one element.
    const text = stringOf(value) ?? (typeOf(object)?.shape === "mapping" ? tupleKeys.get(value) : undefined);
    const index = integerOf(value);
    if (text !== undefined) tell(keys.element(text));
    else if (index !== undefined) tellPosition(index);
    else tell(keys.anyElement);
  };
  if (key.constant?.literal === Literal.string) tell(keys.element(key.constant.text));
  else if (key.constant) tellObject(site.rules.constant(key.constant));
  else {
    site.watch(key, tellObject);
    if (typeOf(object)?.shape === "mapping") findKey(pythonOf(site.linker), site, key);
  }
}

/** The element of one object, with no protocol in between. */
function loadElement(site: Site, base: Ref, object: HeapObject, key: Ref, result: Ref): void {
  site.lookup(key, result);
  watchKeys(site, object, key, (found) => {
    site.load(base, found, result, object);
    if (object.kind === "data" && object.standIn) addDeclaredEntry(site, object.type, found, result);
  });
}

/** What a `TypedDict` declares under a key. */
function addDeclaredEntry(site: Site, type: ClassObject, key: Key, result: Ref): void {
  const info = site.linker.keys.info(key);
  if (info.family !== "element" || info.name === undefined || !extendsNamed(type, "typing.TypedDict")) return;
  const declared = fieldOf(type, info.name);
  if (!declared?.field.type) return;
  for (const one of site.rules.declared(declared.field.type, declared.unit)) site.add(result, one);
}

export function readStoredElement(site: Site, base: Ref, key: Ref, result: Ref): void {
  site.watch(base, (object) => !isNone(object) && loadElement(site, base, object, key, result));
}

export function readElement(py: Python, site: Site, base: Ref, key: Ref, result: Ref): void {
  const args = { positional: [key] };
  site.watch(base, (object) => {
    if (isNone(object)) return false;
    const type = typeOf(object);
    const special = callSpecial(py, site, base, object, "__getitem__", args, result);
    if (special && (!type || ownerOf(type, "__getitem__"))) return true;
    if (py.openModules.get(object)?.subscripted) readNamedMember(py, site, site.narrow(base, object), key, result);
    else if (object.kind === "class" && ownerOf(object, "__class_getitem__")?.definition) {
      callMethod(py, site.sub("generic"), site.narrow(base, object), "__class_getitem__", args, result);
    } else if (object.kind === "class" || object.kind === "someClass") {
      // A generic class with its parameters is still the class.
      const enumerated = object.kind === "class" && extendsNamed(object, "enum.Enum");
      site.add(result, enumerated ? site.linker.heap.standIn(object) : object);
      if (enumerated) site.lookup(key, result);
    } else if (object.kind === "outside" && object.name === "sys.modules") {
      site.rules.intrinsics.import(site, [key], () => result);
    } else if (type?.shape === "scalar") {
      site.deriveFromScalar(base, result);
      site.lookup(key, result);
      site.add(result, type === py.types.str ? py.scalar("str") : py.scalar("int"));
    } else {
      loadElement(site, base, object, key, result);
      if (object.kind === "outside") site.add(result, object);
      else if (type?.outside) site.add(result, UNKNOWN);
      callSpecial(py, site, base, object, "__missing__", args, result);
    }
    return true;
  });
}

function storeElement(site: Site, base: Ref, object: HeapObject, key: Ref, value: Ref): void {
  watchKeys(site, object, key, (found) => {
    // A negative index may be any of several positions.
    if (key.constant && !key.constant.text.startsWith("-")) site.replace(base, found, value, object);
    else site.store(base, found, value, object);
  });
}

export function writeStoredElement(site: Site, base: Ref, key: Ref, value: Ref): void {
  site.watch(base, (object) => !isNone(object) && storeElement(site, base, object, key, value));
}

export function writeElement(py: Python, site: Site, base: Ref, key: Ref, value: Ref): void {
  site.watch(base, (object) => {
    if (isNone(object) || isScalar(object)) return false;
    const type = typeOf(object);
    const special = callSpecial(py, site, base, object, "__setitem__", { positional: [key, value] });
    if (special && (!type || ownerOf(type, "__setitem__"))) return true;
    storeElement(site, base, object, key, value);
    if (type?.shape === "mapping" || isVague(object)) storeKey(site, base, key, object);
    return true;
  });
}

/** A mapping holds its keys. A literal one is no data to follow. */
export function storeKey(site: Site, mapping: Ref, key: Ref, only?: HeapObject): void {
  site.store(mapping, site.linker.keys.mappingKey, site.isLiteral(key) ? { slot: NONE, cell: key.cell } : key, only);
}

export function eraseStoredElement(site: Site, base: Ref, key: Ref): void {
  site.watch(base, (object) => {
    if (object.kind === "data") object.erased = true;
    if (isSequence(object)) reorder(site, site.narrow(base, object));
    else if (key.constant && typeOf(object)?.shape === "mapping") {
      watchKeys(
        site,
        object,
        key,
        (found) => site.linker.keys.isExact(found) && site.step(Step.erase, NONE, base.slot, found),
      );
    } else if (typeOf(object)?.shape === "mapping") findKey(pythonOf(site.linker), site, key);
  });
}

export function eraseElement(py: Python, site: Site, base: Ref, key: Ref): void {
  site.watch(base, (object) => {
    if (!callSpecial(py, site, base, object, "__delitem__", { positional: [key] }))
      eraseStoredElement(site, site.narrow(base, object), key);
  });
}

/** Any element of a sequence may now be at any position. */
export function reorder(site: Site, sequence: Ref): void {
  const { anyElement } = site.linker.keys;
  const element = site.temporary("element");
  site.load(sequence, anyElement, element);
  site.store(sequence, anyElement, element);
  setLength(site, sequence, "unknown");
}

/** An element of whatever `iterable` may be. */
export function each(py: Python, site: Site, iterable: Ref, result: Ref, isAsync = false): void {
  site.watch(iterable, (object) => eachOf(py, site, iterable, object, result, isAsync));
}

export function eachOf(
  py: Python,
  site: Site,
  iterable: Ref,
  object: HeapObject,
  result: Ref,
  isAsync = false,
): boolean {
  if (isNone(object)) return false;
  const type = typeOf(object) ?? (object.kind === "class" ? object.metaclass : undefined);
  const start = isAsync ? "__aiter__" : "__iter__";
  if (object === WIDENED) reportLostSpecial(py, site, iterable, start, [], result);
  if (type && mayDefine(py, object, type, start) && !site.tooDeep([iterable])) {
    const own = site.sub("iterator");
    const iterator = own.temporary("iterator");
    callSpecial(py, site, iterable, object, start, NO_ARGUMENTS, iterator);
    if (own.first(0)) next(py, own, iterator, result, isAsync);
    if (ownerOf(type, start)) return true;
  }
  const byIndex = type?.shape === "object" && type.definition !== undefined;
  const index = { slot: NONE, cell: site.linker.heap.cellOf(py.scalar("int")) };
  if (!byIndex || !callSpecial(py, site, iterable, object, "__getitem__", { positional: [index] }, result)) {
    storedElement(py, site, iterable, object, result);
  }
  return true;
}

function storedElement(py: Python, site: Site, iterable: Ref, object: HeapObject, result: Ref): void {
  const { keys, heap } = site.linker;
  const type = typeOf(object);
  if (object.kind === "class" && extendsNamed(object, "enum.Enum")) site.add(result, heap.standIn(object));
  else if (type?.shape === "scalar") {
    site.deriveFromScalar(iterable, result);
    site.add(result, type === py.types.str ? py.scalar("str") : py.scalar("int"));
  } else {
    if (type?.shape !== "mapping") site.load(iterable, keys.anyElement, result, object);
    if (!type || type.shape === "mapping") site.load(iterable, keys.mappingKey, result, object);
    if (type?.outside) site.add(result, UNKNOWN);
  }
}

/** The next element of an iterator. */
export function next(py: Python, site: Site, iterator: Ref, result: Ref, isAsync = false): void {
  const name = isAsync ? "__anext__" : "__next__";
  site.watch(iterator, (object) => {
    const type = typeOf(object);
    if (isNone(object)) return false;
    if (object === WIDENED) reportLostSpecial(py, site, iterator, name, [], result);
    if (!type || type.name.startsWith("builtins.") || !mayDefine(py, object, type, name))
      storedElement(py, site, iterator, object, result);
    else if (!isAsync) callSpecial(py, site, iterator, object, name, NO_ARGUMENTS, result);
    else {
      const pending = site.temporary("awaitable");
      callSpecial(py, site, iterator, object, name, NO_ARGUMENTS, pending);
      if (site.first(pending.slot)) awaitValue(py, site.sub("await"), pending, result);
    }
    return true;
  });
}

export function awaitValue(py: Python, site: Site, awaitable: Ref, result: Ref): void {
  const key = site.linker.keys.internal("result");
  site.watch(awaitable, (object) => {
    const type = typeOf(object);
    if (isNone(object)) return false;
    if (type && type !== py.types.coroutine && mayDefine(py, object, type, "__await__")) {
      const generator = site.temporary("generator");
      callSpecial(py, site, awaitable, object, "__await__", NO_ARGUMENTS, generator);
      if (site.first(generator.slot)) site.load(generator, key, result);
    } else site.load(awaitable, key, result, object);
    return true;
  });
}

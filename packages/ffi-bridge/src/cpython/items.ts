/** Single elements and slices. The functions of one type go to its storage; the abstract ones run special methods. */
import { type HeapObject, isVague, Literal, ownerOf, type Ref, type Site, setLength, typeOf } from "@dtg/core/kit";
import {
  eraseElement,
  eraseStoredElement,
  readElement,
  readNamedMember,
  readStoredElement,
  slice,
  storeKey,
  writeElement,
  writeStoredElement,
} from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { addToModule } from "./modules.ts";
import { withClasses } from "./types.ts";
import { asName, byKind, define, integerIn, isAbsent } from "./values.ts";

type Read = (api: CPython, site: Site, container: Ref, key: Ref, result: Ref) => void;
type Write = (site: Site, container: Ref, key: Ref, value: Ref) => void;

/** A module serves as its own dictionary. */
function kindOf(object: HeapObject): "module" | "scalar" | "container" {
  const type = typeOf(object);
  return object.kind === "module" ? "module" : type?.shape === "scalar" && !type.definition ? "scalar" : "container";
}

/** A value that may be a number or a tuple is subscripted only as the latter. */
const withoutScalars = (object: HeapObject): "module" | "container" | undefined => {
  const kind = kindOf(object);
  return kind === "scalar" ? undefined : kind;
};

const readStored: Read = ({ py }, site, container, key, result) =>
  byKind(site, container, withoutScalars, (own, kind, narrowed) => {
    if (kind === "module") readNamedMember(py, own, narrowed, key, result);
    else readStoredElement(own, narrowed, key, result);
  });

/** `container[key]` */
const readItem: Read = ({ py }, site, container, key, result) =>
  byKind(site, container, kindOf, (own, kind, narrowed) => {
    if (kind === "module") readNamedMember(py, own, narrowed, key, result);
    else if (kind === "container") readElement(py, own, narrowed, key, result);
    else {
      own.derive(narrowed, result, own.linker.keys.itself);
      own.lookup(key, result);
      own.watch(narrowed, (object) => own.add(result, py.scalar(typeOf(object) === py.types.str ? "str" : "int")));
    }
  });

/** An element of an argument that a format takes apart. One that the linker has lost track of is taken for a tuple. */
export function readUnpacked(api: CPython, site: Site, sequence: Ref, index: number, result: Ref): void {
  const isSpecial = (object: HeapObject) => (typeOf(object)?.definition ? "special" : "stored");
  byKind(site, sequence, isSpecial, (own, kind, narrowed) => {
    if (kind === "special") readItem(api, own, narrowed, own.integer(index), result);
    else own.load(narrowed, own.linker.keys.position(index), result);
  });
}

export function defineItems(api: CPython): void {
  defineReads(api);
  defineWrites(api);
  defineSequences(api);
}

/** Defines functions of a container and a key, with a `String` form of each where the names leave room for it. */
function defineKeyed(
  api: CPython,
  names: string,
  least: number,
  run: (site: Site, args: Ref[], result: Ref) => void,
): void {
  define(api, names.replaceAll("?", ""), least, (site, [container, key, ...rest], result) =>
    run(site, [container, withClasses(api, site, key), ...rest], result),
  );
  const textual = names
    .match(/\S*\?\S*/g)
    ?.join(" ")
    .replaceAll("?", "String");
  if (textual)
    define(api, textual, least, (site, [container, key, ...rest], result) =>
      run(site, [container, asName(api, site, key), ...rest], result),
    );
}

function defineReads(api: CPython): void {
  const reads = (read: Read, giving: string, assigning: string): void => {
    defineKeyed(api, giving, 2, (site, [container, key], result) => read(api, site, container, key, result));
    defineKeyed(api, assigning, 3, (site, [container, key, out]) => {
      const found = site.temporary("item");
      read(api, site, container, key, found);
      site.replace(out, site.linker.keys.position(0), found);
    });
  };
  reads(
    readStored,
    `Py{Tuple,List,StructSequence}_{GetItem,GET_ITEM} PyList_GetItemRef PySequence_Fast_GET_ITEM PyDict_GetItem?
    PyDict_GetItemWithError _PyDict_GetItem?WithError _PyDict_GetItem_KnownHash`,
    "PyDict_GetItem?Ref",
  );
  reads(readItem, "Py{Object,Sequence}_GetItem PySequence_ITEM PyMapping_GetItem?", "PyMapping_GetOptionalItem?");
}

function defineWrites(api: CPython): void {
  const { py } = api;
  const writes = (names: string, write: Write): void =>
    defineKeyed(api, names, 3, (site, [container, key, value]) => {
      const held = withClasses(api, site, value);
      byKind(site, container, withoutScalars, (own, kind, narrowed) => {
        if (kind === "module") addToModule(api, own, narrowed, key, value);
        else write(own, narrowed, key, held);
      });
    });
  writes("Py{Tuple,List,StructSequence}_{SetItem,SET_ITEM}", writeStoredElement);
  writes("PyDict_SetItem? PyODict_SetItem _PyDict_SetItem_KnownHash", (site, mapping, key, value) => {
    writeStoredElement(site, mapping, key, value);
    storeKey(site, mapping, key);
  });
  writes("Py{Object,Sequence}_SetItem PyMapping_SetItem?", (site, ...rest) => writeElement(py, site, ...rest));
  defineKeyed(api, "PyDict_DelItem? PyODict_DelItem", 2, (site, [mapping, key]) =>
    eraseStoredElement(site, mapping, key),
  );
  defineKeyed(api, "Py{Object,Mapping}_DelItem? PySequence_DelItem", 2, (site, [container, key]) =>
    eraseElement(py, site, container, key),
  );
}

function defineSequences(api: CPython): void {
  const { py } = api;
  for (const [name, type] of [
    ["PyTuple_New", py.types.tuple],
    ["PyList_New", py.types.list],
  ] as const)
    define(api, name, 1, (site, [size], result) =>
      setLength(site, site.make(result, type), integerIn(size) ?? "unknown"),
    );
  define(api, "Py{Tuple,List,Sequence}_GetSlice", 3, (site, [sequence, start, end], result) =>
    slice(py, site, [sequence, start, end, site.literal({ literal: Literal.null, text: "" })], result),
  );
  const isFast = (object: HeapObject): "itself" | "listed" => {
    const type = typeOf(object);
    return isVague(object) || (type?.shape === "sequence" && !ownerOf(type, "__iter__")) ? "itself" : "listed";
  };
  define(api, "PySequence_Fast", 1, (site, [iterable], result) => {
    if (isAbsent(iterable)) return;
    byKind(site, iterable, isFast, (own, kind, narrowed) => {
      if (kind === "itself") own.copy(narrowed, result);
      else listInto(api, own, narrowed, result);
    });
  });
}

/** Only the elements of an iterable pass, so a number that the value may also be brings nothing along. */
function listInto({ py }: CPython, site: Site, iterable: Ref, result: Ref): void {
  const list = site.make(site.temporary("list"), py.types.list);
  const element = site.temporary("element");
  const { keys } = site.linker;
  byKind(site, iterable, kindOf, (own, kind, narrowed) => {
    if (kind === "container") own.rules.intrinsics.each(own, [narrowed], () => element);
    else {
      own.derive(narrowed, element, keys.itself);
      own.add(element, py.scalar("int"));
    }
  });
  site.store(list, keys.anyElement, element);
  setLength(site, list, "unknown");
  site.copy(list, result);
}

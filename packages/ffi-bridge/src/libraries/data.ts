/** The structs, arrays and pointers of ctypes, and C's own memory as Python reads it. */
import {
  type Arguments,
  type ClassObject,
  type HeapObject,
  type Linker,
  Literal,
  Phase,
  type Ref,
  type Site,
} from "@dtg/core/kit";
import { cOf } from "@dtg/lang-c";
import { pythonOf, readStoredElement } from "@dtg/lang-python";
import { Types } from "./models.ts";

export function stringOf(object: HeapObject): string | undefined {
  return object.kind === "constant" && object.constant.literal === Literal.string ? object.constant.text : undefined;
}

/** Tells the names in a struct's `_fields_`, once the code that sets them has been linked. */
export function whenFieldsKnown(linker: Linker, type: ClassObject, use: (names: readonly string[]) => void): void {
  const { heap, keys, solver } = linker;
  const at = (sequences: readonly HeapObject[], position: number): HeapObject[] =>
    sequences.flatMap((sequence) => {
      const cell = heap.writtenFields(sequence)?.get(keys.position(position));
      return cell === undefined ? [] : solver.objects(cell);
    });
  const ownFields = (owner: ClassObject): string[] => {
    const lists = solver.objects(heap.field(owner, keys.member("_fields_")));
    const names: string[] = [];
    for (;;) {
      const name = at(at(lists, names.length), 0).map(stringOf).find(Boolean);
      if (name === undefined) return names;
      names.push(name);
    }
  };
  linker.later(Phase.hierarchy, () => use(type.order.toReversed().flatMap(ownFields)));
}

function fillStruct(site: Site, { receiver, positional, rest, keywords = [], keywordRests = [] }: Arguments): void {
  if (!receiver) return;
  const { keys } = site.linker;
  for (const [name, value] of keywords) site.store(receiver, keys.member(name), value);
  site.watch(receiver, (object) => {
    if (object.kind !== "data") return;
    whenFieldsKnown(site.linker, object.type, (names) => {
      positional.forEach((value, at) => {
        site.store(receiver, at < names.length ? keys.member(names[at]) : keys.anyMember, value, object);
      });
      names.slice(rest || keywordRests.length > 0 ? positional.length : names.length).forEach((name, at) => {
        const field = site.temporary(name);
        if (rest) site.load(rest, keys.position(at), field);
        for (const mapping of keywordRests) site.load(mapping, keys.element(name), field);
        site.store(receiver, keys.member(name), field, object);
      });
    });
  });
}

function fillArray(site: Site, { receiver, positional, rest }: Arguments): void {
  if (!receiver) return;
  const { keys } = site.linker;
  positional.forEach((value, at) => {
    site.store(receiver, keys.position(at), value);
  });
  if (rest) site.move(rest, receiver, { window: keys.range(0), offset: positional.length });
}

export function defineData(linker: Linker): void {
  const { library, setters } = pythonOf(linker);
  const { keys } = linker;
  for (const name of [Types.data, Types.struct]) library.metaclasses.set(name, library.type(Types.metaclass));
  const giving = (type: string) => (site: Site, _: Arguments, result: Ref | undefined) =>
    result && site.add(result, library.type(type));
  for (const name of ["__mul__", "__rmul__"]) library.replace(`${Types.metaclass}.${name}`, giving(Types.array));
  library.replace("ctypes.POINTER", giving(Types.pointer));
  library.replace(`${Types.struct}.__init__`, fillStruct);
  library.replace(`${Types.array}.__init__`, fillArray);
  for (const name of [`${Types.data}.value`, `${Types.data}.raw`, `${Types.pointer}.contents`]) {
    const property = library.function(name);
    if (property) setters.set(property, (site, receiver, value) => site.replace(receiver, keys.position(0), value));
  }
  defineMemory(linker);
}

/** A pointer that comes from C has no class of ctypes, and `contents` and `value` may as well be fields of its struct. */
function defineMemory(linker: Linker): void {
  const { heap, keys, solver } = linker;
  const { memory } = cOf(linker);
  const define = (
    name: string,
    isProperty: boolean,
    read: (site: Site, self: Ref, result: Ref, key?: Ref) => void,
  ): void => {
    const native = (site: Site, { receiver, positional }: Arguments, result: Ref | undefined): void =>
      receiver && result && read(site, receiver, result, positional[0]);
    memory.members.add(name);
    solver.add(heap.field(memory, keys.member(name)), pythonOf(linker).library.native(name, native, false, isProperty));
  };
  define("contents", true, (site, self, result) => {
    site.load(self, keys.member("contents"), result);
    site.copy(self, result);
  });
  define("value", true, (site, self, result) => {
    for (const key of [keys.member("value"), keys.position(0)]) site.load(self, key, result);
  });
  define("__getitem__", false, (site, self, result, key) => {
    if (key) readStoredElement(site, self, key, result);
    // `pointer[0].x` is `pointer->x`.
    site.recordMove(self, result, { window: keys.anyMember });
    solver.include(self.cell, result.cell);
  });
}

/** What a `class` statement does once its body has run. */
import {
  type ClassObject,
  makeClass,
  NONE,
  ownerOf,
  type Ref,
  type Site,
  shortName,
  UNKNOWN,
  whenBasesKnown,
  withReceiver,
} from "@dtg/core/kit";
import { declareEnumMembers, isEnumeration } from "./enumerations.ts";
import { specifiersIn } from "./fields.ts";
import { callMethod, callSpecial } from "./members.ts";
import type { Python } from "./python.ts";
import { declareNamedTuple } from "./records.ts";

/** A class is made only when its bases are known, since what it inherits cannot be taken back. */
export function defineClass(py: Python, site: Site): void {
  const operands = site.operands().map((value, position) => ({ label: site.label(position), value }));
  whenBasesKnown(site, ["metaclass"], () => finishClass(py, site, operands));
}

function finishClass(py: Python, site: Site, operands: readonly { label: string; value: Ref }[]): void {
  const { linker, unit } = site;
  const info = unit.classes[site.detail];
  const classesIn = (value: Ref): ClassObject[] => {
    const objects = linker.solver.objects(value.cell);
    const classes = objects.flatMap((object) => {
      if (object.kind === "class") return [object];
      if (object.kind === "someClass") return [object.base];
      return object.kind === "outside" ? [py.library.type(object.name)] : [];
    });
    return classes.length > 0 ? classes : [py.library.type("<unknown>")];
  };
  const bases = [...new Set(operands.filter(({ label }) => label === "").flatMap(({ value }) => classesIn(value)))];
  const members = operands.filter(({ label }) => label.startsWith("."));
  const metaclass = operands.find(({ label }) => label === "metaclass");
  const type = makeClass({
    id: linker.heap.newId(),
    name: `${py.moduleOf(unit).name}.${info.name}`,
    definition: { unit, info },
    bases: bases.filter((base) => base !== py.types.object),
    members: new Set(members.map(({ label }) => label.slice(1))),
    metaclass:
      (metaclass && classesIn(metaclass.value).find(({ definition }) => definition)) ?? implicitMetaclass(py, bases),
  });
  linker.classes.push(type);
  for (const routine of py.methodsOf(unit, site.detail)) routine.owners.push(type);
  for (const { label, value } of members) {
    const member = IMPLICIT_CLASS_METHODS.has(label) ? asClassMethod(py, site.sub(label), value) : value;
    site.writeShared(type, linker.keys.member(label.slice(1)), member);
  }
  py.specifiers.set(type, specifiersIn(site));
  if (isEnumeration(type)) declareEnumMembers(site, type, members);
  if (bases.some(({ name }) => name === "typing.NamedTuple")) declareNamedTuple(py, type);
  site.add(site.result, type);
  site.seal();
  const keywords = operands.filter(({ label }) => /^[\p{ID_Start}_]/u.test(label) && label !== "metaclass");
  runClassHooks(
    py,
    site,
    type,
    members,
    keywords.map(({ label, value }) => [label, value]),
  );
}

function implicitMetaclass(py: Python, bases: readonly ClassObject[]): ClassObject | undefined {
  const inherited = bases.some(({ metaclass }) => metaclass);
  return !inherited && bases.some(isEnumeration) ? py.library.type("enum.EnumMeta") : undefined;
}

function runClassHooks(
  py: Python,
  site: Site,
  type: ClassObject,
  members: readonly { label: string; value: Ref }[],
  keywords: [string, Ref][],
): void {
  const { heap } = site.linker;
  const self = { slot: NONE, cell: heap.cellOf(type) };
  if (ownerOf(type, "__init_subclass__", type)?.definition) {
    const above = { slot: NONE, cell: heap.cellOf(heap.superOf(type, type)) };
    callMethod(py, site.sub("subclass"), above, "__init_subclass__", { positional: [], keywords }, undefined);
  }
  for (const { label, value } of members) {
    site.watch(value, (member) => {
      if (member.kind !== "data" || !member.type.definition) return;
      callSpecial(py, site.sub(label), value, member, "__set_name__", {
        positional: [self, site.string(label.slice(1))],
      });
    });
  }
  const { metaclass } = type;
  if (!metaclass) return;
  const { unknown } = site;
  const name = site.string(shortName(type.name));
  const args = { positional: [name, unknown, unknown], keywords };
  if (ownerOf(metaclass, "__init__")?.definition) callSpecial(py, site.sub("meta"), self, type, "__init__", args);
  if (ownerOf(metaclass, "__new__")?.definition) {
    const meta = { slot: NONE, cell: heap.cellOf(metaclass) };
    site.linker.solver.add(py.classesMadeBy(metaclass), type);
    callMethod(py, site.sub("meta new"), meta, "__new__", withReceiver(args, meta), undefined);
  }
}

/** Python makes these class methods without being told. */
const IMPLICIT_CLASS_METHODS = new Set([".__init_subclass__", ".__class_getitem__"]);

function asClassMethod(py: Python, site: Site, value: Ref): Ref {
  const method = site.temporary("classmethod");
  site.watch(value, (object) => {
    const member = site.narrow(value, object.kind === "nothing" ? UNKNOWN : object);
    if (object.kind !== "function") site.copy(member, method);
    else site.store(site.make(method, py.types.classmethod), site.linker.keys.member("__func__"), member);
  });
  return method;
}

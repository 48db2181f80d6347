/** Writing members, and reaching members by computed names. */
import {
  Access,
  type Arguments,
  argumentValues,
  CallForm,
  type ClassObject,
  callOutside,
  type HeapObject,
  hasSharedFields,
  isVague,
  LINK_LIMITS,
  memo,
  NONE,
  NOTHING,
  Op,
  Outcome,
  ownerOf,
  Phase,
  type Ref,
  type Site,
  Step,
  shortName,
  typeOf,
  UNKNOWN,
  WIDENED,
} from "@dtg/core/kit";
import { callObject } from "./calls.ts";
import { callSpecial, MemberAccess, readMember } from "./members.ts";
import { isNone, type Python, stringOf } from "./python.ts";

/** `base.name = value`. It overwrites if `certain`; `raw` skips the class's `__setattr__`. */
export function writeMember(
  py: Python,
  site: Site,
  base: Ref,
  name: string,
  value: Ref,
  certain = true,
  raw = false,
): void {
  const key = site.linker.keys.member(name);
  site.watch(base, (object) => {
    const owner = object.kind === "someClass" ? object.base : object;
    if (isNone(object)) return false;
    if (hasSharedFields(owner)) {
      site.writeShared(owner, key, value);
      if (owner.kind === "class") announceLateMember(py, owner, name);
      return true;
    }
    const type = typeOf(object);
    if (type && !raw && ownerOf(type, "__setattr__")?.definition) {
      return callSpecial(py, site, base, object, "__setattr__", { positional: [site.string(name), value] });
    }
    const plain = (): void => (certain ? site.replace(base, key, value, object) : site.store(base, key, value, object));
    const definer = type && ownerOf(type, name);
    const modelled = definer && !definer.definition ? py.library.function(`${definer.name}.${name}`) : undefined;
    const setter = modelled && py.setters.get(modelled);
    if (setter) setter(site.sub(name), site.narrow(base, object), value);
    else if (!definer?.definition) plain();
    else throughDescriptor(py, site, base, object, definer, name, { positional: [value] }, plain);
    return true;
  });
}

export function eraseMember(py: Python, site: Site, base: Ref, name: string): void {
  site.watch(base, (object) => {
    const type = typeOf(object);
    const definer = type && ownerOf(type, name);
    const plain = (): void => site.step(Step.erase, NONE, base.slot, site.linker.keys.member(name));
    if (type && ownerOf(type, "__delattr__")?.definition)
      callSpecial(py, site, base, object, "__delattr__", { positional: [site.string(name)] });
    else if (definer?.definition) throughDescriptor(py, site, base, object, definer, name, { positional: [] }, plain);
    else plain();
  });
}

/** Sets, or with no argument deletes, through what the class holds under the name. `plain` runs if that is no descriptor. */
function throughDescriptor(
  py: Python,
  site: Site,
  base: Ref,
  object: HeapObject,
  definer: ClassObject,
  name: string,
  args: Arguments,
  plain: () => void,
): void {
  const { heap, keys, solver } = site.linker;
  const [slot, special] = args.positional.length > 0 ? ["fset", "__set__"] : ["fdel", "__delete__"];
  const receiver = site.narrow(base, object);
  const stored = (): Ref => {
    const descriptor = site.temporary(name);
    site.readShared(definer, keys.member(name), descriptor, false);
    return descriptor;
  };
  solver.watch(heap.field(definer, keys.member(name)), (member) => {
    const setter = py.setters.get(member);
    if (setter && args.positional.length > 0) setter(site.sub(name), receiver, args.positional[0]);
    else if (member.kind === "data" && ownerOf(member.type, special)?.definition) {
      const receivers = site.gather(member.id, 0, (cell) => {
        callSpecial(py, site, stored(), member, special, {
          positional: [{ slot: base.slot, cell }, ...args.positional],
        });
      });
      solver.add(receivers, object);
    } else if (member.kind === "data" && member.type === py.types.property) {
      const own = site.sub(slot);
      const accessor = (): Ref => {
        const loaded = own.temporary(slot);
        own.step(Step.load, stored().slot, loaded.slot, keys.member(slot));
        return loaded;
      };
      solver.watch(heap.view(member, keys.member(slot)), (callee) => {
        if (callee !== NOTHING) callObject(py, own, accessor, callee, { ...args, receiver }, undefined);
      });
    } else plain();
  });
}

function announceLateMember(py: Python, type: ClassObject, name: string): void {
  const late = py.lateMembersNamed(name);
  py.linker.census.assignedFromOutside.add(name);
  if (type.members.has(name) || late.classes.includes(type)) return;
  late.classes.push(type);
  for (const watcher of late.watchers) watcher(type);
}

/** `setattr(base, name, value)` */
export function writeNamedMember(py: Python, site: Site, base: Ref, name: Ref, value: Ref, raw = false): void {
  site.watch(name, (object) => {
    const text = stringOf(object);
    if (text !== undefined) writeMember(py, site.sub(text), base, text, value, name.constant !== undefined, raw);
    else if (!isNone(object) && site.first(0)) writeAnyMember(site, base, value);
  });
}

function writeAnyMember(site: Site, base: Ref, value: Ref): void {
  const { anyMember } = site.linker.keys;
  site.watch(base, (object) => {
    if (hasSharedFields(object)) site.writeShared(object, anyMember, value);
    // Every member would be every value ever set this way, so the solver only learns that it does not know.
    else site.store(base, anyMember, { ...site.unknown, slot: value.slot }, object);
  });
}

/** `getattr(base, name)` */
export function readNamedMember(py: Python, site: Site, base: Ref, name: Ref, result: Ref): void {
  const read = (text: string): void => {
    const own = site.sub(text);
    if (own.first(0, NONE)) readMember(py, own, base, text, result);
  };
  site.lookup(name, result);
  site.watch(name, (object) => {
    const text = stringOf(object);
    if (text !== undefined) read(text);
    else if (!isNone(object)) {
      const [prefix, suffix] = object.kind === "pattern" ? [object.prefix, object.suffix] : ["", ""];
      const matches = (other: string): boolean =>
        other.startsWith(prefix) && other.endsWith(suffix) && !other.startsWith("__");
      site.watch(base, (owner) => {
        if (!hasSharedFields(owner)) site.load(base, site.linker.keys.anyMember, result, owner);
        site.linker.later(Phase.hierarchy, () => {
          const names = py.openModules.get(owner)?.matching(prefix, suffix) ?? memberNames(py, owner).filter(matches);
          if (names.length <= (prefix + suffix ? LINK_LIMITS.definitionsPerValue : LINK_LIMITS.stringsPerValue))
            names.forEach(read);
          else loseMembers(py, site, owner, result);
        });
      });
    }
    return !isNone(object);
  });
}

/** `hasattr(base, name)`, which runs a property or `__getattr__` and drops the value. */
export function probeMember(py: Python, site: Site, base: Ref, { constant }: Ref): void {
  if (!constant) return;
  site.watch(base, (object) => {
    const type = typeOf(object);
    if (type?.definition && (ownerOf(type, constant.text) ?? ownerOf(type, "__getattr__")))
      new MemberAccess(py, site, base, constant.text, undefined, site.temporary(constant.text)).on(object);
  });
}

function classesOf(object: HeapObject): ClassObject[] {
  const type =
    typeOf(object) ?? (object.kind === "class" ? object : object.kind === "someClass" ? object.base : undefined);
  const inexact = object.kind === "someClass" || (object.kind === "data" && object.inexact);
  return type?.definition
    ? [...type.order, ...(inexact ? type.descendants : [])].filter(({ definition }) => definition)
    : [];
}

function memberNames(py: Python, object: HeapObject): readonly string[] {
  const { heap, keys } = py.linker;
  if (object.kind === "module" && py.isForeign(object))
    return [...(heap.writtenFields(object)?.keys() ?? [])].map((key) => keys.text(key).slice(1));
  if (object.kind === "module") return object.unit?.names ?? [];
  return [...new Set(classesOf(object).flatMap(({ members }) => [...members]))];
}

/** The member may be any of too many. Calling it is a gap, whose far side is the functions among them. */
function loseMembers(py: Python, site: Site, owner: HeapObject, result: Ref): void {
  const { linker } = site;
  const holders = owner.kind === "module" ? [owner] : classesOf(owner);
  const channel = `members of ${holders[0].name}`;
  const call = (at: Site, args: Arguments, returned: Ref | undefined): void => {
    const message = `any of the ${channel} may be called here, which are too many to follow`;
    const diagnostic = at.gap("too-many-targets", message, argumentValues(args), channel);
    at.resolved(Outcome.unresolved);
    callOutside(at, at.text, args, returned);
    if (returned) at.add(returned, WIDENED);
    if (!py.firstUnfollowed(channel)) return;
    for (const holder of holders) {
      for (const cell of linker.heap.writtenFields(holder)?.values() ?? []) {
        for (const member of linker.solver.objects(cell))
          if (member.kind === "function") linker.mayBeCalledUnseen(member.routine, diagnostic);
      }
    }
  };
  site.add(result, UNKNOWN);
  site.add(
    result,
    memo(py.natives, channel, () => py.library.native(channel, call, true)),
  );
}

/** `vars(base)`: a dict with an entry for each member. */
export function readAllMembers(py: Python, site: Site, base: Ref, into: Ref): void {
  if (!site.first(0)) return;
  const { heap, keys } = site.linker;
  const view = site.allocate(into, py.types.dict);
  const entry = (object: HeapObject, name: string | undefined): void => {
    const value = site.temporary(name ?? "member");
    if (hasSharedFields(object) && name !== undefined) site.readShared(object, keys.member(name), value);
    else site.load(base, name === undefined ? keys.anyMember : keys.member(name), value, object);
    site.store(into, name === undefined ? keys.anyElement : keys.element(name), value, view);
    site.store(into, keys.mappingKey, name === undefined ? site.unknown : site.string(name), view);
  };
  site.watch(base, (object) => {
    // An object that only stands for a modelled type was filled where the linker cannot see.
    const isDeclared = object.kind === "data" && !object.type.definition && object.origin === NONE;
    if (isVague(object) || object.kind === "outside" || typeOf(object)?.outside || isDeclared) entry(object, undefined);
    if (isVague(object)) return;
    if (object.kind === "data" && object.standIn) {
      for (const { definition } of object.type.order)
        for (const { name } of definition?.info.fields ?? []) entry(object, name);
    }
    heap.watchFields(object, (key) => {
      const info = keys.info(key);
      if (info.family === "member" && !info.loose) entry(object, info.name);
    });
  });
}

/** The object of which an operand is the `__dict__`, if it is written so. */
export function dictOwner(site: Site, position = 0): Ref | undefined {
  const { body, instance } = site;
  const view = body.origin(body.operand(site.instruction, position));
  const isDict = body.op(view) === Op.load && body.detail(view) === Access.member && body.text(view) === "__dict__";
  const isVars = body.op(view) === Op.call && body.text(view) === "vars" && body.operandCount(view) === 2;
  if (!isDict && !isVars) return undefined;
  const owner = body.operand(view, isDict ? 0 : 1);
  return { slot: owner, cell: instance.firstCell + owner };
}

/** `x.__dict__.update(…)`. False if the site is any other call. */
export function updateMembers(py: Python, site: Site, args: Arguments): boolean {
  const owner = site.detail === CallForm.method && shortName(site.text) === "update" ? dictOwner(site) : undefined;
  if (!owner) return false;
  site.resolved(Outcome.modelled, "builtins.dict.update");
  const source = site.operandCount === 2 ? dictOwner(site, 1) : undefined;
  if (source) {
    site.move(source, owner, { window: site.linker.keys.anyMember });
    return true;
  }
  for (const [name, value] of args.keywords ?? []) writeMember(py, site.sub(name), owner, name, value, false, true);
  [...args.positional, ...(args.keywordRests ?? [])].forEach((mapping, index) => {
    copyEntriesToMembers(site.sub(`${index}`), mapping, owner);
  });
  return true;
}

export function copyEntriesToMembers(site: Site, mapping: Ref, owner: Ref): void {
  const { heap, keys } = site.linker;
  const entry = (object: HeapObject, name: string | undefined): void => {
    const value = site.temporary(name ?? "entry");
    site.load(mapping, name === undefined ? keys.anyElement : keys.element(name), value, object);
    if (!site.first(value.slot)) return;
    if (name === undefined) writeAnyMember(site, owner, value);
    else site.store(owner, keys.member(name), value);
  };
  site.watch(mapping, (object) => {
    if (object.kind !== "data" || object.untracked) entry(object, undefined);
    else {
      heap.watchFields(object, (key) => {
        const info = keys.info(key);
        if (info.family === "element") entry(object, info.name);
      });
    }
  });
}

/** Defining classes, and calling them. */
import {
  type Arguments,
  applyModel,
  argumentValues,
  type ClassObject,
  callOutside,
  type HeapObject,
  inherits,
  isVague,
  makeClass,
  memo,
  NONE,
  Outcome,
  ownerOf,
  Phase,
  type Ref,
  type Site,
  type SomeClassObject,
  Sureness,
  shortName,
  UNKNOWN,
  WIDENED,
  withReceiver,
} from "@dtg/core";
import { callObject } from "./calls.ts";
import { callMethod, callSpecial } from "./members.ts";
import { extendsNamed, type Python } from "./python.ts";
import { declareNamedTuple } from "./records.ts";
import { readNamedMember, writeNamedMember } from "./reflection.ts";

/** A class is made only when its bases are known, since what it inherits cannot be taken back. */
export function defineClass(py: Python, site: Site): void {
  const { linker } = site;
  const operands = site.operands().map((value, position) => ({ label: site.label(position), value }));
  const bases = operands.filter(({ label }) => label === "" || label === "metaclass");
  let made = false;
  const make = (): void => {
    if (made) return;
    made = true;
    finishClass(py, site, operands);
  };
  let missing = bases.length;
  for (const { value } of bases) {
    let arrived = false;
    site.watch(value, () => {
      if (!arrived && --missing === 0) linker.later(Phase.settled, make);
      arrived = true;
    });
  }
  if (bases.length === 0) make();
  else linker.later(Phase.stalled, make);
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
    metaclass: metaclass && classesIn(metaclass.value).find(({ definition }) => definition),
  });
  linker.classes.push(type);
  for (const routine of py.methodsOf(unit, site.detail)) routine.owners.push(type);
  for (const { label, value } of members) site.writeShared(type, linker.keys.member(label.slice(1)), value);
  if (bases.some(({ name }) => name === "typing.NamedTuple")) declareNamedTuple(py, type);
  site.add(site.result, type);
  const keywords = operands.filter(({ label }) => /^\w/.test(label) && label !== "metaclass");
  runClassHooks(
    py,
    site,
    type,
    members,
    keywords.map(({ label, value }) => [label, value]),
  );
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

/** Calls a class. `direct` skips its metaclass's `__call__`. */
export function construct(
  py: Python,
  site: Site,
  callee: ClassObject | SomeClassObject,
  args: Arguments,
  result: Ref | undefined,
  direct = false,
): void {
  if (!site.first(callee.id, args.receiver?.cell ?? NONE) || site.tooDeep(argumentValues(args))) return;
  const { heap } = site.linker;
  const type = callee.kind === "class" ? callee : callee.base;
  const self = { slot: NONE, cell: heap.cellOf(callee) };
  const own = site.sub(`new ${args.receiver?.slot ?? ""}`);
  const made = result ?? own.temporary("new");
  const conversion = type.definition ? undefined : py.library.function(type.name);
  if (conversion) {
    applyModel(site, conversion, args, result);
    return;
  }
  site.resolved(type.definition ? site.sureness : type.outside ? Outcome.outside : Outcome.modelled, type.name);
  if (!direct && type.metaclass && ownerOf(type.metaclass, "__call__")?.definition) {
    callSpecial(py, own, self, type, "__call__", args, result);
    return;
  }
  if (extendsNamed(type, "enum.Enum")) {
    own.add(made, heap.standIn(type));
    for (const value of argumentValues(args)) own.lookup(value, made);
    return;
  }
  const allocator = ownerOf(type, "__new__");
  if (!allocator?.definition) {
    const object = own.allocate(made, type, callee.kind === "someClass");
    initialise(py, own, own.narrow(made, object), object, type, { ...args, constructs: true });
    return;
  }
  const fresh = own.temporary("new");
  callMethod(py, own, self, "__new__", withReceiver(args, self), fresh);
  own.copy(fresh, made);
  own.watch(fresh, (object) => {
    // What was lost is most likely an instance of the class that was called.
    if (isVague(object)) own.add(made, heap.standIn(type));
    const instance = isVague(object) ? heap.standIn(type) : object;
    if (instance.kind === "data" && inherits(instance.type, type) && ownerOf(instance.type, "__init__")?.definition) {
      callSpecial(py, own, fresh, instance, "__init__", args);
    }
  });
}

function initialise(py: Python, site: Site, made: Ref, object: HeapObject, type: ClassObject, args: Arguments): void {
  const owner = ownerOf(type, "__init__");
  const defined = owner !== py.types.object && callSpecial(py, site, made, object, "__init__", args);
  // Exceptions and immutable values take their contents in `__new__`, whatever `__init__` does.
  const builtIn = owner?.definition && type.order.find((base) => !base.definition && isMadeByNew(py, base));
  if (builtIn) fillBuiltIn(py, site.sub("built-in"), builtIn, made, args);
  if (owner && defined) return;
  if (type.outside) {
    callOutside(site, type.name, { ...args, receiver: undefined }, undefined);
    const guess = site.as(type.name, Sureness.guessed);
    for (const value of argumentValues(args)) {
      if (type.definition) guess.absorb(value, made, site.linker.keys.opaque);
      else guess.derive(value, made);
    }
  } else if (!type.definition) for (const value of argumentValues(args)) site.as(type.name).derive(value, made);
}

function isMadeByNew(py: Python, type: ClassObject): boolean {
  return type.shape === "scalar" || type === py.types.tuple || type === py.types.BaseException;
}

function fillBuiltIn(py: Python, site: Site, base: ClassObject, made: Ref, args: Arguments): void {
  const model = py.library.function(`${ownerOf(base, "__init__")?.name}.__init__`);
  if (model) applyModel(site, model, withReceiver(args, made, true), undefined);
}

/** The members that every class inherits from `object` or `type`, where they matter to data. */
export function inheritedNative(py: Python, type: ClassObject, name: string): HeapObject | undefined {
  const native =
    name === "__call__" && !inherits(type, py.types.type) && !type.metaclass ? undefined : NATIVES.get(name);
  if (!native || (name === "__init__" && type.outside)) return undefined;
  return memo(py.natives, name, () =>
    py.library.native(
      `builtins.object.${name}`,
      (site, args, result) => native(py, site, args, result),
      name === "__new__",
    ),
  );
}

type Native = (py: Python, site: Site, args: Arguments, result: Ref | undefined) => void;

/** Splits off the first argument, however it was passed. */
export function firstAndRest(args: Arguments): [Ref | undefined, Arguments] {
  const rest = { ...args, receiver: undefined, constructs: false };
  return args.receiver
    ? [args.receiver, rest]
    : [args.positional[0], { ...rest, positional: args.positional.slice(1) }];
}

const allocate: Native = (py, site, args, result) => {
  const [classes, rest] = firstAndRest(args);
  if (!classes || !result) return;
  site.watch(classes, (object) => {
    const type = object.kind === "class" ? object : object.kind === "someClass" ? object.base : undefined;
    if (!type) site.add(result, object === WIDENED ? WIDENED : UNKNOWN);
    else if (inherits(type, py.types.type)) site.linker.solver.include(py.classesMadeBy(type), result.cell);
    else {
      const made = site.make(result, type, object.kind === "someClass");
      const builtIn = type.order.find((base) => !base.definition && isMadeByNew(py, base));
      if (builtIn) fillBuiltIn(py, site, builtIn, made, rest);
    }
  });
};

const callClass: Native = (py, site, args, result) => {
  const [classes, rest] = firstAndRest(args);
  if (!classes) return;
  site.watch(classes, (object) => {
    if (object.kind === "class" || object.kind === "someClass") construct(py, site, object, rest, result, true);
    else callObject(py, site, () => classes, isVague(object) ? object : UNKNOWN, rest, result);
  });
};

const NATIVES = new Map<string, Native>([
  ["__new__", allocate],
  ["__call__", callClass],
  ["__init__", () => {}],
  ["__init_subclass__", () => {}],
  [
    "__setattr__",
    (py, site, args) => {
      const [base, { positional }] = firstAndRest(args);
      if (base && positional.length === 2) writeNamedMember(py, site, base, positional[0], positional[1], true);
    },
  ],
  [
    "__getattribute__",
    (py, site, args, result) => {
      const [base, { positional }] = firstAndRest(args);
      if (base && result && positional[0]) readNamedMember(py, site, base, positional[0], result);
    },
  ],
]);

/** Calling classes. */
import {
  type Arguments,
  applyModel,
  argumentValues,
  type ClassObject,
  callOutside,
  type HeapObject,
  inherits,
  isVague,
  NONE,
  Outcome,
  ownerOf,
  type Ref,
  type Site,
  type SomeClassObject,
  Sureness,
  withReceiver,
} from "@dtg/core/kit";
import { isEnumeration, readEnumMember } from "./enumerations.ts";
import { callHooks } from "./hooks.ts";
import { callMethod, callSpecial } from "./members.ts";
import type { Python } from "./python.ts";
import { fillDeclaredFields } from "./records.ts";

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
  if (isEnumeration(type)) {
    readEnumMember(own, type, made);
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
    const isMerged = object.kind === "data" && object.inexact && object.type !== type && inherits(type, object.type);
    const instance = isVague(object) || isMerged ? heap.standIn(type) : object;
    if (instance !== object) own.add(made, instance);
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
    initialiseOutside(site, made, type, args);
    callHooks(py, site, { name: `${type.name}.__init__`, receiver: made, object, values: argumentValues(args) });
  } else if (!type.definition) for (const value of argumentValues(args)) site.as(type.name).derive(value, made);
}

/** Runs an `__init__` that has neither source nor model. */
export function initialiseOutside(site: Site, made: Ref, type: ClassObject, args: Arguments): void {
  callOutside(site, type.name, { ...args, receiver: undefined }, undefined);
  const guess = site.as(type.name, Sureness.guessed);
  for (const value of argumentValues(args)) {
    if (type.definition) guess.absorb(value, made, site.linker.keys.opaque);
    else guess.derive(value, made);
  }
  fillDeclaredFields(site.as(type.name, Sureness.inferred), made, type, args);
}

export function isMadeByNew(py: Python, type: ClassObject): boolean {
  return type.shape === "scalar" || type === py.types.tuple || type === py.types.BaseException;
}

export function fillBuiltIn(py: Python, site: Site, base: ClassObject, made: Ref, args: Arguments): void {
  const model = py.library.function(`${ownerOf(base, "__init__")?.name}.__init__`);
  if (model) applyModel(site, model, withReceiver(args, made, true), undefined);
}

/** Splits off the first argument, however it was passed. */
export function firstAndRest(args: Arguments): [Ref | undefined, Arguments] {
  const rest = { ...args, receiver: undefined, constructs: false };
  return args.receiver
    ? [args.receiver, rest]
    : [args.positional[0], { ...rest, positional: args.positional.slice(1) }];
}

/**
 * What is thrown travels wrapped under a key that names its class, and a handler loads the keys of the classes that it
 * names. So the search matches `raise` with `except` as it matches a store with a load.
 */
import {
  type ClassObject,
  type HeapObject,
  type Key,
  NONE,
  NOTHING,
  Phase,
  type Ref,
  type Site,
  Step,
  setLength,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { InternalSlot } from "../vocabulary.ts";
import { construct } from "./construction.ts";
import { isNone, type Python } from "./python.ts";

function keyOf(site: Site, type: ClassObject | undefined): Key {
  // The bases of an outside class are not known, so any handler may be for it.
  return site.linker.keys.thrown(!type || type.outside ? [] : type.order.map(({ name }) => name));
}

export function raise(py: Python, site: Site, value: Ref): void {
  site.watch(value, (object) => {
    if (object.kind === "class" || object.kind === "someClass") {
      const own = site.sub("instance");
      const made = own.temporary("exception");
      construct(py, own, object, { positional: [] }, made);
      if (own.first(0)) raise(py, own, made);
      return;
    }
    if (object.kind === "data" && object.type.definition) site.linker.heap.merge(object);
    site.raise(value, { push: [keyOf(site, typeOf(object))] });
  });
}

/** Tells of each class that a handler's operand may name; `undefined` if it is not known. */
function watchClasses(py: Python, site: Site, value: Ref, watcher: (type: ClassObject | undefined) => void): void {
  const tell = (object: HeapObject): void => {
    if (object.kind === "class") watcher(object);
    else if (object.kind === "outside") watcher(py.library.type(object.name));
    else if (object.kind === "someClass") watcher(object.base);
    else watcher(undefined);
  };
  site.watch(value, (object) => {
    if (object.kind === "data" && object.type.shape === "sequence") {
      site.linker.solver.watch(site.linker.heap.view(object, site.linker.keys.anyElement), tell);
    } else if (isNone(object)) return false;
    else tell(object);
    return true;
  });
}

export function caught(py: Python, site: Site, [thrown, ...classes]: readonly Ref[], result: Ref): void {
  const { heap } = site.linker;
  const receive = (type: ClassObject | undefined): void => {
    site.step(Step.load, thrown.slot, result.slot, keyOf(site, type));
    if (type?.definition) site.add(result, heap.standIn(type));
    else if (type) site.allocate(result, type);
    // An exception of a general class may have the fields of any subclass.
    if (!type?.definition) site.add(result, UNKNOWN);
  };
  if (classes.length === 0) receive(undefined);
  for (const value of classes) watchClasses(py, site, value, receive);
}

/** `except*` hands over a new group, of a lone exception that matches or of the members of a group that was raised. */
export function caughtGroup(py: Python, site: Site, operands: readonly Ref[]): void {
  const { keys } = site.linker;
  const exceptions = keys.member("exceptions");
  const [raised, theirs, member, members] = ["group", "exceptions", "exception", "matching"].map((tag) =>
    site.temporary(tag),
  );
  caught(py, site, operands, member);
  site.step(Step.load, operands[0].slot, raised.slot, keyOf(site, py.library.type("builtins.BaseExceptionGroup")));
  site.step(Step.load, raised.slot, theirs.slot, exceptions);
  site.step(Step.load, theirs.slot, member.slot, keys.anyElement);
  site.store(site.make(members, py.types.tuple), keys.anyElement, member);
  setLength(site, members, "unknown");
  const group = site.make(site.result, py.library.type("builtins.ExceptionGroup"));
  site.store(group, exceptions, members);
  const message = site.temporary("message");
  site.step(Step.load, raised.slot, message.slot, keys.member("message"));
  site.add(message, py.scalar("str"));
  site.store(group, keys.member("message"), message);
}

/** Advancing a generator that returns a value raises a `StopIteration` that holds it. */
export function finishGenerator(py: Python, site: Site, generator: Ref): void {
  const { heap, keys, solver } = site.linker;
  const key = keys.internal(InternalSlot.result);
  site.watch(generator, (object) => {
    if (typeOf(object) !== py.types.generator) return;
    solver.watch(heap.view(object, key), (returned) => {
      if (returned === NOTHING || isNone(returned) || !site.first(object.id)) return;
      const value = site.temporary("value");
      const stop = site.make(site.temporary("StopIteration"), py.library.type("builtins.StopIteration"));
      site.load(generator, key, value, object);
      site.store(stop, keys.member("value"), value);
      raise(py, site, stop);
    });
  });
}

export function uncaught(site: Site, [thrown, ...classes]: readonly Ref[]): void {
  const { linker } = site;
  linker.later(Phase.final, () => {
    const except = classes.flatMap(({ cell }) => {
      const [only, ...others] = cell === NONE ? [] : linker.solver.objects(cell);
      return only?.kind === "class" && !only.outside && others.length === 0 ? [[keyOf(site, only)]] : [];
    });
    site.step(Step.raise, thrown.slot, site.result.slot, linker.transfers.id({ except }));
  });
}

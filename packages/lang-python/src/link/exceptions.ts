/**
 * What is thrown travels wrapped under a key that names its class, and a handler loads the keys of the classes that it
 * names. So the search matches `raise` with `except` as it matches a store with a load.
 */
import {
  type ClassObject,
  type HeapObject,
  type Key,
  NONE,
  Phase,
  type Ref,
  type Site,
  Step,
  typeOf,
  UNKNOWN,
} from "@dtg/core";
import { construct } from "./construction.ts";
import type { Python } from "./python.ts";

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
    } else tell(object);
  });
}

export function caught(py: Python, site: Site, [thrown, ...classes]: readonly Ref[]): void {
  const { heap } = site.linker;
  const receive = (type: ClassObject | undefined): void => {
    site.step(Step.load, thrown.slot, site.result.slot, keyOf(site, type));
    if (type?.definition) site.add(site.result, heap.standIn(type));
    else if (type) site.allocate(site.result, type);
    // An exception of a general class may have the fields of any subclass.
    if (!type?.definition) site.add(site.result, UNKNOWN);
  };
  if (classes.length === 0) receive(undefined);
  for (const value of classes) watchClasses(py, site, value, receive);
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

/**
 * Classes of exceptions, and the exception that is under way. Setting one counts as throwing it there, and a C function
 * has no handlers, so whatever is thrown in it or below it reaches its caller.
 */
import {
  type ClassObject,
  type HeapObject,
  inherits,
  isNull,
  isVague,
  makeClass,
  memo,
  Phase,
  type Ref,
  type Site,
  Step,
  typeOf,
  UNKNOWN,
} from "@dtg/core/kit";
import { callValue } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { withClasses } from "./types.ts";
import { byKind, define, isAbsent } from "./values.ts";

export function defineExceptions(api: CPython): void {
  const { py, linker } = api;
  const { heap, keys, solver } = linker;
  const general = py.library.type("builtins.Exception");
  const classes = new Map<string, ClassObject>();

  const newException = (site: Site, name: Ref, base: Ref, result: Ref): void => {
    const make = (given: readonly HeapObject[]): void => {
      const known = given.filter((one) => one.kind === "class");
      const bases = known.length > 0 ? known : [general];
      site.watch(name, (object) => {
        const text = api.textIn(object) ?? `${site.instance.routine.name}.error`;
        const identity = `${text} ${bases.map(({ id }) => id)}`;
        site.add(
          result,
          memo(classes, identity, () => makeClass({ id: heap.newId(), name: text, bases, members: new Set() })),
        );
      });
    };
    if (isAbsent(base)) make([]);
    else
      site.watch(withClasses(api, site, base), (object) => {
        if (isNull(object)) return false;
        if (object.kind !== "data") make([object]);
        else linker.later(Phase.stalled, () => make(solver.objects(heap.view(object, keys.anyElement))));
        return true;
      });
  };
  define(api, "PyErr_NewException", 2, (site, [name, base], result) => newException(site, name, base, result));
  define(api, "PyErr_NewExceptionWithDoc", 3, (site, [name, , base], result) => newException(site, name, base, result));

  const roleOf = (object: HeapObject): "exception" | "arguments" | "argument" | "either" => {
    const type = typeOf(object);
    if (!type) return isVague(object) ? "either" : "argument";
    return inherits(type, py.types.BaseException) ? "exception" : type === py.types.tuple ? "arguments" : "argument";
  };
  const raise = (site: Site, value: Ref): void => site.rules.intrinsics.throw(site, [value], () => site.result);
  const setObject = (site: Site, kind: Ref, value: Ref, isFetched: boolean): void =>
    byKind(site, value, roleOf, (own, role, narrowed) => {
      if (role === "exception" || role === "either") raise(own.sub("itself"), narrowed);
      if (role === "exception" || (role === "either" && isFetched)) return;
      const made = own.temporary("exception");
      const args = role === "arguments" ? { positional: [], rest: narrowed } : { positional: [narrowed] };
      callValue(py, own.sub("call"), withClasses(api, own, kind), args, made);
      raise(own.sub("made"), made);
    });
  define(api, "PyErr_SetObject", 2, (site, [kind, value]) => setObject(site, kind, value, false));
  define(api, "PyErr_Restore _PyErr_ChainExceptions", 2, (site, [kind, value]) => setObject(site, kind, value, true));

  const pending = (site: Site, into: Ref): Ref => {
    site.step(Step.load, site.instance.routine.throwTarget(site.instruction), into.slot, keys.anyThrown);
    site.allocate(into, py.types.BaseException);
    site.add(into, UNKNOWN);
    return into;
  };
  define(api, "PyErr_GetRaisedException", 0, (site, _, result) => pending(site, result));
  define(api, "PyErr_Fetch", 3, (site, [kind, value, traceback]) => {
    site.replace(value, keys.position(0), pending(site, site.temporary("exception")));
    for (const out of [kind, traceback]) site.replace(out, keys.position(0), site.unknown);
  });
}

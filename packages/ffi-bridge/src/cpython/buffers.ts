/** The buffer protocol. A view's `buf` is the exporter's own memory, so writes through it show on the other side. */
import { type HeapObject, ownerOf, type Ref, type Site, Step, typeOf } from "@dtg/core/kit";
import { callSpecial } from "@dtg/lang-python";
import type { CPython } from "./context.ts";
import { byKind, define, isAbsent } from "./values.ts";

const EXPORT = "__buffer__";
const MEMORY_VIEW = "builtins.memoryview";

function exporterKind(object: HeapObject): "slot" | "method" | "view" | "plain" {
  const type = typeOf(object);
  const language = type && ownerOf(type, EXPORT)?.definition?.unit.language;
  if (language) return language === "c" ? "slot" : "method";
  return type?.name === MEMORY_VIEW ? "view" : "plain";
}

/** Fills a `Py_buffer` from any object that has one to give. */
export function acquireBuffer(api: CPython, site: Site, exporter: Ref, view: Ref): void {
  const { keys } = site.linker;
  byKind(site, exporter, exporterKind, (own, kind, narrowed) => {
    const run = (argument: Ref, result?: Ref): void =>
      own.watch(
        narrowed,
        (object) => void callSpecial(api.py, own, narrowed, object, EXPORT, { positional: [argument] }, result),
      );
    if (kind === "slot") {
      run(view);
      return;
    }
    const memory = kind === "method" ? own.temporary("view") : narrowed;
    if (kind === "method") run(own.unknown, memory);
    if (kind !== "plain") {
      const viewed = own.temporary("obj");
      own.load(memory, keys.member("obj"), viewed);
      own.store(view, keys.member("buf"), viewed);
    }
    fill(api, own, view, narrowed, memory, sizeOf(api, own, memory));
  });
}

function sizeOf(api: CPython, site: Site, memory: Ref): Ref {
  const size = site.temporary("length");
  site.derive(memory, size, site.linker.keys.itself);
  site.add(size, api.c.number);
  return size;
}

function fill({ linker: { keys } }: CPython, site: Site, view: Ref, owner: Ref, memory: Ref, size: Ref): void {
  if (!isAbsent(owner)) site.store(view, keys.member("obj"), owner);
  site.store(view, keys.member("buf"), memory);
  site.store(view, keys.member("len"), size);
}

export function defineBuffers(api: CPython): void {
  const { keys } = api.linker;
  const memoryOf = (site: Site, view: Ref): Ref => {
    const memory = site.temporary("buf");
    site.load(view, keys.member("buf"), memory);
    return memory;
  };
  const copyBytes = (site: Site, from: Ref, to: Ref): void => {
    const bytes = site.temporary("bytes");
    site.derive(from, bytes);
    site.add(bytes, api.c.number);
    site.store(to, keys.anyElement, bytes);
  };
  /** To the graph a view is the memory that it shows, so writes pass both ways. To the solver it has a type of its own. */
  const wrap = (site: Site, memory: Ref, result: Ref): void => {
    site.step(Step.copy, memory.slot, result.slot);
    site.allocate(result, api.py.library.type(MEMORY_VIEW));
  };
  const newView = (site: Site, exporter: Ref, into: Ref): Ref => {
    const view = site.make(into, api.c.memory);
    acquireBuffer(api, site, exporter, view);
    return view;
  };

  define(api, "PyObject_GetBuffer", 2, (site, [exporter, view]) => acquireBuffer(api, site, exporter, view));
  define(api, "PyBuffer_FillInfo", 4, (site, [view, owner, memory, size]) =>
    fill(api, site, view, owner, memory, size),
  );
  define(api, "PyBuffer_GetPointer", 1, (site, [view], result) => {
    const own = api.inC(site);
    own.rules.intrinsics.inside(own, [memoryOf(site, view)], () => result);
  });
  define(api, "PyBuffer_ToContiguous", 2, (site, [memory, view]) => copyBytes(site, memoryOf(site, view), memory));
  define(api, "PyBuffer_FromContiguous", 2, (site, [view, memory]) => copyBytes(site, memory, memoryOf(site, view)));
  define(api, "PyBuffer_IsContiguous", 0, () => {});
  define(api, "PyMemoryView_FromMemory", 1, (site, [memory], result) => wrap(site, memory, result));
  define(api, "PyMemoryView_FromBuffer", 1, (site, [view], result) => wrap(site, memoryOf(site, view), result));
  define(api, "PyMemoryView_{FromObject,GetContiguous}", 1, (site, [exporter], result) =>
    wrap(site, memoryOf(site, newView(site, exporter, site.temporary("view"))), result),
  );
  define(api, "PyMemoryView_GET_BUFFER", 1, (site, [exporter], result) =>
    site.copy(newView(site, exporter, site.temporary("view")), result),
  );
  define(api, "PyMemoryView_GET_BASE", 1, (site, [view], result) => site.copy(view, result));
}

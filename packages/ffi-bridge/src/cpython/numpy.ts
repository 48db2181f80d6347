/** What stands in for NumPy's headers, and the functions of its C API that models cannot describe. */
import { type HeapObject, type Ref, type Site, typeOf } from "@dtg/core/kit";
import type { CPython } from "./context.ts";
import { expand } from "./models/notation.ts";
import { byKind, define } from "./values.ts";

const typedef = (type: string, names: string): string => `typedef ${type} ${expand(names).join(", ")};`;

const ARRAY_OBJECT_H = `
#ifndef NPY_ARRAYOBJECT_H
#define NPY_ARRAYOBJECT_H
#include <Python.h>
${typedef("PyObject", "PyArrayObject PyArrayIterObject")}
${typedef("long", "npy_{intp,long,longlong,int64}")}
${typedef("unsigned long", "npy_{uintp,ulong,ulonglong,uint64}")}
${typedef("int", "npy_{int,int32}")}
${typedef("unsigned int", "npy_{uint,uint32}")}
${typedef("short", "npy_{short,int16}")}
${typedef("unsigned short", "npy_{ushort,uint16,half}")}
${typedef("signed char", "npy_{byte,int8}")}
${typedef("unsigned char", "npy_{ubyte,uint8,bool}")}
${typedef("float", "npy_{float,float32}")}
${typedef("double", "npy_{double,float64,longdouble}")}
#define NPY_UNUSED(name) _unused_##name
#define NPY_INLINE inline
#define NPY_NO_EXPORT
${expand("NPY_{BEGIN,END}_{ALLOW_THREADS,THREADS} NPY_BEGIN_THREADS_DEF")
  .map((name) => `#define ${name}`)
  .join("\n")}
#endif
`;

export const NUMPY_HEADERS = Object.fromEntries(
  expand("{arrayobject,ndarrayobject,ndarraytypes,npy_common}").map((name) => [`numpy/${name}.h`, ARRAY_OBJECT_H]),
);

export function defineArrays(api: CPython): void {
  const { keys } = api.linker;
  define(api, "PyArray_{GETPTR1,GETPTR2,GETPTR3,GETPTR4,GetPtr}", 2, (site, [array, ...indices], result) => {
    const own = api.inC(site);
    own.rules.intrinsics.inside(own, [array], () => result);
    for (const index of indices) site.lookup(index, result);
  });

  // Nested sequences are flattened into a new array. Anything else may be an array already.
  const kindOf = (object: HeapObject): "copied" | "itself" => {
    const shape = typeOf(object)?.shape;
    return shape === "sequence" || shape === "scalar" ? "copied" : "itself";
  };
  const convert = (site: Site, source: Ref, result: Ref): void =>
    byKind(site, source, kindOf, (own, kind, narrowed) => {
      if (kind === "itself") own.copy(narrowed, result);
      else {
        const array = own.make(own.temporary("array"), api.py.library.type("numpy.ndarray"));
        const element = own.temporary("element");
        own.derive(narrowed, element);
        own.add(element, api.py.scalar("float"));
        own.store(array, keys.anyElement, element);
        own.copy(array, result);
      }
    });
  define(
    api,
    `PyArray_FROM_{O,OF,OT,OTF} PyArray_{FROMANY,FromAny,CheckFromAny,FromArray,FromObject,EnsureArray,EnsureAnyArray}
    PyArray_{ContiguousFromAny,ContiguousFromObject,CopyFromObject}`,
    1,
    (site, [source], result) => convert(site, source, result),
  );
  define(api, "PyArray_{Converter,OutputConverter}", 2, (site, [source, out]) => {
    const array = site.temporary("converted");
    convert(site, source, array);
    site.store(out, keys.position(0), array);
  });
}

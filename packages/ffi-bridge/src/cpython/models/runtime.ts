/** The interpreter: imports, files, code, locks and memory. */
import type { ModelSet } from "@dtg/core/kit";
import { api, expand, inert } from "./notation.ts";

const imports = [
  ...api(
    "PyImport_{Import,ImportModule,ImportModuleNoBlock,ImportModuleEx,ImportModuleLevel,ImportModuleLevelObject,GetModule} PyImport_AddModule{,Ref,Object}",
    "name",
    "@import(name) -> result",
  ),
  ...api(
    "PyImport_ImportModuleAttr{,String} _PyImport_GetModuleAttr{,String}",
    "module, name",
    "@getattr(@import(module), name) -> result",
  ),
  ...api("PySys_GetObject", "name", '@getattr(@import("sys"), name) -> result'),
  ...api("PyModule_GetName{,Object} Py_GetVersion", "-> str"),
];

const files = [
  ...api("PyFile_WriteObject", "object, file -> int", '@method(file, "write", @text(object))'),
  ...api("PyFile_WriteString", "data, file -> int", "text: str", "data ~> text", '@method(file, "write", text)'),
  ...api("PyFile_GetLine", "file", '@method(file, "readline") -> result'),
  ...inert("PySys_{Write,Format}Std{out,err} PySys_Audit PyObject_Print"),
];

const code = [
  ...api(
    "PyRun_{,Simple}String{,Flags}",
    "source, start, globals, locals",
    "@evaluate(source, globals, locals) -> result",
  ),
  ...api("PyEval_EvalCode", "code, globals, locals", "@evaluate(code, globals, locals) -> result"),
  ...api("Py_CompileString", "source", "source ~> result"),
];

const upkeep = inert(
  `PyObject_IS_GC PyObject_GC_{Track,UnTrack,IsTracked,IsFinalized,Del} _PyObject_GC_{TRACK,UNTRACK} PyGC_{Collect,Enable,Disable,IsEnabled}
  PyObject_{ClearWeakRefs,ClearManagedDict,VisitManagedDict,CallFinalizerFromDealloc,HashNotImplemented} PyType_Modified
  PyMem_{Free,FREE,Del,DEL,RawFree} PyObject_{Free,FREE,Del,DEL} PyBuffer_Release
  {,_}Py_{Enter,Leave}RecursiveCall Py_Repr{Enter,Leave} Py_Is{Initialized,Finalizing} Py_{Initialize,Finalize,FinalizeEx}
  PyGILState_{Ensure,Release,Check} PyEval_{SaveThread,RestoreThread,AcquireThread,ReleaseThread,InitThreads}
  PyThreadState_{Get,GET,Swap} PyMutex_{Lock,Unlock} PyThread_{allocate,free,acquire,release}_lock PyThread_{acquire_lock_timed,get_thread_ident}
  PyCriticalSection{,2}_{Begin,End} PyUnstable_Module_SetGIL PyModule_SetDocString PyTraceMalloc_{Track,Untrack}`,
);

export const runtime = [...imports, ...files, ...code, ...upkeep];

/** Raw memory is C's own, and C's rules give each caller of a wrapper around these a block of its own. */
export const ALLOCATORS: ModelSet = {
  language: "c",
  functions: [
    ...expand("Py{Mem_,Mem_Raw,Object_}{Malloc,Calloc} Py{Mem,Object}_MALLOC").map((name) => ({
      name,
      returns: "memory",
    })),
    ...expand("Py{Mem_,Mem_Raw,Object_}Realloc Py{Mem,Object}_REALLOC").map((name) => ({
      name,
      params: "block",
      returns: "memory",
      flows: ["block => result"],
    })),
  ],
};

/** The functions that are those of the C library under another name. */
export const LIBRARY_NAMES = { PyOS_snprintf: "snprintf", PyOS_vsnprintf: "vsnprintf", Py_MEMCPY: "memcpy" };

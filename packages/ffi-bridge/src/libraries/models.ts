/** ctypes and cffi as data. What they wrap is laid out as C sees it: a pointer's target is `[0]`. */
import type { FunctionModel, ModelSet } from "@dtg/core";

const words = (text: string): string[] => text.trim().split(/\s+/);
const models = (names: string, params: string, flows: string[], more: Partial<FunctionModel> = {}): FunctionModel[] =>
  words(names).map((name) => ({ name, params, flows, ...more }));
const within = (prefix: string, names: string): string => names.replace(/[\w.]+/g, (name) => `${prefix}.${name}`);

const DATA = "ctypes._CData";
const SCALARS =
  words(`bool char wchar byte ubyte short ushort int uint long ulong longlong ulonglong size_t ssize_t float double
  longdouble int8 int16 int32 int64 uint8 uint16 uint32 uint64`).map((name) => `ctypes.c_${name}`);

/** The calls that give a library. */
export const LOADERS =
  words(`${within("ctypes", "CDLL PyDLL WinDLL OleDLL cdll.LoadLibrary pydll.LoadLibrary windll.LoadLibrary")}
  numpy.ctypeslib.load_library cffi.FFI.dlopen cffi.FFI.verify`);

export const LIBRARY_MODELS: ModelSet = {
  language: "python",
  types: [
    { name: DATA },
    ...SCALARS.map((name) => ({ name, bases: [DATA] })),
    { name: "ctypes._Unchanged" },
    { name: "cffi.FFI" },
  ],
  functions: [
    ...models(LOADERS.join(" "), "*args, **kwargs", []),
    ...models(`${DATA}.__init__`, "self, value", ["value -> self[0]"]),
    ...models(within(DATA, "value raw"), "self", ["self ~> result"], { property: true }),
    ...models(`${DATA}.contents`, "self", ["self -> result"], { property: true }),
    ...models(within("ctypes", "create_string_buffer create_unicode_buffer"), "init, size", ["init ~> result[0+]"], {
      returns: DATA,
    }),
    ...models(within("ctypes", "byref pointer cast addressof py_object"), "object, *rest", ["object -> result"]),
    ...models(within("ctypes", "c_char_p c_wchar_p c_void_p"), "value", ["value -> result"], { returns: DATA }),
    ...models(within("ctypes", "string_at wstring_at"), "pointer, size", ["pointer ~> result"], {
      returns: "builtins.bytes",
    }),
    ...models("ctypes.memmove", "to, source, size", ["source ~> to[0+]"]),
    ...models(within("ctypes", "CFUNCTYPE PYFUNCTYPE WINFUNCTYPE"), "*types, **options", [], {
      returns: "ctypes._Unchanged",
    }),
    ...models("ctypes._Unchanged.__call__", "self, function", ["function -> result"]),
    ...models(
      within("cffi.FFI", "__init__ cdef set_source compile sizeof typeof release"),
      "self, *args, **kwargs",
      [],
    ),
    ...models("cffi.FFI.new", "self, type, init", ["init -> result[0]", "init => result"], { returns: DATA }),
    ...models("cffi.FFI.cast", "self, type, value", ["value -> result"]),
    ...models(within("cffi.FFI", "buffer addressof gc new_handle from_handle"), "self, object, *rest", [
      "object -> result",
    ]),
    ...models("cffi.FFI.from_buffer", "self, first, second", ["second -> result", "first -> result if not second"]),
    ...models(within("cffi.FFI", "string unpack"), "self, pointer, size", ["pointer ~> result"], {
      returns: "builtins.bytes",
    }),
    ...models("cffi.FFI.memmove", "self, to, source, size", ["source ~> to[0+]"]),
    ...models(
      "cffi.FFI.callback",
      "self, type, function, **options",
      ["function -> result", "same -> result if not function"],
      {
        locals: { same: "ctypes._Unchanged" },
      },
    ),
  ],
};

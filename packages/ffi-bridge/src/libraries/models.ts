/** ctypes and cffi as data. What they wrap is laid out as C sees it: a pointer's target is `[0]`, and a pointer to a struct is the struct. */
import type { FunctionModel, ModelSet } from "@dtg/core/kit";
import { words } from "../cpython/models/notation.ts";

const models = (names: string, params: string, flows: string[], more: Partial<FunctionModel> = {}): FunctionModel[] =>
  words(names).map((name) => ({ name, params, flows, ...more }));
const within = (prefix: string, names: string): string => names.replace(/[\w.]+/g, (name) => `${prefix}.${name}`);

export const Types = {
  data: "ctypes._CData",
  /** A variable that holds a pointer, under `[0]`. */
  pointer: "ctypes._Pointer",
  struct: "ctypes.Structure",
  array: "ctypes.Array",
  metaclass: "ctypes._CDataType",
  prototype: "ctypes._Prototype",
  loader: "ctypes.LibraryLoader",
  ffi: "cffi.FFI",
  /** cffi has no members of its own, so a struct may call its fields anything. */
  cffiData: "cffi.CData",
  cffiArray: "cffi.Array",
  cffiStruct: "cffi.Struct",
  definesExtern: "cffi._DefinesExtern",
} as const;

const SCALARS = words(`bool char wchar byte ubyte short ushort int uint long ulong longlong ulonglong size_t ssize_t
  time_t float double longdouble int8 int16 int32 int64 uint8 uint16 uint32 uint64`).map((name) => `ctypes.c_${name}`);
const POINTERS = words(within("ctypes", "c_char_p c_wchar_p c_void_p"));
const STRUCTS = words(within("ctypes", "Union BigEndianStructure LittleEndianStructure"));

/** The calls that give a library, whose name is their first argument. */
export const LOADERS = words(`${within("ctypes", "CDLL PyDLL WinDLL OleDLL")} ${Types.loader}.LoadLibrary
  ${Types.loader}.__getitem__ numpy.ctypeslib.load_library ${Types.ffi}.dlopen`);

/** Declared here so that their types have them. Their behaviour is code. */
const NATIVES = `${LOADERS.join(" ")} ${Types.loader}.__getattr__ ctypes.POINTER ${Types.struct}.__init__ ${Types.array}.__init__
  ${within(Types.metaclass, "__mul__ __rmul__")} ${Types.prototype}.__call__ ${Types.definesExtern}.__call__
  ${within(Types.ffi, "new verify def_extern")}`;

export const LIBRARY_MODELS: ModelSet = {
  language: "python",
  types: [
    { name: Types.data },
    ...[...SCALARS, Types.pointer, Types.array].map((name) => ({ name, bases: [Types.data] })),
    ...POINTERS.map((name) => ({ name, bases: [Types.pointer] })),
    { name: Types.struct },
    ...STRUCTS.map((name) => ({ name, bases: [Types.struct] })),
    { name: Types.loader, instances: words(within("ctypes", "cdll pydll windll oledll")) },
    ...[
      Types.metaclass,
      Types.prototype,
      Types.ffi,
      Types.cffiData,
      Types.cffiArray,
      Types.cffiStruct,
      Types.definesExtern,
    ].map((name) => ({ name })),
  ],
  aliases: { "cffi.api.FFI": Types.ffi },
  functions: [
    ...models(NATIVES, "*args, **kwargs", []),
    ...models(`${Types.data}.__init__`, "self, value", ["value -> self[0]"]),
    ...models(within(Types.data, "value raw"), "self", ["self ~> result"], { property: true }),
    ...models(`${Types.data}.contents ${Types.struct}.contents`, "self", ["self -> result"], { property: true }),
    ...models(`${Types.pointer}.contents`, "self", ["self[0] -> result"], { property: true }),
    ...models(`${Types.pointer}.__getitem__`, "self, index", ["self[0][index] -> result", "self[0] -> result"]),
    ...models(`${Types.struct}.__getitem__ ${Types.cffiStruct}.__getitem__`, "self, index", ["self -> result"]),
    ...models(within(Types.metaclass, "from_buffer from_address from_param"), "type, source, *rest", [
      "source -> result",
    ]),
    ...models(`${Types.metaclass}.from_buffer_copy`, "type, source, *rest", ["source ~> result"], {
      returns: Types.data,
    }),
    ...models(within("ctypes", "create_string_buffer create_unicode_buffer"), "init, size", ["init ~> result[0+]"], {
      returns: Types.data,
    }),
    ...models(within("ctypes", "byref pointer addressof py_object"), "object, *rest", ["object -> result"]),
    ...models("ctypes.cast", "object, type", ["object -> result"], { returns: Types.data }),
    ...models(within("ctypes", "string_at wstring_at"), "pointer, size", ["pointer ~> result"], {
      returns: "builtins.bytes",
    }),
    ...models("ctypes.sizeof", "object", [], { returns: "builtins.int" }),
    ...models("ctypes.memmove", "to, source, size", ["source ~> to[0+]"]),
    ...models(within("ctypes", "CFUNCTYPE PYFUNCTYPE WINFUNCTYPE"), "*types, **options", [], {
      returns: Types.prototype,
    }),
    ...models(within(Types.ffi, "__init__ cdef set_source compile sizeof typeof release"), "self, *args, **kwargs", []),
    ...models(`${Types.ffi}.cast`, "self, type, value", ["value -> result"]),
    ...models(within(Types.ffi, "buffer addressof gc new_handle from_handle"), "self, object, *rest", [
      "object -> result",
    ]),
    ...models(`${Types.ffi}.from_buffer`, "self, first, second", ["second -> result", "first -> result if not second"]),
    ...models(within(Types.ffi, "string unpack"), "self, pointer, size", ["pointer ~> result"], {
      returns: "builtins.bytes",
    }),
    ...models(`${Types.ffi}.memmove`, "self, to, source, size", ["source ~> to[0+]"]),
    ...models(
      `${Types.ffi}.callback`,
      "self, type, python_callable, **options",
      ["python_callable -> result", "same -> result if not python_callable"],
      { locals: { same: Types.prototype } },
    ),
  ],
};

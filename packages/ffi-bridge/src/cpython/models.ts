/** The C API as data. The models are Python's, since they speak of its objects; C finds them without the prefix. */
import type { FunctionModel, ModelSet } from "@dtg/core";

export const API_PREFIX = "cpython.";

/** Functions that behave alike. `signature` is their parameters, then an optional `-> type` of Python's builtins. */
function api(names: string, signature: string, ...flows: string[]): FunctionModel[] {
  const [params, returns] = signature.split(/\s*-> /);
  return names
    .trim()
    .split(/\s+/)
    .map((name) => ({ name: API_PREFIX + name, params, flows, ...(returns && { returns: `builtins.${returns}` }) }));
}

const each = (prefix: string, names: string): string => names.replace(/\w+/g, (name) => prefix + name);
const INTEGERS = "Long UnsignedLong LongLong UnsignedLongLong Ssize_t Size_t";

export const API_MODELS: ModelSet = {
  language: "python",
  functions: [
    ...api(
      "Py_INCREF Py_DECREF Py_XINCREF Py_XDECREF Py_IncRef Py_DecRef PyErr_Clear PyErr_Occurred PyErr_NoMemory",
      "*args",
    ),
    ...api("PyMem_Free PyMem_Del PyMem_RawFree PyObject_Free PyObject_Del PyObject_GC_Del PyBuffer_Release", "*args"),
    ...api("PyObject_GC_Track PyObject_GC_UnTrack PyErr_ExceptionMatches PyErr_CheckSignals", "*args"),
    ...api("Py_NewRef Py_XNewRef _Py_NewRef _Py_XNewRef PyObject_SelfIter", "object", "object -> result"),
    ...api("PyMem_Malloc PyMem_Calloc PyMem_RawMalloc PyMem_RawCalloc PyObject_Malloc", "*sizes -> object"),
    ...api("PyMem_Realloc PyMem_RawRealloc PyObject_Realloc", "block, size", "block -> result"),
    ...api(`${each("PyLong_From", `${INTEGERS} Double String`)}`, "value, *rest -> int", "value ~> result"),
    ...api(
      `${each("PyLong_As", `${INTEGERS} Int Double`)} PyLong_AS_LONG PyNumber_AsSsize_t`,
      "object, *rest -> int",
      "object ~> result",
    ),
    ...api("PyLong_FromVoidPtr PyLong_AsVoidPtr PyNumber_Index", "value", "value -> result"),
    ...api("PyFloat_FromDouble PyFloat_AsDouble PyFloat_AS_DOUBLE PyNumber_Float", "value -> float", "value ~> result"),
    ...api("PyBool_FromLong", "value -> bool", "value ~> result"),
    ...api(
      each(
        "PyUnicode_",
        "FromString FromStringAndSize InternFromString DecodeUTF8 DecodeASCII DecodeLatin1 DecodeFSDefault",
      ),
      "text, *rest -> str",
      "text ~> result",
    ),
    ...api("PyUnicode_FromFormat", "format, *values -> str", "format ~> result", "values[*] ~> result"),
    ...api(
      "PyBytes_FromString PyBytes_FromStringAndSize PyUnicode_AsUTF8String PyUnicode_AsEncodedString",
      "data, *rest -> bytes",
      "data ~> result",
    ),
    ...api(
      "PyUnicode_AsUTF8 PyUnicode_AsUTF8AndSize PyUnicode_DATA PyBytes_AsString PyBytes_AS_STRING PyByteArray_AsString",
      "object, *rest",
      "object -> result",
    ),
    ...api("PyBytes_AsStringAndSize", "object, data, size -> int", "object -> data[0]", "object#itself ~> size[0]"),
    ...api(
      "PyObject_GetBuffer",
      "object, view, flags -> int",
      "object -> view.buf",
      "object -> view.obj",
      "object#itself ~> view.len",
    ),
    ...api(
      `${each("Py", "Tuple List Dict Bytes Sequence Object Mapping").replace(/\w+/g, "$&_Size")} PyObject_Length PySequence_Length Py_SIZE
      PyTuple_GET_SIZE PyList_GET_SIZE PyBytes_GET_SIZE PySequence_Fast_GET_SIZE PyUnicode_GET_LENGTH PyObject_IsTrue`,
      "object -> int",
      "object#itself ~> result",
    ),
    ...api(
      `${each("Py", "Tuple List Dict Bytes Sequence Unicode Long Float Bool Number Callable Index Slice").replace(/\w+/g, "$&_Check $&_CheckExact")}
      PyObject_TypeCheck PyObject_IsInstance`,
      "object, *rest -> int",
      "object#itself ~> result",
    ),
    ...api("PyTuple_New", "size -> tuple"),
    ...api("PyList_New", "size -> list"),
    ...api("PyDict_New", "-> dict"),
    ...api(
      `PyTuple_GetItem PyTuple_GET_ITEM PyList_GetItem PyList_GET_ITEM PyList_GetItemRef PySequence_Fast_GET_ITEM PySequence_GetItem
      PyDict_GetItem PyDict_GetItemString PyDict_GetItemWithError PyObject_GetItem`,
      "container, key",
      "container[key] -> result",
    ),
    ...api("PyDict_GetItemRef PyDict_GetItemStringRef", "container, key, found -> int", "container[key] -> found[0]"),
    ...api("PyDict_Next", "mapping, position, key, value -> int", "mapping#key -> key[0]", "mapping[*] -> value[0]"),
    ...api(
      "PyTuple_SetItem PyTuple_SET_ITEM PyList_SetItem PyList_SET_ITEM",
      "container, index, item -> int",
      "item -> container[index]",
    ),
    ...api("PyList_Append", "list, item -> int", "item -> list[+]"),
    ...api("PySequence_Fast PySequence_Fast_ITEMS", "sequence, message", "sequence -> result"),
    ...api("PyObject_GetIter", "iterable -> iterator", "@each(iterable) -> result[*]"),
    ...api("PyIter_Next", "iterator", "@next(iterator) -> result"),
    ...api("PyObject_Str PyObject_Repr", "object -> str", "@text(object) ~> result"),
    ...api("PyObject_GetAttr PyObject_GetAttrString", "object, name", "@getattr(object, name) -> result"),
    ...api("PyObject_SetAttr PyObject_SetAttrString", "object, name, value -> int", "@setattr(object, name, value)"),
    ...api("PyImport_ImportModule PyImport_Import", "name", "@import(name) -> result"),
    ...api("PyCapsule_New", "pointer, name, destructor -> object", "pointer -> result#pointer"),
    ...api("PyCapsule_GetPointer", "capsule, name", "capsule#pointer -> result"),
    ...api("PyErr_SetString PyErr_SetObject", "kind, message", "@throw(kind(message))"),
    ...api(
      "PyErr_Format",
      "kind, format, *values",
      "format ~> message",
      "values[*] ~> message",
      "@throw(kind(message))",
    ),
  ],
};

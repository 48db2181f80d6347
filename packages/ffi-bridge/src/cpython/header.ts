/** What stands in for `Python.h`: the layouts that initialisers rely on, and the macros that are more than calls. */

import { words } from "./models/notation.ts";
import { NUMPY_HEADERS } from "./numpy.ts";

const pointers = (names: string): string =>
  words(names)
    .map((name) => `void *${name};`)
    .join(" ");

/** The members of each table of slots, in order. */
const SLOT_TABLES = {
  PyNumberMethods: `nb_add nb_subtract nb_multiply nb_remainder nb_divmod nb_power nb_negative nb_positive nb_absolute nb_bool
    nb_invert nb_lshift nb_rshift nb_and nb_xor nb_or nb_int nb_reserved nb_float nb_inplace_add nb_inplace_subtract
    nb_inplace_multiply nb_inplace_remainder nb_inplace_power nb_inplace_lshift nb_inplace_rshift nb_inplace_and
    nb_inplace_xor nb_inplace_or nb_floor_divide nb_true_divide nb_inplace_floor_divide nb_inplace_true_divide nb_index
    nb_matrix_multiply nb_inplace_matrix_multiply`,
  PySequenceMethods: `sq_length sq_concat sq_repeat sq_item was_sq_slice sq_ass_item was_sq_ass_slice sq_contains
    sq_inplace_concat sq_inplace_repeat`,
  PyMappingMethods: "mp_length mp_subscript mp_ass_subscript",
  PyAsyncMethods: "am_await am_aiter am_anext am_send",
  PyBufferProcs: "bf_getbuffer bf_releasebuffer",
};

const TYPE_MEMBERS = `tp_name tp_basicsize tp_itemsize tp_dealloc tp_vectorcall_offset tp_getattr tp_setattr tp_as_async tp_repr
  tp_as_number tp_as_sequence tp_as_mapping tp_hash tp_call tp_str tp_getattro tp_setattro tp_as_buffer tp_flags tp_doc
  tp_traverse tp_clear tp_richcompare tp_weaklistoffset tp_iter tp_iternext tp_methods tp_members tp_getset tp_base tp_dict
  tp_descr_get tp_descr_set tp_dictoffset tp_init tp_alloc tp_new tp_free tp_is_gc tp_bases tp_mro tp_cache tp_subclasses
  tp_weaklist tp_del tp_version_tag tp_finalize tp_vectorcall`;

const TYPE_MEMBER_TYPES: Record<string, string | undefined> = {
  tp_name: "const char *",
  tp_doc: "const char *",
  tp_basicsize: "Py_ssize_t ",
  tp_itemsize: "Py_ssize_t ",
  tp_flags: "unsigned long ",
  tp_weaklistoffset: "Py_ssize_t ",
  tp_dictoffset: "Py_ssize_t ",
  tp_as_async: "PyAsyncMethods *",
  tp_as_number: "PyNumberMethods *",
  tp_as_sequence: "PySequenceMethods *",
  tp_as_mapping: "PyMappingMethods *",
  tp_as_buffer: "PyBufferProcs *",
  tp_methods: "PyMethodDef *",
  tp_members: "PyMemberDef *",
  tp_getset: "PyGetSetDef *",
  tp_base: "struct _typeobject *",
  tp_dict: "PyObject *",
};

export const Method = {
  varargs: 1,
  keywords: 2,
  noArguments: 4,
  one: 8,
  class: 16,
  static: 32,
  fast: 128,
  definingClass: 512,
} as const;

const FLAGS = {
  VARARGS: 1,
  KEYWORDS: 2,
  NOARGS: 4,
  O: 8,
  CLASS: 16,
  STATIC: 32,
  COEXIST: 64,
  FASTCALL: 128,
  METHOD: 512,
};

/** A slot's number is its name here, which is all that the bridge needs of it. */
const SLOT_NAMES = [TYPE_MEMBERS, ...Object.values(SLOT_TABLES), "mod_create mod_exec mod_methods mod_name"].flatMap(
  words,
);

const FUNCTION_TYPES =
  words(`PyCFunction PyCFunctionWithKeywords PyCFunctionFast PyCFunctionFastWithKeywords PyCMethod destructor
  freefunc getter setter initproc newfunc allocfunc reprfunc hashfunc richcmpfunc getiterfunc iternextfunc getattrofunc
  setattrofunc getattrfunc setattrfunc descrgetfunc descrsetfunc traverseproc inquiry visitproc unaryfunc binaryfunc
  ternaryfunc lenfunc ssizeargfunc ssizeobjargproc objobjproc objobjargproc getbufferproc releasebufferproc vectorcallfunc`);

const PYTHON_H = `
#ifndef Py_PYTHON_H
#define Py_PYTHON_H
#define PY_MAJOR_VERSION 3
typedef long Py_ssize_t, Py_hash_t;
typedef unsigned int Py_UCS4, Py_UCS2, Py_UCS1, Py_UNICODE;
typedef struct _object PyObject, PyVarObject;
${FUNCTION_TYPES.map((name) => `typedef PyObject *(*${name})();`).join("\n")}
typedef struct PyMethodDef { const char *ml_name; PyCFunction ml_meth; int ml_flags; const char *ml_doc; } PyMethodDef;
typedef struct PyGetSetDef { const char *name; getter get; setter set; const char *doc; void *closure; } PyGetSetDef;
typedef struct PyMemberDef { const char *name; int type; Py_ssize_t offset; int flags; const char *doc; } PyMemberDef;
${Object.entries(SLOT_TABLES)
  .map(([name, slots]) => `typedef struct { ${pointers(slots)} } ${name};`)
  .join("\n")}
typedef struct _typeobject {
  PyVarObject ob_base;
  ${words(TYPE_MEMBERS)
    .map((name) => `${TYPE_MEMBER_TYPES[name] ?? "void *"}${name};`)
    .join(" ")}
} PyTypeObject;
typedef struct { const char *slot; void *pfunc; } PyType_Slot;
typedef struct { const char *name; int basicsize; int itemsize; unsigned int flags; PyType_Slot *slots; } PyType_Spec;
typedef struct PyModuleDef_Slot { const char *slot; void *value; } PyModuleDef_Slot;
typedef struct PyModuleDef {
  PyObject m_base; const char *m_name; const char *m_doc; Py_ssize_t m_size; PyMethodDef *m_methods;
  PyModuleDef_Slot *m_slots; void *m_traverse; void *m_clear; void *m_free;
} PyModuleDef;
typedef struct bufferinfo {
  void *buf; PyObject *obj; Py_ssize_t len; Py_ssize_t itemsize; int readonly; int ndim; char *format;
  Py_ssize_t *shape; Py_ssize_t *strides; Py_ssize_t *suboffsets; void *internal;
} Py_buffer;
typedef struct _PyArg_Parser { const char *format; const char *const *keywords; const char *fname; const char *custom_msg; PyObject *kwtuple; } _PyArg_Parser;
typedef struct PyStructSequence_Field { const char *name; const char *doc; } PyStructSequence_Field;
typedef struct PyStructSequence_Desc {
  const char *name; const char *doc; PyStructSequence_Field *fields; int n_in_sequence;
} PyStructSequence_Desc;
typedef struct { double real; double imag; } Py_complex;
${Object.entries(FLAGS)
  .map(([name, value]) => `#define METH_${name} ${value}`)
  .join("\n")}
${SLOT_NAMES.map((name) => `#define Py_${name} "${name}"`).join("\n")}
#define PyObject_HEAD PyObject ob_base;
#define PyObject_VAR_HEAD PyVarObject ob_base;
#define PyObject_HEAD_INIT(type) {0},
#define PyVarObject_HEAD_INIT(type, size) {0},
#define PyModuleDef_HEAD_INIT {0}
#define PyMODINIT_FUNC PyObject *
#define PyAPI_FUNC(type) type
#define PyAPI_DATA(type) extern type
#define Py_LOCAL(type) static type
#define Py_LOCAL_INLINE(type) static inline type
#define Py_UNUSED(name) _unused_##name
#define PyDoc_STR(text) text
#define PyDoc_VAR(name) static const char name[]
#define PyDoc_STRVAR(name, text) static const char *name = text
#define _PyCFunction_CAST(function) ((PyCFunction)(function))
#define _PyObject_CAST(object) ((PyObject *)(object))
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }
#define Py_BLOCK_THREADS
#define Py_UNBLOCK_THREADS
#define Py_BEGIN_CRITICAL_SECTION(object) {
#define Py_BEGIN_CRITICAL_SECTION2(first, second) {
#define Py_END_CRITICAL_SECTION() }
#define Py_END_CRITICAL_SECTION2() }
#define Py_RETURN_NONE return Py_None
#define Py_RETURN_TRUE return Py_True
#define Py_RETURN_FALSE return Py_False
#define Py_RETURN_NOTIMPLEMENTED return Py_NotImplemented
#define Py_RETURN_RICHCOMPARE(left, right, operator) return PyBool_FromLong((left) < (right))
#define Py_CLEAR(place) ((place) = NULL)
#define Py_SETREF(place, object) ((place) = (object))
#define Py_XSETREF(place, object) ((place) = (object))
${words("LT LE EQ NE GT GE")
  .map((name, index) => `#define Py_${name} ${index}`)
  .join("\n")}
#define _Py_PARSE_PID "i"
#define _Py_PARSE_INTPTR "l"
#define _Py_PARSE_UINTPTR "k"
#define PY_FORMAT_SIZE_T "z"
#define PY_VECTORCALL_ARGUMENTS_OFFSET 0
#define _Py_IDENTIFIER(name) static const char PyId_##name[] = #name
#define _Py_ID(name) (*(PyObject *)PyUnicode_InternFromString(#name))
#define PyModule_AddIntMacro(module, name) PyModule_AddIntConstant(module, #name, name)
#define PyModule_AddStringMacro(module, name) PyModule_AddStringConstant(module, #name, name)
#define Py_STRINGIFY(text) #text
#define Py_TRASHCAN_BEGIN(object, dealloc) {
#define Py_TRASHCAN_END }
#define Py_VISIT(object)
#define Py_UNREACHABLE() abort()
#define Py_MIN(a, b) ((a) < (b) ? (a) : (b))
#define Py_MAX(a, b) ((a) > (b) ? (a) : (b))
#define Py_ABS(a) ((a) < 0 ? -(a) : (a))
#define Py_CHARMASK(c) ((unsigned char)(c))
#define Py_SAFE_DOWNCAST(value, wide, narrow) ((narrow)(value))
#define Py_ARRAY_LENGTH(array) sizeof(array)
${words("PyObject_New PyObject_NEW PyObject_GC_New")
  .map((name) => `#define ${name}(type, class) ((type *)_PyObject_New(class))`)
  .join("\n")}
${words("PyObject_NewVar PyObject_NEW_VAR PyObject_GC_NewVar")
  .map((name) => `#define ${name}(type, class, size) ((type *)_PyObject_New(class))`)
  .join("\n")}
#define PyMem_New(type, count) ((type *)PyMem_Malloc(count))
#define PyMem_NEW PyMem_New
#define PyMem_RESIZE PyMem_Resize
#define PyMem_Resize(block, type, count) ((block) = (type *)PyMem_Realloc(block, count))
#endif
`;

const INCLUDE = "#include <Python.h>\n";

export const HEADERS: Readonly<Record<string, string>> = {
  "Python.h": PYTHON_H,
  "python.h": INCLUDE,
  "structmember.h": INCLUDE,
  ...NUMPY_HEADERS,
};

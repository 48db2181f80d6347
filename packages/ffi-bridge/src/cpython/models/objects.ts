/** What any object can be asked, and the objects that stand for another. */
import { api, assign, inert, measures } from "./notation.ts";

const references = [
  ...inert("Py_{,X}{INC,DEC}REF Py_{Inc,Dec}Ref {,_}Py_SET_{REFCNT,TYPE} Py_REFCNT _Py_{New,Forget}Reference"),
  ...api("{,_}Py_{,X}NewRef PyObject_{SelfIter,Init,InitVar,GetTypeData}", "object", "object -> result"),
];

const tests = [
  ...measures(
    `PyObject_{TypeCheck,IsInstance,IsSubclass,CheckBuffer,CheckReadBuffer} {,_}Py_IS_TYPE Py_Is{None,True,False}
    PyType_{IsSubtype,HasFeature,FastSubclass,GetFlags} PyCapsule_IsValid PyWeakref_IsDead Py_HashPointer _Py_HashPointer`,
  ),
  ...api("Py_Is", "left, right -> int", "left#itself ~> result", "right#itself ~> result"),
  ...api(
    "PyObject_{IsTrue,Not}",
    "object -> int",
    "object#itself ~> result",
    '@convert(object, "__bool__", result)',
    '@convert(object, "__len__", result)',
  ),
  ...api(
    "PyObject_Hash Py_HashBuffer _Py_HashBytes",
    "object -> int",
    "object ~> result",
    '@convert(object, "__hash__", result)',
  ),
];

const conversions = [
  ...api("PyObject_{Str,Repr,ASCII}", "object -> str", "@text(object, result)"),
  ...api("PyObject_Format", "object, style -> str", "@text(object, result)", "style ~> result"),
  ...api("PyObject_Bytes", "object -> bytes", "object ~> result", '@convert(object, "__bytes__", result)'),
  ...api("PyObject_Dir", "object -> list", "entry: str", "object#itself ~> entry", "entry -> result[*]"),
  ...api("PyType_Get{Name,QualName,FullyQualifiedName,ModuleName} _PyType_Name PyCapsule_GetName", "-> str"),
  ...api("PyObject_AsFileDescriptor", "file -> int", "file#itself ~> result", '@convert(file, "fileno", result)'),
];

const attributes = [
  ...api(
    "PyObject_{GetAttr,GetAttrString,GenericGetAttr} _PyObject_GetAttrId",
    "object, name",
    "@getattr(object, name) -> result",
  ),
  ...api(
    "PyObject_GetOptionalAttr{,String} _PyObject_LookupAttr{,Id}",
    "object, name, out -> int",
    ...assign("out", "@getattr(object, name)"),
  ),
  ...api(
    "PyObject_SetAttr{,String} _PyObject_SetAttrId",
    "object, name, item -> int",
    "@setattr(object, name, item)",
    "@delattr(object, name) if not item",
  ),
  ...api("PyObject_DelAttr{,String}", "object, name -> int", "@delattr(object, name)"),
  ...api("PyObject_HasAttr{,String}{,WithError}", "object, name -> int", "object#itself ~> result", "name ~> result"),
  ...api("PyObject_GenericGetDict", "object", "@vars(object) -> result"),
];

const capsules = [
  ...api("PyCapsule_New", "pointer -> object", "pointer -> result#pointer"),
  ...["Pointer", "Context"].flatMap((part) => [
    ...api(`PyCapsule_Get${part}`, "capsule", `capsule#${part.toLowerCase()} -> result`),
    ...api(`PyCapsule_Set${part}`, "capsule, pointer -> int", `pointer -> capsule#${part.toLowerCase()}`),
  ]),
  ...inert("PyCapsule_Set{Name,Destructor}"),
];

const wrappers = [
  ...api("PyWeakref_NewRef", "object, callback -> weakref.ref", "object -> result#referent", "callback(result)"),
  ...api("PyWeakref_NewProxy", "object", "object -> result"),
  ...api("PyWeakref_{GetObject,GET_OBJECT}", "reference", "reference#referent -> result"),
  ...api("PyWeakref_GetRef", "reference, out -> int", ...assign("out", "reference#referent")),
  ...api("PyMethod_New", "function, receiver", "@bind(function, receiver) -> result"),
  ...api("PyMethod_{Self,GET_SELF}", "method", '@getattr(method, "__self__") -> result'),
  ...api("PyMethod_{Function,GET_FUNCTION}", "method", '@getattr(method, "__func__") -> result'),
  ...api("PyCFunction_{GetFunction,GET_FUNCTION,GetFlags}", "function", "function#itself ~> result"),
  ...api("PyInstanceMethod_{New,Function} PyStaticMethod_New", "function", "function -> result"),
  ...api("PyCell_New", "item -> object", "item -> result.cell_contents"),
  ...api("PyCell_{Get,GET}", "cell", "cell.cell_contents -> result"),
  ...api("PyCell_{Set,SET}", "cell, item -> int", "item -> cell.cell_contents"),
  ...api(
    "PyContextVar_New",
    "name, item",
    '@getattr(@import("contextvars"), "ContextVar") -> type',
    "type(name, default=item) -> result",
  ),
  ...api(
    "PyContextVar_Get",
    "variable, item, out -> int",
    ...assign("out", '@method(variable, "get")'),
    "item -> out[0]",
  ),
  ...api("PyContextVar_Set", "variable, item", '@method(variable, "set", item) -> result'),
];

export const objects = [...references, ...tests, ...conversions, ...attributes, ...capsules, ...wrappers];

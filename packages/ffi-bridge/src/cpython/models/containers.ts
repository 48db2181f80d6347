/** Containers and iteration. Reading and writing one element is in ../items.ts. */
import { api, assign, inert, measures } from "./notation.ts";

const sizes = [
  ...measures("Py{Tuple,List,Dict,Set}_{Size,GET_SIZE} PySequence_Fast_GET_SIZE PyVectorcall_NARGS"),
  ...api(
    "Py{Object,Sequence,Mapping}_{Size,Length} PyObject_LengthHint",
    "object -> int",
    "object#itself ~> result",
    '@convert(object, "__len__", result)',
  ),
  ...api("Py_SIZE", "object -> int", "object#itself ~> result", "object#size ~> result"),
  ...api("{,_}Py_SET_SIZE", "object, size", "size ~> object#size"),
];

const sequences = [
  ...api("PyList_Append", "list, item -> int", "item -> list[+]"),
  ...api("{,_}PyList_Extend", "list, iterable -> int", "@extend(list, iterable)"),
  ...api("PyList_Insert", "list, index, item -> int", "@reorder(list)", "item -> list[*]"),
  ...api("PyList_{Sort,Reverse} PySequence_DelSlice", "list -> int", "@reorder(list)"),
  ...api(
    "Py{List,Sequence}_SetSlice",
    "list, start, end, iterable -> int",
    "@reorder(list)",
    "@each(iterable) -> list[*]",
  ),
  ...api("Py{List,Set}_Clear", "container -> int", "clear container[*]"),
  ...api("PyList_AsTuple PySequence_Tuple", "iterable -> tuple", "@extend(result, iterable)"),
  ...api("PySequence_List", "iterable -> list", "@extend(result, iterable)"),
  ...api("PyTuple_FromArray _PyTuple_FromArray", "array -> tuple", "array => result"),
  ...api("PySequence_Fast_ITEMS _Py{Tuple,List}_ITEMS", "sequence", "sequence -> result"),
  // A position or a count hangs on comparisons with the elements, which are conditions and no flow.
  ...api("PySequence_{Index,Count}", "sequence, value -> int", "sequence#itself ~> result", "value ~> result"),
  ...inert("_PyTuple_Resize"),
];

const stored = ["mapping[key] -> kept", "item -> kept", "kept -> mapping[key]", "key -> mapping#key"];
const pairs = ["pair: tuple", "mapping#key -> pair[0]", "mapping[*] -> pair[1]", "pair -> result[*]"];

const mappings = [
  ...api("PyDict_New _PyDict_NewPresized", "-> dict"),
  ...api("PyODict_New", "-> collections.OrderedDict"),
  ...api("PyDict_Copy", "mapping -> dict", "@update(result, mapping)"),
  ...api("PyDictProxy_New", "mapping", "mapping -> result"),
  ...api("PyDict_Clear", "mapping", "clear mapping[*]", "clear mapping#key"),
  ...api("PyDict_Update", "mapping, other -> int", "@update(mapping, other)"),
  // What was there may stay, so the entries arrive by way of a copy that overwrites nothing.
  ...api(
    "PyDict_Merge{,FromSeq2}",
    "mapping, other -> int",
    "entries: dict",
    "@update(entries, other)",
    "entries => mapping",
  ),
  ...api("PyDict_SetDefault", "mapping, key, item", ...stored, "kept -> result"),
  ...api("PyDict_SetDefaultRef", "mapping, key, item, out -> int", ...stored, ...assign("out", "kept")),
  ...api("PyDict_Pop", "mapping, key, out -> int", ...assign("out", "mapping[key]"), "clear mapping[key]"),
  ...api("PyDict_PopString", "mapping, name, out -> int", ...assign("out", "mapping[name]"), "clear mapping[name]"),
  ...api("PyDict_Next", "mapping, position, key, value -> int", "mapping#key -> key[0]", "mapping[*] -> value[0]"),
  ...api("PyDict_Keys", "mapping -> list", "mapping#key -> result[*]"),
  ...api("PyDict_Values", "mapping -> list", "mapping[*] -> result[*]"),
  ...api("PyDict_Items", "mapping -> list", ...pairs),
  ...api(
    "PyMapping_Keys",
    "mapping -> list",
    "mapping#key -> result[*]",
    '@each(@dunder(mapping, "keys")) -> result[*]',
  ),
  ...api(
    "PyMapping_Values",
    "mapping -> list",
    "mapping[*] -> result[*]",
    '@each(@dunder(mapping, "values")) -> result[*]',
  ),
  ...api("PyMapping_Items", "mapping -> list", ...pairs, '@each(@dunder(mapping, "items")) -> result[*]'),
  ...api(
    "PyDict_Contains{,String} PyMapping_HasKey{,String}{,WithError}",
    "mapping, key -> int",
    "mapping#key ~> result",
    "key ~> result",
  ),
];

const sets = [
  ...api("PySet_New", "iterable -> set", "@each(iterable) -> result[*]"),
  ...api("PyFrozenSet_New", "iterable -> frozenset", "@each(iterable) -> result[*]"),
  ...api("PySet_Add", "set, item -> int", "item -> set[*]"),
  ...api("PySet_Pop", "set", "set[*] -> result"),
  ...api("PySet_Contains", "set, value -> int", "set ~> result", "value ~> result"),
  ...inert("PySet_Discard"),
];

const iteration = [
  ...api("PyObject_GetIter PySeqIter_New", "iterable -> iterator", "@extend(result, iterable)"),
  ...api("PyCallIter_New", "callable -> iterator", "callable() -> result[*]"),
  ...api("PyObject_GetAIter", "iterable", '@method(iterable, "__aiter__") -> result'),
  ...api("PyIter_Next", "iterator", "@next(iterator) -> result"),
  ...api("PyIter_NextItem", "iterator, out -> int", ...assign("out", "@next(iterator)")),
  ...api(
    "PyIter_Send",
    "iterator, value, out -> int",
    "@send(iterator, value)",
    ...assign("out", "@next(iterator)"),
    "iterator#result -> out[0]",
  ),
];

export const containers = [...sizes, ...sequences, ...mappings, ...sets, ...iteration];

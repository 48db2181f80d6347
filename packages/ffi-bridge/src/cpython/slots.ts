/** The special methods that each slot of a type gives, with what the slot's function takes. */
import type { Slot } from "./callables.ts";

export interface Special {
  readonly name: string;
  readonly convention: readonly Slot[];
  /** The number that the function gets as its `extra`. */
  readonly operator?: number;
  /** The name that Python gives it, where it is followed under another. */
  readonly listedAs?: string;
}

const taking =
  (...convention: Slot[]) =>
  (name: string): Special[] => [{ name: `__${name}__`, convention }];
const unary = taking("self");
const binary = taking("self", 0);
const ternary = taking("self", 0, 1);
const reflected = taking(0, "self");
const packed = taking("self", "args", "kwargs");
/** To delete is to assign NULL. */
const assigning = (set: string, erase: string): Special[] => [...ternary(set), ...taking("self", 0, "null")(erase)];

const NUMBER_OPERATORS = {
  add: "add",
  subtract: "sub",
  multiply: "mul",
  remainder: "mod",
  divmod: "divmod",
  power: "pow",
  lshift: "lshift",
  rshift: "rshift",
  and: "and",
  xor: "xor",
  or: "or",
  floor_divide: "floordiv",
  true_divide: "truediv",
  matrix_multiply: "matmul",
};

/** In the order of `Py_LT` to `Py_GE`. */
const COMPARISONS = ["lt", "le", "eq", "ne", "gt", "ge"];

/** Where two slots give one name, Python prefers the earlier. */
export const SPECIAL_METHODS = new Map<string, readonly Special[]>([
  ["tp_new", packed("new")],
  ["tp_init", packed("init")],
  ["tp_call", packed("call")],
  ["tp_dealloc", unary("del")],
  ["tp_finalize", unary("del")],
  ["tp_repr", unary("repr")],
  ["tp_str", unary("str")],
  ["tp_hash", unary("hash")],
  ["tp_iter", unary("iter")],
  ["tp_iternext", unary("next")],
  ["tp_getattr", binary("getattr")],
  // Such a function nearly always leaves the type's own members to the generic lookup.
  ["tp_getattro", [{ ...binary("getattr")[0], listedAs: "__getattribute__" }]],
  ["tp_setattr", ternary("setattr")],
  ["tp_setattro", assigning("setattr", "delattr")],
  ["tp_descr_get", ternary("get")],
  ["tp_descr_set", assigning("set", "delete")],
  ["tp_richcompare", COMPARISONS.map((name, operator) => ({ ...taking("self", 0, "extra")(name)[0], operator }))],
  ["nb_negative", unary("neg")],
  ["nb_positive", unary("pos")],
  ["nb_absolute", unary("abs")],
  ...["bool", "invert", "int", "float", "index"].map((name) => [`nb_${name}`, unary(name)] as const),
  ...Object.entries(NUMBER_OPERATORS).flatMap(([slot, name]): [string, Special[]][] => [
    [`nb_${slot}`, [...binary(name), ...reflected(`r${name}`)]],
    [`nb_inplace_${slot}`, binary(`i${name}`)],
  ]),
  ["mp_length", unary("len")],
  ["mp_subscript", binary("getitem")],
  ["mp_ass_subscript", assigning("setitem", "delitem")],
  ["sq_length", unary("len")],
  ["sq_concat", binary("add")],
  ["sq_repeat", [...binary("mul"), ...binary("rmul")]],
  ["sq_item", binary("getitem")],
  ["sq_ass_item", assigning("setitem", "delitem")],
  ["sq_contains", binary("contains")],
  ["sq_inplace_concat", binary("iadd")],
  ["sq_inplace_repeat", binary("imul")],
  ...["await", "aiter", "anext"].map((name) => [`am_${name}`, unary(name)] as const),
  ["bf_getbuffer", binary("buffer")],
  ["bf_releasebuffer", unary("release_buffer")],
]);

/** The members of a type that point to further tables of slots. */
export const SLOT_GROUPS = ["tp_as_number", "tp_as_sequence", "tp_as_mapping", "tp_as_async", "tp_as_buffer"];

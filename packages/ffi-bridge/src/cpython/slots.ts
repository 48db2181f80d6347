/** The special methods that each slot of a type gives, with what the slot's function takes. */
import type { Slot } from "./callables.ts";

type Special = readonly [name: string, convention: readonly Slot[]];

const unary = (name: string): Special[] => [[`__${name}__`, ["self"]]];
const binary = (name: string): Special[] => [[`__${name}__`, ["self", 0]]];
const ternary = (name: string): Special[] => [[`__${name}__`, ["self", 0, 1]]];
const packed = (name: string): Special[] => [[`__${name}__`, ["self", "args", "kwargs"]]];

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
  ["tp_getattro", binary("getattr")],
  ["tp_setattr", ternary("setattr")],
  ["tp_setattro", ternary("setattr")],
  ["tp_descr_get", ternary("get")],
  ["tp_descr_set", ternary("set")],
  ["tp_richcompare", ["eq", "ne", "lt", "le", "gt", "ge"].flatMap(binary)],
  ["mp_length", unary("len")],
  ["mp_subscript", binary("getitem")],
  ["mp_ass_subscript", [...ternary("setitem"), ...binary("delitem")]],
  ["sq_length", unary("len")],
  ["sq_concat", binary("add")],
  ["sq_repeat", [...binary("mul"), ...binary("rmul")]],
  ["sq_item", binary("getitem")],
  ["sq_ass_item", [...ternary("setitem"), ...binary("delitem")]],
  ["sq_contains", binary("contains")],
  ["sq_inplace_concat", binary("iadd")],
  ["sq_inplace_repeat", binary("imul")],
  ["nb_negative", unary("neg")],
  ["nb_positive", unary("pos")],
  ["nb_absolute", unary("abs")],
  ...["bool", "invert", "int", "float", "index"].map((name) => [`nb_${name}`, unary(name)] as const),
  ...["await", "aiter", "anext"].map((name) => [`am_${name}`, unary(name)] as const),
  ["bf_getbuffer", [["__buffer__", ["self", 0]]]],
  ["bf_releasebuffer", [["__release_buffer__", ["self"]]]],
  ...Object.entries(NUMBER_OPERATORS).flatMap(([slot, name]): [string, Special[]][] => [
    [`nb_${slot}`, [...binary(name), [`__r${name}__`, [0, "self"]]]],
    [`nb_inplace_${slot}`, binary(`i${name}`)],
  ]),
]);

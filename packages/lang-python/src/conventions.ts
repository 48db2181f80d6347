/** How Python makes calls, for tying one that a test made to the code that made it. */
import { Access, type Body, NONE, Op, type Value } from "@dtg/core/kit";
import { COMPARISONS } from "./link/comparisons.ts";
import { BINARY, UNARY } from "./link/operators.ts";
import { Operation } from "./vocabulary.ts";

/** By special method, the operand that goes to each of its parameters. */
type Methods = Readonly<Record<string, readonly number[]>>;

const ITERATING: Methods = { __iter__: [0], __next__: [0], __getitem__: [0] };
const CONTAINING: Methods = { __contains__: [1, 0], __iter__: [1], __getitem__: [1], __hash__: [0] };
const TESTING: Methods = { __bool__: [0], __len__: [0] };

const OPERATIONS = new Map<string, Methods>([
  [Operation.each, ITERATING],
  [Operation.position, ITERATING],
  [Operation.rest, ITERATING],
  [Operation.asyncEach, { __aiter__: [0], __anext__: [0] }],
  [Operation.await, { __await__: [0] }],
  [Operation.enter, { __enter__: [0] }],
  [Operation.asyncEnter, { __aenter__: [0] }],
  [Operation.exit, { __exit__: [0, NONE, 1] }],
  [Operation.asyncExit, { __aexit__: [0, NONE, 1] }],
  [Operation.slice, { __getitem__: [0] }],
  [Operation.storeSlice, { __setitem__: [0, NONE, 1], __delitem__: [0] }],
  ["in", CONTAINING],
  ["not in", CONTAINING],
  ["not", TESTING],
  [Operation.truth, TESTING],
]);

const ELEMENTS = new Map<Op, Methods>([
  [Op.load, { __getitem__: [0, 1], __missing__: [0, 1], __class_getitem__: [0, 1] }],
  [Op.store, { __setitem__: [0, 1, 2] }],
  [Op.erase, { __delitem__: [0, 1] }],
]);

const MEMBERS = new Map<Op, Methods>([
  [Op.load, { __getattr__: [0], __getattribute__: [0], __get__: [NONE, 0] }],
  [Op.store, { __setattr__: [0, NONE, 1], __set__: [NONE, 0, 1] }],
  [Op.erase, { __delattr__: [0], __delete__: [NONE, 0] }],
]);

function methodsOfOperator(operator: string, operandCount: number): Methods {
  const comparison = COMPARISONS.get(operator);
  if (comparison) {
    const { own, reflected } = comparison;
    return Object.fromEntries([...reflected.map((name) => [name, [1, 0]]), ...own.map((name) => [name, [0, 1]])]);
  }
  if (operandCount === 1) return { [`__${UNARY.get(operator)}__`]: [0] };
  const name = BINARY.get(operator) ?? BINARY.get(operator.replace(/=$/, ""));
  return name ? { [`__${name}__`]: [0, 1], [`__i${name}__`]: [0, 1], [`__r${name}__`]: [1, 0] } : {};
}

function methodsOf(body: Body, instruction: Value): Methods | undefined {
  const [op, text] = [body.op(instruction), body.text(instruction)];
  if (op === Op.operation) return OPERATIONS.get(text) ?? methodsOfOperator(text, body.operandCount(instruction));
  if (body.detail(instruction) === Access.element) return ELEMENTS.get(op);
  const special = body.detail(instruction) === Access.member ? MEMBERS.get(op) : undefined;
  // A property's functions bear its name.
  return special && { ...special, [text]: op === Op.store ? [0, 1] : [0] };
}

export const pythonConventions = {
  language: "python",
  initialiser: "__init__",
  callMethod: "__call__",
  boundReceiver: "self",
  memberFinders: ["__getattr__", "__getattribute__", "__get__"],

  isSpecial: (name: string): boolean => /^__\w+__$/.test(name),

  implicitOperands(body: Body, instruction: Value, callee: string): readonly number[] | undefined {
    const methods = methodsOf(body, instruction);
    return methods && Object.hasOwn(methods, callee) ? methods[callee] : undefined;
  },

  ownerOfMember(body: Body, value: Value): Value {
    if (body.op(value) === Op.load && body.detail(value) === Access.member) return body.operand(value, 0);
    const isGetattr = body.op(value) === Op.call && body.text(value) === "getattr" && body.operandCount(value) > 2;
    return isGetattr ? body.operand(value, 1) : NONE;
  },
};

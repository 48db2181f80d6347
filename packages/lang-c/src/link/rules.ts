/** C's link rules: the entry point, which hands each instruction to the module that knows it. */
import {
  type Body,
  type Constant,
  type HeapObject,
  type Linker,
  type LinkRules,
  Literal,
  Op,
  type Site,
  UNKNOWN,
  type Value,
} from "@dtg/core/kit";
import { foldBinary, foldUnary, integer, integerIn, isTrue } from "../lower/constants.ts";
import { TESTS } from "../lower/operators.ts";
import { Operation, Types } from "../vocabulary.ts";
import { Allocators } from "./allocators.ts";
import { callValue, interpretCall } from "./calls.ts";
import {
  allocate,
  element,
  elementKey,
  load,
  memberAddress,
  offset,
  overwrite,
  reinterpret,
  step,
  store,
  typeOfResult,
  wipe,
} from "./memory.ts";
import { addressOfName, readName, writeName } from "./names.ts";
import { type C, cOf } from "./program.ts";

export function cRules(linker: Linker): LinkRules {
  const c = cOf(linker);
  const allocators = new Allocators(c);
  const pack = c.library.type(Types.arguments);
  return {
    language: "c",
    moduleName: () => "",
    isPublic: () => false,
    isRedundant: (routine) => c.symbols.isRedundant(routine),
    allocates: (routine) => c.factories.has(routine) || allocators.includes(routine),
    recordClass: (unit, record) => c.records.classOf(unit, record),
    recordBase: (unit, record) => c.records.baseOf(unit, record),
    recordMember: (body, value) => c.records.memberAt(body, value),
    isConstructor: () => false,
    runsLater: () => false,
    interpret: (site) => INTERPRETERS.get(site.body.op(site.instruction))?.(c, site),
    constant: (constant) => c.constant(constant),
    declared: () => [UNKNOWN],
    packs: { positional: pack, keywords: pack },
    call: (site, callee, args, result) => callValue(c, site, callee, args, result),
    arguments: (_, written) => ({ positional: written.map(({ value }) => value) }),
    readElement: (site, base, key, result) => site.load(base, elementKey(site, key), result),
    writeElement: (site, base, key, value) => site.replace(base, elementKey(site, key), value),
    eraseElement: (site, base, key) => site.erase(base, elementKey(site, key)),
    intrinsics: {
      state: (site, [name], result) => site.add(result(), c.state(name?.constant?.text ?? "")),
      inside: (site, [pointer], result) => {
        if (pointer) offset(site, pointer, undefined, result());
      },
    },
    fold,
    isTrue,
    showConstant: ({ literal, text }) =>
      literal === Literal.null ? "NULL" : literal === Literal.string ? JSON.stringify(text) : text,
    typeName,
    schemaKind: ({ definition }) => (definition?.info.isUnion ? "union" : "struct"),
  };
}

type Interpreter = (c: C, site: Site) => void;

const INTERPRETERS = new Map<Op, Interpreter>([
  [Op.refine, (_, site) => site.linker.solver.include(site.operand(0).cell, site.result.cell)],
  [Op.operation, (c, site) => (OPERATIONS.get(site.text) ?? compute)(c, site)],
  [Op.allocate, allocate],
  [Op.load, load],
  [Op.store, store],
  [Op.call, interpretCall],
  [Op.readName, readName],
  [Op.writeName, writeName],
]);

const OPERATIONS = new Map<string, Interpreter>([
  [
    Operation.offset,
    (_, site) => offset(site, site.operand(0), site.operandCount > 1 ? site.operand(1) : undefined, site.result),
  ],
  [Operation.step, (_, site) => step(site)],
  [Operation.element, element],
  [Operation.memberAddress, memberAddress],
  [Operation.nameAddress, addressOfName],
  [Operation.reinterpret, (_, site) => reinterpret(site)],
  [Operation.overwrite, overwrite],
  [Operation.wipe, wipe],
  [
    Operation.bytes,
    (c, site) => {
      site.derive(site.operand(0), site.result);
      site.allocate(site.result, c.memory);
    },
  ],
  [
    Operation.unreadable,
    (c, site) => {
      site.gap("unreadable-code", "values enter code that could not be read", site.operands());
      compute(c, site);
    },
  ],
]);

function compute(c: C, site: Site): void {
  const { body, instruction, result } = site;
  site.operands().forEach((operand, position) => {
    // Comparing pointers tells nothing of what they point to.
    const kind = body.staticType(body.operand(instruction, position))?.kind;
    const isAddress = kind !== "scalar" && kind !== "unknown" && (TESTS.has(site.text) || site.text === "-");
    site.derive(operand, result, isAddress ? site.linker.keys.itself : undefined);
  });
  if (typeOfResult(site)?.kind === "scalar") site.add(result, c.number);
  else if (site.operandCount === 2 && /^[-+&|]$/.test(site.text)) offset(site, site.operand(0), undefined, result);
  else site.add(result, UNKNOWN);
}

function fold(body: Body, value: Value, constantOf: (value: Value) => Constant | undefined): Constant | undefined {
  const [operator, count] = [body.text(value), body.operandCount(value)];
  const numberAt = (position: number): number | undefined => {
    const constant = constantOf(body.operand(value, position));
    return constant?.literal === Literal.null ? 0 : integerIn(constant);
  };
  const [left, right] = [count > 0 ? numberAt(0) : undefined, count === 2 ? numberAt(1) : undefined];
  if (left === undefined || (count !== 1 && right === undefined)) return undefined;
  const folded = right === undefined ? foldUnary(operator, left) : foldBinary(operator, left, right);
  return folded === undefined ? undefined : integer(folded);
}

function typeName(object: HeapObject): string | undefined {
  return object.kind === "function" || object.kind === "model" ? "function" : undefined;
}

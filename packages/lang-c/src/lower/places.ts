/** What can stand on the left of an assignment: reading it, writing it, and taking its address. */
import { Access, type DraftValue, Literal, Op, type Operand, UNSET, type Variable } from "@dtg/core/kit";
import type { Expression, Node } from "../syntax/tree.ts";
import { Operation } from "../vocabulary.ts";
import { integer } from "./constants.ts";
import { type FunctionContext, spanOf, type Typed } from "./context.ts";
import { convert } from "./conversions.ts";
import { lowerValue } from "./expressions.ts";
import { copyOf, lowerCompoundLiteral, newObject } from "./initialisers.ts";
import { applyOperator, movePointer } from "./operators.ts";
import { type CType, INT, STRING, UNKNOWN } from "./types.ts";

export type Place = { readonly type: CType; readonly node: Node } & (
  | { readonly form: "variable"; readonly variable: Variable }
  /** A file-level variable that is no struct or array. */
  | { readonly form: "global"; readonly name: string; readonly symbol: string }
  | { readonly form: "member"; readonly base: Operand; readonly name: string }
  /** With `variable`, the one element of a variable that lives in memory. */
  | { readonly form: "element"; readonly base: Typed; readonly index: DraftValue; readonly variable?: Variable }
  /** A struct, an array or a function, or a value that is no place at all. */
  | { readonly form: "object"; readonly value: DraftValue }
);

const object = ({ value, type }: Typed, node: Node): Place => ({ form: "object", value, type, node });

/** `hasMembers` says that `.` follows, which tells a struct from a scalar where the type is unknown. */
export function lowerPlace(context: FunctionContext, expression: Expression, hasMembers = false): Place {
  switch (expression.kind) {
    case "name":
      return namedPlace(context, expression, hasMembers);
    case "member":
      return memberPlace(context, expression, hasMembers);
    case "index":
      return indexedPlace(context, expression, expression.base, expression.index, hasMembers);
    case "compound":
      return lowerCompoundLiteral(context, expression);
    case "unary": {
      if (expression.operator !== "*") break;
      const { operand } = expression;
      const isSum = operand.kind === "binary" && operand.operator === "+";
      return indexedPlace(
        context,
        expression,
        isSum ? operand.left : operand,
        isSum ? operand.right : undefined,
        hasMembers,
      );
    }
    default:
  }
  return object(lowerValue(context, expression), expression);
}

export function namedPlace(context: FunctionContext, node: Node & { name: string }, hasMembers = false): Place {
  const { name } = node;
  const meaning = context.scope.find(name);
  if (meaning?.kind === "local") {
    const { variable, type, inMemory } = meaning;
    if (!inMemory && !type.isAggregate) return { form: "variable", variable, type, node };
    let value = context.code.read(variable);
    // A jump has passed over its declaration.
    if (value === UNSET) value = context.code.assign(variable, newObject(context, node, type, []).value, spanOf(node));
    if (!inMemory) return object({ value, type }, node);
    return { form: "element", base: { value, type: type.pointer }, index: zero(context, node), variable, type, node };
  }
  if (meaning?.kind === "enumerator") {
    const constant = meaning.value === undefined ? { literal: Literal.other, text: name } : integer(meaning.value);
    return object(context.constant(constant, node, INT), node);
  }
  if (!meaning && (name === "true" || name === "false" || name === "nullptr"))
    return object(context.constant(integer(name === "true" ? 1 : 0), node, INT), node);
  if (!meaning && name === "__func__")
    return object(context.constant({ literal: Literal.string, text: context.name }, node, STRING), node);
  const declared = meaning?.kind === "static" ? meaning.type() : UNKNOWN;
  const type = hasMembers ? declared.asRecord : declared;
  const symbol = meaning?.kind === "static" ? meaning.symbol : name;
  if (!type.isAggregate && type.kind !== "function") return { form: "global", name, symbol, type, node };
  return object(readGlobal(context, name, symbol, type, node), node);
}

function readGlobal(context: FunctionContext, name: string, symbol: string, type: CType, node: Node): Typed {
  const read = context.emit(Op.readName, node, [], symbol, 0, type);
  if (type.kind !== "function") context.code.name(context.variable(name, "global", type), read.value, spanOf(node));
  return read;
}

function zero(context: FunctionContext, node: Node): DraftValue {
  return context.constant(integer(0), node, INT).value;
}

function memberPlace(
  context: FunctionContext,
  expression: Expression & { kind: "member" },
  hasMembers: boolean,
): Place {
  const { name, arrow } = expression;
  const owner = arrow
    ? lowerValue(context, expression.base)
    : read(context, lowerPlace(context, expression.base, true));
  return memberOf(context, owner, name, expression, hasMembers);
}

/** `owner` is a struct, or a pointer to one. */
export function memberOf(context: FunctionContext, owner: Typed, name: string, node: Node, hasMembers = false): Place {
  const record = owner.type.record ?? owner.type.target?.record;
  const declared = record?.member(name) ?? UNKNOWN;
  const type = hasMembers ? declared.asRecord : declared;
  const base = { value: owner.value, label: String(context.file.classNumber(record) ?? "") };
  if (!type.isAggregate) return { form: "member", base, name, type, node };
  return object(context.emit(Op.load, node, [base], name, Access.member, type), node);
}

function indexedPlace(
  context: FunctionContext,
  node: Node,
  first: Expression,
  second: Expression | undefined,
  hasMembers: boolean,
): Place {
  const left = lowerPlace(context, first);
  const isArray = left.type.kind === "array";
  let base = isArray && left.form === "object" ? { value: left.value, type: left.type } : read(context, left);
  let index = second && lowerValue(context, second);
  if (index?.type.kind === "pointer" && !isArray && base.type.kind !== "pointer") [base, index] = [index, base];
  return elementOf(context, base, index?.value, node, hasMembers);
}

/** `base` is an array or a pointer. */
export function elementOf(
  context: FunctionContext,
  base: Typed,
  index: DraftValue | undefined,
  node: Node,
  hasMembers = false,
): Place {
  const declared = base.type.target ?? UNKNOWN;
  const type = hasMembers ? declared.asRecord : declared;
  if (type.kind === "function") return object({ value: base.value, type }, node);
  if (!type.isAggregate) return { form: "element", base, index: index ?? zero(context, node), type, node };
  if (base.type.kind === "array") {
    const operands = [base.value, index ?? zero(context, node)];
    return object(context.emit(Op.load, node, operands, "", Access.element, type), node);
  }
  const moved = index ? movePointer(context, { value: base.value, type: type.pointer }, index, node) : base;
  return object({ value: moved.value, type }, node);
}

/** The value in a place. A struct is not copied. */
export function read(context: FunctionContext, place: Place): Typed {
  const { type, node } = place;
  switch (place.form) {
    case "variable": {
      const value = context.code.read(place.variable);
      context.subjects?.push(value);
      return { value, type };
    }
    case "global":
      return readGlobal(context, place.name, place.symbol, type, node);
    case "member":
      return context.emit(Op.load, node, [place.base], place.name, Access.member, type);
    case "element": {
      const loaded = context.emit(Op.load, node, [place.base.value, place.index], "", Access.element, type);
      if (place.variable) context.code.name(place.variable, loaded.value, spanOf(node));
      return loaded;
    }
    case "object":
      if (type.kind !== "array" || !type.target?.isAggregate) return { value: place.value, type: type.decayed };
      return context.emit(Op.operation, node, [place.value], Operation.element, 0, type.decayed);
  }
}

/** Gives the value written. */
export function write(context: FunctionContext, place: Place, given: Typed, node: Node): Typed {
  const { type } = place;
  const { value } = convert(context, given, type, node);
  switch (place.form) {
    case "variable":
      return { value: context.code.assign(place.variable, value, spanOf(node)), type };
    case "global": {
      const state = context.code.name(context.variable(place.name, "global", type), value, spanOf(node));
      context.emit(Op.writeName, node, [state], place.symbol, 0, type);
      return { value: state, type };
    }
    case "member":
      context.emit(Op.store, node, [place.base, value], place.name, Access.member, type);
      break;
    case "element":
      context.emit(
        Op.store,
        node,
        [place.base.value, place.index, value],
        place.variable?.name ?? "",
        Access.element,
        type,
      );
      break;
    case "object": {
      if (!type.isAggregate) break;
      const copy = copyOf(context, { value, type }, node).value;
      context.emit(Op.operation, node, [place.value, copy], Operation.overwrite, 0, INT);
    }
  }
  return { value, type };
}

/** `place += amount`, and the like. Gives the old value and the new. */
export function update(
  context: FunctionContext,
  place: Place,
  operator: string,
  amount: Typed,
  node: Node,
): [Typed, Typed] {
  const old = read(context, place);
  // What lives in memory may be moved again by the next call.
  const repeats = place.form === "variable" ? 0 : 1;
  context.loopDepth += repeats;
  const result = applyOperator(context, operator, old, amount, node);
  context.loopDepth -= repeats;
  return [old, write(context, place, result, node)];
}

export function lowerAddress(context: FunctionContext, operand: Expression, node: Node): Typed {
  if (operand.kind === "index") {
    const array = lowerPlace(context, operand.base);
    const index = lowerValue(context, operand.index).value;
    const { target } = array.type;
    if (array.form !== "object" || array.type.kind !== "array" || !target?.isAggregate)
      return movePointer(context, read(context, array), index, node);
    return context.emit(Op.operation, node, [array.value, index], Operation.element, 0, target.pointer);
  }
  return addressOf(context, lowerPlace(context, operand), node);
}

function addressOf(context: FunctionContext, place: Place, node: Node): Typed {
  const type = place.type.pointer;
  const text = (name: string): DraftValue =>
    context.constant({ literal: Literal.string, text: name }, node, STRING).value;
  switch (place.form) {
    case "global":
      return context.emit(Op.operation, node, [text(place.symbol)], Operation.nameAddress, 0, type);
    case "member":
      // What is of an unknown type may be a struct, and a scalar loses little by being taken for one.
      if (place.type.kind === "unknown")
        return {
          value: context.emit(Op.load, node, [place.base], place.name, Access.member, place.type.asRecord).value,
          type,
        };
      return context.emit(Op.operation, node, [place.base, text(place.name)], Operation.memberAddress, 0, type);
    case "element":
      return movePointer(context, { value: place.base.value, type }, place.index, node);
    case "object":
      return { value: place.value, type };
    case "variable":
      return { value: context.code.read(place.variable), type };
  }
}

import { type DraftValue, Literal, Op, UNSET } from "@dtg/core/kit";
import type { Expression, Node, Unreadable } from "../syntax/tree.ts";
import { Operation } from "../vocabulary.ts";
import { lowerCall } from "./calls.ts";
import { enterArm, lowerTest } from "./conditions.ts";
import { integer, numberConstant } from "./constants.ts";
import { type FunctionContext, spanOf, type Typed } from "./context.ts";
import { convert, ownerCast } from "./conversions.ts";
import { applyOperator, applyUnary } from "./operators.ts";
import { lowerAddress, lowerPlace, namedPlace, read, update, write } from "./places.ts";
import { lowerStatements } from "./statements.ts";
import { type CType, DOUBLE, INT, laidOutAlike, SIZE, STRING, UNKNOWN, VOID } from "./types.ts";

type Of<Kind> = Expression & { kind: Kind };

export const NO_VALUE: Typed = { value: UNSET, type: VOID };

/** A constant whose value is not worked out. */
export function opaque(context: FunctionContext, text: string, node: Node, type: CType): Typed {
  return context.constant({ literal: Literal.other, text }, node, type);
}

/** The value of an expression. An array becomes a pointer, and a struct is not copied. */
export function lowerValue(context: FunctionContext, expression: Expression): Typed {
  switch (expression.kind) {
    case "name":
    case "member":
    case "index":
    case "compound":
      return read(context, lowerPlace(context, expression));
    case "number": {
      const constant = numberConstant(expression.text);
      return context.constant(constant, expression, constant.literal === Literal.float ? DOUBLE : INT);
    }
    case "character":
      return context.constant(integer(expression.code), expression, INT);
    case "string":
      return context.constant({ literal: Literal.string, text: expression.value }, expression, STRING);
    case "unary":
      if (expression.operator === "*") return read(context, lowerPlace(context, expression));
      if (expression.operator === "&") return lowerAddress(context, expression.operand, expression);
      return applyUnary(context, expression.operator, lowerValue(context, expression.operand), expression);
    case "update": {
      const place = lowerPlace(context, expression.operand);
      const one = context.constant(integer(1), expression, INT);
      return update(context, place, expression.operator[0], one, expression)[expression.prefix ? 1 : 0];
    }
    case "assign": {
      const target = expression.left.kind === "name" ? context.scope.find(expression.left.name) : undefined;
      const isRecord = target?.kind === "local" && target.type.kind === "record";
      const value = isRecord ? lowerRecord(context, expression.right) : lowerValue(context, expression.right);
      const place = lowerPlace(context, expression.left, value.type.kind === "record");
      if (expression.operator === "=") return write(context, place, value, expression);
      return update(context, place, expression.operator.slice(0, -1), value, expression)[1];
    }
    case "binary":
      return lowerChain(context, expression);
    case "conditional":
      return lowerConditional(context, expression);
    case "call":
      return lowerCall(context, expression);
    case "cast":
      return lowerCast(context, expression);
    case "sizeof":
      return opaque(context, "sizeof", expression, SIZE);
    case "type":
      return opaque(context, context.scope.resolve(expression.type).text, expression, INT);
    case "labelAddress":
      return opaque(context, `&&${expression.label}`, expression, VOID.pointer);
    case "statements":
      return context.scoped(() => lowerStatements(context, expression.block.statements));
    case "generic":
      return lowerGeneric(context, expression);
    case "unreadable":
      return lowerUnreadable(context, expression);
  }
}

/** A value that is known to be a struct, although its own type may not say so. */
export function lowerRecord(context: FunctionContext, expression: Expression): Typed {
  return read(context, lowerPlace(context, expression, true));
}

function lowerCast(context: FunctionContext, cast: Of<"cast">): Typed {
  const type = context.scope.resolve(cast.type);
  const owner = type.target?.record && ownerCast(cast);
  if (!owner || type.target?.record?.member(owner.member)?.kind !== "record")
    return convert(context, lowerValue(context, cast.operand), type, cast);
  const { value } = lowerValue(context, owner.pointer);
  return context.emit(Op.refine, cast, [{ value, label: `.${owner.member}` }], "", 0, type);
}

/** A chain leans left and may be very long, so it is walked from its innermost end. */
function lowerChain(context: FunctionContext, chain: Of<"binary">): Typed {
  const links: Of<"binary">[] = [];
  let first: Expression = chain;
  for (; first.kind === "binary"; first = first.left) links.push(first);
  let left = lowerValue(context, first);
  for (let link = links.pop(); link; link = links.pop()) {
    const { operator } = link;
    const right =
      operator === "&&" || operator === "||" ? lowerOptional(context, left, link) : lowerValue(context, link.right);
    left = operator === "," ? right : applyOperator(context, operator, left, right, link);
  }
  return left;
}

/** The right side of `&&` or `||`, which runs only if the left does not settle the matter. */
function lowerOptional(context: FunctionContext, left: Typed, link: Of<"binary">): Typed {
  const { code } = context;
  const span = spanOf(link);
  const [runs, join, result] = [code.block(span), code.block(span), code.temporary()];
  code.write(result, left.value);
  code.branch(left.value, link.operator === "&&" ? runs : join, link.operator === "&&" ? join : runs, span);
  code.enter(runs);
  code.write(result, lowerValue(context, link.right).value);
  code.enter(join);
  return { value: code.read(result), type: INT };
}

/** Gathers what each of several paths gives. */
class Alternatives {
  private readonly result;
  private readonly join;
  private type: CType | undefined;

  constructor(
    private readonly context: FunctionContext,
    node: Node,
  ) {
    this.result = context.code.temporary();
    this.join = context.code.block(spanOf(node));
  }

  give({ value, type }: Typed): void {
    // A null pointer constant says nothing of the type.
    const known = this.type;
    if (!known || (type.kind === "pointer" && (known.kind !== "pointer" || known.target?.kind === "void")))
      this.type = type;
    this.context.code.write(this.result, value);
    this.context.code.jump(this.join);
  }

  finish(): Typed {
    const { code } = this.context;
    code.enter(this.join);
    const [value, type] = [code.read(this.result), this.type ?? UNKNOWN];
    return value.op === Op.phi && value.variable === this.result ? this.context.typed(value, type) : { value, type };
  }
}

function lowerConditional(context: FunctionContext, whole: Of<"conditional">): Typed {
  const { code } = context;
  const alternatives = new Alternatives(context, whole);
  let rest: Expression = whole;
  for (; rest.kind === "conditional"; rest = rest.whenFalse) {
    const span = spanOf(rest);
    const [whenTrue, whenFalse] = [code.block(span), code.block(span)];
    if (rest.whenTrue) {
      const { holds, fails } = lowerTest(context, rest.test, whenTrue, whenFalse);
      enterArm(context, whenTrue, holds);
      alternatives.give(lowerValue(context, rest.whenTrue));
      enterArm(context, whenFalse, fails);
    } else {
      const tested = lowerValue(context, rest.test);
      code.branch(tested.value, whenTrue, whenFalse, span);
      code.enter(whenTrue);
      alternatives.give(tested);
      code.enter(whenFalse);
    }
  }
  alternatives.give(lowerValue(context, rest));
  return alternatives.finish();
}

/** Types are known only roughly, so each association that may be the one is taken. */
function lowerGeneric(context: FunctionContext, expression: Of<"generic">): Typed {
  const { code, scope } = context;
  const subject = scope.resolve({ kind: "typeof", of: expression.subject }).decayed;
  const plain = ({ text }: CType): string => text.replace(/^const (?!.*\*)/, "");
  const typed = expression.options.map(({ type, value }) => ({ type: type && scope.resolve(type), value }));
  const same = typed.filter(({ type }) => type && plain(type) === plain(subject));
  const near = typed.filter(({ type }) => !type || subject.kind === "unknown" || laidOutAlike(type, subject));
  const options = (same.length > 0 ? same : near.length > 0 ? near : typed).map(({ value }) => value);
  const alternatives = new Alternatives(context, expression);
  const blocks = options.map((option) => code.block(spanOf(option)));
  code.fork(blocks);
  options.forEach((option, index) => {
    code.enter(blocks[index]);
    alternatives.give(lowerValue(context, option));
  });
  return alternatives.finish();
}

/** Whatever it does, it does to the variables that it names. */
export function lowerUnreadable(context: FunctionContext, node: Unreadable): Typed {
  const names = [...new Set(node.names.map(({ text }) => text))].filter(
    (name) => context.scope.find(name)?.kind === "local",
  );
  const places = names.map((name) => namedPlace(context, { name, first: node.first, last: node.last }));
  const values: DraftValue[] = places.map((place) => read(context, place).value);
  const result = context.emit(Op.operation, node, values, node.isAssembly ? "asm" : Operation.unreadable, 0, UNKNOWN);
  if (!node.isAssembly) return result;
  // Outputs are not told from inputs, so each variable may also keep what it had.
  const after = context.code.block(spanOf(node));
  context.code.mayJump(after);
  for (const place of places) if (!place.type.isAggregate) write(context, place, result, node);
  context.code.enter(after);
  return result;
}

/** Calls, and the names that look like functions but are part of the language. */
import { CallForm, Op, type Operand } from "@dtg/core/kit";
import { printExpression } from "../syntax/index.ts";
import type { Expression } from "../syntax/tree.ts";
import { Operation } from "../vocabulary.ts";
import { lowerTest } from "./conditions.ts";
import { integer } from "./constants.ts";
import { type FunctionContext, spanOf, type Typed } from "./context.ts";
import { convert } from "./conversions.ts";
import { lowerValue, NO_VALUE, opaque } from "./expressions.ts";
import { copyOf } from "./initialisers.ts";
import { elementOf, lowerPlace, read, update, write } from "./places.ts";
import { CType, INT, laidOutAlike, SIZE, STRING, UNKNOWN, VOID } from "./types.ts";

type Call = Expression & { kind: "call" };

const NEVER_RETURN = new Set([
  "abort",
  "exit",
  "_exit",
  "_Exit",
  "quick_exit",
  "longjmp",
  "siglongjmp",
  "unreachable",
  "trap",
]);
/** Without `__builtin_` before them, these are names that any program may give to its own functions. */
const ONLY_BUILT_IN = new Set(["expect", "assume_aligned", "constant_p", "types_compatible_p", "trap"]);
const COPY_BYTES = new Set(["memcpy", "memmove", "mempcpy"]);
const REPLACE_BYTES = new Set(["memcpy", "memset", "bzero", "explicit_bzero"]);
const GIVE_TEXT = /^(?:str(?:r?chr|chrnul|str|casestr|pbrk|tok|tok_r|sep|n?dup|n?cpy|n?cat)|stpcpy|getenv|fgets)$/;
const GIVE_MEMORY = /^(?:[mc]alloc|realloc|alloca|mem(?:cpy|move|set|chr))$/;

export function lowerCall(context: FunctionContext, call: Call): Typed {
  const { callee } = call;
  const isOutside =
    callee.kind === "name" &&
    !context.file.defined.has(callee.name) &&
    !ONLY_BUILT_IN.has(callee.name) &&
    !(callee.name === "unreachable" && context.scope.find(callee.name)) &&
    context.scope.find(callee.name)?.kind !== "local";
  const name = isOutside ? callee.name.replace(/^__builtin_/, "") : "";
  const special = SPECIAL_FORMS.get(name);
  if (special && call.args.length >= special[0]) return special[1](context, call);

  const target = lowerCallee(context, callee, name);
  const signature = target.type.kind === "pointer" ? target.type.target : target.type;
  const given = call.args.map((argument) => lowerValue(context, argument));
  if (REPLACE_BYTES.has(name) && given.length > 1 && isWhole(context, call)) {
    const base = { value: given[0].value, label: String(context.file.classNumber(given[0].type.target?.record) ?? "") };
    context.emit(Op.operation, call, [base], Operation.wipe, 0, INT);
  }
  if (COPY_BYTES.has(name) && given.length > 1 && !copiesLikeToLike(given[0].type, given[1].type))
    given[1] = context.emit(Op.operation, call.args[1], [given[1].value], Operation.bytes, 0, given[1].type);
  const operands = given.map((argument, index): Operand => {
    const node = call.args[index];
    const parameter = COPY_BYTES.has(name) ? undefined : signature?.parameters?.[index];
    return { value: pass(context, argument, parameter ?? argument.type, node).value, span: spanOf(node) };
  });
  const type = (signature?.kind === "function" && signature.target) || UNKNOWN;
  const result = context.emit(Op.call, call, [target.value, ...operands], calleeText(callee), CallForm.direct, type);
  if (callee.kind === "name" && !context.scope.find(callee.name)) forgetConstants(context, call, callee.name);
  if (context.resumption) context.code.mayJump(context.resumption);
  if (context.handler) context.code.mayJump(context.handler);
  if (NEVER_RETURN.has(name)) context.code.halt(spanOf(call));
  return result;
}

function lowerCallee(context: FunctionContext, callee: Expression, outsideName: string): Typed {
  if (callee.kind === "name" && !context.scope.find(callee.name)) {
    const result = GIVE_TEXT.test(outsideName) ? CHARACTERS : GIVE_MEMORY.test(outsideName) ? VOID.pointer : UNKNOWN;
    return context.emit(
      Op.readName,
      callee,
      [],
      outsideName || callee.name,
      0,
      new CType("function", "", false, result),
    );
  }
  if (callee.kind !== "unary" || callee.operator !== "*") return lowerValue(context, callee);
  // Unless it is known to point to a pointer, what is called through `*` points to the function itself.
  const pointer = lowerValue(context, callee.operand);
  const isIndirect = pointer.type.target !== undefined && pointer.type.target.kind !== "function";
  return isIndirect ? read(context, elementOf(context, pointer, undefined, callee)) : pointer;
}

const CHARACTERS = new CType("scalar", "char").pointer;

/** Its trailing names, joined by dots. */
function calleeText(callee: Expression): string {
  if (callee.kind === "name") return callee.name;
  if (callee.kind === "unary" || callee.kind === "cast") return calleeText(callee.operand);
  if (callee.kind !== "member") return "";
  const owner = callee.base.kind === "name" || callee.base.kind === "member" ? calleeText(callee.base) : "";
  return owner ? `${owner}.${callee.name}` : callee.name;
}

/** Whether the size that a call ends with is that of all of its destination: one struct, or one variable. */
function isWhole({ scope }: FunctionContext, { args }: Call): boolean {
  const [destination, size] = [args[0], args[args.length - 1]];
  if (size.kind !== "sizeof") return false;
  const measured = scope.resolve({ kind: "typeof", of: size.of });
  const type = scope.resolve({ kind: "typeof", of: destination });
  if (measured.record) return type.kind === "pointer" && type.target?.record === measured.record;
  const isAddress = destination.kind === "unary" && destination.operator === "&";
  const named = isAddress ? destination.operand : type.kind === "array" ? destination : undefined;
  return named?.kind === "name" && size.of.kind === "name" && named.name === size.of.name;
}

/** What is undeclared and in capitals is likely a macro of a missing header, which may assign to its arguments. */
function forgetConstants(context: FunctionContext, { args }: Call, name: string): void {
  for (const argument of /^[A-Z][A-Z\d_]+$/.test(name) ? args : []) {
    const meaning = argument.kind === "name" ? context.scope.find(argument.name) : undefined;
    const value = meaning?.kind === "local" && !meaning.inMemory ? context.code.read(meaning.variable) : undefined;
    if (meaning?.kind !== "local" || !value?.constant) continue;
    const changed = context.emit(Op.operation, argument, [value], name, 0, meaning.type);
    context.code.assign(meaning.variable, changed.value, spanOf(argument));
  }
}

function copiesLikeToLike({ target: to }: CType, { target: from }: CType): boolean {
  return !to || !from || to.kind === "void" || from.kind === "void" || laidOutAlike(to, from);
}

/** A struct is passed as a copy. A pointer takes its parameter's type, which says whether the callee may write. */
function pass(context: FunctionContext, argument: Typed, parameter: CType, node: Expression): Typed {
  if (argument.type.kind === "record") return copyOf(context, argument, node);
  const passed = convert(context, argument, parameter, node);
  const keepsType =
    parameter.kind !== "pointer" || passed.value.constant || passed.value.type === context.file.typeNumber(parameter);
  const wasWritable = !argument.type.target?.isConst;
  if (keepsType || (wasWritable === !parameter.target?.isConst && passed.value.op !== Op.call)) return passed;
  return context.emit(Op.refine, node, [passed.value], "", 0, parameter);
}

type SpecialForm = readonly [leastArguments: number, lower: (context: FunctionContext, call: Call) => Typed];

const first: SpecialForm = [1, (context, { args }) => lowerValue(context, args[0])];
const unevaluated: SpecialForm = [0, (context, call) => opaque(context, printExpression(call), call, SIZE)];

const SPECIAL_FORMS = new Map<string, SpecialForm>([
  ["expect", first],
  ["assume_aligned", first],
  ["offsetof", unevaluated],
  ["constant_p", unevaluated],
  ["types_compatible_p", unevaluated],
  ["va_end", [0, () => NO_VALUE]],
  [
    "va_start",
    [
      1,
      (context, call) => {
        const rest = context.rest
          ? { value: context.rest, type: UNKNOWN.pointer }
          : opaque(context, "...", call, STRING);
        return write(context, lowerPlace(context, call.args[0]), rest, call);
      },
    ],
  ],
  [
    "va_copy",
    [2, (context, call) => write(context, lowerPlace(context, call.args[0]), lowerValue(context, call.args[1]), call)],
  ],
  ["va_arg", [2, nextArgument]],
  ["assert", [1, assert]],
]);

/** A `va_list` is a pointer into the variable arguments. */
function nextArgument(context: FunctionContext, call: Call): Typed {
  const [list, named] = call.args;
  const syntax =
    named.kind === "type"
      ? named.type
      : named.kind === "name" && ({ kind: "named", name: named.name, isConst: false } as const);
  const type = syntax ? context.scope.resolve(syntax) : UNKNOWN;
  const [old] = update(context, lowerPlace(context, list), "+", context.constant(integer(1), call, INT), call);
  const held = type.isAggregate ? type.pointer : type;
  return {
    value: read(context, elementOf(context, { value: old.value, type: held.pointer }, undefined, call)).value,
    type,
  };
}

function assert(context: FunctionContext, call: Call): Typed {
  const { code } = context;
  const [passes, stops] = [code.block(spanOf(call)), code.block(spanOf(call))];
  const { holds } = lowerTest(context, call.args[0], passes, stops);
  code.enter(stops);
  // With NDEBUG, what follows an assertion that cannot hold still runs.
  code.fork(passes.reached ? [] : [passes]);
  code.enter(passes);
  code.assume({ text: holds.text, subjects: holds.subjects, asserted: true });
  return NO_VALUE;
}

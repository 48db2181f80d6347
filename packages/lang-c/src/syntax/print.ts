/** Prints an expression as C, for a guard's text. */
import { CHOICE } from "../preprocess/token.ts";
import { MAX_PRINTED_LENGTH } from "./limits.ts";
import type { Expression, Initialiser, TypeSyntax } from "./tree.ts";

const LEVELS = [",", "=", "?", "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"];
const PRECEDENCE = new Map(
  LEVELS.flatMap((level, rank) => level.split(" ").map((operator) => [operator, rank] as const)),
);
const COMMA = 0;
const ASSIGNMENT = 1;
const CONDITIONAL = 2;
const PREFIX = LEVELS.length;
const POSTFIX = PREFIX + 1;
const ELLIPSIS = "…";

/** Text, or a part that needs parentheses if it binds less tightly than `level`. */
type Part = string | { readonly value: Initialiser; readonly level: number };

/** Readable C with only the parentheses that it needs, clipped if it is long. */
export function printExpression(expression: Expression): string {
  let text = "";
  const pending: Part[] = [{ value: expression, level: COMMA }];
  for (let part = pending.pop(); part !== undefined; part = pending.pop()) {
    if (typeof part === "string") {
      // `- -x` and `& &x` must not become other operators.
      text += part.length <= 2 && "+-&".includes(part[0]) && text.endsWith(part[0]) ? ` ${part}` : part;
      if (text.length > MAX_PRINTED_LENGTH)
        return text.slice(0, MAX_PRINTED_LENGTH - 1).replace(/[\ud800-\udbff]$/, "") + ELLIPSIS;
      continue;
    }
    const isWrapped = levelOf(part.value) < part.level;
    if (isWrapped) pending.push(")");
    const parts = partsOf(part.value);
    for (let index = parts.length - 1; index >= 0; index--) pending.push(parts[index]);
    if (isWrapped) pending.push("(");
  }
  return text;
}

function levelOf(value: Initialiser): number {
  switch (value.kind) {
    case "binary":
      return PRECEDENCE.get(value.operator) ?? COMMA;
    case "assign":
      return ASSIGNMENT;
    case "conditional":
      return CONDITIONAL;
    case "unary":
    case "cast":
    case "sizeof":
    case "labelAddress":
      return PREFIX;
    case "update":
      return value.prefix ? PREFIX : POSTFIX;
    default:
      return POSTFIX;
  }
}

function at(level: number, value: Initialiser): Part {
  return { value, level };
}

function listed(open: Part[], values: readonly Initialiser[], close: string): Part[] {
  values.slice(0, MAX_PRINTED_LENGTH).forEach((value, index) => {
    if (index > 0) open.push(", ");
    open.push(at(ASSIGNMENT, value));
  });
  open.push(close);
  return open;
}

function partsOf(value: Initialiser): Part[] {
  switch (value.kind) {
    case "name":
      return [value.name];
    case "number":
      return [value.text];
    case "character":
      return [value.first.text];
    case "string":
      return [quote(value.value.slice(0, MAX_PRINTED_LENGTH))];
    case "unary":
      return [value.operator, at(PREFIX, value.operand)];
    case "update":
      return value.prefix ? [value.operator, at(PREFIX, value.operand)] : [at(POSTFIX, value.operand), value.operator];
    case "binary": {
      const level = levelOf(value);
      return [at(level, value.left), level === COMMA ? ", " : ` ${value.operator} `, at(level + 1, value.right)];
    }
    case "assign":
      return [at(PREFIX, value.left), ` ${value.operator} `, at(ASSIGNMENT, value.right)];
    case "conditional": {
      const middle = value.whenTrue ? [" ? ", at(COMMA, value.whenTrue), " : "] : [" ?: "];
      return [at(CONDITIONAL + 1, value.test), ...middle, at(CONDITIONAL, value.whenFalse)];
    }
    case "call":
      if (value.callee.kind === "name" && value.callee.name === CHOICE)
        return [`#if(${value.args[0]?.kind === "string" ? value.args[0].value : ""})`];
      return listed([at(POSTFIX, value.callee), "("], value.args, ")");
    case "type":
      return [printType(value.type)];
    case "member":
      return [at(POSTFIX, value.base), `${value.arrow ? "->" : "."}${value.name}`];
    case "index":
      return [at(POSTFIX, value.base), "[", at(COMMA, value.index), "]"];
    case "cast":
      return [`(${printType(value.type)})`, at(PREFIX, value.operand)];
    case "compound":
      return [`(${printType(value.type)})`, at(COMMA, value.list)];
    case "list":
      if (value.items.some(({ designators }) => designators.length > 0)) return [`{${ELLIPSIS}}`];
      return listed(
        ["{"],
        value.items.map((item) => item.value),
        "}",
      );
    case "sizeof":
      return [`${value.first.text}(`, at(COMMA, value.of), ")"];
    case "statements":
      return [`({${ELLIPSIS}})`];
    case "generic":
      return ["_Generic(", at(ASSIGNMENT, value.subject), `, ${ELLIPSIS})`];
    case "labelAddress":
      return ["&&", value.label];
    case "unreadable":
      return [ELLIPSIS];
  }
}

function quote(value: string): string {
  const octal = (_: string, hex?: string) => (hex ? `\\${Number.parseInt(hex, 16).toString(8).padStart(3, "0")}` : _);
  return JSON.stringify(value).replace(/\\u00(..)|\\\\/g, octal);
}

/** `inner` is the declarator so far. */
export function printType(type: TypeSyntax, inner = ""): string {
  const grouped = inner.startsWith("*") ? `(${inner})` : inner;
  switch (type.kind) {
    case "pointer":
      return printType(type.target, `*${inner}`);
    case "array":
      return printType(type.element, `${grouped}[${type.size ? printExpression(type.size) : ""}]`);
    case "function": {
      const parameters = type.parameters.map((parameter) => printType(parameter.type, parameter.name?.text));
      if (type.variadic) parameters.push("...");
      return printType(type.result, `${grouped}(${parameters.join(", ")})`);
    }
    default:
      return inner === "" ? printBase(type) : `${printBase(type)} ${inner}`;
  }
}

function printBase(type: Exclude<TypeSyntax, { kind: "pointer" | "array" | "function" }>): string {
  if (type.kind === "inferred") return "auto";
  if (type.kind === "typeof") return `typeof(${printExpression(type.of)})`;
  const qualifier = type.isConst ? "const " : "";
  if (type.kind === "named") return qualifier + type.name;
  const keyword = type.kind === "enum" ? "enum" : type.isUnion ? "union" : "struct";
  return `${qualifier}${keyword} ${type.tag ?? `{${ELLIPSIS}}`}`;
}

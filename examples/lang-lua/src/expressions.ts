import {
  BasicType,
  type Code,
  type DraftValue,
  type Node,
  type Operand,
  type Parameter,
  spread,
} from "dtg-sdk/frontend";
import { lowerBlock } from "./statements.ts";
import { childOfType, childrenOf, dottedName, field, globalIn, memberOf, optional, stringValue } from "./syntax.ts";

/** The variable that holds a function's extra arguments. */
const VARARGS = "<varargs>";

/** The first value of an expression. `name` is what a function defined by it is called. */
export function lowerValue(code: Code, node: Node, name?: string): DraftValue {
  switch (node.type) {
    case "nil":
      return code.literal(node, null);
    case "true":
    case "false":
      return code.literal(node, node.type === "true");
    case "number":
      return code.literal(node, Number(node.text));
    case "string":
      return code.literal(node, stringValue(node));
    case "identifier":
      return isInEnvironment(code, node) ? code.load(node, code.read(node, "_ENV"), node.text) : code.read(node);
    case "variable": {
      const [table, global] = [optional(node, "table"), globalIn(node)];
      if (global) return code.readGlobal(global);
      if (table) return code.load(node, lowerValue(code, table), lowerKey(code, node));
      return lowerValue(code, field(node, "name"));
    }
    case "vararg_expression":
      return code.load(node, lowerAll(code, node), code.literal(node, 0));
    case "parenthesized_expression":
      return lowerValue(code, childrenOf(node)[0] ?? node.firstChild, name);
    case "unary_expression":
      return code.operation(node, field(node, "operator").text, [lowerValue(code, field(node, "argument"))]);
    case "binary_expression":
      return lowerBinary(code, node);
    case "table":
      return lowerTable(code, node, name);
    case "function_definition":
      return lowerFunction(code, node, name);
    case "call":
      return lowerCall(code, node, false);
    default:
      return code.unsupported(node);
  }
}

/** Under a local `_ENV`, a name that nothing declares is a member of it. */
export function isInEnvironment(code: Code, name: Node): boolean {
  return code.isDeclared("_ENV") && !code.isDeclared(name.text);
}

export function lowerKey(code: Code, variable: Node): string | DraftValue {
  return (optional(variable, "method") ?? memberOf(variable))?.text ?? lowerValue(code, field(variable, "field"));
}

/** A call or `...` gives all its values where it comes last. */
export function givesSeveral(code: Code, node: Node | undefined): boolean {
  return node?.type === "vararg_expression" || (node?.type === "call" && !ONE_RESULT.has(builtInCalled(code, node)));
}

export function lowerAll(code: Code, node: Node): DraftValue {
  if (node.type === "call") return lowerCall(code, node, true);
  return code.isDeclared(VARARGS) ? code.read(node, VARARGS) : code.read(node, "arg");
}

export function lowerList(code: Code, nodes: readonly Node[]): Operand[] {
  return nodes.map((node, at) =>
    at === nodes.length - 1 && givesSeveral(code, node) ? spread(lowerAll(code, node)) : lowerValue(code, node),
  );
}

export function lowerFunction(code: Code, node: Node, name?: string, self?: Node): DraftValue {
  const written = childrenOf(optional(node, "parameters")).map(
    (own): Parameter => (own.type === "vararg_expression" ? { node: own, name: VARARGS, kind: "rest" } : { node: own }),
  );
  const parameters = self ? [{ node: self, name: "self" }, ...written] : written;
  const isMethod = self !== undefined || written[0]?.node.text === "self";
  return code.function(node, { name, parameters, isMethod }, () => lowerBlock(code, optional(node, "body")));
}

function lowerBinary(code: Code, node: Node): DraftValue {
  const [operator, condition] = [field(node, "operator").text, field(node, "left")];
  const left = lowerValue(code, condition);
  const right = (): DraftValue => lowerValue(code, field(node, "right"));
  if (operator === "or") return code.choose(condition, left, () => left, right);
  // What `and` gives when its left side fails is nil or false, and holds none of that side's data.
  if (operator === "and") return code.choose(condition, left, right, () => code.literal(node, null));
  return code.operation(node, operator, [left, right()]);
}

function lowerTable(code: Code, node: Node, name?: string): DraftValue {
  const fields = childrenOf(childOfType(node, "field_list")).filter(({ type }) => type === "field");
  const keyed = fields.filter((one) => optional(one, "key"));
  const listed = fields.filter((one) => !keyed.includes(one)).map((one) => field(one, "value"));
  const members: [string, DraftValue][] = [];
  const computed: [Node, DraftValue, DraftValue][] = [];
  for (const one of keyed) {
    const [key, value] = [field(one, "key"), field(one, "value")];
    if (key.type !== "identifier") computed.push([one, lowerValue(code, key), lowerValue(code, value)]);
    else members.push([key.text, lowerValue(code, value, name ? `${name}.${key.text}` : key.text)]);
  }
  // Lua counts from 1.
  const elements = listed.length > 0 ? [code.literal(node, null), ...lowerList(code, listed)] : [];
  const table = code.object(node, "table", elements, members);
  for (const [one, key, value] of computed) code.store(one, table, key, value);
  return table;
}

const ONE_RESULT = new Set(["require", "error"]);

/** The global that a call names, if it names one. A local that bears its name nearly always holds it. */
function builtInCalled(code: Code, call: Node): string {
  const name = field(call, "function").text;
  return name === "error" && code.isDeclared(name) ? "" : name;
}

function lowerCall(code: Code, node: Node, allResults: boolean): DraftValue {
  const callee = field(node, "function");
  const list = optional(node, "arguments");
  const written = childrenOf(childOfType(list, "expression_list") ?? list);
  const builtIn = builtInCalled(code, node);
  if (builtIn === "require" && written[0]?.type === "string")
    return code.import(node, stringValue(written[0]).replaceAll("/", "."));
  if (builtIn === "error" && written[0]) {
    code.throw(node, lowerValue(code, written[0]));
    return code.literal(node, null);
  }
  if ((builtIn === "pcall" || builtIn === "xpcall") && written.length > 0) {
    const results = lowerProtectedCall(code, node, written, builtIn === "xpcall");
    return allResults ? results : code.load(node, results, code.literal(node, 0));
  }
  const isMethod = optional(callee, "method") !== undefined;
  const target = lowerValue(code, isMethod ? field(callee, "table") : callee);
  const args = lowerList(code, written);
  return isMethod
    ? code.callMethod(node, dottedName(callee), target, args, { allResults })
    : code.call(node, dottedName(callee), target, args, { allResults });
}

/** Only the code around a call can catch what it throws, so `pcall` is no model. */
function lowerProtectedCall(code: Code, node: Node, [callee, ...rest]: Node[], hasHandler: boolean): DraftValue {
  const target = lowerValue(code, callee);
  const handler = hasHandler && rest[0] ? lowerValue(code, rest[0]) : undefined;
  const args = lowerList(code, rest.slice(handler ? 1 : 0));
  const outcome = code.builder.temporary();
  const give = (succeeded: boolean, values: Operand): void =>
    code.builder.write(outcome, code.object(node, BasicType.results, [code.literal(node, succeeded), values]));
  code.try(
    node,
    () => give(true, spread(code.call(node, dottedName(callee), target, args, { allResults: true }))),
    (thrown) => give(false, handler ? code.call(node, dottedName(rest[0]), handler, [thrown]) : thrown),
  );
  return code.builder.read(outcome);
}

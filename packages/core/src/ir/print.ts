import { Body } from "./body.ts";
import { Access, CallForm, Literal, NONE, Op, type Unit, type Value } from "./unit.ts";

const OP_NAMES = Object.keys(Op);

/** A unit as text, for people and for tests. A value is `%3`, or `x%3` if it is a state of `x`. */
export function printUnit(unit: Unit): string {
  const functions = unit.functions.map((_, index) => printFunction(new Body(unit, index)));
  const diagnostics = unit.diagnostics.map(
    ({ severity, reason, message, location }) => `${severity} ${reason} at line ${location.line}: ${message}`,
  );
  return [...functions, ...diagnostics].join("\n\n");
}

export function printFunction(body: Body): string {
  const { name, parameters, damaged } = body.info;
  const signature = `${name || "<top>"}(${parameters.map((parameter) => parameter.name).join(", ")})`;
  const lines = [`function ${signature}${damaged ? " damaged" : ""}`];
  for (let block = 0; block < body.blockCount; block++) {
    lines.push(blockHeading(body, block));
    for (let value = body.blockStart(block); value < body.blockEnd(block); value++) {
      lines.push(`  ${printInstruction(body, value)}`);
    }
    const successors = sequence(body.successorCount(block), (position) => `b${body.successor(block, position)}`);
    const test = body.test(block) === NONE ? "" : `if ${valueName(body, body.test(block))} `;
    if (successors) lines.push(`  ${test}goto ${successors}`);
  }
  return lines.join("\n");
}

function blockHeading(body: Body, block: number): string {
  let heading = `b${block}:`;
  if (body.guard(block) !== NONE) {
    const { text, asserted } = body.unit.guards[body.guard(block)];
    heading += ` [${asserted ? "assert " : ""}${text}]`;
  }
  if (body.catcher(block) !== NONE) heading += ` catcher ${valueName(body, body.catcher(block))}`;
  return heading;
}

const WITHOUT_RESULT: ReadonlySet<Op> = new Set([Op.store, Op.erase, Op.return, Op.throw, Op.writeName]);

function printInstruction(body: Body, value: Value): string {
  const op = body.op(value);
  const operands = sequence(body.operandCount(value), (position) => {
    const label = body.label(value, position);
    return (label ? `${label}: ` : "") + valueName(body, body.operand(value, position));
  });
  const text = [OP_NAMES[op], subject(body, value), operands && `(${operands})`].filter(Boolean).join(" ");
  return WITHOUT_RESULT.has(op) ? text : `${valueName(body, value)} = ${text}`;
}

/** What an instruction's `text` and `detail` say. */
function subject(body: Body, value: Value): string {
  const text = body.text(value);
  const detail = body.detail(value);
  switch (body.op(value)) {
    case Op.constant:
      if (detail === Literal.string) return JSON.stringify(text);
      if (detail === Literal.bytes) return `b${JSON.stringify(text)}`;
      return detail === Literal.null ? "null" : text;
    case Op.function:
      return body.unit.functions[detail].name;
    case Op.class:
      return body.unit.classes[detail].name;
    case Op.import: {
      const { level, module, member } = body.unit.imports[detail];
      return ".".repeat(level) + module + (member ? `:${member}` : "");
    }
    case Op.load:
    case Op.store:
    case Op.erase:
      if (detail === Access.element) return "[]";
      return detail === Access.member ? `.${text}` : `internal ${text}`;
    case Op.call:
      return detail === CallForm.method ? `method ${text}` : text;
    case Op.throw:
      return detail === 1 ? "again" : "";
    case Op.operation:
      return detail === 0 ? text : `${text} ${detail}`;
    default:
      return text;
  }
}

function valueName(body: Body, value: Value): string {
  return value === NONE ? "unset" : `${body.variable(value)?.name ?? ""}%${value}`;
}

function sequence(count: number, item: (position: number) => string): string {
  return Array.from({ length: count }, (_, position) => item(position)).join(", ");
}

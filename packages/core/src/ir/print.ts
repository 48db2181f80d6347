import { Body } from "./body.ts";
import { Access, BLOCK_WIDTH, CallForm, INSTRUCTION_WIDTH, Literal, NONE, Op, type Unit, type Value } from "./unit.ts";

const OP_NAMES = Object.keys(Op);

export interface PrintOptions {
  /** Ends each instruction with its source line, and with its number if that is not shown as a result. */
  readonly withLines?: boolean;
}

/** Where those comments start, unless the instruction is longer. */
const COMMENT_COLUMN = 48;

/**
 * A unit as text, for people and for tests. A value is `%3`, or `x%3` if it is a state of `x`. An invalid unit is
 * printed as far as it can be.
 */
export function printUnit(unit: Unit, options: PrintOptions = {}): string {
  const functions = Array.from(unit.functions, (_, index) => printFunctionAt(unit, index, options));
  const diagnostics = unit.diagnostics.map(
    ({ severity, reason, message, location }) => `${severity} ${reason} at line ${location.line}: ${message}`,
  );
  return [...functions, ...diagnostics].join("\n\n");
}

export function printFunctionAt(unit: Unit, index: number, options: PrintOptions = {}): string {
  return orElse(`function ${index} <malformed>`, () => printFunction(new Body(unit, index), options));
}

export function printFunction(body: Body, { withLines }: PrintOptions = {}): string {
  const { name, parameters, damaged } = body.info;
  const { blocks, blockEdges, instructions } = body.unit;
  const signature = `${name || "<top>"}(${parameters.map((parameter) => parameter.name).join(", ")})`;
  const lines = [`function ${signature}${damaged ? " damaged" : ""}`];
  // In an invalid unit any count may be huge, so the arrays bound them all.
  const size = Math.min(body.size, instructions.length / INSTRUCTION_WIDTH);
  for (let block = 0; block < Math.min(body.blockCount, blocks.length / BLOCK_WIDTH); block++) {
    lines.push(orElse(`b${block}: <malformed>`, () => blockHeading(body, block)));
    for (let value = Math.max(body.blockStart(block), 0); value < Math.min(body.blockEnd(block), size); value++) {
      const text = `  ${orElse(`%${value} = ${OP_NAMES[body.op(value)]} <malformed>`, () => printInstruction(body, value))}`;
      lines.push(withLines ? `${text.padEnd(COMMENT_COLUMN)}  ; ${whereabouts(body, value)}` : text);
    }
    const count = Math.min(body.successorCount(block), blockEdges.length);
    const successors = sequence(count, (position) => `b${body.successor(block, position)}`);
    const test = body.test(block) === NONE ? "" : `if ${valueName(body, body.test(block))} `;
    if (successors) lines.push(`  ${test}goto ${successors}`);
  }
  return lines.join("\n");
}

function orElse(fallback: string, print: () => string): string {
  try {
    return print();
  } catch {
    return fallback;
  }
}

function whereabouts(body: Body, value: Value): string {
  const { file, line } = body.location(value);
  const place = file === body.unit.file ? `line ${line}` : `${file}:${line}`;
  return WITHOUT_RESULT.has(body.op(value)) ? `${place}, %${value}` : place;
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
  const count = Math.min(body.operandCount(value), body.unit.operands.length);
  const operands = sequence(count, (position) => {
    const label = body.label(value, position);
    return (label ? `${label}: ` : "") + valueName(body, body.operand(value, position));
  });
  const text = [OP_NAMES[op] ?? `<op ${op}>`, subject(body, value), operands && `(${operands})`]
    .filter(Boolean)
    .join(" ");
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

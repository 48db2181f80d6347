/** Checks that a unit keeps the promises of `unit.ts`. Tests run it on everything that a frontend builds. */

import { Body } from "./body.ts";
import { Access, INSTRUCTION_WIDTH, NONE, Op, SPAN_WIDTH, SpanColumn, type Unit, type Value } from "./unit.ts";

type Report = (problem: string) => void;

/** One line for each fault; none if the unit is sound. */
export function checkUnit(unit: Unit): string[] {
  const problems: string[] = [];
  const report: Report = (problem) => problems.push(`${unit.file}: ${problem}`);
  if (unit.strings[0] !== "") report("string 0 is not empty");
  if (unit.functions[0]?.name !== "") report("function 0 is not the top-level code");
  checkSpans(unit, report);
  checkOrigins(unit, report);
  checkTyping(unit, report);
  unit.guards.forEach(({ parent }, index) => {
    if (parent < NONE || parent >= index) report(`guard ${index} does not follow its parent`);
  });
  for (let index = 0; index < unit.functions.length; index++) {
    if (!unit.functions[index]) {
      report(`function ${index} is declared but not defined`);
      continue;
    }
    const body = new Body(unit, index);
    const reportHere: Report = (problem) => report(`${body.info.name || "<top>"}: ${problem}`);
    const before = problems.length;
    checkHeader(body, reportHere);
    checkBlocks(body, reportHere);
    for (let value = 0; value < body.size; value++) checkInstruction(body, value, reportHere);
    // This one follows edges and operands, so it needs them to be in range.
    if (problems.length === before) checkUses(body, reportHere);
  }
  return problems;
}

function checkSpans({ file, spans, lineCount, origins }: Unit, report: Report): void {
  for (let at = 0; at < spans.length; at += SPAN_WIDTH) {
    const line = spans[at + SpanColumn.line];
    const endLine = spans[at + SpanColumn.endLine];
    const column = spans[at + SpanColumn.column];
    const backwards = endLine < line || (endLine === line && spans[at + SpanColumn.endColumn] < column);
    // A unit knows the length of its own file only.
    const isOwn = !origins || origins.files[origins.file[at / SPAN_WIDTH]] === file;
    const overruns = isOwn && endLine > lineCount + 1;
    if (line < 1 || column < 0 || overruns || backwards) report(`span ${at / SPAN_WIDTH} is malformed`);
  }
}

const isIndexOrNone = (index: number, length: number): boolean => index >= NONE && index < length;

function checkOrigins({ spans, origins }: Unit, report: Report): void {
  if (!origins) return;
  const rows = spans.length / SPAN_WIDTH;
  if (origins.file.length !== rows || origins.definition.length !== rows) report("its origins do not cover its spans");
  origins.file.forEach((index, row) => {
    if (!origins.files[index]) report(`span ${row} lies in no file`);
  });
  origins.definition.forEach((definition, row) => {
    if (!isIndexOrNone(definition, rows)) report(`the definition of span ${row} is out of range`);
  });
}

function checkTyping({ typing, instructions, classes }: Unit, report: Report): void {
  for (const { name, fields } of classes) {
    if (fields.some(({ record = NONE }) => !isIndexOrNone(record, classes.length)))
      report(`the record of a field of ${name} is no class`);
  }
  if (!typing) return;
  const { types, ofInstruction } = typing;
  if (ofInstruction.length !== instructions.length / INSTRUCTION_WIDTH)
    report("its typing does not cover its instructions");
  ofInstruction.forEach((type, instruction) => {
    if (!isIndexOrNone(type, types.length)) report(`the type of instruction ${instruction} is out of range`);
  });
  types.forEach(({ record = NONE }, index) => {
    if (!isIndexOrNone(record, classes.length)) report(`the record of type ${index} is no class`);
  });
}

function checkHeader(body: Body, report: Report): void {
  const { parameters, parent, owner } = body.info;
  if (parent < NONE || parent >= body.unit.functions.length) report("its parent is no function");
  if (owner < NONE || owner >= body.unit.classes.length) report("its owner is no class");
  parameters.forEach(({ kind }, index) => {
    if (index >= body.size || body.op(index) !== Op.parameter) report(`parameter ${index} is not instruction ${index}`);
    if (kind === "closure" && index !== parameters.length - 1) report("the closure is not the last parameter");
  });
}

function checkBlocks(body: Body, report: Report): void {
  // Each edge counts once up as a successor and once down as a predecessor.
  const balance = new Map<number, number>();
  const count = (from: number, to: number, amount: number): void => {
    if (Math.min(from, to) < 0 || Math.max(from, to) >= body.blockCount)
      report(`edge b${from} to b${to} is out of range`);
    const key = from * body.blockCount + to;
    balance.set(key, (balance.get(key) ?? 0) + amount);
  };
  let end = 0;
  for (let block = 0; block < body.blockCount; block++) {
    if (body.blockStart(block) !== end) report(`b${block} does not start where the block before it ends`);
    end = body.blockEnd(block);
    for (let value = body.blockStart(block); value < end; value++) {
      if (body.blockOf(value) !== block) report(`%${value} lies in b${block} but names another block`);
    }
    let enteredFromAbove = block === 0;
    for (let position = 0; position < body.predecessorCount(block); position++) {
      count(body.predecessor(block, position), block, -1);
      enteredFromAbove ||= body.predecessor(block, position) < block;
    }
    for (let position = 0; position < body.successorCount(block); position++) {
      count(block, body.successor(block, position), 1);
    }
    if (!enteredFromAbove) report(`b${block} has no earlier predecessor`);
    checkBlockColumns(body, block, report);
  }
  if (body.blockCount === 0 || body.predecessorCount(0) > 0) report("it has no proper entry block");
  if (end !== body.size) report("its blocks do not cover its instructions");
  if ([...balance.values()].some((amount) => amount !== 0)) report("its predecessors and successors disagree");
}

function checkBlockColumns(body: Body, block: number, report: Report): void {
  const test = body.test(block);
  if (test !== NONE && (test >= body.blockEnd(block) || body.successorCount(block) < 2)) {
    report(`b${block} has a malformed test`);
  }
  const catcher = body.catcher(block);
  if (catcher !== NONE && (catcher >= body.size || body.op(catcher) !== Op.catch)) {
    report(`the catcher of b${block} is no catch`);
  }
  if (body.guard(block) === NONE) return;
  const guard = body.unit.guards[body.guard(block)];
  if (!guard || guard.subjects.some((subject) => subject < 0 || subject >= body.size)) {
    report(`b${block} has a malformed guard`);
  }
}

function checkInstruction(body: Body, value: Value, report: Report): void {
  const op = body.op(value);
  const block = body.blockOf(value);
  const count = body.operandCount(value);
  const [least, most] = operandRange(body, value);
  if (count < least || count > most) report(`%${value} has ${count} operands`);
  if (body.text(value) === undefined) report(`%${value} has no text`);
  if (value > 0 && body.operandIndex(value, 0) !== body.operandIndex(value - 1, body.operandCount(value - 1))) {
    report(`the operands of %${value} do not follow those before`);
  }
  for (let position = 0; position < count; position++) {
    const operand = body.operand(value, position);
    const inRange = op === Op.phi ? operand >= NONE && operand < body.size : operand >= 0 && operand < value;
    if (!inRange) report(`operand ${position} of %${value} is not defined before it`);
  }
  if (op === Op.phi && value > body.blockStart(block) && body.op(value - 1) !== Op.phi) {
    report(`phi %${value} is not at the start of its block`);
  }
  if ((op === Op.return || op === Op.throw) && value !== body.blockEnd(block) - 1) {
    report(`%${value} does not end its block`);
  }
  if (op === Op.return && body.successorCount(block) > 0) report(`b${block} goes on after a return`);
  if (op === Op.parameter && body.detail(value) !== value) report(`%${value} is a parameter out of place`);
  const table = detailTable(body, op);
  if (table && !table[body.detail(value)]) report(`the detail of %${value} is out of range`);
}

function operandRange(body: Body, value: Value): readonly [least: number, most: number] {
  const keys = body.detail(value) === Access.element ? 1 : 0;
  switch (body.op(value)) {
    case Op.parameter:
    case Op.catch:
    case Op.readName:
    case Op.import:
      return [0, 0];
    case Op.copy:
    case Op.throw:
    case Op.writeName:
      return [1, 1];
    case Op.return:
      return [0, 1];
    case Op.phi: {
      const count = body.predecessorCount(body.blockOf(value));
      return [count, count];
    }
    case Op.load:
    case Op.erase:
      return [1 + keys, 1 + keys];
    case Op.store:
      return [2 + keys, 2 + keys];
    case Op.refine:
    case Op.call:
      return [1, Infinity];
    case Op.constant:
    case Op.operation:
    case Op.allocate:
    case Op.function:
    case Op.class:
      return [0, Infinity];
  }
}

function detailTable({ unit, info }: Body, op: Op): readonly object[] | undefined {
  if (op === Op.parameter) return info.parameters;
  if (op === Op.function) return unit.functions;
  if (op === Op.class) return unit.classes;
  return op === Op.import ? unit.imports : undefined;
}

/** Definitions dominate their uses, and every phi merges something and is used. */
function checkUses(body: Body, report: Report): void {
  const dominates = dominance(body);
  const used = new Set<Value>();
  const use = (value: Value, block: number, user: string): void => {
    used.add(value);
    if (!dominates(body.blockOf(value), block)) report(`%${value} does not dominate its use by ${user}`);
  };
  const phis: Value[] = [];
  for (let value = 0; value < body.size; value++) {
    const block = body.blockOf(value);
    const merged = body.op(value) === Op.phi ? new Set<Value>() : undefined;
    for (let position = 0; position < body.operandCount(value); position++) {
      const operand = body.operand(value, position);
      if (operand === value) continue;
      merged?.add(operand);
      if (operand !== NONE) use(operand, merged ? body.predecessor(block, position) : block, `%${value}`);
    }
    if (merged) phis.push(value);
    if (merged && merged.size < 2) report(`phi %${value} is trivial`);
  }
  const seenGuards = new Set([NONE]);
  for (let block = 0; block < body.blockCount; block++) {
    if (body.test(block) !== NONE) use(body.test(block), block, `the test of b${block}`);
    for (let guard = body.guard(block); !seenGuards.has(guard); guard = body.unit.guards[guard].parent) {
      seenGuards.add(guard);
      for (const subject of body.unit.guards[guard].subjects) used.add(subject);
    }
  }
  for (const phi of phis) if (!used.has(phi)) report(`phi %${phi} is unused`);
}

/** Cooper, Harvey and Kennedy, "A Simple, Fast Dominance Algorithm". A block's dominators all come before it. */
function dominance(body: Body): (dominator: number, block: number) => boolean {
  const parents = new Int32Array(body.blockCount).fill(NONE);
  parents[0] = 0;
  for (let changed = true; changed; ) {
    changed = false;
    for (let block = 1; block < body.blockCount; block++) {
      let common = NONE;
      for (let position = 0; position < body.predecessorCount(block); position++) {
        let other = body.predecessor(block, position);
        if (parents[other] === NONE) continue;
        if (common === NONE) common = other;
        while (common !== other) {
          if (common > other) common = parents[common];
          else other = parents[other];
        }
      }
      changed ||= parents[block] !== common;
      parents[block] = common;
    }
  }
  return (dominator, block) => {
    let ancestor = block;
    while (ancestor > dominator) ancestor = parents[ancestor];
    return ancestor === dominator;
  };
}

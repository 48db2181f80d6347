import {
  BLOCK_WIDTH,
  BlockColumn,
  type Constant,
  type FunctionInfo,
  INSTRUCTION_WIDTH,
  InstructionColumn,
  type Literal,
  type Location,
  NONE,
  OPERAND_WIDTH,
  Op,
  OperandColumn,
  SPAN_WIDTH,
  type Span,
  SpanColumn,
  type TypeInfo,
  type Unit,
  type Value,
  type VariableInfo,
} from "./unit.ts";

/** A row of `Unit.spans`. */
export function spanAt({ spans }: Unit, row: number): Span {
  const at = row * SPAN_WIDTH;
  return {
    line: spans[at + SpanColumn.line],
    column: spans[at + SpanColumn.column],
    endLine: spans[at + SpanColumn.endLine],
    endColumn: spans[at + SpanColumn.endColumn],
  };
}

/** Reads one function out of a unit's flat arrays. */
export class Body {
  readonly info: FunctionInfo;
  readonly size: number;
  /** How many operands its instructions have together. */
  readonly operandTotal: number;
  private readonly firstOperand: number;

  constructor(
    readonly unit: Unit,
    readonly index: number,
  ) {
    this.info = unit.functions[index];
    this.size = this.info.instructionCount;
    const last = this.size - 1;
    this.firstOperand = last < 0 ? 0 : this.column(0, InstructionColumn.firstOperand);
    this.operandTotal = last < 0 ? 0 : this.operandIndex(last, this.operandCount(last));
  }

  op(value: Value): Op {
    return this.column(value, InstructionColumn.op) as Op;
  }

  text(value: Value): string {
    return this.unit.strings[this.column(value, InstructionColumn.text)];
  }

  detail(value: Value): number {
    return this.column(value, InstructionColumn.detail);
  }

  blockOf(value: Value): number {
    return this.column(value, InstructionColumn.block);
  }

  /** The variable of which this value is a state. */
  variable(value: Value): VariableInfo | undefined {
    const index = this.column(value, InstructionColumn.variable);
    return index === NONE ? undefined : this.unit.variables[index];
  }

  staticType(value: Value): TypeInfo | undefined {
    const { typing } = this.unit;
    const index = typing ? typing.ofInstruction[this.info.firstInstruction + value] : NONE;
    return index === NONE ? undefined : typing?.types[index];
  }

  /** The file that the function lies in. */
  get file(): string {
    return this.info.file ?? this.unit.file;
  }

  location(value: Value): Location {
    const { origins, file } = this.unit;
    return { file: origins ? origins.files[origins.file[this.spanRow(value)]] : file, ...this.span(value) };
  }

  /** The constant that a value is, under any name. */
  constant(value: Value): Constant | undefined {
    const origin = this.origin(value);
    if (this.op(origin) !== Op.constant) return undefined;
    return { literal: this.detail(origin) as Literal, text: this.text(origin) };
  }

  /** Whether a value is a constant written in place: neither a variable's state nor computed from one. */
  isLiteral(value: Value): boolean {
    return this.op(value) === Op.constant && this.operandCount(value) === 0 && !this.variable(value);
  }

  /** The instruction that a value is a renaming of, or itself. */
  origin(value: Value): Value {
    let origin = value;
    while (this.op(origin) === Op.copy || this.op(origin) === Op.refine) origin = this.operand(origin, 0);
    return origin;
  }

  operandCount(value: Value): number {
    return this.column(value, InstructionColumn.operandCount);
  }

  /** An operand's position among all the operands of this function. */
  operandIndex(value: Value, position: number): number {
    return this.column(value, InstructionColumn.firstOperand) - this.firstOperand + position;
  }

  operandAt(index: number): Value {
    return this.unit.operands[(this.firstOperand + index) * OPERAND_WIDTH + OperandColumn.value];
  }

  operand(value: Value, position: number): Value {
    return this.operandColumn(value, position, OperandColumn.value);
  }

  label(value: Value, position: number): string {
    return this.unit.strings[this.operandColumn(value, position, OperandColumn.label)];
  }

  /** The row of `Unit.spans` for an instruction. */
  spanRow(value: Value): number {
    return this.info.firstInstruction + value;
  }

  operandSpanRow(value: Value, position: number): number {
    const row = this.operandColumn(value, position, OperandColumn.span);
    return row === NONE ? this.spanRow(value) : row;
  }

  span(value: Value): Span {
    return spanAt(this.unit, this.spanRow(value));
  }

  get blockCount(): number {
    return this.info.blockCount;
  }

  blockStart(block: number): Value {
    return this.blockColumn(block, BlockColumn.start);
  }

  blockEnd(block: number): Value {
    return this.blockColumn(block, BlockColumn.end);
  }

  predecessorCount(block: number): number {
    return this.blockColumn(block, BlockColumn.predecessorCount);
  }

  predecessor(block: number, position: number): number {
    return this.unit.blockEdges[this.blockColumn(block, BlockColumn.firstEdge) + position];
  }

  successorCount(block: number): number {
    return this.blockColumn(block, BlockColumn.successorCount);
  }

  successor(block: number, position: number): number {
    return this.predecessor(block, this.predecessorCount(block) + position);
  }

  test(block: number): Value {
    return this.blockColumn(block, BlockColumn.test);
  }

  testSpanRow(block: number): number {
    return this.blockColumn(block, BlockColumn.testSpan);
  }

  guard(block: number): number {
    return this.blockColumn(block, BlockColumn.guard);
  }

  catcher(block: number): Value {
    return this.blockColumn(block, BlockColumn.catcher);
  }

  private column(value: Value, column: number): number {
    return this.unit.instructions[(this.info.firstInstruction + value) * INSTRUCTION_WIDTH + column];
  }

  private operandColumn(value: Value, position: number, column: number): number {
    return this.unit.operands[(this.column(value, InstructionColumn.firstOperand) + position) * OPERAND_WIDTH + column];
  }

  private blockColumn(block: number, column: number): number {
    return this.unit.blocks[(this.info.firstBlock + block) * BLOCK_WIDTH + column];
  }
}

import { Column } from "../support/column.ts";
import { memo } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { type DraftGuard, DraftValue, type Operand, operandValue, UNSET, type Variable } from "./draft.ts";
import type { FunctionBuilder } from "./function-builder.ts";
import { type LaidBlock, layOut } from "./layout.ts";
import { DEAD_REASONS, type DraftStatement, isLive, keptStatements, STATEMENT_KINDS } from "./statements.ts";
import {
  BLOCK_WIDTH,
  BlockColumn,
  type ClassInfo,
  type Diagnostic,
  type FunctionInfo,
  type GuardInfo,
  type ImportInfo,
  INSTRUCTION_WIDTH,
  type Location,
  NONE,
  OPERAND_WIDTH,
  Op,
  OperandColumn,
  type SourceSpan,
  type Span,
  STATEMENT_WIDTH,
  StatementColumn,
  type TypeInfo,
  type Unit,
  type VariableInfo,
} from "./unit.ts";

/** What a frontend says of a function, beside its code. */
export type FunctionHeader = Omit<
  FunctionInfo,
  "firstInstruction" | "instructionCount" | "firstBlock" | "blockCount" | "firstStatement" | "statementCount"
>;

/** What a frontend says of a file as a whole. */
export type UnitSummary = Pick<Unit, "lineCount" | "names" | "exports" | "typeAliases" | "included" | "consulted">;

/** Collects the functions of one file into a unit's flat arrays. */
export class UnitBuilder {
  /** The frontend fills these, and uses positions in them as the `detail` of `class` and `import` instructions. */
  readonly classes: ClassInfo[] = [];
  readonly imports: ImportInfo[] = [];

  private readonly strings = new StringTable();
  private readonly instructions = new Column();
  private readonly operands = new Column();
  private readonly spans = new Column();
  /** The spans of operands, tests and statements, whose rows are known only once every instruction has its own. */
  private readonly extraSpans: Span[] = [];
  private readonly blocks = new Column();
  private readonly blockEdges = new Column();
  private readonly statements = new Column();
  private readonly functions: FunctionInfo[] = [];
  private functionCount = 0;
  private readonly variables: VariableInfo[] = [];
  private readonly variableIndexes = new Map<Variable, number>();
  private readonly guards: GuardInfo[] = [];
  private readonly diagnostics: Diagnostic[] = [];
  private readonly types: TypeInfo[] = [];
  private readonly instructionTypes = new Column();
  private readonly files = new StringTable();
  private readonly spanFiles = new Column();
  /** Rows of spans, each with the place of the macro that it came from. */
  private readonly fromMacros: [row: number, definition: Location][] = [];

  constructor(
    readonly language: string,
    readonly file: string,
  ) {}

  /** Adds a static type, and gives its number. */
  type(info: TypeInfo): number {
    return this.types.push(info) - 1;
  }

  /** Gives the next function number, so that code can refer to a function before it is defined. */
  declareFunction(): number {
    return this.functionCount++;
  }

  /** Takes a declared function's code, in which every path must have ended and every loop and label be sealed. */
  defineFunction(index: number, header: FunctionHeader, code: FunctionBuilder): void {
    const { blocks, unset } = layOut(code.blocks);
    const firstInstruction = this.instructions.length / INSTRUCTION_WIDTH;
    const firstBlock = this.blocks.length / BLOCK_WIDTH;
    let count = 0;
    for (const block of blocks) {
      for (const value of block.values) this.addInstruction(value, block.first.index, unset);
      this.addBlock(block, count, unset);
      count += block.values.length;
    }
    const firstStatement = this.statements.length / STATEMENT_WIDTH;
    const statements = keptStatements(code.statements);
    for (const statement of statements) this.addStatement(statement);
    this.functions[index] = {
      ...header,
      span: plainSpan(header.span),
      firstInstruction,
      instructionCount: count,
      firstBlock,
      blockCount: blocks.length,
      firstStatement,
      statementCount: statements.length,
    };
  }

  report(severity: Diagnostic["severity"], reason: string, message: string, span: SourceSpan): void {
    this.diagnostics.push({
      severity,
      reason,
      message,
      location: { file: span.file ?? this.file, ...plainSpan(span) },
    });
  }

  finish(summary: UnitSummary): Unit {
    const instructionCount = this.instructions.length / INSTRUCTION_WIDTH;
    for (const span of this.extraSpans) this.addSpan(span);
    const origins = this.origins();
    const typing = { types: this.types, ofInstruction: this.instructionTypes.view().slice() };
    return {
      language: this.language,
      file: this.file,
      ...summary,
      ...(origins && { origins }),
      ...(typing.types.length > 0 && { typing }),
      strings: this.strings.items,
      instructions: this.instructions.view().slice(),
      operands: shifted(this.operands, OPERAND_WIDTH, [OperandColumn.span], instructionCount),
      spans: this.spans.view().slice(),
      blocks: shifted(this.blocks, BLOCK_WIDTH, [BlockColumn.testSpan], instructionCount),
      blockEdges: this.blockEdges.view().slice(),
      statements: shifted(
        this.statements,
        STATEMENT_WIDTH,
        [StatementColumn.span, StatementColumn.cause],
        instructionCount,
      ),
      functions: this.functions,
      classes: this.classes.map((info) => ({ ...info, span: plainSpan(info.span) })),
      imports: this.imports,
      variables: this.variables,
      guards: this.guards,
      diagnostics: this.diagnostics.toSorted((left, right) => left.location.line - right.location.line),
    };
  }

  private origins(): Unit["origins"] {
    if (this.files.items.length === 1 && this.fromMacros.length === 0) return undefined;
    const rows = new Map<Location, number>();
    for (const [, place] of this.fromMacros) memo(rows, place, () => this.addSpan(place));
    const definition = new Int32Array(this.spanFiles.length).fill(NONE);
    for (const [row, place] of this.fromMacros) definition[row] = rows.get(place) as number;
    return { files: this.files.items.with(0, this.file), file: this.spanFiles.view().slice(), definition };
  }

  private addInstruction(value: DraftValue, block: number, unset: DraftValue): void {
    const { instructions, operands } = this;
    instructions.push(value.op);
    instructions.push(this.stringIndex(value.text));
    instructions.push(value.detail);
    instructions.push(operands.length / OPERAND_WIDTH);
    instructions.push(value.operands.length);
    instructions.push(this.variableIndex(value.variable));
    instructions.push(block);
    this.instructionTypes.push(value.type === NONE ? (value.variable?.staticType ?? NONE) : value.type);
    this.addSpan(value.span);
    for (const operand of value.operands) {
      const labelled = operand instanceof DraftValue ? undefined : operand;
      operands.push(indexOf(operand, value.op === Op.phi ? UNSET : unset));
      operands.push(this.stringIndex(labelled?.label));
      operands.push(this.extraSpan(labelled?.span));
    }
  }

  private addBlock({ first, last, values }: LaidBlock, start: number, unset: DraftValue): void {
    const { blocks, blockEdges } = this;
    blocks.push(start);
    blocks.push(start + values.length);
    blocks.push(blockEdges.length);
    blocks.push(first.predecessors.length);
    blocks.push(last.successors.length);
    blocks.push(last.test ? indexOf(last.test, unset) : NONE);
    blocks.push(this.extraSpan(last.testSpan));
    blocks.push(this.guardIndex(first.guard));
    blocks.push(first.catcher?.instructions[0]?.index ?? NONE);
    for (const predecessor of first.predecessors) blockEdges.push(predecessor.index);
    for (const successor of last.successors) blockEdges.push(successor.index);
  }

  private addStatement(statement: DraftStatement): void {
    const { statements } = this;
    const ending = isLive(statement) || statement.after?.reason === "none" ? undefined : statement.after;
    statements.push(STATEMENT_KINDS.indexOf(statement.kind));
    statements.push(this.extraSpan(statement.span));
    statements.push(statement.block?.index ?? NONE);
    statements.push(DEAD_REASONS.indexOf(ending?.reason ?? "none"));
    statements.push(this.extraSpan(ending?.span));
  }

  private addSpan(span: SourceSpan): number {
    this.spans.push(span.line);
    this.spans.push(span.column);
    this.spans.push(span.endLine);
    this.spans.push(span.endColumn);
    const row = this.spanFiles.push(span.file === undefined || span.file === this.file ? 0 : this.files.id(span.file));
    if (span.definedAt) this.fromMacros.push([row, span.definedAt]);
    return row;
  }

  private extraSpan(span: Span | undefined): number {
    return span ? this.extraSpans.push(span) - 1 : NONE;
  }

  private stringIndex(text: string | undefined): number {
    return text ? this.strings.id(text) : 0;
  }

  private variableIndex(variable: Variable | undefined): number {
    if (!variable?.name) return NONE;
    let index = this.variableIndexes.get(variable);
    if (index === undefined) {
      // A frontend's variables may carry more than a unit should.
      const { name, kind, scope, type } = variable;
      index = this.variables.push({ name, kind, ...(scope ? { scope } : {}), ...(type ? { type } : {}) }) - 1;
      this.variableIndexes.set(variable, index);
    }
    return index;
  }

  private guardIndex(innermost: DraftGuard | undefined): number {
    const added: DraftGuard[] = [];
    let known = innermost;
    for (; known && known.index === NONE; known = known.parent) if (!known.bypassed) added.push(known);
    let parent = known?.index ?? NONE;
    for (const guard of added.reverse()) {
      const { text, asserted } = guard.condition;
      const subjects = new Set(guard.condition.subjects.map((subject) => indexOf(subject, UNSET)));
      subjects.delete(NONE);
      guard.index = this.guards.push({ parent, text, subjects: [...subjects], ...(asserted ? { asserted } : {}) }) - 1;
      parent = guard.index;
    }
    return parent;
  }
}

function indexOf(operand: Operand, whenUnset: DraftValue): number {
  const value = operandValue(operand);
  return (value === UNSET ? whenUnset : value).index;
}

/** Frontends pass syntax nodes as spans, and a unit must not keep those alive. */
function plainSpan({ line, column, endLine, endColumn }: Span): Span {
  return { line, column, endLine, endColumn };
}

/** A copy of a table with an amount added to some columns, wherever that is not `NONE`. */
function shifted(table: Column, width: number, columns: readonly number[], amount: number): Int32Array {
  const rows = table.view().slice();
  for (const column of columns)
    for (let at = column; at < rows.length; at += width) if (rows[at] !== NONE) rows[at] += amount;
  return rows;
}

import {
  type Constant,
  type DraftBlock,
  type DraftValue,
  type FunctionBuilder,
  memo,
  type Op,
  type Operand,
  type SourceSpan,
  type TypeInfo,
  UNSET,
  type UnitBuilder,
  type Variable,
} from "@dtg/core";
import type { Arm } from "../preprocess/token.ts";
import type { Node, Statement } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";
import type { Survey } from "./survey.ts";
import { type CType, type RecordType, UNKNOWN } from "./types.ts";

export interface Typed {
  readonly value: DraftValue;
  readonly type: CType;
}

/** Code that begins in one file and ends in another is placed where it begins. */
export function spanOf({ first, last }: Node): SourceSpan {
  const { file, line, column } = first.at;
  const { at } = last;
  const follows = at.file === file && (at.endLine > line || (at.endLine === line && at.endColumn > column));
  const { endLine, endColumn } = follows ? at : first.at;
  return { line, column, endLine, endColumn, file, definedAt: first.definedAt ?? last.definedAt };
}

/** What the functions of one file share while they are lowered. */
export class FileContext {
  /** The file-level names that it defines, and those of them that other files can see. */
  readonly defined = new Set<string>();
  readonly exported = new Set<string>();
  private readonly numbersByType = new Map<CType, number>();
  private readonly numbersByInfo = new Map<string, number>();
  private readonly classNumbers = new Map<RecordType, number>();

  constructor(
    readonly unit: UnitBuilder,
    /** The top-level code, which sets up every variable that outlives a call. */
    readonly top: FunctionBuilder,
  ) {}

  typeNumber(type: CType): number {
    return memo(this.numbersByType, type, () => {
      const info = this.describe(type);
      const key = `${info.kind} ${info.record} ${info.readOnly} ${info.ofScalars} ${info.constraint} ${info.text}`;
      return memo(this.numbersByInfo, key, () => this.unit.type(info));
    });
  }

  classNumber(record: RecordType | undefined): number | undefined {
    const syntax = record?.syntax;
    if (!record || !syntax) return undefined;
    let number = this.classNumbers.get(record);
    if (number !== undefined) return number;
    const { at } = syntax.first;
    const { members } = record;
    const fields = members.map(({ name, type, overlays }) => ({ name, type: type.text, declared: true, overlays }));
    const info = {
      name: record.name || `<${at.file}:${at.line}>`,
      span: spanOf(syntax),
      fields,
      isUnion: record.isUnion,
    };
    number = this.unit.classes.push(info) - 1;
    this.classNumbers.set(record, number);
    const start = members[0]?.type;
    if (start?.kind === "record") this.unit.classes[number] = { ...info, startsWith: this.classNumber(start.record) };
    return number;
  }

  private describe({ kind, text, target, record, size }: CType): TypeInfo {
    const known = kind === "void" ? "scalar" : kind === "function" ? "pointer" : kind;
    return {
      text,
      kind: known,
      record: this.classNumber(record ?? (kind === "pointer" || kind === "array" ? target?.record : undefined)),
      readOnly: kind === "function" || target?.kind === "function" || target?.isConst,
      ofScalars: target?.kind === "scalar",
      constraint: size === undefined ? undefined : `length == ${size}`,
    };
  }
}

/** Where `break` and `continue` go. */
export interface Exits {
  readonly break?: DraftBlock;
  readonly continue?: DraftBlock;
}

export class FunctionContext {
  exits: Exits = {};
  loopDepth = 0;
  /** The arm of an `#if` that the code being lowered is known to lie in. */
  arm: Arm | undefined;
  /** While a condition is lowered, the states of variables that it reads. */
  subjects: DraftValue[] | undefined;
  /** The variable arguments. */
  rest: DraftValue | undefined;
  result: CType = UNKNOWN;
  readonly labels = new Map<string, DraftBlock>();
  readonly cases = new Map<Statement, DraftBlock>();
  readonly unsealed: DraftBlock[] = [];

  constructor(
    readonly file: FileContext,
    readonly code: FunctionBuilder,
    readonly name: string,
    readonly survey: Survey,
    public scope: Scope,
  ) {}

  emit(op: Op, node: Node, operands: Operand[], text: string, detail: number, type: CType): Typed {
    return this.typed(this.code.emit(op, spanOf(node), operands, text, detail), type);
  }

  constant(constant: Constant, node: Node, type: CType, foldedFrom?: readonly Operand[]): Typed {
    return this.typed(this.code.constant(constant, spanOf(node), foldedFrom), type);
  }

  typed(value: DraftValue, type: CType): Typed {
    if (value !== UNSET) value.type = this.file.typeNumber(type);
    return { value, type };
  }

  /** `shown` is the type that it was declared with, and `held` that of its values. */
  variable(name: string, kind: Variable["kind"], shown: CType, held = shown): Variable {
    return { name, kind, type: shown.text, staticType: this.file.typeNumber(held) };
  }

  /** Runs `lower` in a scope of its own. */
  scoped<T>(lower: () => T): T {
    const outer = this.scope;
    this.scope = outer.inner();
    const result = lower();
    this.scope = outer;
    return result;
  }

  /** Whether the code here may run again with what it computed before. */
  get repeats(): boolean {
    return this.loopDepth > 0 || this.unsealed.length > 0;
  }
}

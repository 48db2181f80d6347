import {
  type Constant,
  type DraftBlock,
  type DraftValue,
  type FieldInfo,
  type FunctionBuilder,
  type Location,
  memo,
  type Op,
  type Operand,
  type SourceSpan,
  type TypeInfo,
  UNSET,
  type UnitBuilder,
  type Variable,
} from "@dtg/core/kit";
import type { Arm, Token } from "../preprocess/token.ts";
import { printExpression } from "../syntax/index.ts";
import type { Expression, Node, Statement } from "../syntax/tree.ts";
import type { Scope } from "./scope.ts";
import type { Survey } from "./survey.ts";
import { type CType, type RecordType, UNKNOWN } from "./types.ts";

export interface Typed {
  readonly value: DraftValue;
  readonly type: CType;
}

const startsBy = (a: Location, b: Location): boolean => a.line < b.line || (a.line === b.line && a.column <= b.column);
const endsBy = (a: Location, b: Location): boolean =>
  a.endLine < b.endLine || (a.endLine === b.endLine && a.endColumn <= b.endColumn);

/** The end of some code that lies in a macro's body, if the whole of it lies within one use of that macro. */
function endInMacro({ first, last }: Node): Token | undefined {
  const holds = (outer: Token, inner: Token): boolean =>
    outer.definedAt !== undefined && startsBy(outer.at, inner.at) && endsBy(inner.at, outer.at);
  return holds(first, last) ? first : holds(last, first) ? last : undefined;
}

/** Code that begins in one file and ends in another is placed where it begins. */
export function spanOf(node: Node): SourceSpan {
  const { first, last } = node;
  const inMacro = endInMacro(node);
  const { file, line, column } = (inMacro ?? first).at;
  const follows = !inMacro && last.at.file === file && endsBy(first.at, last.at);
  const { endLine, endColumn } = follows ? last.at : (inMacro ?? first).at;
  // A macro that no file defines has no place to show.
  const definedAt = inMacro?.definedAt?.file.startsWith("<") ? undefined : inMacro?.definedAt;
  return { line, column, endLine, endColumn, file, definedAt };
}

const LONGEST_TEXT = 200;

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
    private readonly linesOf: (path: string) => readonly string[],
  ) {}

  /** As the user wrote it, unless a macro or a directive has made it something else. */
  textOf(expression: Expression): string {
    const { first, last } = expression;
    const { line, column, endLine, endColumn } = spanOf(expression);
    const isPlain = !endInMacro(expression) && first.at.file === last.at.file && endLine - line < 8;
    const lines = isPlain ? this.linesOf(first.at.file).slice(line - 1, endLine) : [];
    const cut = lines.map((text, at) =>
      text.slice(at === 0 ? column : 0, at === lines.length - 1 ? endColumn : undefined),
    );
    const text = cut.map((part) => part.trim()).join(" ");
    const isWhole = text !== "" && text.length <= LONGEST_TEXT && !/#|\/[/*]|\\ /.test(text) && isBalanced(text);
    return isWhole ? text : printExpression(expression);
  }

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
    const fields: FieldInfo[] = [];
    const info = {
      name: record.name || `<${at.file}:${at.line}>`,
      span: spanOf(syntax),
      file: at.file,
      fields,
      isUnion: record.isUnion,
    };
    number = this.unit.classes.push(info) - 1;
    this.classNumbers.set(record, number);
    for (const { name, type, overlays } of record.members)
      fields.push({ name, type: type.text, declared: true, overlays, record: this.classNumber(type.record) });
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
  /** Where a later call may jump back to, after a test of `setjmp`. */
  resumption: DraftBlock | undefined;
  /** The `__except` or `__finally` block of the `__try` that is being lowered. */
  handler: DraftBlock | undefined;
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
    return this.loopDepth > 0 || this.unsealed.some((block) => block !== this.resumption);
  }
}

function isBalanced(text: string): boolean {
  let depth = 0;
  for (const character of text) {
    depth += character === "(" ? 1 : character === ")" ? -1 : 0;
    if (depth < 0 || (character === "," && depth === 0)) return false;
  }
  return depth === 0;
}

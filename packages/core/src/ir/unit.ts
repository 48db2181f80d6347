/**
 * The unit IR: what a frontend makes of one file.
 *
 * A unit holds functions; a function holds basic blocks of instructions in SSA form. An instruction is also the value
 * that it defines, and is named by its position within its function. Bulk data lies in flat typed arrays, so a unit
 * crosses threads without copying; read it through `Body`.
 *
 * Every instruction has a `text`, an integer `detail` and a list of operands, each a value with a `label`.
 */

/** An instruction's position within its function. */
export type Value = number;

/** Marks an absent value, variable, guard or function in an integer column. */
export const NONE = -1;

export const Op = {
  /**
   * `detail` is a `Literal`, `text` its value: decoded for strings, in decimal for integers. If it was folded, its
   * operands are the constants that it flows from: those inputs that are, or were computed from, a variable's state.
   */
  constant: 0,
  /** `detail` indexes `FunctionInfo.parameters`. Parameter n is instruction n. */
  parameter: 1,
  /** One operand for each predecessor of its block, in the same order; `NONE` where that path leaves it unset. */
  phi: 2,
  /** Operand 0 under another name. */
  copy: 3,
  /**
   * Operand 0, about whose type more is known: it is an instance of operand 1, or of the declared type in `text`.
   * It only informs the linker, and is no state of its own.
   */
  refine: 4,
  /** An operator of the language, named by `text`. The language's link rules say what it does. */
  operation: 5,
  /** A new object of the type named by `text`, filled from its operands. */
  allocate: 6,
  /**
   * Function number `detail` of this unit, as a value. An operand labelled `x` is the captured variable `x`; one
   * labelled `=x` is the default of parameter `x`.
   */
  function: 7,
  /**
   * Class number `detail` of this unit, as a value. Unlabelled operands are its bases, one labelled `.x` is its member
   * `x`, and any other is a keyword of the definition.
   */
  class: 8,
  /** `detail` is an `Access`. Operands: base, then the key if the access has one. */
  load: 9,
  /** As `load`, with the stored value as the last operand. */
  store: 10,
  /** As `load`; removes what is there. */
  erase: 11,
  /**
   * `detail` is a `CallForm`, `text` the callee as written (`a.b.c`; only the trailing names if it starts with
   * anything else). Operand 0 is the callee or receiver. The rest are arguments, labelled with a keyword, `SPREAD`,
   * `SPREAD_KEYWORDS` or nothing. If operand 0 is labelled `SPREAD`, the call gives a sequence of all its results.
   */
  call: 12,
  /** Operand 0, if any, is the function's result. */
  return: 13,
  /** Raises operand 0. `detail` is 1 if that operand came from `catch` and is only being passed on. */
  throw: 14,
  /** Whatever was thrown in the blocks that name this instruction as their `catcher`. */
  catch: 15,
  /** Reads the name `text`, which other functions can see too. `detail` is a `NameScope`. */
  readName: 16,
  /** Writes operand 0 to such a name. */
  writeName: 17,
  /** `detail` indexes `Unit.imports`. */
  import: 18,
} as const;
export type Op = (typeof Op)[keyof typeof Op];

export const Literal = { null: 0, boolean: 1, integer: 2, float: 3, string: 4, bytes: 5, other: 6 } as const;
export type Literal = (typeof Literal)[keyof typeof Literal];

/** A constant. A boolean's text is `true` or `false`; null's is empty. */
export interface Constant {
  readonly literal: Literal;
  readonly text: string;
}

export const Access = {
  /** The member named by `text`, found by the language's rules. */
  member: 0,
  /** The element under the key in operand 1, found by the language's rules. */
  element: 1,
  /** The slot named by `text`, which no program can name and no rule intercepts: a captured variable, say. */
  internal: 2,
} as const;
export type Access = (typeof Access)[keyof typeof Access];

export const CallForm = {
  /** Operand 0 is the callee. */
  direct: 0,
  /** Operand 0 is the receiver, and the last name in `text` is the method. */
  method: 1,
} as const;
export type CallForm = (typeof CallForm)[keyof typeof CallForm];

export const NameScope = {
  /** The language's rules look for it from the file. */
  file: 0,
  /** One for the whole program, whatever names the file has. */
  program: 1,
} as const;

export const SPREAD = "*";
export const SPREAD_KEYWORDS = "**";

/** Lines count from 1, columns from 0 in UTF-16 units; the end is exclusive. */
export interface Span {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A span as a frontend gives it, in a language whose files include others or whose code may come from a macro. */
export interface SourceSpan extends Span {
  /** The unit's own by default. */
  readonly file?: string;
  /** Where the macro that gave the code is written. */
  readonly definedAt?: Location;
}

export type ParameterKind =
  | "positional"
  | "either"
  | "keyword"
  | "rest"
  | "restKeywords"
  /** Hidden, and last: the function value itself, whose internal slots are the captured variables. */
  | "closure";

export interface ParameterInfo {
  readonly name: string;
  readonly kind: ParameterKind;
  readonly type?: string;
  readonly hasDefault?: boolean;
  /** A default that is a constant stands here, and not among the operands of `function`. */
  readonly constantDefault?: Constant;
}

export interface FunctionInfo {
  /** Dotted, from the top of the file: `Class.method.inner`. Empty for function 0, the file's top-level code. */
  readonly name: string;
  readonly span: Span;
  /** The included file that it lies in, if not the unit's own. */
  readonly file?: string;
  readonly parameters: readonly ParameterInfo[];
  readonly returnType?: string;
  /** The first line of its documentation. */
  readonly summary?: string;
  /** The function that holds the definition, or `NONE`. */
  readonly parent: number;
  /** The class in whose body it is defined, or `NONE`. */
  readonly owner: number;
  /** What parameter 0 is when it is called through its owner. */
  readonly receiver?: "instance" | "class";
  /** Only a signature: the code is elsewhere. */
  readonly declarationOnly?: boolean;
  /** It returns a sequence of its results, of which a plain call takes the first. */
  readonly hasSeveralResults?: boolean;
  /** Part of its code could not be read. */
  readonly damaged?: boolean;
  readonly firstInstruction: number;
  readonly instructionCount: number;
  /** In source order, so that a loop is a run of blocks. Block 0 is the entry; blocks that cannot run are left out. */
  readonly firstBlock: number;
  readonly blockCount: number;
  /** In the order in which they were lowered. */
  readonly firstStatement: number;
  readonly statementCount: number;
}

export interface FieldInfo {
  readonly name: string;
  readonly type?: string;
  /** Declared in the class body, as opposed to assigned on the receiver in a method. */
  readonly declared: boolean;
  /** The earlier field whose place it shares, as in a union. */
  readonly overlays?: string;
  /** Indexes `Unit.classes`, for a record that lies within its owner. */
  readonly record?: number;
}

export interface ClassInfo {
  /** Dotted, from the top of the file. */
  readonly name: string;
  readonly span: Span;
  /** The file that it lies in, in a language whose files include others. */
  readonly file?: string;
  readonly summary?: string;
  /** Declared fields in order, then those that methods assign. */
  readonly fields: readonly FieldInfo[];
  readonly isUnion?: boolean;
}

/** What a statically typed language knows of a value. */
export interface TypeInfo {
  /** As it is shown. */
  readonly text: string;
  /** A value of a `record` or `array` type is the storage itself. `unknown` may be any of the others. */
  readonly kind: "scalar" | "pointer" | "record" | "array" | "unknown";
  /** Indexes `Unit.classes`: the record that it is, or points to. */
  readonly record?: number;
  /** What it points to cannot be written through it. */
  readonly readOnly?: boolean;
  /** What it points to, or its elements, are scalars. */
  readonly ofScalars?: boolean;
  /** What the type says of its values, such as the size of an array. */
  readonly constraint?: string;
}

export interface ImportInfo {
  /** As written, without leading dots. */
  readonly module: string;
  /** How many packages up a relative import starts; 0 if it is absolute. */
  readonly level: number;
  /** The name taken from the module, `*` for all of them, or absent for the module itself. */
  readonly member?: string;
  /** The value is the first package of `module`, as in `import a.b`. */
  readonly outermost?: boolean;
  /** Other imports of this unit that bind the same name if this one fails, or whose failure leads here. */
  readonly alternatives?: readonly number[];
}

export interface VariableInfo {
  readonly name: string;
  /** The dotted scope from the top of the file, where it is not the function's own: a class body, say. */
  readonly scope?: string;
  readonly kind: "local" | "global" | "field";
  readonly type?: string;
}

/** A condition that holds in some blocks. Guards form a tree: a block's conditions are its guard and those above it. */
export interface GuardInfo {
  readonly parent: number;
  /** Readable, with its polarity: `x > 0`, `not (a and b)`. */
  readonly text: string;
  /** The values that it speaks of. */
  readonly subjects: readonly Value[];
  /** The program stops unless it holds, so it constrains the subjects themselves. */
  readonly asserted?: boolean;
}

export interface Location extends Span {
  readonly file: string;
}

export interface Diagnostic {
  readonly severity: "error" | "warning" | "info";
  /** Stable and in kebab case: `syntax-error`, `unresolved-call`, or the name of a limit. */
  readonly reason: string;
  readonly message: string;
  readonly location: Location;
}

/** Columns of `Unit.instructions`. `text` indexes the strings; `block` counts from the function's first. */
export const InstructionColumn = {
  op: 0,
  text: 1,
  detail: 2,
  firstOperand: 3,
  operandCount: 4,
  variable: 5,
  block: 6,
} as const;
export const INSTRUCTION_WIDTH = 7;

/** Columns of `Unit.operands`. `label` indexes the strings; `span` indexes the spans, or is `NONE`. */
export const OperandColumn = { value: 0, label: 1, span: 2 } as const;
export const OPERAND_WIDTH = 3;

/** Columns of `Unit.spans`. Row n is the span of instruction n of the unit; the rows after those serve operands, tests and statements. */
export const SpanColumn = { line: 0, column: 1, endLine: 2, endColumn: 3 } as const;
export const SPAN_WIDTH = 4;

/**
 * Columns of `Unit.blocks`. A block's instructions are consecutive, with phis first. Its predecessors, then its
 * successors, lie in `Unit.blockEdges` from `firstEdge`. If it has a `test`, its first successor is taken when that
 * value is true and its second when it is false. Any other successor may be taken at any time. `catcher` is the `catch`
 * instruction that receives what is thrown in it, or `NONE` if that leaves the function.
 */
export const BlockColumn = {
  start: 0,
  end: 1,
  firstEdge: 2,
  predecessorCount: 3,
  successorCount: 4,
  test: 5,
  testSpan: 6,
  guard: 7,
  catcher: 8,
} as const;
export const BLOCK_WIDTH = 9;

/**
 * Columns of `Unit.statements`. `kind` indexes `STATEMENT_KINDS`, and `span` the spans. `block` is where it starts, or
 * `NONE` if it is dead; then `reason` indexes `DEAD_REASONS`, and `cause` is the span of the code to blame, or `NONE`.
 */
export const StatementColumn = { kind: 0, span: 1, block: 2, reason: 3, cause: 4 } as const;
export const STATEMENT_WIDTH = 5;

export interface Unit {
  readonly language: string;
  /** Relative to the root, with forward slashes. */
  readonly file: string;
  readonly lineCount: number;
  /** String 0 is empty. */
  readonly strings: readonly string[];
  readonly instructions: Int32Array;
  /** A function's operands are consecutive, in the order of its instructions. */
  readonly operands: Int32Array;
  readonly spans: Int32Array;
  readonly blocks: Int32Array;
  readonly blockEdges: Int32Array;
  readonly statements: Int32Array;
  readonly functions: readonly FunctionInfo[];
  readonly classes: readonly ClassInfo[];
  readonly imports: readonly ImportInfo[];
  readonly variables: readonly VariableInfo[];
  readonly guards: readonly GuardInfo[];
  /** Every file-level name that the file binds. */
  readonly names: readonly string[];
  /** The names that it offers to an import of everything, if it lists them. */
  readonly exports?: readonly string[];
  /** File-level names that stand for types, each with the type as written. */
  readonly typeAliases: readonly (readonly [name: string, type: string])[];
  readonly diagnostics: readonly Diagnostic[];
  /** For each instruction, an index into `types` or `NONE`. That of a store is the type of the place written. */
  readonly typing?: { readonly types: readonly TypeInfo[]; readonly ofInstruction: Int32Array };
  /** For each row of `spans`, an index into `files`, and the row of the macro's own text or `NONE`. */
  readonly origins?: { readonly files: readonly string[]; readonly file: Int32Array; readonly definition: Int32Array };
  /** The files that it includes. */
  readonly included?: readonly string[];
  /** Every path that lowering tried to read, since a file that appears there later changes the unit too. */
  readonly consulted?: readonly string[];
}

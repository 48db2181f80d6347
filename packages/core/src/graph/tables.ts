/**
 * The graph as it is stored. Queries read nothing else, so a graph rebuilt from these tables answers as the original did.
 *
 * There are four kinds of table:
 *
 * - *Columns*, for all that grows with the size of functions: typed arrays, of which row n of each describes item n.
 *   `NONE` marks an absent row of another table. A column of bytes indexes a constant list here, or is 0 or 1.
 * - *Pools* of distinct strings, of which string 0 is empty.
 * - *`Lists`* of integers, all distinct and laid end to end, of which list 0 is empty.
 * - *Rows*, for the few things that are not worth a column each: arrays of plain objects.
 */

import type { Diagnostic, Location, Span } from "../ir/unit.ts";
import type { Keys } from "../link/keys.ts";
import type { BindingRow, BoundaryRow } from "../link/record.ts";
import type { OverlayTables } from "../overlay/tables.ts";
import type { Lists } from "../support/lists.ts";
import type { Transfer } from "./transfer.ts";

export const NODE_KINDS = [
  "parameter",
  "local",
  "global",
  "constant",
  /** A member or element as it is read or written, a class's own member, or a field that many functions share. */
  "field",
  "argument",
  "call-result",
  /** The unnamed result of an operator, a literal, or a step inside a model. */
  "intermediate",
  "return",
  /** What a function throws. */
  "exception",
  /** What a function or a call writes into an object that it was given, or into a global. */
  "effect",
  /** The instances of a class that a library's users hold between calls. */
  "instances",
] as const;
export type NodeKind = (typeof NODE_KINDS)[number];

export const PLANES = ["call", "value", "heap", "ffi", "runtime"] as const;
export type Plane = (typeof PLANES)[number];

/** Each kind of operation, with its plane. */
export const EDGE_OPS = {
  assign: "value",
  /** Control paths meet. */
  merge: "value",
  compute: "value",
  /** A key picks the value that it looks up. */
  lookup: "value",
  /** A value becomes an argument. */
  argument: "value",
  /** An argument enters a function. */
  pass: "value",
  /** A value becomes a function's result, or that result reaches the caller. */
  return: "value",
  throw: "value",
  load: "heap",
  store: "heap",
  /** The parts of one object are copied into another. */
  spread: "heap",
  /** What an object held before a change, and still holds. */
  keep: "heap",
  /** A write shows in an object, through whichever name or call it was made. */
  mutate: "heap",
  /** A whole function. */
  call: "call",
} as const satisfies Record<string, Plane>;
export type EdgeOp = keyof typeof EDGE_OPS;
export const EDGE_OP_NAMES = Object.keys(EDGE_OPS) as readonly EdgeOp[];

export const CONFIDENCES = ["exact", "inferred", "guessed"] as const;
export type Confidence = (typeof CONFIDENCES)[number];

/** What a node is to the instruction that it belongs to. With `anchor` and `part`, it tells the node from all others of its function. */
export const NODE_ROLES = [
  /** The value of instruction `anchor`. */
  "value",
  /** Operand `part` of call `anchor`. */
  "argument",
  /** A step inside instruction `anchor`; `part` numbers it. */
  "step",
  /** Value `part` after instruction `anchor` changed its object. */
  "changed",
  /** Value `part` where paths meet at block `anchor`. */
  "merged",
  /** What instruction `anchor` writes; `part` numbers it. */
  "written",
  /** A way out of the function: `anchor` is 0 for its result, 1 for what it throws, and 2 + n for its effect on parameter n. */
  "exit",
  /** Outside all functions' control flow. `name` is fully qualified, and `anchor` tells apart those of one name and file. */
  "shared",
] as const;
export type NodeRole = (typeof NODE_ROLES)[number];

export interface NodeColumns {
  readonly count: number;
  /** Indexes `functions`. A function's nodes are consecutive. A shared node has `NONE`. */
  readonly function: Int32Array;
  /**
   * A string. A name that starts with a dot is joined to the name of the file's module (`.Class.member`); any other is
   * joined with a dot to the name of its function. Unnamed states have names in angle brackets, with no dots.
   */
  readonly name: Int32Array;
  /** Indexes `NODE_KINDS`. */
  readonly kind: Uint8Array;
  /** Indexes `NODE_ROLES`. */
  readonly role: Uint8Array;
  readonly anchor: Int32Array;
  readonly part: Int32Array;
  readonly span: Int32Array;
  /** Indexes `descriptions`. */
  readonly description: Int32Array;
  /** A list of strings. */
  readonly constraints: Int32Array;
}

/** What is known of the values of a node. Description 0 says nothing. */
export interface DescriptionColumns {
  readonly count: number;
  /** A text, or `NONE`. */
  readonly type: Int32Array;
  /** Indexes `schemas`, or is `NONE`. */
  readonly schema: Int32Array;
  /** Indexes `objectSets`: the abstract objects that it may be, ascending. */
  readonly objects: Int32Array;
  /** 1 if it may also be something that the linker knows nothing about. */
  readonly open: Uint8Array;
  /** A `Scalar`. */
  readonly scalar: Uint8Array;
  /** Indexes `classes`, if it is surely an instance of that class and of no subclass. */
  readonly exactClass: Int32Array;
}

export const OBJECT_KINDS = [
  /** All that one place in the code makes, in one instance of its function. */
  "allocated",
  /** Any instance of a class or of a subclass: one from an outside caller, or many that were merged. */
  "stand-in",
  /** An object that no code of the project makes, such as the list that an annotation promises. */
  "unplaced",
  "constant",
  "function",
  /** A function with its receiver. */
  "method",
  "class",
  /** A class or any of its subclasses. */
  "some-class",
  "module",
  /** Something of outside code that is known only by its name. */
  "outside",
] as const;
export type ObjectKind = (typeof OBJECT_KINDS)[number];

/** The abstract objects that `objectSets` name. */
export interface ObjectColumns {
  readonly count: number;
  /** As in `objectSets` and `heap`; ascending. */
  readonly id: Int32Array;
  /** Indexes `OBJECT_KINDS`. */
  readonly kind: Uint8Array;
  /** A text: its qualified name, that of its class, or a constant's literal. */
  readonly name: Int32Array;
  /** A text: if it lies within the object that the other columns describe, the keys that lead to it. */
  readonly part: Int32Array;
  /** Where it is allocated, or `NONE`. */
  readonly span: Int32Array;
  /** The function that allocates it or that it is, or `NONE`. */
  readonly function: Int32Array;
  /** The class that it is or is an instance of, or `NONE`. */
  readonly class: Int32Array;
}

export const Scalar = {
  /** It may have parts. */
  no: 0,
  /** It is surely a number or text, and so has no members. */
  atom: 1,
  /** It is surely one whole, such as bytes, though another language may fill and read it as a struct. */
  memory: 2,
} as const;
export type Scalar = (typeof Scalar)[keyof typeof Scalar];

export interface Schema {
  readonly kind: string;
  readonly name?: string;
  readonly fields: readonly { readonly name: string; readonly type: string | null }[];
}

export interface EdgeColumns {
  readonly count: number;
  readonly from: Int32Array;
  readonly to: Int32Array;
  /** Indexes `EDGE_OP_NAMES`. */
  readonly op: Uint8Array;
  /** Indexes `CONFIDENCES`. */
  readonly confidence: Uint8Array;
  /** A string. */
  readonly label: Int32Array;
  /** Where the operation is used. */
  readonly span: Int32Array;
  /** Indexes `guards`. */
  readonly guard: Int32Array;
  /** Indexes `transfers`: what the edge does to an access path. */
  readonly transfer: Int32Array;
  /** Indexes `links` if the edge enters a function (its op is `pass`) or leaves one (any other op). */
  readonly link: Int32Array;
  /** A list: the instances of its function in which the edge exists. The empty list means all. */
  readonly when: Int32Array;
}

/** Row n of every column is span n. */
export interface SpanColumns {
  /** Indexes `files`. */
  readonly file: Int32Array;
  /** Four numbers a span, as in `Unit.spans`. */
  readonly positions: Int32Array;
  /** For code from a macro, the span of its text in the definition; otherwise `NONE`. */
  readonly definition: Int32Array;
}

export interface FileRow {
  readonly path: string;
  readonly language: string;
  /** The start of its qualified names. May be empty. */
  readonly module: string;
  readonly lineCount: number;
  readonly library: boolean;
}

export interface FunctionRow {
  /** Qualified. */
  readonly name: string;
  readonly file: number;
  /** How many earlier functions of its file bear the same name. */
  readonly ordinal: number;
  readonly span: Span;
  readonly summary?: string;
  readonly firstNode: number;
  readonly nodeCount: number;
  /** In how many contexts the linker analysed it. They are numbered from 0. */
  readonly instanceCount: number;
  readonly firstBlock: number;
  readonly blockCount: number;
  /** The class in whose body it is defined, or `NONE`. */
  readonly owner: number;
  /** A list of strings. */
  readonly parameters: number;
}

export const BLOCK_EXITS = ["none", "return", "throw"] as const;

/** Basic blocks. Those of a function are consecutive and in source order, and name each other by their index within it. */
export interface BlockColumns {
  readonly count: number;
  readonly function: Int32Array;
  /** The least `anchor` that a node of its instructions can have. */
  readonly firstInstruction: Int32Array;
  /** The spans in it that start first and end last, or `NONE` if it has no code. */
  readonly first: Int32Array;
  readonly last: Int32Array;
  /** The span of the condition that picks between its first two successors, or `NONE`. */
  readonly test: Int32Array;
  /** Indexes `guards`. */
  readonly guard: Int32Array;
  /** A list of blocks. */
  readonly successors: Int32Array;
  /** The block that catches what is thrown in it, or `NONE`. */
  readonly handler: Int32Array;
  /** Indexes `BLOCK_EXITS`: its last instruction. */
  readonly exit: Uint8Array;
}

/** Statements, by function and then in the order of lowering. One in a `finally` has a row for each copy. */
export interface StatementColumns {
  readonly count: number;
  readonly function: Int32Array;
  /** Indexes `STATEMENT_KINDS`. */
  readonly kind: Uint8Array;
  readonly span: Int32Array;
  /** The block of its function in which it starts, or `NONE` if it is dead. What lies within a dead one has no row. */
  readonly block: Int32Array;
  /** Why it is dead: an index into `DEAD_REASONS`, and the span of the code to blame or `NONE`. */
  readonly reason: Uint8Array;
  readonly cause: Int32Array;
}

export const LINK_KINDS = [
  "call",
  /** The function was handed to outside code, which may call it. */
  "handed",
  /** The function was made here as a closure, and may run at any later time. */
  "created",
  /** A library's user may call the function. There is no caller. */
  "client",
] as const;
export type LinkKind = (typeof LINK_KINDS)[number];

/** One way in which one place calls one function. */
export interface LinkColumns {
  readonly count: number;
  /** Indexes `LINK_KINDS`. */
  readonly kind: Uint8Array;
  readonly confidence: Uint8Array;
  readonly caller: Int32Array;
  readonly callee: Int32Array;
  readonly span: Int32Array;
  /** The node of the call's result, or `NONE`. */
  readonly result: Int32Array;
  /** A list of pairs: an instance of the caller, then the instance of the callee that it calls. */
  readonly instances: Int32Array;
  /** The exact class of the first argument, if that is known, or `FIRST_PARAMETER`. */
  readonly receiver: Int32Array;
  /** For a method that the receiver's class picks, the class that defines it. */
  readonly owner: Int32Array;
}

/** The first argument of a call is the first parameter of the caller. */
export const FIRST_PARAMETER = -2;

/** A class or a record that the project defines. */
export interface ClassRow {
  /** Qualified. */
  readonly name: string;
  /** How many earlier classes of its file bear the same name. */
  readonly ordinal: number;
  readonly language: string;
  readonly location: Location;
  readonly summary: string | null;
  /**
   * The rows of its direct bases, and the names of those that the project does not define. A record's base is its first
   * member, if the program converts pointers between the two.
   */
  readonly bases: readonly number[];
  readonly outsideBases: readonly string[];
  /** The names that its own body defines. */
  readonly members: readonly string[];
  /** Indexes `schemas`, or is `NONE`. */
  readonly schema: number;
  /** The rows of itself and of its bases, in the order in which members are looked for. */
  readonly order: readonly number[];
}

export const MEMBER_USES = ["read", "write", "call", "address"] as const;
export type MemberUse = (typeof MEMBER_USES)[number];

/** The uses of members whose class the code itself tells: that of a method's receiver, or a record's static type. */
export interface MemberColumns {
  readonly count: number;
  readonly function: Int32Array;
  readonly class: Int32Array;
  /** A string. */
  readonly name: Int32Array;
  /** For a call, that of all of it. */
  readonly span: Int32Array;
  /** Indexes `MEMBER_USES`. */
  readonly use: Uint8Array;
}

export const RESOLUTIONS = [
  ...CONFIDENCES,
  /** Outside code with a model. */
  "modelled",
  /** Outside code with none. */
  "outside",
  /** It may be project code, but which is not known. */
  "unresolved",
] as const;
export type Resolution = (typeof RESOLUTIONS)[number];

/** The calls that the source spells out. */
export interface CallColumns {
  readonly count: number;
  readonly span: Int32Array;
  /** A list of strings: the callee as written, then the qualified names that it resolves to. */
  readonly names: Int32Array;
  /** Indexes `RESOLUTIONS`. */
  readonly resolution: Uint8Array;
  readonly result: Int32Array;
  /** Argument nodes are consecutive, in the order written. */
  readonly firstArgument: Int32Array;
  /**
   * A list with one list of strings for each argument: its label (a keyword, `*`, `**` or empty), then the names of the
   * parameters that it is bound to. An argument that a slice leaves out has the empty list, and no node.
   */
  readonly arguments: Int32Array;
}

/**
 * The channel of gaps that may lead anywhere, but matter only near the source: one `eval` that can see a program's main
 * objects would otherwise leave nothing decided.
 */
export const NEARBY = "nearby";
export const NEARBY_CHANNEL = 0;

/** Which searches a gap affects. */
export const GapKind = {
  downstream: 0,
  upstream: 1,
  /** Upstream, at a parameter of a function with callers that are not known. */
  entry: 2,
} as const;
export type GapKind = (typeof GapKind)[keyof typeof GapKind];

/** The places where a search loses sight of a value. */
export interface GapColumns {
  readonly count: number;
  readonly node: Int32Array;
  /** A `GapKind`. */
  readonly kind: Uint8Array;
  /**
   * What goes into a downstream gap can only come out at the upstream gaps of the same channel, which stands for the name
   * of the method called, say. With `NONE` it could come out anywhere. `NEARBY` is `NEARBY_CHANNEL`.
   */
  readonly channel: Int32Array;
  /** Of a call's positional argument or the parameter that takes it, not counting a receiver; otherwise `NONE`. */
  readonly position: Int32Array;
  /** Indexes `diagnostics`. */
  readonly diagnostic: Int32Array;
}

/** The gravest first. */
export const SEVERITIES: readonly Diagnostic["severity"][] = ["error", "warning", "info"];

/** `reason`, `message` and `file` are texts. The file need not be one of `files`. */
export interface DiagnosticColumns {
  readonly count: number;
  /** Indexes `SEVERITIES`. */
  readonly severity: Uint8Array;
  readonly reason: Int32Array;
  readonly message: Int32Array;
  readonly file: Int32Array;
  readonly line: Int32Array;
  readonly column: Int32Array;
  readonly endLine: Int32Array;
  readonly endColumn: Int32Array;
}

export interface Binding extends Pick<BindingRow, "module" | "owner" | "name" | "kind"> {
  /** The function, or for a member the field. */
  readonly symbol: string;
  /** Where the function is defined, or the member is bound. */
  readonly location: Location;
  /** What it takes, where its code says so. */
  readonly signature: string | null;
}

/** An edge of the `call` plane. */
export interface CallEdge {
  readonly from: number;
  readonly to: number;
  readonly link: number;
  readonly guard: number;
  readonly confidence: Confidence;
}

export interface GraphTables {
  /** The pool of names, labels and conditions: what a column means by "a string". */
  readonly strings: readonly string[];
  /** The pool of types and of what diagnostics say: what a column means by "a text". */
  readonly texts: readonly string[];
  /** What a column means by "a list". */
  readonly lists: Lists;
  readonly files: readonly FileRow[];
  readonly spans: SpanColumns;
  readonly functions: readonly FunctionRow[];
  readonly blocks: BlockColumns;
  readonly statements: StatementColumns;
  readonly classes: readonly ClassRow[];
  readonly members: MemberColumns;
  readonly nodes: NodeColumns;
  readonly edges: EdgeColumns;
  /** Only in a graph that was loaded. Any other works them out when they are first asked for. */
  readonly callEdges?: readonly CallEdge[];
  readonly links: LinkColumns;
  readonly calls: CallColumns;
  /** States that a branch tests directly, which no edge records: pairs of node and span. */
  readonly tests: Int32Array;
  /** `text` is a string; `parent` is the guard above it. */
  readonly guards: { readonly text: Int32Array; readonly parent: Int32Array };
  readonly descriptions: DescriptionColumns;
  readonly objectSets: Lists;
  readonly objects: ObjectColumns;
  readonly schemas: readonly Schema[];
  /** What the fields of abstract objects may hold: triples of object, key and description, ascending by object. */
  readonly heap: Int32Array;
  readonly keys: Keys;
  readonly transfers: readonly Transfer[];
  readonly gaps: GapColumns;
  readonly bindings: readonly Binding[];
  readonly boundaries: readonly BoundaryRow[];
  readonly diagnostics: DiagnosticColumns;
  /** Only in a graph on which test runs have been laid. */
  readonly overlay?: OverlayTables;
}

/** What a graph takes from its callers and gives back. Records are plain data, and survive `JSON.stringify`. */

import type { Confidence, EdgeOp, NodeKind, Plane, Resolution, Schema } from "../graph/tables.ts";
import type { Diagnostic, Location, Span } from "../ir/unit.ts";
import type { ObservedTest, ObservedValue, Sighting, TestOutcome } from "../overlay/run.ts";
import type { Direction, Scope, Verdict } from "../query/results.ts";

/** One state of data. */
export interface NodeRecord {
  /** Unchanged by edits outside the node's function. It is also a selector. */
  readonly id: string;
  /** Qualified: `module.function.variable`. C has no modules, so a global bears only its own name. */
  readonly name: string;
  readonly kind: NodeKind;
  readonly type: string | null;
  readonly schema: Schema | null;
  readonly constraints: readonly string[];
  /** Only if tests saw its values: a few distinct ones. */
  readonly observed?: readonly ObservedValue[];
  readonly metadata: {
    readonly language: string;
    readonly file: string;
    /** Qualified; empty for C's top-level code. Null for a state that many functions share. */
    readonly function: string | null;
    readonly span: Span;
  };
}

/** One operation that turns a state into another. */
export interface EdgeRecord {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly plane: Plane;
  readonly op: EdgeOp;
  /** The function, operator or field concerned. May be empty. */
  readonly label: string;
  /** Which part of the value is taken and where it is put. Null if the value passes as it is. */
  readonly transfer: string | null;
  /** Where the operation is defined: the callee, else the macro, else as `ref`. */
  readonly source: Location | null;
  /** Where it is used. */
  readonly ref: Location;
  /** Only for code from a macro: its text in the macro's definition. */
  readonly macro?: Location;
  /** The conditions under which it runs, outermost first. Those beyond the innermost 32 are one "…". */
  readonly guard: readonly string[];
  readonly confidence: Confidence;
  /** The first line of the callee's documentation. */
  readonly semantics: string | null;
}

export interface FileRecord {
  /** Relative, with forward slashes. */
  readonly path: string;
  readonly language: string;
  readonly module: string;
  readonly lines: number;
  /** It is no source of the project: it comes from a library folder, or is only included. */
  readonly library: boolean;
}

export interface CallRecord {
  readonly caller: string;
  readonly callee: string;
  readonly site: Location;
  readonly confidence: Confidence;
  /** Only for a call that a test made and the static graph lacks. */
  readonly runtime?: true;
}

export interface FunctionRecord {
  /** The start of the ids of its states. */
  readonly id: string;
  /** Qualified. A file's top-level code is a function too. */
  readonly name: string;
  readonly language: string;
  readonly location: Location;
  /** The first line of its documentation. */
  readonly summary: string | null;
  /** The id of the class in whose body it is defined. */
  readonly owner: string | null;
  readonly parameters: readonly string[];
  /** Node ids. */
  readonly states: readonly string[];
  /** Each `callee` is a function's id. */
  readonly calls: readonly Omit<CallRecord, "caller">[];
}

/** A basic block. Those that cannot run are left out. */
export interface BlockRecord {
  readonly id: string;
  /** An id. */
  readonly function: string;
  /** In source order. Block 0 is the entry. */
  readonly index: number;
  /** From the start of its first code to the end of its last. Null if it has none. */
  readonly location: Location | null;
  /** As for an edge. */
  readonly guard: readonly string[];
  /** The condition that leads to the first successor if it holds, and to the second if not. */
  readonly test: Location | null;
  readonly exit: "return" | "throw" | null;
  /** Block ids. */
  readonly successors: readonly string[];
  /** The id of the block that catches what is thrown in it. */
  readonly handler: string | null;
  /** The ids of the states that come to be in it. */
  readonly states: readonly string[];
}

/** A class, a type that an extension defines, or a struct or union. */
export interface ClassRecord {
  readonly id: string;
  readonly name: string;
  readonly language: string;
  readonly location: Location;
  readonly summary: string | null;
  /** The ids of its direct bases, and the names of those that the project does not define. */
  readonly bases: readonly string[];
  readonly outsideBases: readonly string[];
  /** The names that its own body defines. */
  readonly members: readonly string[];
  /** Those of its instances, inherited ones too. */
  readonly fields: Schema["fields"];
}

/** A name that one language offers to another. */
export interface BindingRecord {
  readonly module: string;
  readonly owner: string | null;
  readonly name: string;
  readonly kind: "function" | "method" | "getter" | "setter" | "member" | "slot";
  readonly symbol: string;
  readonly location: Location;
  /** What it takes, as its format string says: `(str, size: int = …)`. */
  readonly signature: string | null;
}

/** Code that is called from another language and cannot be followed. */
export interface BoundaryRecord {
  readonly module: string;
  /** Null if it is the whole module. */
  readonly name: string | null;
  readonly reason: string;
  readonly message: string;
  readonly location: Location;
}

/** A place where a search lost sight of the value, or was cut short. */
export interface Gap {
  readonly reason: string;
  readonly location: Location;
  readonly message: string;
}

/** One selector, or several that are taken together. */
export type Selectors = string | readonly string[];

/** One place in which the followed value was seen. */
export interface SightingRecord extends Omit<Sighting, "code"> {
  /** An id. */
  readonly function: string;
  readonly file: string;
  /** The id of the state that held it, if the graph has one. */
  readonly state: string | null;
}

export interface TestRecord {
  readonly id: string;
  readonly outcome: TestOutcome;
  readonly failure: NonNullable<ObservedTest["failure"]> | null;
  /** It ran code that has changed since. What it did there is left out, and its outcome may no longer hold. */
  readonly stale: boolean;
  /** A sentence for each limit that kept something from being recorded. */
  readonly limits: readonly string[];
  /** In the order of time. */
  readonly sightings: readonly SightingRecord[];
}

export interface TestLimits {
  /** Keeps to what one test exercised, or any of several. */
  readonly test?: string | readonly string[];
  /** Keeps to what sets the failing tests apart from those that pass. */
  readonly onlyFailing?: boolean;
}

export interface TestCounts {
  readonly failing: number;
  readonly passing: number;
}

export interface CoveredFunction extends TestCounts {
  readonly id: string;
  readonly name: string;
  readonly location: Location;
  readonly lines: readonly (TestCounts & { readonly line: number })[];
}

/** What tests ran, and how many of them. Its own counts are of all the tests that were weighed. */
export interface Coverage extends TestCounts {
  readonly functions: readonly CoveredFunction[];
  readonly calls: readonly (CallRecord & TestCounts)[];
}

export interface SearchLimits extends TestLimits {
  /** States that no path may pass. */
  readonly avoid?: Selectors;
  /** Steps less sure than this are not taken. */
  readonly minConfidence?: Confidence;
  /** How many search states may be visited. */
  readonly budget?: number;
}

export interface FlowQuery extends SearchLimits {
  /**
   * `call` follows the value only until the function that it starts in returns. By default the scope is `program`, unless
   * that is too much to search, `from` is a parameter, and `to` lies beneath its function.
   */
  readonly scope?: Scope;
  readonly from: Selectors;
  readonly to: Selectors;
}

export interface FlowAnswer {
  /** What the verdict is about. */
  readonly scope: Scope;
  readonly verdict: Verdict;
  /** Each edge starts where the last ended. A path is empty if both selectors name the same state. */
  readonly paths: EdgeRecord[][];
  /** Only if the query was limited to tests: their ids. The verdict then speaks of those runs, and not of the program. */
  readonly tests?: string[];
  /** Only for a flow that `onlyFailing` found: the verdict on what the passing tests exercised. */
  readonly inPassing?: Verdict;
  readonly gaps: Gap[];
}

export interface LineageQuery extends SearchLimits {
  readonly of: Selectors;
  readonly direction: Direction;
  /** The most edges on a page. */
  readonly limit?: number;
  /** From the previous page of the same query. */
  readonly cursor?: string | null;
}

export interface LineagePage {
  /** The states that no earlier page gave. The first page starts with the selected ones. */
  readonly nodes: NodeRecord[];
  /** Nearest first. */
  readonly edges: EdgeRecord[];
  /** Those met up to the end of this page. */
  readonly gaps: Gap[];
  /** Null on the last page. */
  readonly cursor: string | null;
}

export interface SliceQuery extends TestLimits {
  readonly around: Selectors;
  /** How many edges to go from there; 8 by default. */
  readonly depth?: number;
  /** Both by default. */
  readonly direction?: Direction;
}

export interface EdgeOptions {
  /** All by default. The `call` plane is costly, and is computed only if it is among them. */
  readonly planes?: readonly Plane[];
}

export interface DiagnosticGroup {
  readonly reason: string;
  readonly severity: Diagnostic["severity"];
  readonly count: number;
  readonly first: Diagnostic;
}

export interface LanguageStats {
  readonly files: number;
  readonly lines: number;
  readonly functions: number;
  readonly calls: number;
}

export interface GraphStats {
  readonly files: number;
  /** How many of the files belong to libraries. */
  readonly libraryFiles: number;
  readonly lines: number;
  readonly functions: number;
  readonly nodes: number;
  /** Without the `call` plane. */
  readonly edges: number;
  /** The calls that the source spells out. */
  readonly calls: number;
  readonly callsByResolution: Readonly<Record<Resolution, number>>;
  /** By the name of the frontend, for those that have files. */
  readonly languages: Readonly<Record<string, LanguageStats>>;
  /** The gravest first, then the commonest. */
  readonly diagnostics: readonly DiagnosticGroup[];
}

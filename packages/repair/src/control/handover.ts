/** What passes between the context agent and the roles that write and test a patch. */

export interface FaultFunction {
  readonly file: string;
  /** The name within its file, as `Class.method`. */
  readonly function: string;
  readonly line: number;
  readonly endLine: number;
  /** Its lines as they are in the file. If it is long, several stretches of them. */
  readonly code: readonly { readonly line: number; readonly text: string }[];
  /** Why it is here, and what inspecting it showed. */
  readonly notes: readonly string[];
}

/** One step of data, in the direction in which the data goes. */
export interface FaultEdge {
  readonly from: string;
  readonly to: string;
  /** `file:line`. */
  readonly at: string;
  readonly text: string;
  readonly isCrossing: boolean;
}

/** All that the maintenance agent learns of the code. */
export interface FaultSubgraph {
  /** The first is where the context agent takes the fault to be. */
  readonly functions: readonly FaultFunction[];
  readonly edges: readonly FaultEdge[];
  /** The failing tests, to be read and never edited. */
  readonly tests: readonly FaultFunction[];
}

/** What came of one attempt at a subgraph. */
export interface Outcome {
  /** The failing tests now pass, and none that passed has stopped passing. */
  readonly isFixed: boolean;
  /** Of the tests that failed, the share that now pass. */
  readonly mendedShare: number;
  readonly regressions: number;
  /** Lines added and removed. */
  readonly patchLines: number;
  /** What the patch replaces, in the lines of the files as they were. */
  readonly edited: readonly { readonly file: string; readonly line: number; readonly endLine: number }[];
}

/** Makes an attempt. `untested` if no candidate got as far as the tests, and `spent` if no more may be made. */
export type Validate = (subgraph: FaultSubgraph) => Promise<Outcome | "untested" | "spent">;

import type { Confidence } from "../graph/tables.ts";
import type { Exercised } from "../overlay/exercised.ts";

/** A node, or a part of it. `path` is a list of keys, outermost first. */
export interface Selection {
  readonly node: number;
  readonly path: readonly number[];
}

export type Verdict = "found" | "none" | "unknown";
export type Direction = "downstream" | "upstream";
export const DIRECTIONS: readonly Direction[] = ["upstream", "downstream"];

export const SCOPES = ["call", "program"] as const;
export type Scope = (typeof SCOPES)[number];

export interface SearchOptions {
  /** Nodes that no path may pass. */
  readonly avoid?: ReadonlySet<number>;
  readonly minConfidence?: Confidence;
  /** How many search states may be visited. */
  readonly budget?: number;
  /** The only nodes and edges that may be used. */
  readonly exercised?: Exercised;
  /** By edge: 1 if a lineage goes through it without listing it. */
  readonly unlisted?: Uint8Array;
}

/** What stopped a search from being complete. */
export interface Shortfall {
  /** Diagnostics of the gaps that it met. */
  readonly gaps: readonly number[];
  /** The node at which the budget ran out, if it did. */
  readonly cutAt?: number;
  /** A target that was reached, but only after parts of objects had been taken for one another. */
  readonly blurredAt?: number;
}

export interface FlowResult extends Shortfall {
  readonly verdict: Verdict;
  /** Witnesses, as lists of edges. */
  readonly paths: readonly (readonly number[])[];
}

export interface ScopedResult extends FlowResult {
  readonly scope: Scope;
}

export interface SliceResult extends Shortfall {
  /** The edges of the slice, nearest first, each once. Asking for more only appends. */
  readonly edges: readonly number[];
  /** There are more than were asked for. */
  readonly more: boolean;
}

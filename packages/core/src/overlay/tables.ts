/** What an overlay adds to a graph's tables. It is plain data, which survives `JSON.stringify`. */
import type { ObservedTest, ObservedValue, Sighting, TestOutcome } from "./run.ts";

/** A value that a state was seen to hold. */
export interface ObservationRow extends ObservedValue {
  readonly node: number;
}

/** What a test did in one function. Tests that did the same share a row, which is what keeps an overlay small. */
export interface VisitRow {
  readonly function: number;
  /** Ascending. Empty if it was entered but not traced, as a native function is. */
  readonly lines: readonly number[];
  /** The links by which it was seen to call, ascending. */
  readonly links: readonly number[];
  /** Indexes `observations`. */
  readonly observations: readonly number[];
}

export interface SightingRow extends Omit<Sighting, "code"> {
  readonly function: number;
  /** `NONE` if the graph has no state for it. */
  readonly node: number;
}

/** States and edges that the very same activities exercised. */
export interface PartRow {
  readonly nodes: readonly number[];
  readonly edges: readonly number[];
}

export interface ActivityRow {
  /** Indexes `parts`, if the overlay has them. */
  readonly parts?: readonly number[];
  /** Indexes `visits`. */
  readonly visits: readonly number[];
  /** In the order of time. */
  readonly sightings: readonly SightingRow[];
  /** A sentence for each limit that kept something from being recorded. */
  readonly limits: readonly string[];
  /** If present, the limits hid no line, and no call but those of or by these functions. */
  readonly unwatched?: readonly number[];
}

export interface TestRow extends ActivityRow {
  readonly id: string;
  readonly outcome: TestOutcome;
  readonly failure?: ObservedTest["failure"];
  /** It ran code that has changed since. What it did there is left out, and its outcome may no longer hold. */
  readonly stale: boolean;
}

export interface OverlayTables {
  /** The links and edges from these rows on were added by the overlay. The edges are the `runtime` plane. */
  readonly firstLink: number;
  readonly firstEdge: number;
  readonly tests: readonly TestRow[];
  /** What ran in no test. */
  readonly setup: ActivityRow;
  readonly visits: readonly VisitRow[];
  readonly observations: readonly ObservationRow[];
  /** Only in a slice, which lacks the calls and edges that it takes to work them out from the visits. */
  readonly parts?: readonly PartRow[];
}

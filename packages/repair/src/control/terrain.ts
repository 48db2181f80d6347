/** All that a policy can learn of the code. A place is a function, named by its id in the graph. */
import type { Direction } from "@dtg/sdk";
import type { FaultEdge, Outcome } from "./handover.ts";

export const DIRECTIONS: readonly Direction[] = ["upstream", "downstream"];
/** In a large program nearly all data is downstream of nearly all, so the count ends here. */
export const MOST_DOWNSTREAM = 200;

/** How the recorded tests ran a function. */
export interface Spectrum {
  /** The shares of the failing and of the passing tests that ran it. */
  readonly failing: number;
  readonly passing: number;
  /** Ochiai's coefficient: 1 if all failing tests ran it and no other did. */
  readonly suspicion: number;
  /** How many frames lie between it and the end of a failure's traceback. Absent if it is in none. */
  readonly frame?: number;
}

/** What is known of a place as soon as it is in sight. */
export interface Sight {
  readonly id: string;
  readonly name: string;
  /** `file:line`. */
  readonly at: string;
  /** False for a test or a library, which the walk only passes through. */
  readonly isEditable: boolean;
  /** Absent if no failing test was traced, and for compiled code that none was seen to call. */
  readonly spectrum?: Spectrum;
}

/** What only a closer look shows. */
export interface Inspection {
  /** The greatest coefficient among its lines, and how many lines have it. */
  readonly lineSuspicion: number;
  readonly suspiciousLines: number;
  /** The lines that failing tests ran or, with no trace, all its lines. */
  readonly lines: number;
  /** The states that it computes on those lines, such as constants and the results of operators. */
  readonly computed: number;
  readonly statesDownstream: number;
  readonly callsOtherLanguage: boolean;
}

/** A function one move away. */
export interface Link {
  readonly id: string;
  /** None if only a call joins the two. */
  readonly edges: readonly FaultEdge[];
  readonly isCrossing: boolean;
}

/** The places that a patch edits, and how many states lie downstream of its lines. */
export interface Reach {
  readonly places: readonly string[];
  readonly statesDownstream: number;
}

export interface Terrain {
  /** Where the failing tests are. */
  readonly tests: readonly string[];
  sight(id: string): Sight;
  inspect(id: string): Inspection;
  links(id: string, direction: Direction): Promise<readonly Link[]>;
  reach(edited: Outcome["edited"]): Reach;
}

/**
 * What linking finds out about each instruction, in a form that knows no language: the primitive steps that it takes,
 * and the functions that it calls. The graph is built from this record alone.
 */

import type { LinkKind } from "../graph/tables.ts";
import type { Location, Value } from "../ir/unit.ts";
import { memo } from "../support/groups.ts";
import type { Routine, Slot } from "./routine.ts";

/** A step goes from one slot to another. The meaning of its `detail` is given with each kind. */
export const Step = {
  copy: 0,
  /** A key if only that part of the source counts. */
  derive: 1,
  lookup: 2,
  /** A key. */
  load: 3,
  /** A key. Adds to what is there. */
  store: 4,
  /** A key. Overwrites what is there. */
  replace: 5,
  /** A transfer. Copies parts. */
  move: 6,
  /** A key. There is no source. */
  erase: 7,
  /** A shared field. There is no source. */
  readShared: 8,
  /** A shared field. There is no target. */
  writeShared: 9,
  /** A parameter takes its constant default. There is no source. */
  constantDefault: 10,
  /** A transfer, which wraps or filters what is thrown. */
  raise: 11,
  /** What `gapDetail` packs, for a source that goes in. A diagnostic, for a target that comes out. */
  gap: 12,
  /** A key. The target's object takes in something computed from the source. */
  absorb: 13,
  /** The target holds the same data in objects of its own. */
  clone: 14,
  /** A key. Derives from all but the part under it. */
  deriveWithout: 15,
} as const;
export type Step = (typeof Step)[keyof typeof Step];

/** What a value is to the call that loses it, if not a positional argument. */
export const GapRole = { receiver: -2, any: -1 } as const;
const GAP_ROLES = 32;

/** `role` is a position or a `GapRole`. */
export function gapDetail(diagnostic: number, role: number): number {
  return diagnostic * GAP_ROLES + (role < GAP_ROLES - 2 ? role : GapRole.any) + 2;
}

export function unpackGap(detail: number): { diagnostic: number; role: number } {
  return { diagnostic: Math.floor(detail / GAP_ROLES), role: (detail % GAP_ROLES) - 2 };
}

/** Indexes `CONFIDENCES`. */
export const Sureness = { exact: 0, inferred: 1, guessed: 2 } as const;
export type Sureness = (typeof Sureness)[keyof typeof Sureness];

/** Indexes `RESOLUTIONS`. */
export const Outcome = { ...Sureness, modelled: 3, outside: 4, unresolved: 5 } as const;
export type Outcome = (typeof Outcome)[keyof typeof Outcome];

/** One way in which one instruction calls one function. */
export interface Link {
  readonly kind: LinkKind;
  readonly instruction: Value;
  readonly callee: number;
  sureness: Sureness;
  /** For each parameter, the slot that is passed to it, or `NONE`. */
  readonly bindings: readonly Slot[];
  /** Parameter 0 is an object that this instruction makes, so nothing goes in through it. */
  readonly constructs: boolean;
  readonly result: Slot;
  /** Pairs of instance indexes: the caller's, then the callee's. */
  instances: number[];
}

/** A name that one language offers to another. */
export interface BindingRow {
  readonly module: string;
  readonly owner: string | null;
  readonly name: string;
  readonly kind: "function" | "method" | "getter" | "setter" | "member" | "slot";
  /** What it is bound to: a function, or else the field named by `symbol`. */
  readonly routine?: Routine;
  readonly symbol?: string;
  /** What it takes, as the other language would write it. */
  readonly signature?: string;
  /** Where it is bound. */
  readonly location?: Location;
}

/** Code that another language calls and that cannot be followed: a whole module, or the one `name` in it. */
export interface BoundaryRow {
  readonly module: string;
  readonly name: string | null;
  readonly reason: string;
  readonly message: string;
  readonly location: Location;
}

/** How each spelled-out call was resolved. */
export class CallOutcomes {
  private readonly outcomes: Uint8Array;
  /** By place, a list of names. Each is made once, from a shorter one and a name. */
  private readonly listAt: Int32Array;
  private readonly lists: (readonly string[])[] = [[]];
  private readonly longer: (Map<string, number> | undefined)[] = [];

  constructor(placeCount: number) {
    this.outcomes = new Uint8Array(placeCount);
    this.listAt = new Int32Array(placeCount);
  }

  /** `name` is the qualified name of a target that has no link. */
  add(place: number, outcome: Outcome, name?: string): void {
    this.outcomes[place] |= 1 << outcome;
    const list = this.listAt[place];
    if (name === undefined || this.lists[list].includes(name)) return;
    this.longer[list] ??= new Map();
    this.listAt[place] = memo(this.longer[list], name, () => this.lists.push([...this.lists[list], name]) - 1);
  }

  /** The outcomes as a set of bits. */
  at(place: number): number {
    return this.outcomes[place];
  }

  namesAt(place: number): readonly string[] {
    return this.lists[this.listAt[place]];
  }
}

/** What the memory analysis finds for a function. */
import type { Value } from "../ir/unit.ts";
import type { Key } from "../link/keys.ts";
import type { Link } from "../link/record.ts";
import type { Slot } from "../link/routine.ts";
import type { Root } from "./places.ts";

/** Keys from an object down to one that it holds. */
export type KeyPath = readonly Key[];

export function isPrefix(start: KeyPath, path: KeyPath): boolean {
  if (start.length > path.length) return false;
  for (let at = 0; at < start.length; at++) if (start[at] !== path[at]) return false;
  return true;
}

export const isSamePath = (a: KeyPath, b: KeyPath): boolean => a.length === b.length && isPrefix(a, b);

/** An object, named from what a function shares with its callers. */
export interface Address {
  readonly root: Root;
  readonly path: KeyPath;
}

export const isSameAddress = (a: Address, b: Address): boolean => a.root === b.root && isSamePath(a.path, b.path);

/** After a call, `holder` may be the object `held`. */
export interface Alias {
  readonly holder: Address;
  readonly held: Address;
  readonly tangible: boolean;
}

/** What a caller needs to know of a function. */
export interface Summary {
  /** By parameter, the objects below it that it may write into. Empty if there are none for any. */
  readonly changes: readonly (readonly KeyPath[] | undefined)[];
  /** The shared fields through which it or its callees may write, unless they are too many to list. */
  readonly changedShared: readonly Root[] | "any";
  /** The parts that it always overwrites. */
  readonly overwrites: readonly Address[];
  readonly aliases: readonly Alias[];
}

export const NO_EFFECTS: Summary = { changes: [], changedShared: [], overwrites: [], aliases: [] };

/** As the index of a lost value: any of the function's `hiddenValues`. */
export const HIDDEN_VALUES = -1;

/** Where a write shows. What was written is taken at `pop`, and arrives at `push`. */
export interface Target {
  /**
   * A value of the function; the object of a parameter, for the caller; a shared field through which the object was
   * reached; or a shared field that was set to it.
   */
  readonly kind: "value" | "parameter" | "through" | "published";
  /** A slot, a parameter or a shared field. */
  readonly index: number;
  readonly pop: KeyPath;
  readonly push: KeyPath;
  /** The object written to is surely the one at `push`. */
  readonly certain: boolean;
  /** The instances in which it shows, if not all. */
  readonly when?: readonly number[];
  /** Where in the target it shows is not known. */
  readonly lost: boolean;
  /** Paths of the target that are overwritten before anyone can look. */
  except?: readonly KeyPath[];
}

/** A function that writes into the object of one of its parameters. */
export interface Callee {
  readonly link: Link;
  readonly parameter: number;
}

/** What does the writing: a step, the callees that one value is passed to, or other code through a shared field. */
export type Writer =
  | { readonly kind: "step"; readonly step: number }
  | { readonly kind: "calls"; readonly callees: readonly Callee[] }
  | { readonly kind: "shared"; readonly field: number };

export interface Write {
  readonly writer: Writer;
  readonly targets: readonly Target[];
}

/** The writes of one instruction, and what they overwrite in which value. */
export interface InstructionEffects {
  readonly writes: Write[];
  readonly kills: { readonly value: Slot; readonly path: KeyPath }[];
}

export interface Effects {
  readonly summary: Summary;
  readonly byInstruction: ReadonlyMap<Value, InstructionEffects>;
  /** Writes through one shared field that show in others, at whatever time they happen. */
  readonly sharedWrites: readonly Write[];
  /** The load steps that may give their own base, each with the instances in which it may. */
  readonly selfLoads?: ReadonlyMap<number, readonly number[]>;
  /** A limit has hidden an alias. */
  readonly overflowed: boolean;
  /** The values in which writes may show that had no room for them among their targets. */
  readonly hiddenValues: readonly Slot[];
}

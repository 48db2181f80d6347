import type { Action, Move, Tree } from "./tree.ts";

export const POLICIES = ["learned", "greedy"] as const;
export type PolicyName = (typeof POLICIES)[number];

/** The one that does better in `npm run bench:policy`. */
export const DEFAULT_POLICY: PolicyName = "learned";

export interface Situation {
  readonly tree: Tree;
  /** Fewer than all once the steps that are left are needed for the attempts that are left. */
  readonly allowed: readonly Action[];
  readonly validationsMade: number;
  readonly validationsLeft: number;
}

/** Gives the next step, or nothing to stop. */
export type Policy = (situation: Situation) => Move | undefined;

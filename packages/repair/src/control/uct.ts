/**
 * Tree search by UCT (Kocsis and Szepesvári, "Bandit based Monte-Carlo planning", 2006).
 *
 * - Selection: from the root, take the arm with the greatest upper bound, until it is a step that is still open.
 * - Expansion: `search` takes that step, which adds places to the tree or facts to a place.
 * - Evaluation: the learned values stand in for a roll-out, which would cost a test run.
 * - Backup: a place is worth its best arm, and not the mean of all, since no opponent or chance picks among them
 *   (MaxUCT: Keller and Helmert, "Trial-based heuristic tree search for finite horizon MDPs", 2013).
 */
import type { Policy, Situation } from "./policy.ts";
import { DIRECTIONS } from "./terrain.ts";
import { best, type Move, openActions, type Place } from "./tree.ts";
import { type ActionValues, expectationOf } from "./values.ts";

/** How far doubt counts against value. More spends further steps before each attempt. */
export const EXPLORATION = 1;
/** To give up with attempts left is itself a loss, so only steps that are expected to lose more are passed up. */
const VALUE_OF_STOPPING = -0.3;

export interface Arm {
  /** Of the best step at it or beneath it. */
  readonly value: number;
  readonly gain: number;
  readonly visits: number;
}

/** Either an open step, or a place with arms of its own. */
type Node = Arm & ({ readonly move: Move } | { readonly arms: readonly Node[] });

/** UCB1, with the spread of a reward that is won with the chance `gain`: a hopeless arm is not worth a visit. */
export function upperBound({ value, gain, visits }: Arm, visitsAbove: number, exploration: number): number {
  return value + exploration * Math.sqrt((gain * (1 - gain) * Math.log(visitsAbove + 2)) / (visits + 1));
}

/** Nothing if no step is open at the place or beneath it. */
function backedUp(values: ActionValues, situation: Situation, place: Place): Node[] {
  const open = openActions(place).filter((action) => situation.allowed.includes(action));
  const children = DIRECTIONS.flatMap((direction) => place.children[direction] ?? []);
  const arms: Node[] = [
    ...open.map((action) => {
      const { gain, loss } = expectationOf(values, { action, place });
      return { move: { action, place }, gain, value: gain - loss, visits: 0 };
    }),
    ...children.flatMap((child) => backedUp(values, situation, child)),
  ];
  const top = best(arms, ({ value }) => value);
  return top ? [{ value: top.value, gain: top.gain, visits: place.visits, arms }] : [];
}

function select(arms: readonly Node[], visits: number, exploration: number): Move | undefined {
  // An attempt is too dear to be made out of curiosity.
  const bound = (arm: Node) => (isAttempt(arm) ? arm.value : upperBound(arm, visits, exploration));
  const chosen = best(arms, bound);
  if (!chosen || "move" in chosen) return chosen?.move;
  return select(chosen.arms, chosen.visits, exploration);
}

const isAttempt = (node: Node): boolean => "move" in node && node.move.action === "validate";

export const uct =
  (values: ActionValues, exploration = EXPLORATION): Policy =>
  (situation) => {
    const { tree, validationsMade } = situation;
    const arms = tree.roots.flatMap((root) => backedUp(values, situation, root));
    if (validationsMade > 0 && arms.every(({ value }) => value < VALUE_OF_STOPPING)) return undefined;
    const visits = tree.roots.reduce((sum, root) => sum + root.visits, 0);
    const move = select(arms, visits, exploration);
    if (move?.action !== "validate") return move;
    // Once nothing is left to look at first, the attempt goes to the best place in the whole tree.
    const attempts = tree.roots.flatMap((root) => backedUp(values, { ...situation, allowed: ["validate"] }, root));
    return select(attempts, visits, 0);
  };

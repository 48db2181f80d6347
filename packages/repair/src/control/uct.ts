/**
 * Tree search by UCT (Kocsis and Szepesvári, "Bandit based Monte-Carlo planning", 2006).
 *
 * - Selection: from the root, take the arm with the greatest upper bound, until it is a step that is still open.
 * - Expansion: `search` takes that step, which adds places to the tree or facts to a place.
 * - Evaluation: the learned values stand in for a roll-out, which would cost a test run.
 * - Backup: a place is worth its best arm, and not the mean of all, since no opponent or chance picks among them
 *   (MaxUCT: Keller and Helmert, "Trial-based heuristic tree search for finite horizon MDPs", 2013).
 */
import type { Policy } from "./policy.ts";
import { DIRECTIONS } from "./terrain.ts";
import { type Action, best, type Move, openActions, type Place } from "./tree.ts";
import { type ActionValues, expectationOf } from "./values.ts";

/** How far doubt counts against value. More spends further steps before each attempt. */
const EXPLORATION = 0.25;
/** To give up with attempts left is itself a loss, so only steps that are expected to lose more are passed up. */
const VALUE_OF_STOPPING = -0.3;
/** All of a hub's would use up the steps. */
const NEIGHBOURS_BEFORE_A_REPEAT = 3;

export interface Arm {
  /** Of the best step at it or beneath it. */
  readonly value: number;
  readonly gain: number;
  readonly visits: number;
}

/** Either an open step, or a place with arms of its own. */
type Node = Arm & ({ readonly move: Move } | { readonly arms: readonly Node[] });

/** With no step, it is to stop. */
interface Choice {
  readonly move?: Move;
  readonly bound: number;
}

/** UCB1, with the spread of a reward that is won with the chance `gain`: a hopeless arm is not worth a visit. */
export function upperBound({ value, gain, visits }: Arm, visitsAbove: number, exploration: number): number {
  return value + exploration * Math.sqrt((gain * (1 - gain) * Math.log(visitsAbove + 2)) / (visits + 1));
}

const childrenOf = ({ children }: Place): Place[] => DIRECTIONS.flatMap((direction) => children[direction] ?? []);

/** Nothing if none of those actions is open at the place or beneath it. */
function backedUp(values: ActionValues, actions: readonly Action[], place: Place): Node[] {
  const open = openActions(place).filter((action) => actions.includes(action));
  const arms: Node[] = [
    ...open.map((action) => {
      const { gain, loss } = expectationOf(values, { action, place });
      return { move: { action, place }, gain, value: gain - loss, visits: 0 };
    }),
    ...childrenOf(place).flatMap((child) => backedUp(values, actions, child)),
  ];
  const top = best(arms, ({ value }) => value);
  return top ? [{ value: top.value, gain: top.gain, visits: place.visits, arms }] : [];
}

/** The step at the end of the arms with the greatest bounds, and the bound of the first of them. */
function select(arms: readonly Node[], visits: number, exploration: number): Choice | undefined {
  const chosen = best(arms, (arm) => upperBound(arm, visits, exploration));
  if (!chosen) return undefined;
  const move = "move" in chosen ? chosen.move : select(chosen.arms, chosen.visits, exploration)?.move;
  return { move, bound: upperBound(chosen, visits, exploration) };
}

const isLook = (action: Action): boolean => action !== "validate";

/** A failure says that the fault may be next door, and looking there is cheaper than a second attempt. */
function lookAround(values: ActionValues, place: Place, allowed: readonly Action[]): Move | undefined {
  const gainOf = (move: Move): number => expectationOf(values, move).gain;
  const inspections = childrenOf(place)
    .filter(({ isEditable }) => isEditable)
    .map((child): Move => ({ action: "inspect", place: child }))
    .sort((a, b) => gainOf(b) - gainOf(a))
    .slice(0, NEIGHBOURS_BEFORE_A_REPEAT);
  return [...DIRECTIONS.map((action) => ({ action, place })), ...inspections].find(
    (move) => allowed.includes(move.action) && openActions(move.place).includes(move.action),
  );
}

export const uct =
  (values: ActionValues, exploration = EXPLORATION): Policy =>
  ({ tree, allowed, validationsMade }) => {
    const visits = tree.roots.reduce((sum, root) => sum + root.visits, 0);
    const among = (isWanted: (action: Action) => boolean): Node[] =>
      tree.roots.flatMap((root) => backedUp(values, allowed.filter(isWanted), root));
    const choices = [
      // An attempt is too dear to be made out of doubt, so it competes by its value alone.
      select(
        among((action) => action === "validate"),
        visits,
        0,
      ),
      select(among(isLook), visits, exploration),
      validationsMade > 0 ? { bound: VALUE_OF_STOPPING } : undefined,
    ].filter((choice): choice is Choice => choice !== undefined);
    const move = best(choices, ({ bound }) => bound)?.move;
    const isRepeat = move?.action === "validate" && move.place.factor < 1;
    return (isRepeat && lookAround(values, move.place, allowed)) || move;
  };

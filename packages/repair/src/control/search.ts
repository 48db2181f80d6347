/** Takes a policy's steps on a terrain, within the budgets. */
import type { Outcome } from "./handover.ts";
import type { Policy } from "./policy.ts";
import { rewardOf } from "./reward.ts";
import type { Terrain } from "./terrain.ts";
import { ACTIONS, type Action, lineOf, type Move, type Place, type Start, Tree } from "./tree.ts";

export const DEFAULT_STEPS = 60;
export const DEFAULT_VALIDATIONS = 5;

export interface Step {
  /** From 1. */
  readonly step: number;
  readonly action: Action;
  /** The name within its file, and its `file:line`. */
  readonly function: string;
  readonly at: string;
  /** For a validation that got as far as the tests. */
  readonly reward?: number;
}

/** `stopped` if the policy saw nothing worth a step; `steps` and `validations` if that budget ran out. */
export type Ending = "fixed" | "stopped" | "steps" | "validations" | "aborted";

export interface Search {
  readonly terrain: Terrain;
  readonly suspects: readonly Start[];
  readonly policy: Policy;
  readonly steps: number;
  readonly validations: number;
  readonly signal?: AbortSignal;
  validate(focus: Place): Promise<Outcome | "untested" | "spent">;
  onStep?(step: Step): void;
}

/** A validation that got as far as the tests. */
export interface Attempt {
  readonly focus: Place;
  readonly edited: readonly Place[];
  readonly isFixed: boolean;
  readonly mendedShare: number;
  readonly reward: number;
}

export interface Walk {
  readonly ending: Ending;
  readonly steps: readonly Step[];
  readonly attempts: readonly Attempt[];
  readonly tree: Tree;
}

/** An attempt at a new place takes two steps. */
function allowedActions(tree: Tree, stepsLeft: number, validationsLeft: number): readonly Action[] {
  const places = [...tree.places.values()].filter(({ isEditable }) => isEditable);
  if (stepsLeft <= validationsLeft && places.some(({ inspection }) => inspection)) return ["validate"];
  return stepsLeft <= 2 * validationsLeft && places.length > 0 ? ["inspect", "validate"] : ACTIONS;
}

function attemptOf(terrain: Terrain, tree: Tree, focus: Place, outcome: Outcome): Attempt {
  const { places, statesDownstream } = terrain.reach(outcome.edited);
  const { isFixed, mendedShare } = outcome;
  const edited = places.length > 0 ? places.map((id) => tree.placeAt(id)) : [focus];
  return { focus, edited, isFixed, mendedShare, reward: rewardOf(outcome, statesDownstream) };
}

export async function search(options: Search): Promise<Walk> {
  const { terrain, policy, signal } = options;
  const tree = new Tree(terrain, options.suspects);
  const steps: Step[] = [];
  const attempts: Attempt[] = [];
  const end = (ending: Ending): Walk => ({ ending, steps, attempts, tree });
  const record = ({ action, place }: Move, reward?: number): void => {
    for (const one of lineOf(place)) one.visits++;
    const step = { step: steps.length + 1, action, function: place.name, at: place.at };
    steps.push(reward === undefined ? step : { ...step, reward });
    options.onStep?.(steps[steps.length - 1]);
  };

  for (let validationsMade = 0; validationsMade < options.validations; ) {
    if (signal?.aborted) return end("aborted");
    if (steps.length >= options.steps) return end("steps");
    const validationsLeft = options.validations - validationsMade;
    const allowed = allowedActions(tree, options.steps - steps.length, validationsLeft);
    const move = policy({ tree, allowed, validationsMade, validationsLeft });
    if (!move) return end("stopped");
    const { action, place } = move;
    if (action !== "validate") {
      if (action === "inspect") tree.inspect(place);
      else await tree.expand(place, action);
      record(move);
      continue;
    }
    const outcome = await options.validate(place);
    if (outcome === "spent") break;
    validationsMade++;
    const attempt = outcome === "untested" ? undefined : attemptOf(terrain, tree, place, outcome);
    const isProgress = attempt && attempt.mendedShare > Math.max(0, ...attempts.map((one) => one.mendedShare));
    if (attempt) attempts.push(attempt);
    record(move, attempt?.reward);
    if (attempt?.isFixed) return end("fixed");
    tree.noteFailure(place, isProgress ? attempt.edited : []);
  }
  return end("validations");
}

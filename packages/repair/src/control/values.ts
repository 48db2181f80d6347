/**
 * The value of a step is the reward to be expected of it: its gain less its loss. Each of the two is a logistic function
 * of the step's features, and is learned by stochastic gradient descent on the rewards that followed such steps.
 */
import { type Features, featuresOf } from "./features.ts";
import type { Action, Move } from "./tree.ts";

type Weights = Readonly<Record<string, number>>;

export const SIDES = ["gain", "loss"] as const;
type Side = (typeof SIDES)[number];

/** Where no trace shows what ran, the same features mean something else, so such steps have weights of their own. */
export const SETTINGS = ["traced", "untraced"] as const;
type Setting = (typeof SETTINGS)[number];

export type ActionValues = Readonly<Record<Setting, Readonly<Record<Action, Readonly<Record<Side, Weights>>>>>>;

/** What followed a step. With no `loss`, all that is known is what it would have gained. */
export interface Lesson {
  readonly setting: Setting;
  readonly action: Action;
  readonly features: Features;
  readonly gain: number;
  readonly loss?: number;
}

/** Small enough that one run does not undo the training, and large enough that some dozens outweigh it. */
const LEARNING_RATE = 0.03;

const ATTEMPT = { gain: { bias: -4.5, lead: 3.5 }, loss: { bias: -4 } };
const MOVE = { gain: { bias: -5, lead: 2.5 }, loss: { bias: -6 } };
const BY_LEAD = {
  inspect: { ...ATTEMPT, loss: MOVE.loss },
  validate: ATTEMPT,
  upstream: MOVE,
  downstream: { ...MOVE, gain: { ...MOVE.gain, callsOtherLanguage: 1 } },
};

/** With no trace the lead is all there is to go by, so an attempt is worth in proportion to it. */
const IN_PROPORTION = { bias: -1, doubt: -3.5 };

/** Before any learning, steps are worth what their leads are, much as for the greedy policy. */
export const UNTRAINED: ActionValues = {
  traced: BY_LEAD,
  untraced: {
    ...BY_LEAD,
    inspect: { ...BY_LEAD.inspect, gain: IN_PROPORTION },
    validate: { ...BY_LEAD.validate, gain: IN_PROPORTION },
  },
};

function settingOf({ action, place }: Move): Setting {
  const leavesTheTrace = action === "downstream" && place.inspection?.callsOtherLanguage;
  return place.spectrum && !leavesTheTrace ? "traced" : "untraced";
}

function estimate(weights: Weights, features: Features): number {
  let sum = 0;
  for (const name in features) sum += features[name] * (weights[name] ?? 0);
  return 1 / (1 + Math.exp(-sum));
}

export function expectationOf(values: ActionValues, move: Move): Record<Side, number> {
  const { gain, loss } = values[settingOf(move)][move.action];
  const features = featuresOf(move);
  const isAttempt = move.action === "inspect" || move.action === "validate";
  const factor = isAttempt ? move.place.factor : 1;
  return { gain: Math.min(1, factor * estimate(gain, features)), loss: estimate(loss, features) };
}

export function lessonOf(move: Move, outcome: Pick<Lesson, Side>): Lesson {
  return { setting: settingOf(move), action: move.action, features: featuresOf(move), ...outcome };
}

function nudged(weights: Weights, features: Features, target: number | undefined, rate: number): Weights {
  if (target === undefined) return weights;
  const error = target - estimate(weights, features);
  const changed = { ...weights };
  for (const name in features) changed[name] = (weights[name] ?? 0) + rate * error * features[name];
  return changed;
}

export function learn(values: ActionValues, lessons: readonly Lesson[], rate = LEARNING_RATE): ActionValues {
  const learned = { traced: { ...values.traced }, untraced: { ...values.untraced } };
  for (const { setting, action, features, gain, loss } of lessons) {
    const old = learned[setting][action];
    learned[setting][action] = {
      gain: nudged(old.gain, features, gain, rate),
      loss: nudged(old.loss, features, loss, rate),
    };
  }
  return learned;
}

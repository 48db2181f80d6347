/** Runs the arms of one `#if`, and joins their tokens and their macros. */
import { layOut } from "./arms.ts";
import { type Binding, conjoin, fork, narrow, negate } from "./bindings.ts";
import type { Alternative } from "./choice.ts";
import { conditionText, testOf } from "./condition.ts";
import type { Expander } from "./expander.ts";
import type { Oracle } from "./expression.ts";
import type { Facts } from "./facts.ts";
import { and, type Formula, not } from "./formula.ts";
import { cover, diagnostic, type Piece } from "./piece.ts";
import { isBalanced } from "./shapes.ts";
import { type Conditional, holdsCode, type Node } from "./source.ts";
import type { Arm } from "./token.ts";

/** The failure of more arms than this is not spelled out in the condition of `#else`. */
const MAX_NAMED_FAILURES = 8;

/** Joining every changed macro over every arm takes quadratic time, so a longer `#elif` chain is joined less exactly. */
const MAX_DENSE_ARMS = 32;

export interface Walker {
  readonly expander: Expander;
  readonly hasInclude: Oracle["hasInclude"];
  readonly arm: Arm | undefined;
  walk(nodes: readonly Node[]): void;
  /** Returns the first token of a macro call that the arm leaves open. */
  walkArm(nodes: readonly Node[], arm: Arm): Piece | undefined;
  /** Takes up a call that an arm left open, if its first token has been kept at or after `from`. */
  resumeCall(name: Piece | undefined, from: number): void;
}

/** An arm that may be taken. A missing `#else` is one with no nodes. */
interface Candidate {
  readonly test: Formula;
  readonly condition: string;
  readonly nodes: readonly Node[];
}

interface Outcome extends Alternative {
  readonly changes: ReadonlyMap<string, Binding>;
  readonly openCall: Piece | undefined;
}

const onlyFails = ({ nodes }: Candidate) => nodes.length > 0 && nodes.every((node) => node.kind === "error");

/** The last one is taken whenever the others are not. */
function candidatesOf(conditional: Conditional, walker: Walker): Candidate[] {
  const { facts } = walker.expander;
  const mark = facts.mark();
  const found: Candidate[] = [];
  const failure = () =>
    found.length > MAX_NAMED_FAILURES
      ? "none of the earlier conditions"
      : conjoin(found.map(({ condition }) => negate(condition)));
  let last: readonly Node[] = [];
  for (const branch of conditional.branches) {
    const test = testOf(conditional, branch, walker.expander, walker.hasInclude);
    const value = facts.decide(test);
    if (value === false) continue;
    if (value === true) {
      last = branch.nodes;
      break;
    }
    found.push({ test, condition: conditionText(branch.test ?? []), nodes: branch.nodes });
    facts.settle(test, false);
  }
  facts.undo(mark);
  found.push({ test: true, condition: failure(), nodes: last });
  return found.every(onlyFails) ? found.slice(-1) : found.filter((candidate) => !onlyFails(candidate));
}

/** Visits each candidate with the facts that hold inside it. */
function within<T>(
  candidates: readonly Candidate[],
  facts: Facts,
  visit: (candidate: Candidate, index: number) => T,
): T[] {
  const outer = facts.mark();
  const results = candidates.map((candidate, index) => {
    const mark = facts.mark();
    facts.settle(candidate.test, true);
    const result = visit(candidate, index);
    facts.undo(mark);
    facts.settle(candidate.test, false);
    return result;
  });
  facts.undo(outer);
  return results;
}

/** Forks only on the arms that change a name. It does not notice that every arm defines it. */
function joinSparsely(
  candidates: readonly Candidate[],
  outcomes: readonly Outcome[],
  { macros, facts }: Expander,
): void {
  let reached: Formula = true;
  for (const [index, { test, condition }] of candidates.entries()) {
    const taken = and(reached, test);
    reached = and(reached, not(test));
    if (typeof taken === "boolean") continue;
    for (const [name, binding] of outcomes[index].changes)
      macros.set(name, fork(taken, condition, binding, macros.get(name), facts));
  }
}

function joinMacros(candidates: readonly Candidate[], outcomes: readonly Outcome[], { macros, facts }: Expander): void {
  const changed = new Set<string>();
  for (const { changes } of outcomes) for (const name of changes.keys()) changed.add(name);
  if (changed.size === 0) return;
  const names = [...changed];
  const bindings = within(candidates, facts, (_, index) => {
    const { changes } = outcomes[index];
    return names.map((name) => (changes.has(name) ? changes.get(name) : narrow(macros.get(name), facts)));
  });
  for (const [column, name] of names.entries()) {
    let joined = bindings[candidates.length - 1][column];
    for (let i = candidates.length - 2; i >= 0; i--) {
      const { test, condition } = candidates[i];
      if (typeof test !== "boolean") joined = fork(test, condition, bindings[i][column], joined, facts);
    }
    macros.set(name, joined);
  }
}

export function runConditional(conditional: Conditional, walker: Walker): void {
  const candidates = candidatesOf(conditional, walker);
  if (candidates.length === 1) {
    walker.walk(candidates[0].nodes);
    return;
  }
  const { macros, facts, output, report } = walker.expander;
  const start = output.tokens.length;
  const group = { exhaustive: false };
  const alone = candidates.filter(({ nodes }) => holdsCode(nodes)).length === 1;
  const outcomes = within(candidates, facts, ({ nodes, condition }): Outcome => {
    const mark = macros.mark();
    const openCall = walker.walkArm(nodes, { parent: walker.arm, group, condition });
    const changes = macros.changesSince(mark);
    macros.undo(mark);
    // Most arms are whole statements with no rival. They stay where they are, however long and deeply nested.
    const stays = alone && !openCall && output.isWholeSince(start);
    return { tokens: stays ? [] : output.cut(start), condition, changes, openCall };
  });
  (candidates.length > MAX_DENSE_ARMS ? joinSparsely : joinMacros)(candidates, outcomes, walker.expander);

  // No test is likely if the likely arm holds only `#error`.
  const likely = Math.max(
    0,
    candidates.findIndex(({ test }) => facts.likely(test)),
  );
  const { only, skipped } = layOut(output, outcomes, likely, conditional.following, walker.arm);
  const kept = only ?? likely;
  group.exhaustive = only === undefined && outcomes.every(({ tokens }) => tokens.length > 0);
  if (only !== undefined && !outcomes.every(({ tokens }) => isBalanced(tokens))) {
    for (let i = 0; i <= kept; i++) facts.assume(candidates[i].test, i === kept);
  }
  for (const tokens of skipped) {
    const message = `This arm cannot be parsed with the rest, and is skipped: ${candidates[kept].condition} is assumed.`;
    report(diagnostic("info", "skipped-branch", message, cover(tokens[0].at, tokens[tokens.length - 1].at)));
  }
  walker.resumeCall(outcomes[kept].openCall, start);
}

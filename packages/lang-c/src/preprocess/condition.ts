/** Turns the test of an `#if` into a formula. */
import { type Binding, likelyLeaf, narrow } from "./bindings.ts";
import type { Expander } from "./expander.ts";
import { evaluate, type Oracle } from "./expression.ts";
import { atom, either, type Formula, idOf } from "./formula.ts";
import { hashPair, hashText } from "./hash.ts";
import { diagnostic, type Piece, spell } from "./piece.ts";
import { type Branch, type Conditional, holdsCode, type Node } from "./source.ts";
import { LIKELY_VALUES } from "./system.ts";

/** A test is evaluated for each definition of the uncertain macros in it. Past this, the likely ones must do. */
const MAX_CASES = 24;

/** The test as the user wrote it, but with `defined` in one spelling. */
export function conditionText(test: readonly Piece[]): string {
  return spell(test).replace(/\bdefined(?: ?\( ?([\p{ID_Continue}$]+) ?\)| ([\p{ID_Continue}$]+))/gu, "defined($1$2)");
}

function defines(nodes: readonly Node[], name: string): boolean {
  return nodes.some((node) =>
    node.kind === "conditional"
      ? node.branches.some((branch) => defines(branch.nodes, name))
      : node.kind === "define" && node.macro.name === name,
  );
}

/** Whether the branch is an include guard or gives a default: it asks `!defined(name)`, and defines it. */
function givesDefault(conditional: Conditional, branch: Branch, name: string): boolean {
  const test = branch.test ?? [];
  const negated = test.some(
    ({ text }, i) =>
      text === "!" && test[i + 1]?.text === "defined" && test[test[i + 2]?.text === "(" ? i + 3 : i + 2]?.text === name,
  );
  if (!negated || LIKELY_VALUES.has(name) || !defines(branch.nodes, name)) return false;
  return conditional.branches.every((other) => other === branch || !holdsCode(other.nodes));
}

export function testOf(
  conditional: Conditional,
  branch: Branch,
  expander: Expander,
  hasInclude: Oracle["hasInclude"],
): Formula {
  const { test } = branch;
  if (!test) return true;
  const { facts, macros } = expander;
  const outside = (name: string) => atom(hashText(`defined ${name}`), LIKELY_VALUES.has(name));
  const isDefined = (name: string, whole: Binding): Formula => {
    const binding = narrow(whole, facts);
    if (binding?.kind === "fork") {
      return either(binding.test, isDefined(name, binding.taken), isDefined(name, binding.otherwise));
    }
    if (binding) return binding.kind === "macro";
    return facts.decide(outside(name)) ?? (givesDefault(conditional, branch, name) ? false : outside(name));
  };
  const oracle: Oracle = {
    defined: (name) => isDefined(name, macros.test(name)),
    isUndefined: (name) => likelyLeaf(macros.test(name), facts) !== undefined || isDefined(name, undefined) === false,
    hasInclude,
  };

  let cases = 0;
  const byCases = (): Formula => {
    const tokens = expander.expandOperand(test, "condition");
    const split = expander.takeUndecided();
    if (split && ++cases <= MAX_CASES) {
      const [taken, otherwise] = [true, false].map((value) => {
        const mark = facts.mark();
        facts.settle(split, value);
        const result = byCases();
        facts.undo(mark);
        return result;
      });
      return either(split, taken, otherwise);
    }
    const formula = evaluate(tokens, oracle);
    if (formula === undefined && cases === 0) {
      const message = "This condition cannot be evaluated, and is taken as undecided.";
      expander.report(diagnostic("warning", "invalid-condition", message, branch.at));
    }
    if (formula !== undefined && !split) return formula;
    const id = hashPair(hashText(spell(test)), hashPair(idOf(split ?? false), idOf(formula ?? false)));
    return atom(id, facts.likely(formula ?? false));
  };
  return byCases();
}

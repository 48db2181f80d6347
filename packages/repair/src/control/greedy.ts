/** Takes the step with the best score of all that are open. It neither looks ahead nor learns. */
import type { Policy } from "./policy.ts";
import { best, leadBeyond, type Move, openActions } from "./tree.ts";

/** Such code can still be at fault, by being left out or by running at import. */
const NOT_RUN_BY_FAILING_TESTS = 0.1;

function scoreOf({ action, place }: Move): number {
  const weight = place.spectrum?.failing === 0 ? NOT_RUN_BY_FAILING_TESTS : 1;
  if (action === "inspect" || action === "validate") return weight * place.lead * place.factor;
  return weight * leadBeyond(place, action === "downstream" && place.inspection?.callsOtherLanguage === true);
}

export const greedy: Policy = ({ tree, allowed }) => {
  const moves = [...tree.places.values()].flatMap((place) => openActions(place).map((action) => ({ action, place })));
  return best(
    moves.filter(({ action }) => allowed.includes(action)),
    scoreOf,
  );
};

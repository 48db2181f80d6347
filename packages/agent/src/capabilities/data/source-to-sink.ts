import { LIMITS, SCOPES } from "@dtg/core";
import { capability, VALUE } from "../../ask/capability.ts";
import { counted } from "../../program/places.ts";
import { pathItems } from "../../program/steps.ts";
import { TEST_LIMITS, TestView } from "../../program/test-view.ts";
import { BUDGET } from "./reach.ts";

const SCOPE_TEXTS = {
  program: "every path of data in the program, calls matched to returns",
  call: "one call of the source's function; scope=program also follows it out to callers",
};

export const sourceToSink = capability({
  name: "source-to-sink",
  group: "data",
  means: "Whether a value, something computed from it or an object holding it reaches another, with the path.",
  useWhen: "You know both ends, and want to know if and how the data gets there.",
  proves: "found: the code has such a path. none: within the scope it has none.",
  doesNotProve: "That any run takes the path. A condition that only decides whether a step runs is no flow.",
  parameters: {
    from: VALUE,
    to: VALUE,
    scope: { type: "choice", choices: SCOPES, about: "one call of the source's function, or the whole program" },
    guesses: { type: "boolean", default: true, about: "also take steps that are only guessed" },
    budget: { ...BUDGET, default: LIMITS.searchBudget, most: 10 * LIMITS.searchBudget },
    ...TEST_LIMITS,
  },
  run(program, { from, to, scope, guesses, budget, ...limits }) {
    const { engine, records } = program.snapshot;
    const view = new TestView(program, limits);
    const sources = program.select(from, "from");
    const options = { budget, exercised: view.exercised, minConfidence: guesses ? undefined : ("inferred" as const) };
    const result = engine.flow(sources, program.select(to, "to"), options, scope);
    const verb = { found: "reaches", none: "does not reach", unknown: "was not seen to reach" }[result.verdict];
    const items = pathItems(program, result.paths[0] ?? [], view);
    const crossings = items.flatMap(({ crossing }) => crossing ?? []);
    const guessed = items.filter((item) => item.guessed).length;
    const finding = {
      verdict: result.verdict,
      summary: [
        `${from} ${verb} ${to}${items.length > 0 ? ` in ${counted(items.length, "step")}` : ""}`,
        ...(guessed > 0 ? [`${guessed} of them guessed`] : []),
        ...(crossings.length > 0 ? [`crossing ${crossings.join(", ")}`] : []),
      ].join(", "),
      scope: `${SCOPE_TEXTS[result.scope]}${guesses ? "" : "; guessed steps left out"}`,
      items,
      gaps: records.gaps(result),
    };
    return view.qualify(finding, sources);
  },
});

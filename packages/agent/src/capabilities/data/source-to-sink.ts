import { SCOPES } from "@dtg/core";
import { capability, VALUE } from "../../ask/capability.ts";
import { pathItems } from "../../program/steps.ts";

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
  },
  run(program, { from, to, scope }) {
    const { engine, records } = program.snapshot;
    const result = engine.flow(program.select(from, "from"), program.select(to, "to"), {}, scope);
    const verb = { found: "reaches", none: "does not reach", unknown: "was not seen to reach" }[result.verdict];
    return {
      verdict: result.verdict,
      summary: `${from} ${verb} ${to}`,
      scope: SCOPE_TEXTS[result.scope],
      items: pathItems(program, result.paths[0] ?? []),
      gaps: records.gaps(result),
    };
  },
});

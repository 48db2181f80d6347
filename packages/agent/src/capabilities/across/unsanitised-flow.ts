import { SCOPES } from "@dtg/core";
import { capability, VALUE } from "../../ask/capability.ts";
import { counted } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionsNamed } from "../../program/resolve.ts";
import { pathItems } from "../../program/steps.ts";
import { TEST_LIMITS, TestView } from "../../program/test-view.ts";

export const unsanitisedFlow = capability({
  name: "unsanitised-flow",
  group: "across",
  means: "Whether a value reaches another by a path that passes none of some sanitisers, with that path.",
  useWhen: "You know a source, a sink and what should clean the value between them.",
  proves: "found: a path goes round every sanitiser. none: within the scope no path does.",
  doesNotProve: "That a sanitiser is adequate. One that only tests the value, or cleans it in place, cuts no path.",
  parameters: {
    from: VALUE,
    to: VALUE,
    sanitisers: { type: "texts", required: true, about: "names of functions, or selectors of clean states" },
    scope: { type: "choice", choices: SCOPES, about: "one call of the source's function, or the whole program" },
    ...TEST_LIMITS,
  },
  run(program, { from, to, sanitisers, scope, ...limits }) {
    const { engine, records } = program.snapshot;
    const [sources, sinks] = [program.select(from, "from"), program.select(to, "to")];
    const clean = sanitisers.map((text) => cleanStates(program, text));
    const avoid = new Set(clean.flat());
    const view = new TestView(program, limits);
    const { exercised } = view;
    const result = engine.flow(sources, sinks, { avoid, exercised }, scope);
    const unused = sanitisers.filter((_, at) => clean[at].length === 0);
    const searched = [
      `${result.scope === "call" ? "one call of the source's function" : "the whole program"}, avoiding ${counted(avoid.size, "state")}`,
      ...unused.map((name) => `nothing calls ${name}`),
    ].join("; ");
    const common = { verdict: result.verdict, scope: searched, gaps: records.gaps(result) };
    const finding = (summary: string, path: readonly number[] = []) =>
      view.qualify({ ...common, summary, items: pathItems(program, path, view) }, sources);
    if (result.verdict === "found") return finding(`${from} reaches ${to} unsanitised`, result.paths[0]);
    if (result.verdict === "unknown") return finding(`${from} was not seen to reach ${to} unsanitised`);
    // No flow at all more likely means a wrong source or sink than a sound sanitiser.
    const plain = engine.flow(sources, sinks, { exercised }, result.scope);
    const summary =
      plain.verdict === "found"
        ? `every path from ${from} to ${to} is sanitised, as this one is`
        : `${from} was not seen to reach ${to} at all, so the sanitisers play no part`;
    return finding(summary, plain.paths[0]);
  },
});

/** A function's arguments count with its result, since it may write the clean value through a pointer. */
function cleanStates(program: Program, text: string): number[] {
  const { snapshot } = program;
  const name = text.trim().replace(/\(\)$/, "");
  if (/^[\p{L}_][\p{L}\p{N}_.]*$/u.test(name)) {
    const calls = snapshot.select("sanitisers", [`ret:${name}`, `arg:${name}`]).map(({ node }) => node);
    if (calls.length > 0 || functionsNamed(program, name).length > 0) return calls;
  }
  program.select(text, "sanitisers");
  return [...(snapshot.searchOptions({ avoid: text }).avoid ?? [])];
}

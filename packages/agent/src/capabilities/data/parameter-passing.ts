import { type Gap, NONE } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { type CallSite, type CallTarget, callSitesOf } from "../../program/call-sites.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { edgesInto, opOf, ownName, parametersOf, roleOf } from "../../program/states.ts";
import { argumentText } from "./call-arguments.ts";
import { gapsAtCall } from "./indirect-call-targets.ts";
import { landingsOf } from "./landings.ts";
import { CALL, distinct, few } from "./words.ts";

export const parameterPassing = capability({
  name: "parameter-passing",
  group: "data",
  means: "Which parameter takes each argument of a call, through *args, **kwargs and PyArg_ParseTuple too.",
  useWhen: "You suspect swapped or missing arguments, or want the C variable that a Python argument becomes.",
  proves: "Each argument may arrive where it is shown, and the parameters marked default are given nothing.",
  doesNotProve: "That the types fit, or which target runs. A spread of unknown length is shown wherever it may land.",
  parameters: { call: CALL },
  run(program, { call }) {
    const sites = program.index(callSitesOf).resolve(call);
    const callees = new Set(sites.flatMap(({ targets }) => targets.map(({ callee }) => program.functionName(callee))));
    const items = distinct(
      sites.flatMap((site) =>
        site.targets.flatMap((target) =>
          passingItems(program, site, target).map((item) =>
            callees.size > 1 ? { ...item, of: program.functionName(target.callee) } : item,
          ),
        ),
      ),
    );
    const calls = counted(new Set(sites.map(({ location }) => JSON.stringify(location))).size, "call");
    return {
      summary:
        callees.size > 0
          ? `${counted(items.length, "binding")} at ${calls} of ${few(callees).join(", ")}`
          : `${call} has no known target with source, so no parameters; call-arguments lists what is passed`,
      scope: "each target that has source, as far as its parameters and the variables that C parses them into",
      items,
      gaps: sites.flatMap((site): Gap[] => gapsAtCall(program, site)),
    };
  },
});

function passingItems(program: Program, site: CallSite, target: CallTarget): Item[] {
  const { edges, strings } = program.tables;
  const at = placeOf(site.location);
  const taken = new Set<number>();
  const written = site.arguments.map((argument): Item => {
    const landings = argument.node === NONE ? [] : landingsOf(program, argument, target);
    for (const { parameter } of landings) taken.add(parameter);
    const variables = landings.flatMap((landing) => landing.variables);
    const isGuessed = target.confidence === "guessed" || landings.some((landing) => landing.isGuessed);
    return {
      at,
      text: `${argumentText(argument)} → ${
        few(
          landings.map(({ name }) => name),
          8,
        ).join(", ") || "no parameter"
      }`,
      ...(variables.length > 0 && { into: few(variables) }),
      ...(isGuessed && { guessed: true }),
    };
  });
  const unwritten = parametersOf(program, target.callee).flatMap((parameter, position): Item[] => {
    if (taken.has(parameter)) return [];
    const name = ownName(program, parameter);
    const incoming = edgesInto(program, parameter);
    const passed = incoming.find((edge) => opOf(program, edge) === "pass" && target.links.includes(edges.link[edge]));
    if (passed === undefined) {
      const hasDefault = incoming.some((edge) => strings[edges.label[edge]] === "default");
      const isMade = position === 0 && !hasDefault && program.tables.functions[target.callee].owner !== NONE;
      if (isMade) return [{ at, text: `the new object → ${name}` }];
      return hasDefault ? [{ at, text: `its default → ${name}` }] : [];
    }
    const isEmptyPack =
      roleOf(program, edges.from[passed]) === "step" && /^<(kw)?args>$/.test(ownName(program, edges.from[passed]));
    return isEmptyPack ? [] : [{ at, text: `${position === 0 ? "the receiver" : "its default"} → ${name}` }];
  });
  return [...written, ...unwritten];
}

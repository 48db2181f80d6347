import { DtgError, NONE } from "@dtg/core";
import { capability } from "../../ask/capability.ts";
import { type CallArgument, type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { declaredType } from "../../program/states.ts";
import { landingsOf } from "./landings.ts";
import { CALL, distinct, few } from "./words.ts";

export const ARGUMENT = {
  type: "text",
  orNumber: true,
  about: "a position from 0 as written, a keyword or a parameter's name; all by default",
} as const;

export interface Chosen {
  readonly site: CallSite;
  readonly argument: CallArgument;
}

export function argumentText({ label, text, position }: CallArgument): string {
  return `${/^\**$/.test(label) ? label : `${label}=`}${text || `#${position}`}`;
}

/** It throws if `wanted` names none. */
export function chosenArguments(program: Program, sites: readonly CallSite[], wanted: string | undefined): Chosen[] {
  const all = sites.flatMap((site) =>
    site.arguments.filter(({ node }) => node !== NONE).map((argument) => ({ site, argument })),
  );
  if (wanted === undefined) return all;
  const name = wanted.trim().replace(/^#/, "");
  const namesOf = ({ site, argument }: Chosen): string[] => [
    argument.label,
    ...site.targets.flatMap((target) =>
      landingsOf(program, argument, target).flatMap((one) => [one.name, ...one.variables]),
    ),
  ];
  const chosen = all.filter((one) =>
    /^\d+$/.test(name) ? one.argument.position === Number(name) : namesOf(one).includes(name),
  );
  if (chosen.length > 0) return chosen;
  const offered = few(
    all.map(({ argument }) => `${argument.position} (${argumentText(argument)})`),
    8,
  );
  const advice = all.length > 0 ? `pass one of: ${offered.join(", ")}` : "it has none";
  throw new DtgError("no-match", `the call has no argument '${wanted}'; ${advice}`);
}

export const callArguments = capability({
  name: "call-arguments",
  group: "data",
  means: "The arguments of calls as written, with their types, constant values and parameters.",
  useWhen: "You want to know what is passed at a line, or at every call of a name.",
  proves: "These arguments are written there, and one with a constant always has that value.",
  doesNotProve: "That one with no constant varies. Receivers and defaults are not written, so see parameter-passing.",
  parameters: { call: CALL, argument: ARGUMENT },
  run(program, { call, argument: wanted }) {
    const sites = program.index(callSitesOf).resolve(call);
    const chosen = chosenArguments(program, sites, wanted);
    const callees = few(sites.map(({ written }) => written || "a computed callee"));
    const items = distinct(
      chosen.map(({ site, argument }) => {
        const { node, constant, text, bound, position } = argument;
        const type = declaredType(program, node);
        return {
          at: placeOf(site.location),
          text: argumentText(argument),
          ...(callees.length > 1 && { of: site.written }),
          position,
          ...(bound.length > 0 && { parameter: few(bound) }),
          ...(constant !== undefined && { constant }),
          ...(type && constant !== text && { type }),
        };
      }),
    );
    const calls = counted(new Set(sites.map(({ location }) => JSON.stringify(location))).size, "call");
    const constants = items.filter(({ constant }) => constant !== undefined).length;
    return {
      summary: `${counted(items.length, "argument")} at ${calls} of ${callees.join(", ")}; ${constants} constant`,
      scope: "calls written in code that can run; not operators or properties",
      items,
    };
  },
});

import { addTo, NONE } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { type CallArgument, type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { CheckedValue } from "../../program/checks.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { functionsNamed, resolveFunction } from "../../program/resolve.ts";
import { isWritten } from "../../program/stores.ts";

/** A habit is what this share of the calls do, and at least this many. The others are odd. */
const HABIT_SHARE = 0.75;
const FEWEST_FOR_HABIT = 3;
const OTHER_PLACES = 2;

interface Usage {
  readonly site: CallSite;
  readonly shape: string;
  readonly result: string;
  /** Each thing in which it may differ from the others, in words. */
  readonly traits: ReadonlyMap<string, string>;
}

export const apiUsage = capability({
  name: "api-usage",
  group: "across",
  means: "A function's calls, grouped by the shape of the arguments and the fate of the result, the odd ones first.",
  useWhen: "You want the usual way to call something, or the call that departs from it.",
  proves: "These calls are written so. An odd one differs from at least three quarters of all.",
  doesNotProve: "That the majority is right, or that a checked result is checked correctly.",
  parameters: {
    function: { type: "text", required: true, about: "a function of the project, or the name of an outside one" },
  },
  run(program, args) {
    const callee = functionsNamed(program, args.function).length > 0 ? resolveFunction(program, args.function) : NONE;
    const index = program.index(callSitesOf);
    const all = callee === NONE ? index.resolve(args.function) : index.of(callee);
    const sites = new Map(all.map((site) => [`${placeOf(site.location)}:${site.location.column}`, site]));
    const usages = [...sites.values()].map((site) => usageOf(program, site));
    const habits = habitsOf(usages);
    const groups = new Map<string, Usage[]>();
    const odd: Item[] = [];
    const item = ({ site, shape, result }: Usage): Item => ({
      at: placeOf(site.location),
      text: program.code(site.location),
      shape,
      result,
      ...(site.resolution === "guessed" && { guessed: true }),
    });
    for (const usage of usages) {
      const departures = [...habits].flatMap(([trait, { value, count }]) => {
        const own = usage.traits.get(trait);
        return own === undefined || own === value ? [] : `${count} of ${usages.length} ${value}`;
      });
      if (departures.length > 0) odd.push({ ...item(usage), odd: departures });
      else addTo(groups, `${usage.shape} ${usage.result}`, usage);
    }
    const usual = [...groups.values()]
      .sort((a, b) => b.length - a.length)
      .map((group): Item => {
        const also = group.slice(1, 1 + OTHER_PLACES).map(({ site }) => placeOf(site.location));
        return { ...item(group[0]), calls: group.length, ...(also.length > 0 && { also }) };
      });
    return {
      summary: `${args.function} has ${counted(usages.length, "call")}: ${odd.length} odd, and ${counted(usual.length, "group")} of others`,
      scope: "every written call that resolves to it; a result is followed within its function",
      // The commonest way comes first, since the odd ones are read against it.
      items: [...usual.slice(0, 1), ...odd, ...usual.slice(1)],
      gaps: callee === NONE ? [] : program.index(callGraphOf).hiddenCallers(callee),
    };
  },
});

function kindOf({ constant }: CallArgument): string {
  if (constant === undefined) return "_";
  return /^[-\d]/.test(constant) ? "number" : /["']/.test(constant) ? "text" : constant;
}

function usageOf(program: Program, site: CallSite): Usage {
  const isKeyword = ({ label }: CallArgument): boolean => label !== "" && !label.startsWith("*");
  const positional = site.arguments.filter((one) => !isKeyword(one));
  const keywords = site.arguments.filter(isKeyword).sort((a, b) => (a.label < b.label ? -1 : 1));
  const written = [
    ...positional.map((one) => one.label + kindOf(one)),
    ...keywords.map((one) => `${one.label}=${kindOf(one)}`),
  ];
  const result = fateOf(program, site.result);
  const traits = new Map([["count", `pass ${counted(site.arguments.length, "argument")}`]]);
  // A result that is returned is for the caller to check.
  if (result !== "returned") {
    traits.set("checked", result === "checked" ? "check the result" : "");
    traits.set("ignored", result === "ignored" ? "" : "use the result");
  }
  for (const one of site.arguments) {
    const name = isKeyword(one) ? one.label : `argument ${one.position}`;
    traits.set(name, one.constant === undefined ? "" : `pass a literal as ${name}`);
  }
  if (!site.arguments.some(({ label }) => label.startsWith("*")))
    traits.set("keywords", keywords.length > 0 ? `pass ${keywords.map(({ label }) => `${label}=`).join(", ")}` : "");
  return { site, shape: `(${written.join(", ")})`, result, traits };
}

function fateOf(program: Program, result: number): string {
  if (result === NONE) return "ignored";
  const value = new CheckedValue(program, result);
  if (value.tests.length > 0) return "checked";
  const uses = value.uses();
  if (uses.length === 0 && [...value.holders].some((state) => isWritten(program, state))) return "stored";
  if (uses.length === 0) return "ignored";
  return uses.every(({ isReturn }) => isReturn) ? "returned" : "used";
}

/** To take more care than the others is no oddity, so a trait whose usual value is empty makes no habit. */
function habitsOf(usages: readonly Usage[]): Map<string, { value: string; count: number }> {
  const values = new Map<string, string[]>();
  for (const { traits } of usages) for (const [trait, value] of traits) addTo(values, trait, value);
  const habits = new Map<string, { value: string; count: number }>();
  for (const [trait, all] of values) {
    const counts = new Map<string, number>();
    for (const value of all) counts.set(value, (counts.get(value) ?? 0) + 1);
    const [value, count] = [...counts].reduce((best, next) => (next[1] > best[1] ? next : best));
    if (value && count >= FEWEST_FOR_HABIT && count >= usages.length * HABIT_SHARE) habits.set(trait, { value, count });
  }
  if (habits.has("checked")) habits.delete("ignored");
  return habits;
}

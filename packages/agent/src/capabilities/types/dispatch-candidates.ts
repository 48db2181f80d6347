import { type Gap, NONE } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { type CallSite, callSitesOf } from "../../program/call-sites.ts";
import { classesOf } from "../../program/classes.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { callsThrough, functionItem, memberOf, overridersOf } from "./members.ts";

export const dispatchCandidates = capability({
  name: "dispatch-candidates",
  group: "types",
  means: "The functions that a method call, or a call through a struct's function pointer, may run.",
  useWhen: "You read `x.run()` or `p->run()` and need to know whose run it is.",
  proves: "One that is seen has a receiver that reaches the call; one that is not is only allowed by the types.",
  doesNotProve: "That a run picks any given one, or that outside code passes no other.",
  parameters: {
    call: { type: "text", required: true, about: "a call: FILE:LINE, NAME@FILE:LINE, or NAME for all its calls" },
  },
  run(program, { call }) {
    const all = program.index(callSitesOf).resolve(call);
    // A line's other calls are not meant if it has one that dispatches.
    const dispatching = all.filter((site) => isDispatched(program, site));
    const sites = dispatching.length > 0 ? dispatching : all;
    const items = new Map<number, Item>();
    const targets = sites.flatMap((site) => site.targets.map((target) => ({ ...target, site })));
    for (const { callee, confidence, site } of targets.sort(
      (a, b) => Number(a.confidence === "guessed") - Number(b.confidence === "guessed"),
    )) {
      const [from, to] = [site.caller, callee].map((row) => (row === NONE ? "" : program.languageOf(row)));
      if (items.has(callee)) continue;
      items.set(callee, {
        ...functionItem(program, callee),
        ...(confidence === "guessed" ? { guessed: true } : { seen: true }),
        ...(from !== to && { crossing: `${from}→${to}` }),
      });
    }
    const reached = items.size;
    for (const row of allowedByTypes(program, sites))
      if (!items.has(row)) items.set(row, { ...functionItem(program, row), seen: false });
    const outside = sites
      .filter(({ targets }) => targets.length === 0)
      .flatMap(({ names, location }) => names.map((name) => [name, location] as const));
    const outsideItems = [...new Map(outside)].map(([name, location]) => ({
      at: placeOf(location),
      text: name,
      outside: true,
    }));
    const written = [...new Set(sites.map((site) => site.written))].slice(0, 3).join(", ");
    const more = items.size > reached ? `; the types allow ${items.size - reached} more` : "";
    return {
      summary: `${written} may run ${counted(reached, "function")} of the project${more}`,
      scope: `${counted(sites.length, "call")}: the receivers that reach them, then other subclasses and other values of the member`,
      items: [...items.values(), ...outsideItems],
      gaps: sites.flatMap((site) => gapsAt(program, site)),
    };
  },
});

function memberCalled(
  { tables: { members, calls, strings } }: Program,
  { row }: CallSite,
): { owner: number; name: string } | undefined {
  const use = members.span.indexOf(calls.span[row]);
  return use < 0 ? undefined : { owner: members.class[use], name: strings[members.name[use]] };
}

function isDispatched(program: Program, site: CallSite): boolean {
  const { links } = program.tables;
  const isPicked = site.targets.some((target) => target.links.some((link) => links.owner[link] !== NONE));
  return (
    isPicked || site.targets.length > 1 || site.resolution === "unresolved" || memberCalled(program, site) !== undefined
  );
}

function allowedByTypes(program: Program, sites: readonly CallSite[]): number[] {
  const { links } = program.tables;
  const members = sites.flatMap((site) => {
    const own = memberCalled(program, site);
    if (own) return [own];
    // A receiver whose exact class is known leaves no choice.
    const isOpen = (link: number): boolean => links.owner[link] !== NONE && links.receiver[link] < 0;
    return site.targets
      .filter((target) => target.confidence !== "guessed" && target.links.some(isOpen))
      .flatMap(({ callee }) => memberOf(program, callee) ?? []);
  });
  return [...new Map(members.map((member) => [`${member.owner} ${member.name}`, member])).values()].flatMap((member) =>
    program.index(classesOf).kindOf(member.owner) === "struct"
      ? callsThrough(program, member).flatMap(({ targets }) => targets.map(({ callee }) => callee))
      : overridersOf(program, member).flatMap(({ functions }) => functions),
  );
}

function gapsAt(program: Program, { caller, location, resolution, written, names }: CallSite): Gap[] {
  if (caller === NONE || (resolution !== "unresolved" && resolution !== "guessed" && names.length > 0)) return [];
  const known = program
    .index(callGraphOf)
    .hiddenCallees(caller)
    .filter((gap) => placeOf(gap.location) === placeOf(location));
  return known.length > 0
    ? known
    : [{ reason: "unresolved-call", location, message: `not all that ${written} may be is known` }];
}

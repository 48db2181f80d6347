import { type Gap, lastSegment, NONE } from "@dtg/core";
import { capability, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { type CallSite, callSitesOf, spelling } from "../../program/call-sites.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { ownName, roleOf, statesOf } from "../../program/states.ts";
import { CALL, distinct, few } from "./words.ts";

export const indirectCallTargets = capability({
  name: "indirect-call-targets",
  group: "data",
  means: "The functions that a call through a pointer, a variable, a table or a receiver may run.",
  useWhen: "The text of a call does not say which function it runs.",
  proves: "Each target that is not guessed is a value that may reach the callee there.",
  doesNotProve: "That each is called in some run. With a gap there may be more.",
  parameters: { call: CALL },
  run(program, { call }) {
    const all = program.index(callSitesOf).resolve(call);
    const indirect = all.filter((site) => !isDirect(site) || isOpen(program, site));
    const sites = indirect.length > 0 ? indirect : all;
    const isSeveral = new Set(sites.map(spelling)).size > 1;
    const items = distinct(
      sites.flatMap((site) =>
        targetItems(program, site).map((item) => (isSeveral ? { ...item, call: spelling(site) } : item)),
      ),
    );
    const gaps = sites.flatMap((site) => [...gapsAtCall(program, site), ...openCallee(program, site)]);
    const names = [...new Set(items.map(({ text }) => text))];
    const written = few(sites.map((site) => site.written || program.text(site.location))).join(", ");
    const targets = `${counted(names.length, "target")}: ${few(names).join(", ")}`;
    return {
      verdict: items.length > 0 ? "found" : "unknown",
      summary: `${written} has ${names.length > 0 ? targets : "no known target"}${gaps.length > 0 && names.length > 0 ? "; there may be more" : ""}`,
      scope: "every value that may reach the callee, from the whole project",
      items,
      gaps,
    };
  },
});

/** What the linker reported of one call. */
export function gapsAtCall(program: Program, { caller, location }: CallSite): Gap[] {
  if (caller === NONE) return [];
  const hidden = program.index(callGraphOf).hiddenCallees(caller);
  return hidden.filter((gap) => gap.location.line === location.line && gap.location.column === location.column);
}

function isDirect({ written, names, targets, resolution }: CallSite): boolean {
  const isSure = ["exact", "modelled", "outside"].includes(resolution);
  return isSure && targets.length <= 1 && names.some((name) => lastSegment(name) === lastSegment(written));
}

function targetItems(program: Program, site: CallSite): Item[] {
  const { targets, names, location, resolution, written } = site;
  const own = targets.map(({ callee, confidence }) => ({
    at: placeOf(program.functionLocation(callee)),
    text: program.functionName(callee),
    ...(confidence === "guessed" && { guessed: true }),
  }));
  // A class, or the name under which C offers a function, is only another name for one of the above.
  const isOwn = (name: string): boolean =>
    own.some(({ text }) => text === name || text.startsWith(`${name}.`)) ||
    program.tables.bindings.some((row) => name.endsWith(`.${row.name}`) && own.some(({ text }) => text === row.symbol));
  // A call of an unknown value goes by the name that is written.
  const others = names.filter((name) => !isOwn(name) && !(name === written && isOpen(program, site)));
  return [
    ...own,
    ...others.map((text) => {
      const type = program.tables.classes.find(({ name }) => name === text);
      if (type) return { at: placeOf(type.location), text };
      return { at: placeOf(location), text, outside: true, ...(resolution === "guessed" && { guessed: true }) };
    }),
  ];
}

function isOpen(program: Program, { caller, written }: CallSite): boolean {
  const { nodes, descriptions } = program.tables;
  return (caller === NONE ? [] : statesOf(program, caller))
    .filter((node) => roleOf(program, node) === "value" && ownName(program, node) === written)
    .some((node) => descriptions.open[nodes.description[node]] === 1);
}

/** A callee that outside code may choose is no gap to a flow, which takes it for outside code, but it is one here. */
function openCallee(program: Program, site: CallSite): Gap[] {
  if (site.names.length > 0 && !isOpen(program, site)) return [];
  const message = `${site.written || "the callee"} may be something from outside the project`;
  return [{ reason: "open-value", location: site.location, message }];
}

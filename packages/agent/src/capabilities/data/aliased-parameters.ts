import { addTo, LINK_KINDS, NONE, spanLocation } from "@dtg/core";
import { capability, FUNCTION, type Item } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { callSitesOf } from "../../program/call-sites.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import { edgesInto, opOf, ownName, parametersOf, whole } from "../../program/states.ts";
import { landingsOf } from "./landings.ts";
import { objectKind, openGaps, pointsToOf } from "./objects.ts";
import { distinct, few } from "./words.ts";

/** A state of a caller, and the name under which the callee has it. */
interface Given {
  readonly name: string;
  readonly node: number;
}

export const aliasedParameters = capability({
  name: "aliased-parameters",
  group: "data",
  means: "The calls that may give a function one object as two of its parameters.",
  useWhen: "A function writes through one parameter and reads another, and may assume that they differ.",
  proves: "none: no call in the project passes one object twice. Numbers and text do not count.",
  doesNotProve: "That they are one object at that moment, or that one does not hold the other.",
  parameters: { function: FUNCTION },
  run(program, { function: wanted }) {
    const { links } = program.tables;
    const owner = resolveFunction(program, wanted);
    const calls = [...givenByLink(program, owner)]
      .map(([link, given]) => ({ location: spanLocation(program.tables, links.span[link]), given }))
      .sort((a, b) => byPlace(a.location, b.location));
    const found: Item[] = [];
    const undecided: number[] = [];
    for (const { location, given } of calls) {
      const same = new Set<string>();
      for (const [a, b] of pairsOf(given.filter(({ node }) => canChange(program, node)))) {
        const verdict = a.name === b.name ? "none" : program.snapshot.engine.alias([whole(a.node)], [whole(b.node)]);
        if (verdict === "unknown") undecided.push(a.node, b.node);
        if (verdict === "found") same.add(`${a.name} = ${b.name}`);
      }
      if (same.size > 0) found.push({ at: placeOf(location), text: program.code(location), same: [...same] });
    }
    const items = distinct(found);
    // Callers outside the project show as parameters that are open, or that hold a stand-in.
    const changeable = parametersOf(program, owner).filter((node) => canChange(program, node));
    const exposed = changeable.filter((node) => {
      const { open, objects } = pointsToOf(program, [whole(node)]);
      return open.length > 0 || objects.some((row) => objectKind(program, row) === "stand-in");
    });
    const gaps = [
      ...openGaps(program, pointsToOf(program, undecided.map(whole)).open),
      ...(exposed.length > 1 ? openGaps(program, exposed.map(whole)) : []),
      ...(changeable.length > 1 ? program.index(callGraphOf).hiddenCallers(owner) : []),
    ];
    const name = program.functionName(owner);
    const pairs = few(items.flatMap(({ same }) => same ?? []).map(String)).join(", ");
    const where = counted(new Set(items.map(({ at }) => at)).size, "call");
    return {
      verdict: items.length > 0 ? "found" : gaps.length > 0 ? "unknown" : "none",
      summary:
        items.length > 0 ? `${name} may get ${pairs}, at ${where}` : `no known call gives ${name} an object twice`,
      scope: `${counted(calls.length, "call")} with arguments in the project, each by itself`,
      items,
      gaps,
    };
  },
});

const pairsOf = <T>(all: readonly T[]): [T, T][] =>
  all.flatMap((a, at) => all.slice(at + 1).map((b): [T, T] => [a, b]));

/** False for numbers, text and null, which may be passed twice with no harm. */
function canChange(program: Program, node: number): boolean {
  const { objects, open, isScalar } = pointsToOf(program, [whole(node)]);
  return !isScalar && (open.length > 0 || objects.some((row) => objectKind(program, row) !== "constant"));
}

function givenByLink(program: Program, owner: number): Map<number, Given[]> {
  const { edges, links } = program.tables;
  const byLink = new Map<number, Given[]>();
  for (const parameter of parametersOf(program, owner)) {
    for (const edge of edgesInto(program, parameter)) {
      if (opOf(program, edge) === "pass" && LINK_KINDS[links.kind[edges.link[edge]]] === "call")
        addTo(byLink, edges.link[edge], { name: ownName(program, parameter), node: edges.from[edge] });
    }
  }
  // What is packed into a tuple or a dict enters by no edge of its own.
  for (const site of program.index(callSitesOf).of(owner)) {
    for (const target of site.targets.filter(({ callee }) => callee === owner)) {
      for (const argument of site.arguments.filter(({ node, label }) => node !== NONE && !label.startsWith("*"))) {
        if (argument.bound.length > 0) continue;
        for (const { name, variables } of landingsOf(program, argument, target).slice(0, 1))
          addTo(byLink, target.links[0], { name: variables[0] ?? name, node: argument.node });
      }
    }
  }
  return byLink;
}

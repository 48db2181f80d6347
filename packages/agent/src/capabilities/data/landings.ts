/** Where an argument arrives in a callee. Tuples and dicts that pack it on the way are followed by part. */
import { type Arrival, listAt, NONE } from "@dtg/core";
import type { CallArgument, CallTarget } from "../../program/call-sites.ts";
import { byPlace } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { isNamed, kindOf, opOf, ownName, partText, roleOf, whole } from "../../program/states.ts";
import { firstArrivals, isGuessed } from "./reach.ts";

/** Search states. Packing and parsing take a few steps, and what lies beyond them is not wanted. */
const BUDGET = 1500;

export interface Landing {
  readonly parameter: number;
  /** The parameter's, with the part that holds the argument: `size`, `args[0]` or `kwargs["mode"]`. */
  readonly name: string;
  /** The variables into which C takes it out of that part. */
  readonly variables: readonly string[];
  readonly isGuessed: boolean;
}

export function landingsOf(program: Program, { node: start }: CallArgument, target: CallTarget): Landing[] {
  const { nodes, edges } = program.tables;
  const admits = (edge: number, node: number): boolean => {
    if (kindOf(program, edges.from[edge]) === "parameter") return false;
    if (edges.link[edge] !== NONE) return opOf(program, edge) === "pass" && target.links.includes(edges.link[edge]);
    return roleOf(program, node) === "step" && nodes.anchor[node] === nodes.anchor[start];
  };
  const { arrivals } = program.snapshot.engine.spread([whole(start)], "downstream", { budget: BUDGET, admits });
  const landings = new Map<string, Landing>();
  for (const arrival of arrivals) {
    const { node, part, witness } = arrival;
    const name = ownName(program, node) + partText(program, part);
    if (kindOf(program, node) !== "parameter" || landings.has(name)) continue;
    const isParsed = part.length > 0 && program.languageOf(target.callee) === "c";
    const parsed = isParsed ? parsedInto(program, arrival) : [];
    landings.set(name, {
      parameter: node,
      name,
      variables: parsed.map((one) =>
        nodes.function[one.node] === target.callee ? ownName(program, one.node) : program.stateName(one.node),
      ),
      isGuessed: [witness, ...parsed.map((one) => one.witness)].some((path) => isGuessed(program, path())),
    });
  }
  return [...landings.values()].sort((a, b) => nodes.anchor[a.parameter] - nodes.anchor[b.parameter]);
}

/** The first named states that hold an argument once it has been taken out of its pack. */
function parsedInto(program: Program, { node, part }: Arrival): Arrival[] {
  const { edges, transfers, functions, lists, nodes, strings } = program.tables;
  const spread = program.snapshot.engine.spread([{ node, path: part }], "downstream", {
    budget: BUDGET,
    staysInCall: true,
  });
  const packs = listAt(lists, functions[nodes.function[node]].parameters).map((name) => strings[name]);
  const isVariable = (state: number): boolean => isNamed(program, state) && !packs.includes(ownName(program, state));
  const found = firstArrivals(spread).filter((arrival) => {
    if (!isVariable(arrival.node)) return false;
    const path = arrival.witness();
    const opening = path.findIndex((edge) => transfers[edges.transfer[edge]].pop?.length);
    return opening >= 0 && !path.slice(opening, -1).some((edge) => isVariable(edges.to[edge]));
  });
  found.sort(
    (a, b) =>
      byPlace(program.stateLocation(a.node), program.stateLocation(b.node)) || nodes.part[a.node] - nodes.part[b.node],
  );
  return [...new Map(found.map((arrival) => [program.stateName(arrival.node), arrival])).values()];
}

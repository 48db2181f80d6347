import { type Location, NONE, type ObjectKind } from "@dtg/core";
import { capability, FUNCTION } from "../../ask/capability.ts";
import { callGraphOf } from "../../program/call-graph.ts";
import { isReload } from "../../program/carried.ts";
import { byPlace, counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { resolveFunction } from "../../program/resolve.ts";
import {
  edgesInto,
  edgesOutOf,
  isCell,
  isNamed,
  kindOf,
  opOf,
  ownName,
  roleOf,
  statesOf,
  whole,
} from "../../program/states.ts";
import { edgeLocation } from "../../program/steps.ts";
import { objectKind, pointsToOf } from "./objects.ts";
import { isGuessed } from "./reach.ts";
import { distinct } from "./words.ts";

/** Naming one of these reads a global, but no reader means that. */
const CODE: readonly ObjectKind[] = ["function", "method", "class", "module", "outside"];

interface Access {
  readonly is: "load" | "store";
  readonly location: Location;
  readonly text: string;
  readonly details?: { readonly global?: true; readonly by?: string; readonly guessed?: true };
}

export const loadsStores = capability({
  name: "loads-stores",
  group: "data",
  means: "The fields, elements, pointees and globals that a function reads and writes, and what its calls change.",
  useWhen: "You want a function's effects on memory, or what it depends on besides its arguments.",
  proves: "The function's code has each access. A store with `by` is a change that a call may make.",
  doesNotProve: "That each runs, or what its callees read.",
  parameters: {
    function: FUNCTION,
    only: { type: "choice", choices: ["load", "store"], about: "one kind of access" },
  },
  run(program, { function: wanted, only }) {
    const owner = resolveFunction(program, wanted);
    const accesses = statesOf(program, owner)
      .flatMap((node) => accessesAt(program, node))
      .sort((a, b) => a.location.line - b.location.line || a.is.localeCompare(b.is) || byPlace(a.location, b.location));
    const all = distinct(
      accesses.map(({ is, location, text, details }) => ({ at: placeOf(location), text, is, ...details })),
    );
    const counts = (only ? [only] : ["load", "store"]).map((kind) =>
      counted(all.filter(({ is }) => is === kind).length, kind),
    );
    return {
      summary: `${program.functionName(owner)} has ${counts.join(" and ")}`,
      scope: "the function's own body, in source order; reads of functions, classes and modules are left out",
      items: all.filter(({ is }) => !only || is === only),
      gaps: program.index(callGraphOf).hiddenCallees(owner),
    };
  },
});

function accessesAt(program: Program, node: number): Access[] {
  const { edges, nodes, strings } = program.tables;
  const role = roleOf(program, node);
  const isShared = (state: number): boolean => nodes.function[state] === NONE;
  const written = (is: Access["is"], edge: number): Access => {
    const location = edgeLocation(program, edge);
    return { is, location, text: program.text(location) || strings[edges.label[edge]] };
  };
  const shared = (is: Access["is"], edge: number, cell: number): Access => ({
    is,
    location: edgeLocation(program, edge),
    text: ownName(program, cell),
    ...(kindOf(program, cell) === "global" && { details: { global: true } }),
  });
  const incoming = edgesInto(program, node).flatMap((edge): Access[] => {
    const [op, from] = [opOf(program, edge), edges.from[edge]];
    if (isCell(program, from) || isCell(program, node) || isReload(program, edge)) return [];
    if (op === "load" && role === "value" && kindOf(program, node) !== "call-result") {
      if (isCode(program, node)) return [];
      if (isShared(from)) return [shared("load", edge, from)];
      const load = written("load", edge);
      // A loop or an unpacking reads an element where only the name that takes it is written.
      const isTaken =
        kindOf(program, node) === "local" &&
        load.text === ownName(program, node) &&
        load.text !== ownName(program, from);
      return [isTaken ? { ...load, text: program.code(load.location) } : load];
    }
    if (op === "store" && role === "written") return [written("store", edge)];
    const isOwnStore = roleOf(program, from) === "written" && kindOf(program, from) === "field";
    if (role !== "changed" || op === "keep" || isOwnStore || !isNamed(program, node)) return [];
    const { location, text } = written("store", edge);
    const details = { by: text, ...(isGuessed(program, [edge]) && ({ guessed: true } as const)) };
    return [{ is: "store", location, text: ownName(program, node), details }];
  });
  const outgoing = edgesOutOf(program, node).filter(
    (edge) => opOf(program, edge) === "store" && isShared(edges.to[edge]) && role !== "written",
  );
  return [...incoming, ...outgoing.map((edge) => shared("store", edge, edges.to[edge]))];
}

function isCode(program: Program, node: number): boolean {
  const { objects, open } = pointsToOf(program, [whole(node)]);
  if (kindOf(program, node) === "field" && program.languageOf(program.tables.nodes.function[node]) === "c")
    return false;
  return open.length === 0 && objects.length > 0 && objects.every((row) => CODE.includes(objectKind(program, row)));
}

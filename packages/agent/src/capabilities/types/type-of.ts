import { addTo, EDGE_OP_NAMES, type Key, listAt, NODE_ROLES, NONE, type Selection } from "@dtg/core";
import { capability, VALUE } from "../../ask/capability.ts";
import { clipped } from "../../ask/tokens.ts";
import { counted, placeOf } from "../../program/places.ts";
import type { Program } from "../../program/program.ts";
import { crossingOf } from "../../program/steps.ts";

const UNKNOWN = "unknown";
/** Of the types in a summary, and of the constraints of an item. */
const MOST_SHOWN = 4;

export const typeOf = capability({
  name: "type-of",
  group: "types",
  means: "The declared or inferred type of each state of a value, with what is known of it there.",
  useWhen: "You need to know what a variable, parameter, result or field may be.",
  proves: "The code declares that type, or values of it reach the state.",
  doesNotProve: "That no other type arrives: Python does not enforce annotations, and C has casts.",
  parameters: { value: VALUE },
  run(program, { value }) {
    const { nodes, lists, strings } = program.tables;
    const states = new Map<string, Selection[]>();
    // Changing an object makes a new state of it, but gives it no other type.
    for (const selection of program.select(value, "value"))
      addTo(
        states,
        JSON.stringify([program.stateName(selection.node), typeAt(program, selection), constraintsOf(selection)]),
        selection,
      );
    function constraintsOf({ node, path }: Selection): string[] {
      return path.length > 0
        ? []
        : listAt(lists, nodes.constraints[node])
            .slice(-MOST_SHOWN)
            .map((text) => clipped(strings[text], 60));
    }
    const firsts = [...states.values()].map(([first]) => first);
    const items = firsts.map((selection) => {
      const [known, given] = [constraintsOf(selection), typesAcrossBridge(program, selection)];
      return {
        at: placeOf(program.stateLocation(selection.node)),
        text: program.stateName(selection.node) + selection.path.map((key) => program.tables.keys.text(key)).join(""),
        type: typeAt(program, selection),
        ...(given.length > 0 && { inPython: given }),
        ...(known.length > 0 && { known }),
      };
    });
    const types = [...new Set(items.map(({ type }) => type))];
    const more = types.length > MOST_SHOWN ? `, or ${counted(types.length - MOST_SHOWN, "other")}` : "";
    return {
      summary: `${value} is ${types
        .slice(0, MOST_SHOWN)
        .map((type) => (type === UNKNOWN ? "of unknown type" : type))
        .join(", or ")}${more}`,
      scope:
        "declarations, and the objects that the whole program lets reach each state; states that agree are shown once",
      items,
      gaps: firsts
        .filter((_, at) => items[at].type === UNKNOWN)
        .map(({ node }) => ({
          reason: "unknown-type",
          location: program.stateLocation(node),
          message: "it has no declared type, and what reaches it is unknown or of too many types",
        })),
    };
  },
});

function typeAt(program: Program, { node, path }: Pick<Selection, "node" | "path">): string {
  const { nodes, descriptions, texts, schemas, keys } = program.tables;
  let described = [nodes.description[node]];
  for (const [at, key] of path.entries()) {
    const info = keys.info(key);
    const name = at === path.length - 1 && "name" in info ? info.name : undefined;
    const declared = described.map(
      (one) => schemas[descriptions.schema[one]]?.fields.find((field) => field.name === name)?.type,
    );
    if (declared.length > 0 && declared.every(Boolean)) return [...new Set(declared)].join(" | ");
    described = heldUnder(program, described, key);
  }
  const types = described.map(
    (one) => texts[descriptions.type[one]] ?? schemas[descriptions.schema[one]]?.name ?? UNKNOWN,
  );
  return [...new Set(types)].sort().join(" | ") || UNKNOWN;
}

function heldUnder({ tables }: Program, described: readonly number[], key: Key): number[] {
  const { descriptions, objectSets, heap, keys } = tables;
  const objects = new Set(described.flatMap((one) => listAt(objectSets, descriptions.objects[one])));
  const held = new Set<number>();
  for (let at = 0; at < heap.length; at += 3)
    if (objects.has(heap[at]) && keys.overlap(heap[at + 1], key)) held.add(heap[at + 2]);
  return [...held];
}

/** C declares every object a `PyObject *`. What Python passes as it is for such a parameter says more. */
function typesAcrossBridge(program: Program, { node, path }: Selection): string[] {
  const { edges, nodes, transfers } = program.tables;
  if (path.length > 0 || nodes.function[node] === NONE || program.languageOf(nodes.function[node]) !== "c") return [];
  const { inStart, inEdges } = program.snapshot.engine.adjacency;
  const isWhole = (edge: number): boolean => Object.keys(transfers[edges.transfer[edge]]).length === 0;
  const into = (target: number): number[] =>
    [...inEdges.subarray(inStart[target], inStart[target + 1])].filter(isWhole);
  const crossings = into(node).filter((edge) => EDGE_OP_NAMES[edges.op[edge]] === "pass" && crossingOf(program, edge));
  const sources = new Set(crossings.map((edge) => edges.from[edge]));
  const types = new Set<string>();
  for (const source of sources) {
    const type = typeAt(program, { node: source, path: [] });
    // The bridge's own steps have no type, but the argument before them has.
    const isStep = type === UNKNOWN && NODE_ROLES[nodes.role[source]] === "step";
    if (isStep) for (const edge of into(source)) sources.add(edges.from[edge]);
    else types.add(type);
  }
  return [...types].sort();
}

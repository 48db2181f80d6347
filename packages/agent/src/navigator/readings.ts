/** The actions that look closely at a state or a step, and change nothing. */
import { NONE, type Position } from "@dtg/core";
import { type Capability, capability, type Finding, type Item } from "../ask/capability.ts";
import { isIdle } from "../program/carried.ts";
import { counted, placeOf } from "../program/places.ts";
import type { Program } from "../program/program.ts";
import { runtimeSteps, seenAt } from "../program/runs.ts";
import { crossingOf, edgeLocation } from "../program/steps.ts";
import type { Annotations } from "./annotations.ts";
import { nameOf } from "./show.ts";
import { EDGE, edgesAt, STATE, statesAt } from "./targets.ts";
import type { Walk } from "./walk.ts";

/** Of an operation that spans more, such as a literal table, the start is enough. */
const MOST_LINES = 8;
const MOST_FIELDS = 16;

const gone = (summary: string): Finding => ({ summary, scope: "no search", items: [] });

export const inspectData = (walk: Walk): Capability =>
  capability({
    name: "inspect-data",
    group: "navigator",
    means: "What is known of a state of data: its kind, type, fields, constraints, id, annotations and what tests saw.",
    useWhen: "You need to know what a value is at one point of a walk.",
    proves: "The type is declared or inferred, and the constraints hold there by asserts, tests and constants.",
    doesNotProve: "That nothing else holds. Details whose names start with agent are an agent's claims.",
    parameters: { state: STATE },
    async run(program, { state }) {
      const notes = await walk.annotations(program);
      const target = statesAt(walk, program, state);
      if (target.gone !== undefined) return gone(target.gone);
      const { found } = target;
      const { kind, type } = program.snapshot.records.node(found[0][0].node);
      return {
        summary:
          found.length === 1
            ? `${nameOf(program, found[0])}: ${kind}, of ${type ? `type ${type}` : "unknown type"}`
            : `${state} names ${found.length} states`,
        scope: "the graph's record of each state",
        items: found.map((positions) => stateItem(program, positions, notes)),
        gaps: notes.gaps,
      };
    },
  });

export function stateItem(program: Program, [{ node }]: readonly Position[], notes: Annotations): Item {
  const { id, kind, type, schema, constraints } = program.snapshot.records.node(node);
  const location = program.stateLocation(node);
  const fields = (schema?.fields ?? []).map((field) => (field.type ? `${field.name}: ${field.type}` : field.name));
  const more = fields.length - MOST_FIELDS;
  return {
    at: placeOf(location),
    text: program.code(location),
    id,
    kind,
    ...(type && { type }),
    ...(fields.length > 0 && { fields: more > 0 ? [...fields.slice(0, MOST_FIELDS), `${more} more`] : fields }),
    ...(constraints.length > 0 && { constraints }),
    ...seenAt(program, node),
    ...notes.ofNode(node),
  };
}

export const readTransformation = (walk: Walk): Capability =>
  capability({
    name: "read-transformation",
    group: "navigator",
    means: "The code behind a step or an edge, with its operations, the conditions on it and the callee's summary.",
    useWhen: "A step of the view looks suspect, and you need to see what it does to the value.",
    proves: "This code makes the edge, and runs only under the conditions given.",
    doesNotProve: "That it is correct. agentSemantics is an agent's claim.",
    parameters: { edge: { ...EDGE, required: true } },
    async run(program, { edge }) {
      const notes = await walk.annotations(program);
      const target = edgesAt(walk, program, edge);
      if (target.gone !== undefined) return gone(target.gone);
      const edges = walk.state.direction === "upstream" ? target.found.toReversed() : target.found;
      const { from, to } = program.tables.edges;
      const active = edges.filter((one) => !isIdle(program, one));
      const lines: number[][] = [];
      for (const one of active.length > 0 ? active : edges) {
        const last = lines.at(-1);
        if (last && placeOf(edgeLocation(program, last[0])) === placeOf(edgeLocation(program, one))) last.push(one);
        else lines.push([one]);
      }
      return {
        summary: `${program.stateName(from[edges[0]])} becomes ${program.stateName(to[edges[edges.length - 1]])}`,
        scope: `${counted(edges.length, "edge")}, in the order of flow`,
        items: lines.map((own) => edgesItem(program, own, notes)),
        gaps: notes.gaps,
      };
    },
  });

/** The edges start on one line. */
export function edgesItem(program: Program, edges: readonly number[], notes: Annotations): Item {
  const records = edges.map((edge) => program.snapshot.records.edge(edge));
  const { file, line } = records[0].ref;
  const last = Math.max(...records.map(({ ref }) => ref.endLine));
  const lines = program.lines(file).slice(line - 1, Math.min(last, line + MOST_LINES - 1));
  const callee = records.find((_, at) => program.tables.edges.link[edges[at]] !== NONE);
  const guard = records.find((record) => record.guard.length > 0)?.guard;
  const macro = records.find((record) => record.macro)?.macro;
  const crossing = edges.map((edge) => crossingOf(program, edge)).find(Boolean);
  return {
    at: placeOf({ file, line }),
    text: lines.map((text) => text.trim()).join(" ") + (last >= line + MOST_LINES ? " …" : ""),
    edges: records.map(({ id, op, label, transfer }) => [id, op, label, transfer].filter(Boolean).join(" ")),
    ...(guard && { when: guard }),
    ...(callee?.source && { callee: placeOf(callee.source) }),
    ...(callee?.semantics && { semantics: callee.semantics }),
    ...(macro && { macro: `${placeOf(macro)} ${program.code(macro)}` }),
    ...(crossing && { crossing }),
    ...(records.some(({ confidence }) => confidence === "guessed") && { guessed: true }),
    ...runtimeSteps(program, edges),
    ...notes.ofEdges(edges),
  };
}

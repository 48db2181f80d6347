/** Puts together what is handed over for one attempt. */
import type { Direction, FunctionRecord } from "@dtg/sdk";
import type { Suspect } from "../locate/suspect.ts";
import { lineAt, localName } from "../naming.ts";
import { excerptOf } from "./excerpt.ts";
import type { GraphTerrain } from "./graph-terrain.ts";
import type { FaultEdge, FaultFunction, FaultSubgraph } from "./handover.ts";
import { clipped, notesOn, tellingLines } from "./notes.ts";
import { DIRECTIONS, type Link } from "./terrain.ts";
import { lineOf, type Place } from "./tree.ts";

/** In characters. The most that they add up to is about 10,000 tokens, which a small local model still takes. */
const SIZES = { focus: 12_000, neighbour: 3000, test: 2000 } as const;
const MOST_NEIGHBOURS = 6;
const MOST_TESTS = 3;
const MOST_EDGES = 24;
/** A binding often only unpacks its arguments, and leaves the work to a helper or to that one's helper. */
const MOVES_BEHIND_A_BINDING = 2;
/** So many calls across the bridge are followed further, and so many callees of each. */
const FOLLOWED_BEHIND_A_BINDING = 3;

interface Neighbour {
  readonly id: string;
  readonly why: string;
  readonly edges: readonly FaultEdge[];
}

function neighbourOf(name: string, direction: Direction, { id, edges }: Link): Neighbour {
  const byData = direction === "upstream" ? `data flows from it to ${name}` : `data flows to it from ${name}`;
  const byCall = direction === "upstream" ? `it calls ${name}` : `${name} calls it`;
  return { id, edges, why: edges.length > 0 ? byData : byCall };
}

/** The functions of the other language that the focus leads to, nearest first. */
async function behindBindings(terrain: GraphTerrain, focus: Place): Promise<Neighbour[]> {
  if (!focus.inspection?.callsOtherLanguage) return [];
  const { language } = terrain.atlas.get(focus.id);
  const found: Neighbour[] = [];
  let front = [focus.id];
  for (let moves = 0; moves <= MOVES_BEHIND_A_BINDING; moves++) {
    const next: Neighbour[] = [];
    for (const id of front) {
      const links = await terrain.links(id, "downstream");
      const beyond = links.filter((link) => terrain.atlas.get(link.id).language !== language);
      next.push(...beyond.map((link) => neighbourOf(terrain.sight(id).name, "downstream", link)));
    }
    const fresh = next.filter(({ id }) => !found.some((one) => one.id === id)).slice(0, FOLLOWED_BEHIND_A_BINDING);
    found.push(...fresh);
    front = fresh.map(({ id }) => id);
  }
  return found;
}

/** One function may come up several times, by different edges. The most telling come first. */
async function neighboursOf(terrain: GraphTerrain, focus: Place, suspects: readonly Suspect[]): Promise<Neighbour[]> {
  const walked = lineOf(focus).flatMap(({ origin }) =>
    origin
      ? [{ id: origin.parent.id, edges: origin.link.edges, why: `the walk to ${focus.name} came through it` }]
      : [],
  );
  const adjacent: Neighbour[] = [];
  for (const direction of DIRECTIONS)
    for (const link of await terrain.links(focus.id, direction))
      adjacent.push(neighbourOf(focus.name, direction, link));
  const weightOf = ({ id }: Neighbour): number =>
    (suspects.find((suspect) => suspect.id === id)?.score ?? 0) + (terrain.sight(id).spectrum?.suspicion ?? 0);
  const { language } = terrain.atlas.get(focus.id);
  const binders = adjacent.filter(({ id }) => terrain.atlas.get(id).language !== language).slice(0, 1);
  const behind = await behindBindings(terrain, focus);
  return [...walked, ...behind, ...binders, ...adjacent.sort((a, b) => weightOf(b) - weightOf(a))];
}

function describe(
  terrain: GraphTerrain,
  record: FunctionRecord,
  size: number,
  reasons: readonly string[],
  places: readonly string[],
): FaultFunction {
  const { file, line, endLine } = record.location;
  const named = places.map(lineAt).filter((at) => at.file === file && line <= at.line && at.line <= endLine);
  const interest = [...tellingLines(terrain, record.id), ...named.map((at) => at.line)];
  const code = excerptOf(terrain.code.graph.sourceText(file) ?? "", record.location, interest, size);
  const notes = [...new Set([...reasons, ...notesOn(terrain, record)])].map(clipped);
  return { file, function: localName(record), line, endLine, code, notes };
}

export async function subgraphAround(
  terrain: GraphTerrain,
  focus: Place,
  suspects: readonly Suspect[],
): Promise<FaultSubgraph> {
  const { atlas } = terrain;
  const tests = terrain.failingTests.slice(0, MOST_TESTS);
  const neighbours = await neighboursOf(terrain, focus, suspects);
  const editable = neighbours.map(({ id }) => id).filter((id) => atlas.isEditable(atlas.get(id)));
  const ids = [...new Set([focus.id, ...editable])].slice(0, 1 + MOST_NEIGHBOURS);
  const shown = neighbours.filter(({ id }) => ids.includes(id) || tests.some(({ record }) => record.id === id));
  const distinct = new Map(shown.flatMap(({ edges }) => edges).map((edge) => [JSON.stringify(edge), edge]));
  const edges = [...distinct.values()]
    .filter(({ at }) => terrain.baseline.mayHaveRunLine(lineAt(at)))
    .slice(0, MOST_EDGES);
  const evidence = suspects.find(({ id }) => id === focus.id)?.evidence ?? [];
  const places = [...evidence, ...edges].map(({ at }) => at);
  const reasonsFor = (id: string): string[] =>
    id === focus.id
      ? evidence.map(({ kind, at, text }) => `evidence (${kind}) at ${at}: ${text}`)
      : shown.filter((one) => one.id === id).map(({ why }) => why);
  return {
    functions: ids.map((id) =>
      describe(terrain, atlas.get(id), id === focus.id ? SIZES.focus : SIZES.neighbour, reasonsFor(id), places),
    ),
    edges,
    tests: tests.map(({ record, failure }) =>
      describe(terrain, record, SIZES.test, [failure ?? "the report names it"], places),
    ),
  };
}

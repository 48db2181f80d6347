/** Turns the rows of a picture into what the page draws. */
import { type Direction, type EdgeRecord, type Exercised, NONE, type ObservedValue } from "@dtg/core";
import type { Beyond, FoldItem, LinkItem, NodeItem, StateItem } from "../protocol.ts";
import { shortName } from "../text.ts";
import type { Arrow } from "./picture.ts";
import type { Project } from "./project.ts";

export interface Marks {
  readonly origins: ReadonlySet<number>;
  readonly gaps: ReadonlySet<number>;
  /** These two only if tests are chosen. */
  readonly exercised?: Exercised;
  readonly observed?: ReadonlyMap<number, readonly ObservedValue[]>;
  isApart(edge: number): boolean;
  beyond(node: number, direction: Direction): Beyond;
}

/** Of the edges that one arrow stands for, that which says most comes first here. */
const TELLING_OPS = ["pass", "return", "throw", "mutate", "compute", "lookup", "load", "store", "spread", "argument"];

export function itemsOf(
  project: Project,
  states: Iterable<number>,
  arrows: readonly Arrow[],
  marks: Marks,
): { readonly nodes: NodeItem[]; readonly links: LinkItem[] } {
  const folds = new Map<string, FoldItem>();
  const links = new Map<string, LinkItem>();
  for (const { near, hop, direction } of arrows) {
    const fold = hop.fold === NONE ? null : project.functionInfo(hop.fold);
    const far = hop.far === NONE && fold ? `${direction} ${fold.id}` : project.ids.of(hop.far);
    if (hop.far === NONE && fold) folds.set(far, { kind: "fold", id: far, label: shortName(fold.name), owner: fold });
    const [from, to] = direction === "downstream" ? [project.ids.of(near), far] : [far, project.ids.of(near)];
    const ways = hop.ways.map((way) => way.map((edge) => project.records.edge(edge)));
    const passes = hop.far === NONE ? null : fold;
    // The same arrow may lie both upstream and downstream.
    const key = JSON.stringify([from, to, passes?.id]);
    if (links.has(key)) continue;
    const crossings = hop.ways.flat().map((edge) => project.crossing(edge));
    links.set(key, {
      kind: "link",
      id: [...new Set([ways[0][0].id, ways[0][ways[0].length - 1].id])].join("-"),
      from,
      to,
      label: passes ? shortName(passes.name) : labelOf(ways[0]),
      ways,
      fold: passes,
      crossing: crossings.find((crossing) => crossing !== null) ?? null,
      isGuessed: ways.every((way) => way.some(({ confidence }) => confidence === "guessed")),
      isRuntime: ways.every((way) => way.some(({ plane }) => plane === "runtime")),
      isApart: hop.ways.some((way) => way.some(marks.isApart)),
      isIdle: hop.ways.every((way) => way.some((edge) => marks.exercised?.edges[edge] === 0)),
    });
  }
  const nodes = [...states].map((node) => stateItem(project, node, marks));
  return { nodes: [...nodes, ...folds.values()], links: [...links.values()] };
}

function stateItem(project: Project, node: number, marks: Marks): StateItem {
  const record = project.records.node(node);
  const owner = project.tables.nodes.function[node];
  return {
    kind: "state",
    id: record.id,
    label: project.label(node, record),
    record,
    owner: owner === NONE ? null : project.functionInfo(owner),
    isOrigin: marks.origins.has(node),
    isTemporary: project.isTemporary(node),
    hasGap: marks.gaps.has(node),
    isIdle: marks.exercised?.nodes[node] === 0,
    observed: marks.observed?.get(node) ?? record.observed ?? [],
    beyond: { upstream: marks.beyond(node, "upstream"), downstream: marks.beyond(node, "downstream") },
  };
}

function labelOf(way: readonly EdgeRecord[]): string {
  const { op, label } = TELLING_OPS.flatMap((telling) => way.find((edge) => edge.op === telling) ?? [])[0] ?? way[0];
  // The frame at the arrow's end names the function.
  if (op === "pass" || op === "return" || op === "throw") return op;
  // Of steps inside a model, the call says more than the step.
  const call = way.find((edge) => edge.op === "argument")?.label;
  return call || label ? shortName(call || label) : op;
}

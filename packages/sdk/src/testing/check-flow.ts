import type { EdgeRecord, FlowAnswer, FlowQuery, Graph, Selectors } from "@dtg/core";

export interface FlowCheck extends FlowAnswer {
  /** Empty if every witness is a plain path. */
  readonly problems: string[];
}

/** Asks `graph.flow`, and checks that `found` comes with paths of the graph's own edges from one selection to the other. */
export function checkFlow(graph: Graph, query: FlowQuery): FlowCheck {
  const answer = graph.flow(query);
  if (answer.verdict !== "found") return { ...answer, problems: [] };
  if (answer.paths.length === 0) return { ...answer, problems: ["the flow is found without a witness"] };
  const idsOf = (selector: Selectors) => new Set(graph.select(selector).map(({ id }) => id));
  const [starts, ends] = [idsOf(query.from), idsOf(query.to)];
  const keyOf = ({ id, from, to }: EdgeRecord) => JSON.stringify([id, from, to]);
  const unknown = new Set(answer.paths.flat().map(keyOf));
  for (const edge of graph.edges()) {
    if (unknown.size === 0) break;
    unknown.delete(keyOf(edge));
  }

  const faultOf = (path: readonly EdgeRecord[]): string | undefined => {
    if (path.length === 0) return [...starts].some((id) => ends.has(id)) ? undefined : "is empty";
    if (!starts.has(path[0].from)) return `starts at ${path[0].from}, which is no source`;
    const { to } = path[path.length - 1];
    if (!ends.has(to)) return `ends at ${to}, which is no sink`;
    const broken = path.find((edge, at) => at > 0 && path[at - 1].to !== edge.from);
    if (broken) return `breaks off before ${broken.from}`;
    const stray = path.find((edge) => unknown.has(keyOf(edge)));
    return stray && `takes the edge ${stray.id}, which the graph lacks`;
  };
  const faults = answer.paths.flatMap((path) => faultOf(path) ?? []);
  return { ...answer, problems: faults.map((fault) => `a witness ${fault}`) };
}

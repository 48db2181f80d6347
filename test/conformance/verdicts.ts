import { checkGraph } from "@dtg/core";
import { buildDTG } from "@dtg/sdk";

type Graph = Awaited<ReturnType<typeof buildDTG>>;

const SOURCE = "ret:source";

/** `found` stands only with a connected witness from one selection to the other. */
function verdictAt(graph: Graph, place: string): string {
  const sink = `arg:sink@${place}`;
  const { verdict, paths } = graph.flow({ from: SOURCE, to: sink });
  if (verdict !== "found") return verdict;
  const idsOf = (selector: string) => new Set([...graph.select(selector)].map((node) => node.id));
  const [starts, ends] = [idsOf(SOURCE), idsOf(sink)];
  const [path] = paths;
  if (!path) return "found without a path";
  const [first, last] = [path[0], path.at(-1)];
  const connected =
    first && last
      ? starts.has(first.from) && ends.has(last.to) && path.slice(1).every((edge, i) => path[i]?.to === edge.from)
      : [...starts].some((id) => ends.has(id));
  return connected ? verdict : "found without a connected path";
}

export interface Analysis {
  /** Whether `source` reaches the `sink` call at each `file:line`. */
  readonly verdicts: ReadonlyMap<string, string>;
  /** The graph's broken invariants. */
  readonly violations: readonly unknown[];
}

export async function analyse(root: string, places: readonly string[]): Promise<Analysis> {
  const graph = await buildDTG({ root, cache: false, jobs: 1 });
  try {
    return {
      verdicts: new Map(places.map((place) => [place, verdictAt(graph, place)])),
      violations: checkGraph(graph),
    };
  } finally {
    await graph.close();
  }
}

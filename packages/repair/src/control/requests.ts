/** The context agent's answer when the maintenance agent asks to see something. */

import type { Definition } from "../roles/outline.ts";
import { CodeMap } from "./code-map.ts";
import { excerptOf } from "./excerpt.ts";
import type { ExploreOptions } from "./explore.ts";
import { GraphTerrain } from "./graph-terrain.ts";
import type { FaultSubgraph } from "./handover.ts";
import { subgraphAround } from "./subgraph.ts";
import { Tree } from "./tree.ts";

/** In characters. It leaves the prompt room for the function that led there. */
const DECLARATION_SIZE = 10_000;

const distinct = <T>(all: readonly T[], keyOf: (each: T) => string): T[] =>
  all.filter((each, at) => all.findIndex((other) => keyOf(other) === keyOf(each)) === at);

export class Requests {
  readonly #terrain: GraphTerrain;

  constructor(private readonly options: Pick<ExploreOptions, "graph" | "report" | "suspects">) {
    this.#terrain = new GraphTerrain(new CodeMap(options.graph), options.report);
  }

  /** What was asked for comes first, then what was shown before, and then the new neighbours. */
  async added(shown: FaultSubgraph, wanted: Definition): Promise<FaultSubgraph> {
    const { functions, edges } = await this.#around(wanted);
    const [asked, ...neighbours] = functions;
    const first = { ...asked, notes: ["you asked to see it", ...asked.notes] };
    return {
      functions: distinct([first, ...shown.functions, ...neighbours], ({ file, line }) => `${file}:${line}`),
      edges: distinct([...edges, ...shown.edges], (edge) => JSON.stringify(edge)),
      tests: shown.tests,
    };
  }

  async #around({ id, file, name, line, endLine }: Definition): Promise<Omit<FaultSubgraph, "tests">> {
    const { graph, suspects } = this.options;
    if (id === undefined) {
      const code = excerptOf(graph.sourceText(file) ?? "", { line, endLine }, [], DECLARATION_SIZE);
      return { functions: [{ file, function: name, line, endLine, code, notes: [] }], edges: [] };
    }
    const tree = new Tree(this.#terrain, []);
    const place = tree.placeAt(id);
    tree.inspect(place);
    return subgraphAround(this.#terrain, place, suspects);
  }
}

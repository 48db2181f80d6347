/** What the graph says of a function whichever tests fail. Each question is put to it once. */
import type { Direction, NodeKind, NodeRecord, ProjectGraph } from "@dtg/sdk";
import { Navigator } from "@dtg/sdk/agent";
import { memo } from "../maps.ts";
import { placeOf } from "../naming.ts";
import { Atlas } from "./atlas.ts";
import type { Outcome } from "./handover.ts";
import { linksOf } from "./links.ts";
import { type Link, MOST_DOWNSTREAM, type Reach } from "./terrain.ts";

const LINEAGE_BUDGET = 10 * MOST_DOWNSTREAM;
/** A move takes dozens of views, and an unbounded view of an object that is passed all around takes seconds. */
const VIEW_BUDGET = 300;
/** Top-level code with a large table has tens of thousands. */
const MOST_STATES = 1000;
const OUTPUTS: readonly NodeKind[] = ["return", "effect", "exception", "global"];

export class CodeMap {
  readonly atlas: Atlas;
  readonly #navigator: Navigator;
  readonly #states = new Map<string, readonly NodeRecord[]>();
  readonly #links = new Map<string, Promise<readonly Link[]>>();
  readonly #downstream = new Map<string, number>();

  constructor(readonly graph: ProjectGraph) {
    this.atlas = new Atlas(graph);
    this.#navigator = new Navigator(graph, undefined, { viewBudget: VIEW_BUDGET });
  }

  statesOf(id: string): readonly NodeRecord[] {
    return memo(this.#states, id, () => {
      const ids = this.atlas.parts(id).flatMap(({ states }) => states);
      return ids.length === 0 ? [] : this.graph.select(ids.slice(0, MOST_STATES));
    });
  }

  links(id: string, direction: Direction): Promise<readonly Link[]> {
    return memo(this.#links, `${direction} ${id}`, () =>
      linksOf(this.#navigator, this.atlas, this.atlas.get(id), this.statesOf(id), direction),
    );
  }

  /** Of all that the function lets out. */
  statesDownstream(id: string): number {
    return this.#countDownstream(this.statesOf(id).filter(({ kind }) => OUTPUTS.includes(kind)));
  }

  reach(edited: Outcome["edited"]): Reach {
    const places = new Set<string>();
    const states: NodeRecord[] = [];
    for (const { file, line: first, endLine } of edited) {
      for (let line = first; line <= Math.max(first, endLine); line++) {
        // A patch may edit what is not in the graph, such as a data file.
        const owner = this.atlas.at({ file, line });
        if (!owner) continue;
        places.add(owner.id);
        if (states.length < MOST_DOWNSTREAM) states.push(...this.graph.select(placeOf({ file, line })));
      }
    }
    return { places: [...places], statesDownstream: this.#countDownstream(states) };
  }

  #countDownstream(states: readonly NodeRecord[]): number {
    const of = [...new Set(states.map(({ id }) => id))];
    if (of.length === 0) return 0;
    return memo(this.#downstream, of.join(), () => {
      const page = this.graph.lineage({ of, direction: "downstream", limit: MOST_DOWNSTREAM, budget: LINEAGE_BUDGET });
      return new Set(page.edges.map(({ to }) => to)).size;
    });
  }
}

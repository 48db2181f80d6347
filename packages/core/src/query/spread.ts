/** A search with no goal: all that a value reaches or comes from, nearest and surest first, with the way to each. */
import type { Key } from "../link/keys.ts";
import type { Paths } from "./paths.ts";
import type { Selection, Shortfall } from "./results.ts";
import type { Routes } from "./routes.ts";
import { Search } from "./search.ts";

export interface SpreadOptions {
  /** How many search states may be visited. */
  readonly budget: number;
  /** It does not leave the function that it starts in for its callers. Shared fields still lead anywhere. */
  readonly staysInCall?: boolean;
  /** Whether it may cross an edge to its far end. */
  readonly admits?: (edge: number, node: number) => boolean;
}

/** A part of a node that the search came to. */
export interface Arrival {
  readonly node: number;
  readonly part: readonly Key[];
  /** The edges from a start, in the order in which they were crossed. */
  witness(): number[];
}

export interface Spread extends Shortfall {
  /** The starts come first. A node comes again for each part, instance and call. */
  readonly arrivals: readonly Arrival[];
  /** Each once, even those that lead to what had been reached already. */
  readonly edges: ReadonlySet<number>;
}

export function spread(routes: Routes, paths: Paths, from: readonly Selection[], options: SpreadOptions): Spread {
  const arrivals: Arrival[] = [];
  const edges = new Set<number>();
  const gaps = new Set<number>();
  const search: Search = new Search(routes, paths, {
    order: "direct",
    admits: options.admits,
    onEdge: (edge) => edges.add(edge),
    onState: (state, node, path) => {
      arrivals.push({ node, part: paths.keysOf(path), witness: () => search.witness(state) });
      for (const { diagnostic } of search.gapsAt(state)) gaps.add(diagnostic);
    },
  });
  search.startAt(from, options.staysInCall);
  while (!search.finished && search.size < options.budget) search.advance();
  return { arrivals, edges, gaps: [...gaps], cutAt: search.finished ? undefined : search.frontier };
}

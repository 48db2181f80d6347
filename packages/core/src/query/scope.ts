/**
 * In a large library nearly any result can come back, through later calls, as nearly any argument: a colour becomes
 * pixels, pixels a bounding box, and that a position. Whoever asks whether a parameter reaches something beneath its own
 * function rarely means that. So where the whole program is too much to search, such a question is about one call.
 */
import { type GraphTables, LINK_KINDS, NODE_KINDS } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { Groups } from "../support/groups.ts";
import type { Selection } from "./results.ts";

const PARAMETER = NODE_KINDS.indexOf("parameter");
const INSTANCES = NODE_KINDS.indexOf("instances");
const CLIENT = LINK_KINDS.indexOf("client");

/** What may run during a call of some functions. */
export class Extent {
  constructor(
    private readonly tables: GraphTables,
    private readonly functions: Uint8Array,
  ) {}

  /** Shared fields belong to every call, but no user of the library runs during one. */
  has(node: number): boolean {
    const { nodes } = this.tables;
    return nodes.function[node] === NONE ? nodes.kind[node] !== INSTANCES : this.functions[nodes.function[node]] === 1;
  }
}

export class CallExtents {
  private readonly linksByCaller: Groups;

  constructor(private readonly tables: GraphTables) {
    const { links, functions } = tables;
    this.linksByCaller = Groups.from(links.count, functions.length + 1, (link) =>
      links.kind[link] === CLIENT ? functions.length : links.caller[link],
    );
  }

  /** The extent of the sources' call, if the question is one that a single call can answer. */
  suiting(sources: readonly Selection[], targets: readonly Selection[]): Extent | undefined {
    const { nodes } = this.tables;
    if (!sources.every(({ node }) => nodes.kind[node] === PARAMETER)) return undefined;
    const extent = this.of(sources);
    return targets.every(({ node }) => nodes.function[node] !== NONE && extent.has(node)) ? extent : undefined;
  }

  of(sources: readonly Selection[]): Extent {
    const { nodes, links, functions } = this.tables;
    const reached = new Uint8Array(functions.length);
    const pending = sources.map(({ node }) => nodes.function[node]).filter((owner) => owner !== NONE);
    for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
      if (reached[next]) continue;
      reached[next] = 1;
      for (const link of this.linksByCaller.of(next)) pending.push(links.callee[link]);
    }
    return new Extent(this.tables, reached);
  }
}

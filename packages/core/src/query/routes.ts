import { EDGE_OP_NAMES, type GapRow, type GraphTables } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { addTo, Groups } from "../support/groups.ts";

/** What crossing an edge means to a search. */
export const Move = { local: 0, enter: 1, leave: 2 } as const;
const MOVES = 3;
const PASS = EDGE_OP_NAMES.indexOf("pass");

/** The graph as a search in one direction sees it. Going upstream, a return enters a function and a pass leaves it. */
export class Routes {
  /** The end at which the search meets each edge, and the end that it comes to. */
  readonly near: Int32Array;
  readonly far: Int32Array;
  readonly edges: Int32Array;
  readonly gaps = new Map<number, GapRow[]>();

  /** By node: whether it has gaps, which few have. */
  readonly hasGaps: Uint8Array;
  /** By node: its `Scalar`. */
  readonly scalars: Uint8Array;

  private readonly channels = new Map<string | undefined, GapRow[]>();
  private readonly start: Int32Array;
  private readonly exitsByLink: Groups;

  constructor(
    readonly tables: GraphTables,
    readonly forward: boolean,
  ) {
    const { edges, nodes, links } = tables;
    [this.near, this.far] = forward ? [edges.from, edges.to] : [edges.to, edges.from];
    const moveOf = (edge: number): number =>
      edges.link[edge] === NONE ? Move.local : (edges.op[edge] === PASS) === forward ? Move.enter : Move.leave;
    const groups = new Groups(edges.count, nodes.count * MOVES, (edge) => this.near[edge] * MOVES + moveOf(edge));
    const byDescription = Uint8Array.from(tables.descriptions, ({ scalar }) => scalar);
    this.scalars = new Uint8Array(nodes.count);
    for (let node = 0; node < nodes.count; node++) this.scalars[node] = byDescription[nodes.description[node]];
    this.start = groups.start;
    this.edges = groups.members;
    this.exitsByLink = new Groups(edges.count, links.count + 1, (edge) =>
      moveOf(edge) === Move.leave ? edges.link[edge] : links.count,
    );
    this.hasGaps = new Uint8Array(nodes.count);
    for (const gap of tables.gaps) {
      if ((gap.direction === "downstream") !== forward) continue;
      this.hasGaps[gap.node] = 1;
      addTo(this.gaps, gap.node, gap);
      addTo(this.channels, gap.channel, gap);
    }
  }

  gapsOn(channel: string | undefined): readonly GapRow[] {
    return this.channels.get(channel) ?? [];
  }

  /** A node's edges of one move are `edges` from `first(node, move)` up to `first(node, move + 1)`. */
  first(node: number, move: number): number {
    return this.start[node * MOVES + move];
  }

  /** The edges by which a search comes back out of a call. */
  exits(link: number): Int32Array {
    return this.exitsByLink.of(link);
  }
}

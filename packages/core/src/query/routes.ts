import { EDGE_OP_NAMES, type EdgeColumns, type GraphTables, Scalar } from "../graph/tables.ts";
import { IDENTITY } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import { Groups } from "../support/groups.ts";
import { GapIndex } from "./gap-index.ts";
import { ATOM, type Path, type Paths, WHOLE } from "./paths.ts";

/** What crossing an edge means to a search. */
export const Move = { local: 0, enter: 1, leave: 2 } as const;
const MOVES = 3;
const PASS = EDGE_OP_NAMES.indexOf("pass");

/** Says of each edge which node and move it is filed under, and which link it is an exit of. */
function fileEdges(
  { count, link, op }: EdgeColumns,
  near: Int32Array,
  forward: boolean,
  slots: Int32Array,
  exits: Int32Array,
): void {
  for (let edge = 0; edge < count; edge++) {
    const move = link[edge] === NONE ? Move.local : (op[edge] === PASS) === forward ? Move.enter : Move.leave;
    slots[edge] = near[edge] * MOVES + move;
    exits[edge] = move === Move.leave ? link[edge] : NONE;
  }
}

/** The graph as a search in one direction sees it. Going upstream, a return enters a function and a pass leaves it. */
export class Routes {
  /** The end at which the search meets each edge, and the end that it comes to. */
  readonly near: Int32Array;
  readonly far: Int32Array;
  readonly edges: Int32Array;
  readonly gaps: GapIndex;

  /** By node: whether it has gaps, which few have. */
  readonly hasGaps: Uint8Array;
  /** By node: its `Scalar`. */
  readonly scalars: Uint8Array;

  private readonly start: Int32Array;
  private readonly exitsByLink: Groups;

  constructor(
    readonly tables: GraphTables,
    readonly forward: boolean,
  ) {
    const { edges, nodes, links } = tables;
    [this.near, this.far] = forward ? [edges.from, edges.to] : [edges.to, edges.from];
    const slots = new Int32Array(edges.count);
    const exits = new Int32Array(edges.count);
    fileEdges(edges, this.near, forward, slots, exits);
    const groups = Groups.by(slots, nodes.count * MOVES);
    const byDescription = tables.descriptions.scalar;
    this.scalars = new Uint8Array(nodes.count);
    for (let node = 0; node < nodes.count; node++) this.scalars[node] = byDescription[nodes.description[node]];
    this.start = groups.start;
    this.edges = groups.members;
    this.exitsByLink = Groups.by(exits, links.count);
    this.gaps = new GapIndex(tables, forward);
    this.hasGaps = this.gaps.marks;
  }

  /** A node's edges of one move are `edges` from `first(node, move)` up to `first(node, move + 1)`. */
  first(node: number, move: number): number {
    return this.start[node * MOVES + move];
  }

  /** The path at the far end of an edge, or `NONE` if this part does not get there. */
  carry(paths: Paths, before: Path, edge: number): Path {
    const transfer = this.tables.edges.transfer[edge];
    const path = paths.cross(transfer, before, this.forward);
    if (path === NONE) return path;
    const scalar = this.scalars[this.far[edge]];
    if (scalar === Scalar.memory) return WHOLE;
    if (scalar === Scalar.atom)
      return paths.needsObject(path) && (this.forward || !paths.takesApart(transfer)) ? NONE : WHOLE;
    const leavesAtom = this.forward && transfer === IDENTITY && this.scalars[this.near[edge]] === Scalar.atom;
    return path === WHOLE && leavesAtom ? ATOM : path;
  }

  degree(node: number): number {
    return this.first(node, MOVES) - this.first(node, 0);
  }

  /** The nodes at both ends of some edges. */
  endsOf(edges: readonly number[]): Set<number> {
    const nodes = new Set<number>();
    for (const edge of edges) nodes.add(this.near[edge]).add(this.far[edge]);
    return nodes;
  }

  /** The edges by which a search comes back out of a call. */
  exits(link: number): Int32Array {
    return this.exitsByLink.of(link);
  }
}

/**
 * What a downstream search knows of classes. A method that all subclasses inherit is analysed once, so its calls on
 * `self` lead to every override. A search that comes in with an instance of one known class takes only that class's.
 *
 * It carries two such *tags*: the class of the value that it is at, and for a frame that of the first parameter.
 */
import { EDGE_OP_NAMES, FIRST_PARAMETER, type GraphTables, NODE_ROLES } from "../graph/tables.ts";
import { NONE } from "../ir/unit.ts";
import { TupleTable } from "../support/tuple-table.ts";

/** A row of `classes`, or `NONE`. */
export type Tag = number;

/** Beyond this many classes at one node, further ones count as unknown, or a base class would be searched once for each. */
const TAGS_PER_NODE = 3;

const SPREAD = EDGE_OP_NAMES.indexOf("spread");
const [VALUE, CHANGED, MERGED, EXIT] = (["value", "changed", "merged", "exit"] as const).map((role) =>
  NODE_ROLES.indexOf(role),
);
const FIRST_EFFECT = 2;

export class Receivers {
  private readonly seen = new TupleTable(2);
  private readonly counts = new Map<number, number>();

  constructor(private readonly tables: GraphTables) {}

  /** The class of the value at the end of an edge, given that at its start and that of the frame which it ends in. */
  across(edge: number, tag: Tag, context: Tag): Tag {
    const { edges, nodes, descriptions, transfers } = this.tables;
    const node = edges.to[edge];
    const exact = descriptions.exactClass[nodes.description[node]];
    if (exact !== NONE) return exact;
    if (context !== NONE && this.isFirstParameter(node)) return context;
    if (tag === NONE) return NONE;
    const { pop, push, derive } = transfers[edges.transfer[edge]];
    const isSameObject = !pop?.length && !push?.length && !derive && edges.op[edge] !== SPREAD;
    return isSameObject ? this.bounded(node, tag) : NONE;
  }

  /** The class of the first argument of an edge's call. `tag` is that of the value passed, and `context` the frame's. */
  ofCall(edge: number, tag: Tag, context: Tag): Tag {
    const { edges, links, nodes } = this.tables;
    if (tag !== NONE && nodes.anchor[edges.to[edge]] === 0) return tag;
    const receiver = links.receiver[edges.link[edge]];
    return receiver === FIRST_PARAMETER ? context : receiver;
  }

  /** Whether an instance of this class can be the receiver of an edge's call. */
  reaches(edge: number, receiver: Tag): boolean {
    const { edges, links, classes } = this.tables;
    const owner = links.owner[edges.link[edge]];
    return receiver === NONE || owner === NONE || classes[receiver].order.includes(owner);
  }

  private isFirstParameter(node: number): boolean {
    const { role, anchor, part } = this.tables.nodes;
    if (role[node] === CHANGED || role[node] === MERGED) return part[node] === 0;
    return role[node] === EXIT ? anchor[node] === FIRST_EFFECT : role[node] === VALUE && anchor[node] === 0;
  }

  bounded(node: number, tag: Tag): Tag {
    if (tag === NONE || this.seen.find(node, tag) !== NONE) return tag;
    const count = this.counts.get(node) ?? 0;
    if (count === TAGS_PER_NODE) return NONE;
    this.counts.set(node, count + 1);
    this.seen.add(node, tag);
    return tag;
  }
}

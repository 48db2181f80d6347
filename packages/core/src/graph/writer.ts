/** The graph's columns while they grow. */
import { type Diagnostic, NONE } from "../ir/unit.ts";
import { type ByteColumn, Column } from "../support/column.ts";
import { memo } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { ListTable } from "../support/lists.ts";
import { columns, dropIncomplete } from "./columns.ts";
import {
  EDGE_OP_NAMES,
  type EdgeOp,
  type GapKind,
  NEARBY,
  NEARBY_CHANNEL,
  NODE_KINDS,
  NODE_ROLES,
  type NodeKind,
  type NodeRole,
} from "./tables.ts";

const indexOf = <Name extends string>(names: readonly Name[]): Record<Name, number> =>
  Object.fromEntries(names.map((name, index) => [name, index])) as Record<Name, number>;

const KIND = indexOf(NODE_KINDS);
const ROLE = indexOf(NODE_ROLES);
export const OP = indexOf(EDGE_OP_NAMES);

export interface NodeDraft {
  readonly name: string;
  readonly kind: NodeKind;
  readonly role: NodeRole;
  readonly anchor: number;
  readonly part: number;
  readonly span: number;
  readonly description: number;
  readonly constraints: readonly string[];
}

/** What the edges of one step have in common. */
export interface EdgeStyle {
  readonly label: string;
  readonly span: number;
  readonly guard: number;
  readonly confidence: number;
  readonly link: number;
  readonly when: number;
}

/**
 * A node that is not written yet, since it lies in a later function or outside all functions. It stands in the columns
 * as a number below `NONE` until the end.
 */
export type Forward = number;

export class GraphWriter {
  readonly strings = new StringTable();
  readonly texts = new StringTable();
  readonly lists = new ListTable();
  readonly nodes = columns(
    ["function", "name", "anchor", "part", "span", "description", "constraints"],
    ["kind", "role"],
  );
  readonly edges = columns(["from", "to", "label", "span", "guard", "transfer", "link", "when"], ["op", "confidence"]);
  readonly links = columns(
    ["caller", "callee", "span", "result", "instances", "receiver", "owner"],
    ["kind", "confidence"],
  );
  readonly calls = columns(["span", "names", "result", "firstArgument", "arguments"], ["resolution"]);
  readonly gaps = columns(["node", "channel", "position", "diagnostic"], ["kind"]);
  readonly blocks = columns(
    ["function", "firstInstruction", "first", "last", "test", "guard", "successors", "handler"],
    ["exit"],
  );
  readonly statements = columns(["function", "span", "block", "cause"], ["kind", "reason"]);
  readonly tests = new Column();
  private readonly channels = new Map([[NEARBY, NEARBY_CHANNEL]]);
  private readonly forwards = new Column();

  constructor(
    readonly diagnostics: Diagnostic[],
    stepCount: number,
  ) {
    // More than programs need, since unused room is free and a column that grows is held twice for a time.
    for (const column of Object.values(this.nodes)) column.reserve(stepCount * 2);
    for (const column of Object.values(this.edges)) column.reserve(stepCount * 4);
  }

  node(owner: number, draft: NodeDraft): number {
    const { nodes } = this;
    nodes.name.push(this.strings.id(draft.name));
    nodes.kind.push(KIND[draft.kind]);
    nodes.role.push(ROLE[draft.role]);
    nodes.anchor.push(draft.anchor);
    nodes.part.push(draft.part);
    nodes.span.push(draft.span);
    nodes.description.push(draft.description);
    nodes.constraints.push(this.stringList(draft.constraints));
    return nodes.function.push(owner);
  }

  edge(from: number, to: number, op: EdgeOp, transfer: number, style: EdgeStyle): void {
    const { edges } = this;
    edges.from.push(from);
    edges.to.push(to);
    edges.op.push(OP[op]);
    edges.transfer.push(transfer);
    edges.confidence.push(style.confidence);
    edges.label.push(style.label === "" ? 0 : this.strings.id(style.label));
    edges.span.push(style.span);
    edges.guard.push(style.guard);
    edges.link.push(style.link);
    edges.when.push(style.when);
  }

  gap(node: number, kind: GapKind, diagnostic: number, channel?: string, position = NONE): void {
    const { gaps, channels } = this;
    gaps.node.push(node);
    gaps.kind.push(kind);
    gaps.diagnostic.push(diagnostic);
    gaps.channel.push(channel === undefined ? NONE : memo(channels, channel, () => channels.size));
    gaps.position.push(position);
  }

  stringList(texts: readonly string[]): number {
    if (texts.length === 0) return 0;
    for (const text of texts) this.lists.push(this.strings.id(text));
    return this.lists.close();
  }

  forward(): Forward {
    return NONE - 1 - this.forwards.push(NONE);
  }

  settle(forward: Forward, node: number): void {
    this.forwards.set(NONE - 1 - forward, node);
  }

  /** The node that a number stands for, or `NONE` if it was never written. */
  resolve(node: number): number {
    return node < NONE ? this.forwards.get(NONE - 1 - node) : node;
  }

  finishGaps(): void {
    this.resolveIn(this.gaps, [this.gaps.node]);
  }

  finishEdges(): void {
    this.resolveIn(this.edges, [this.edges.from, this.edges.to]);
  }

  /** Resolves the nodes in some columns of a table, and drops the rows with one that was never written. */
  private resolveIn(table: Record<string, Column | ByteColumn>, nodeColumns: readonly Column[]): void {
    for (const { data, length } of nodeColumns)
      for (let row = 0; row < length; row++) data[row] = this.resolve(data[row]);
    dropIncomplete(table, nodeColumns);
  }
}

/** The graph's columns while they grow. */
import { type Diagnostic, NONE } from "../ir/unit.ts";
import { Column } from "../support/column.ts";
import { ListTable, StringTable } from "../support/interner.ts";
import {
  EDGE_OP_NAMES,
  type EdgeOp,
  type GapRow,
  NODE_KINDS,
  NODE_ROLES,
  type NodeKind,
  type NodeRole,
} from "./tables.ts";

type Columns<Name extends string> = Record<Name, Column>;

function columns<const Name extends string>(names: readonly Name[]): Columns<Name> {
  return Object.fromEntries(names.map((name) => [name, new Column()])) as Columns<Name>;
}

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
  readonly lists = new ListTable();
  readonly nodes = columns([
    "function",
    "name",
    "kind",
    "role",
    "anchor",
    "part",
    "span",
    "description",
    "constraints",
  ]);
  readonly edges = columns(["from", "to", "op", "confidence", "label", "span", "guard", "transfer", "link", "when"]);
  readonly links = columns([
    "kind",
    "confidence",
    "caller",
    "callee",
    "span",
    "result",
    "instances",
    "receiver",
    "owner",
  ]);
  readonly calls = columns(["span", "names", "resolution", "result", "firstArgument", "arguments"]);
  readonly tests = new Column();
  gaps: GapRow[] = [];
  private readonly forwards = new Column();

  constructor(
    readonly diagnostics: Diagnostic[],
    stepCount: number,
  ) {
    for (const column of Object.values(this.nodes)) column.reserve(stepCount);
    for (const column of Object.values(this.edges)) column.reserve(stepCount * 2);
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

  stringList(texts: readonly string[]): number {
    return texts.length === 0 ? 0 : this.lists.id(texts.map((text) => this.strings.id(text)));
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
    const resolved = this.gaps.map((gap) => (gap.node < NONE ? { ...gap, node: this.resolve(gap.node) } : gap));
    this.gaps = resolved.filter(({ node }) => node !== NONE);
  }

  /** Resolves the ends of edges, and drops those that lead to or from a node that was never written. */
  finishEdges(): void {
    const { from, to } = this.edges;
    const all = Object.values(this.edges);
    let kept = 0;
    for (let edge = 0; edge < from.length; edge++) {
      from.set(edge, this.resolve(from.get(edge)));
      to.set(edge, this.resolve(to.get(edge)));
      if (from.get(edge) === NONE || to.get(edge) === NONE) continue;
      if (kept !== edge) for (const column of all) column.set(kept, column.get(edge));
      kept++;
    }
    for (const column of all) column.length = kept;
  }
}

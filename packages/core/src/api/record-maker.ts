/** Turns rows of the tables into public records. */

import type { Adjacency } from "../graph/adjacency.ts";
import { diagnosticAt } from "../graph/diagnostics.ts";
import {
  type CallEdge,
  CONFIDENCES,
  EDGE_OP_NAMES,
  type GraphTables,
  LINK_KINDS,
  NODE_KINDS,
  type Schema,
} from "../graph/tables.ts";
import { describeTransfer } from "../graph/transfer.ts";
import { NONE } from "../ir/unit.ts";
import type { ObservedValue } from "../overlay/run.ts";
import type { Shortfall } from "../query/results.ts";
import { addTo, memo } from "../support/groups.ts";
import { listAt } from "../support/lists.ts";
import { frozenCopy } from "./frozen.ts";
import { edgeId, type NodeIds } from "./ids.ts";
import {
  fileOfNode,
  functionLocation,
  lastSegment,
  macroLocation,
  nodeLocation,
  planeOf,
  qualifiedName,
  runtimeMark,
  spanLocation,
} from "./places.ts";
import type { CallRecord, EdgeRecord, Gap, NodeRecord } from "./records.ts";

/** Each arm of an `elif` chain is under all the tests before it, so listing every one would be quadratic. */
const MOST_GUARDS = 32;
/** A longer list of edges is numbered once, not searched for each of them. */
const MOST_EDGES_SEARCHED = 64;
/** Every length of a list is a shape of its own, so a suite may show a state hundreds. */
const MOST_OBSERVED = 8;

/** One of each type comes before a second of any. */
function mostTelling(values: readonly ObservedValue[]): ObservedValue[] {
  const firsts = new Map<string, ObservedValue>();
  for (const value of values) memo(firsts, value.type, () => value);
  return [...new Set([...firsts.values(), ...values])].slice(0, MOST_OBSERVED);
}

export class RecordMaker {
  private readonly twinCounts = new Map<number, number>();
  private readonly transferTexts = new Map<number, string>();
  private readonly schemas = new Map<number, Schema>();
  private observations?: Map<number, ObservedValue[]>;

  constructor(
    private readonly tables: GraphTables,
    private readonly ids: NodeIds,
    private readonly adjacency: () => Adjacency,
  ) {}

  node(node: number): NodeRecord {
    const { tables } = this;
    const { nodes, strings } = tables;
    const type = tables.descriptions.type[nodes.description[node]];
    const schema = tables.descriptions.schema[nodes.description[node]];
    const { file, line, column, endLine, endColumn } = nodeLocation(tables, node);
    const owner = nodes.function[node];
    const observed = tables.overlay && this.observedAt(node);
    return {
      id: this.ids.of(node),
      name: qualifiedName(tables, node),
      kind: NODE_KINDS[nodes.kind[node]],
      type: type === NONE ? null : tables.texts[type],
      schema: schema === NONE ? null : memo(this.schemas, schema, () => frozenCopy(tables.schemas[schema])),
      constraints: listAt(tables.lists, nodes.constraints[node]).map((text) => strings[text]),
      ...(observed && { observed }),
      metadata: {
        language: tables.files[fileOfNode(tables, node)]?.language ?? "",
        file,
        function: owner === NONE ? null : tables.functions[owner].name,
        span: { line, column, endLine, endColumn },
      },
    };
  }

  edge(edge: number): EdgeRecord {
    const { tables } = this;
    const { edges } = tables;
    const from = this.ids.of(edges.from[edge]);
    const to = this.ids.of(edges.to[edge]);
    const op = EDGE_OP_NAMES[edges.op[edge]];
    const label = tables.strings[edges.label[edge]];
    const span = edges.span[edge];
    const ref = span === NONE ? nodeLocation(tables, edges.to[edge]) : spanLocation(tables, span);
    const callee = edges.link[edge] === NONE ? NONE : tables.links.callee[edges.link[edge]];
    const macro = macroLocation(tables, span);
    return {
      id: this.edgeId(edge, from, to),
      from,
      to,
      plane: planeOf(tables, edge),
      op,
      label,
      transfer: this.transferText(edges.transfer[edge]) || null,
      source: callee === NONE ? (macro ?? ref) : functionLocation(tables, callee),
      ref,
      ...(macro && { macro }),
      guard: this.guards(edges.guard[edge]),
      confidence: CONFIDENCES[edges.confidence[edge]],
      semantics: callee === NONE ? null : tables.functions[callee].summary || null,
    };
  }

  edgeId(
    edge: number,
    from = this.ids.of(this.tables.edges.from[edge]),
    to = this.ids.of(this.tables.edges.to[edge]),
  ): string {
    return edgeId(from, to, EDGE_OP_NAMES[this.tables.edges.op[edge]], String(this.earlierTwins(edge)));
  }

  *callEdges(edges: readonly CallEdge[]): Generator<EdgeRecord> {
    const { tables } = this;
    const calleeOf = (edge: CallEdge) => tables.links.callee[edge.link];
    const compare = (a: CallEdge, b: CallEdge) => a.to - b.to || a.from - b.from || calleeOf(a) - calleeOf(b);
    // Sorting puts edges that would share an id side by side, where they can be numbered.
    const sorted = edges.toSorted(compare);
    let twins = 0;
    for (const [index, edge] of sorted.entries()) {
      twins = index > 0 && compare(sorted[index - 1], edge) === 0 ? twins + 1 : 0;
      const from = this.ids.of(edge.from);
      const to = this.ids.of(edge.to);
      const callee = calleeOf(edge);
      const span = tables.links.span[edge.link];
      const macro = macroLocation(tables, span);
      yield {
        id: edgeId(from, to, "call", this.ids.ofFunction(callee), String(twins)),
        from,
        to,
        plane: "call",
        op: "call",
        label: lastSegment(tables.functions[callee].name),
        transfer: null,
        source: functionLocation(tables, callee),
        ref: span === NONE ? nodeLocation(tables, edge.to) : spanLocation(tables, span),
        ...(macro && { macro }),
        guard: this.guards(edge.guard),
        confidence: edge.confidence,
        semantics: tables.functions[callee].summary || null,
      };
    }
  }

  /** A link for each caller, site and callee as `identify` tells them apart: the surest of those that it stands for. */
  distinctCalls(identify: (callee: number) => string | number): Iterable<number> {
    const { tables } = this;
    const { links } = tables;
    const surest = new Map<string, number>();
    for (let link = 0; link < links.count; link++) {
      if (LINK_KINDS[links.kind[link]] !== "call") continue;
      const { file, line, column, endLine, endColumn } = spanLocation(tables, links.span[link]);
      const key = `${links.caller[link]} ${file} ${line} ${column} ${endLine} ${endColumn} ${identify(links.callee[link])}`;
      const known = surest.get(key);
      if (known === undefined || links.confidence[link] < links.confidence[known]) surest.set(key, link);
    }
    return surest.values();
  }

  *calls(): Generator<CallRecord> {
    for (const link of this.distinctCalls((callee) => this.tables.functions[callee].name)) yield this.call(link);
  }

  call(link: number): CallRecord {
    const { tables } = this;
    const { links, functions } = tables;
    return {
      caller: functions[links.caller[link]].name,
      callee: functions[links.callee[link]].name,
      site: spanLocation(tables, links.span[link]),
      confidence: CONFIDENCES[links.confidence[link]],
      ...runtimeMark(tables, link),
    };
  }

  gaps({ gaps, cutAt, blurredAt }: Shortfall): Gap[] {
    const records = [...new Set(gaps)].map((index): Gap => {
      const { reason, location, message } = diagnosticAt(this.tables, index);
      return { reason, location: { ...location }, message };
    });
    if (cutAt !== undefined) {
      records.push({
        reason: "search-budget",
        location: nodeLocation(this.tables, cutAt),
        message: `the search ran out of budget at ${qualifiedName(this.tables, cutAt)}; a larger budget goes further`,
      });
    }
    if (blurredAt !== undefined) {
      records.push({
        reason: "path-limit",
        location: nodeLocation(this.tables, blurredAt),
        message: `the value is in too many parts of objects to keep apart, and one of them may reach ${qualifiedName(this.tables, blurredAt)}`,
      });
    }
    return records;
  }

  guards(innermost: number): string[] {
    const { guards, strings } = this.tables;
    const texts: string[] = [];
    for (let guard = innermost; guard !== NONE && texts.length <= MOST_GUARDS; guard = guards.parent[guard])
      texts.push(texts.length < MOST_GUARDS ? strings[guards.text[guard]] : "…");
    return texts.reverse();
  }

  private observedAt(node: number): ObservedValue[] | undefined {
    if (!this.observations) {
      this.observations = new Map();
      for (const { node, ...value } of this.tables.overlay?.observations ?? []) addTo(this.observations, node, value);
    }
    const values = this.observations.get(node);
    return values && frozenCopy(mostTelling(values));
  }

  private transferText(transfer: number): string {
    const { keys, transfers } = this.tables;
    return memo(this.transferTexts, transfer, () => describeTransfer(keys, transfers[transfer]));
  }

  /** How many earlier edges have the same ends and operation. */
  private earlierTwins(edge: number): number {
    const { from, to, op } = this.tables.edges;
    const { outStart, outEdges, inStart, inEdges } = this.adjacency();
    const [source, target] = [from[edge], to[edge]];
    // A shared node may have a great many edges, so the quieter end is searched.
    const outgoing = outStart[source + 1] - outStart[source] < inStart[target + 1] - inStart[target];
    const list = outgoing ? outEdges : inEdges;
    const end = outgoing ? outStart[source + 1] : inStart[target + 1];
    const start = outgoing ? outStart[source] : inStart[target];
    if (end - start > MOST_EDGES_SEARCHED) {
      if (!this.twinCounts.has(edge)) this.countTwins(list.subarray(start, end));
      return this.twinCounts.get(edge) as number;
    }
    let twins = 0;
    for (let at = start; at < end; at++) {
      const other = list[at];
      if (other < edge && from[other] === source && to[other] === target && op[other] === op[edge]) twins++;
    }
    return twins;
  }

  /** `edges` are all those that leave, or enter, one node. */
  private countTwins(edges: Int32Array): void {
    const { from, to, op } = this.tables.edges;
    const counts = new Map<string, number>();
    for (const edge of edges) {
      const key = `${from[edge]} ${to[edge]} ${op[edge]}`;
      const count = counts.get(key) ?? 0;
      this.twinCounts.set(edge, count);
      counts.set(key, count + 1);
    }
  }
}

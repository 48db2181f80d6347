/** Adds edges to an extension, and finds them again together with the static ones. */
import { Adjacency } from "../../graph/adjacency.ts";
import { EDGE_OP_NAMES, type EdgeColumns, type EdgeOp } from "../../graph/tables.ts";
import type { Transfer } from "../../graph/transfer.ts";
import { Body } from "../../ir/body.ts";
import { NONE } from "../../ir/unit.ts";
import { addTo, memo } from "../../support/groups.ts";
import type { Extension, Row } from "../extension.ts";
import { FunctionStates } from "./function-states.ts";
import type { TracedCode } from "./language.ts";

export type Edge = Row<EdgeColumns>;
export type Style = Pick<Edge, "label" | "span" | "guard" | "confidence" | "link">;

export class Wiring {
  private adjacency?: Adjacency;
  private readonly states = new Map<number, FunctionStates | null>();
  private readonly known = new Set<string>();
  private readonly addedFrom = new Map<number, Edge[]>();

  constructor(
    readonly extension: Extension,
    private readonly code: TracedCode,
  ) {}

  /** Nothing if the function's code is not to be had. */
  statesOf(row: number): FunctionStates | undefined {
    const found = memo(this.states, row, () => {
      const { functions, files } = this.extension.tables;
      const { file, span, name } = functions[row];
      const unit = this.code.unitOf(files[file].path);
      const isTopLevel = name === files[file].module;
      const index = unit?.functions.findIndex(
        (info) =>
          (info.name === "") === isTopLevel &&
          !info.file &&
          info.span.line === span.line &&
          info.span.column === span.column,
      );
      return unit && index !== undefined && index >= 0
        ? new FunctionStates(this.extension, row, new Body(unit, index))
        : null;
    });
    return found ?? undefined;
  }

  /** Does nothing if an end is `NONE`: a state that nothing reads has no node. */
  edge(from: number, to: number, op: EdgeOp, transfer: Transfer, style: Style): void {
    const id = this.extension.transfers.id(transfer);
    this.add({ from, to, op: EDGE_OP_NAMES.indexOf(op), transfer: id, when: 0, ...style });
  }

  add(edge: Edge): void {
    const key = `${edge.from} ${edge.to} ${edge.op} ${edge.transfer} ${edge.link} ${edge.guard} ${edge.when}`;
    if (edge.from === NONE || edge.to === NONE || edge.from === edge.to || this.known.has(key)) return;
    this.known.add(key);
    this.extension.edges.add(edge);
    addTo(this.addedFrom, edge.from, edge);
  }

  edgesFrom(node: number): Edge[] {
    const { outStart, outEdges } = this.staticEdges();
    return [...this.rowsAt(node, outStart, outEdges), ...(this.addedFrom.get(node) ?? [])];
  }

  staticEdgesTo(node: number): Edge[] {
    const { inStart, inEdges } = this.staticEdges();
    return this.rowsAt(node, inStart, inEdges);
  }

  private rowsAt(node: number, start: Int32Array, edges: Int32Array): Edge[] {
    const { extension } = this;
    if (node === NONE || node >= extension.tables.nodes.count) return [];
    return Array.from(edges.subarray(start[node], start[node + 1]), (edge) => extension.edges.at(edge));
  }

  private staticEdges(): Adjacency {
    this.adjacency ??= new Adjacency(this.extension.tables);
    return this.adjacency;
  }
}

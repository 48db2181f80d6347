/** Finished tables, with rows added to copies of them. The originals stay as they are. */
import { diagnosticColumns } from "../graph/diagnostics.ts";
import type { EdgeColumns, GraphTables, LinkColumns, NodeColumns } from "../graph/tables.ts";
import { Transfers } from "../graph/transfer.ts";
import { type Diagnostic, NONE } from "../ir/unit.ts";
import { Keys } from "../link/keys.ts";
import { Groups } from "../support/groups.ts";
import { StringTable } from "../support/interner.ts";
import { ListTable, listAt, listCount } from "../support/lists.ts";

export type Row<Table> = { readonly [Name in Exclude<keyof Table, "count">]: number };
type Numbers = Int32Array | Uint8Array;

/** A table that is read and added to by whole rows. */
export class Rows<Table extends { readonly count: number }> {
  readonly added: Row<Table>[] = [];
  private readonly columns: [string, Numbers][];

  constructor(private readonly table: Table) {
    this.columns = Object.entries<number | Numbers>(table).filter(
      (entry): entry is [string, Numbers] => entry[0] !== "count",
    );
  }

  get count(): number {
    return this.table.count + this.added.length;
  }

  at(row: number): Row<Table> {
    if (row >= this.table.count) return this.added[row - this.table.count];
    return Object.fromEntries(this.columns.map(([name, column]) => [name, column[row]])) as Row<Table>;
  }

  add(row: Row<Table>): number {
    return this.table.count + this.added.push(row) - 1;
  }

  /** With `places`, row n goes to `places[n]`. */
  finish(places?: Int32Array): Table {
    if (this.added.length === 0) return this.table;
    const longer = this.columns.map(([name, column]) => {
      const all = column instanceof Uint8Array ? new Uint8Array(this.count) : new Int32Array(this.count);
      all.set(column);
      all.set(
        this.added.map((row) => row[name as keyof Row<Table>]),
        column.length,
      );
      if (places) for (const [row, value] of all.slice().entries()) all[places[row]] = value;
      return [name, all];
    });
    return Object.fromEntries([["count", this.count], ...longer]);
  }
}

function poolOf(items: readonly string[]): StringTable {
  const pool = new StringTable();
  for (const item of items) pool.id(item);
  return pool;
}

export class Extension {
  readonly nodes: Rows<NodeColumns>;
  readonly edges: Rows<EdgeColumns>;
  readonly links: Rows<LinkColumns>;
  readonly keys: Keys;
  readonly transfers = new Transfers();
  private strings?: StringTable;
  private lists?: ListTable;

  constructor(readonly tables: GraphTables) {
    this.nodes = new Rows(tables.nodes);
    this.edges = new Rows(tables.edges);
    this.links = new Rows(tables.links);
    this.keys = Keys.restore(tables.keys.stored());
    for (const transfer of tables.transfers) this.transfers.id(transfer);
  }

  string(text: string): number {
    this.strings ??= poolOf(this.tables.strings);
    return this.strings.id(text);
  }

  list(items: readonly number[]): number {
    if (!this.lists) {
      this.lists = new ListTable();
      const { lists } = this.tables;
      for (let list = 1; list < listCount(lists); list++) this.lists.id(listAt(lists, list));
    }
    return this.lists.id(items);
  }

  /** A function's nodes must be consecutive, so new ones move the rows after them. `rowOf` says where each has gone. */
  finish(diagnostics: readonly Diagnostic[]): { tables: GraphTables; rowOf: (node: number) => number } {
    const tables: GraphTables = {
      ...this.tables,
      ...this.withDiagnostics(diagnostics),
      strings: this.strings?.items ?? this.tables.strings,
      lists: this.lists?.view() ?? this.tables.lists,
      keys: this.keys,
      transfers: this.transfers.all,
      edges: this.edges.finish(),
      links: this.links.finish(),
    };
    return this.nodes.added.length === 0 ? { tables, rowOf: (node) => node } : this.withNodes(tables);
  }

  private withDiagnostics(diagnostics: readonly Diagnostic[]): Partial<GraphTables> {
    if (diagnostics.length === 0) return {};
    const texts = poolOf(this.tables.texts);
    const added = new Rows(diagnosticColumns(diagnostics, texts));
    const all = new Rows(this.tables.diagnostics);
    for (let row = 0; row < added.count; row++) all.add(added.at(row));
    return { texts: texts.items, diagnostics: all.finish() };
  }

  private withNodes(tables: GraphTables): { tables: GraphTables; rowOf: (node: number) => number } {
    const { nodes, functions, edges, links, calls, gaps, tests } = tables;
    const { added } = this.nodes;
    const byOwner = Groups.from(added.length, functions.length, (row) => added[row].function);
    const places = new Int32Array(this.nodes.count);
    let next = 0;
    for (let node = 0; node < nodes.count; node++) {
      places[node] = next++;
      const owner = nodes.function[node];
      if (owner !== NONE && owner !== nodes.function[node + 1])
        for (const row of byOwner.of(owner)) places[nodes.count + row] = next++;
    }
    const rowOf = (node: number): number => (node === NONE ? NONE : places[node]);
    const moved = {
      ...tables,
      nodes: this.nodes.finish(places),
      functions: functions.map((row, owner) => ({
        ...row,
        firstNode: row.firstNode < nodes.count ? places[row.firstNode] : next,
        nodeCount: row.nodeCount + byOwner.of(owner).length,
      })),
      edges: { ...edges, from: edges.from.map(rowOf), to: edges.to.map(rowOf) },
      links: { ...links, result: links.result.map(rowOf) },
      calls: { ...calls, result: calls.result.map(rowOf), firstArgument: calls.firstArgument.map(rowOf) },
      gaps: { ...gaps, node: gaps.node.map(rowOf) },
      tests: tests.map((item, at) => (at % 2 === 0 ? rowOf(item) : item)),
    };
    return { tables: moved, rowOf };
  }
}

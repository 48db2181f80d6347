import { EDGE_OP_NAMES, Graph, NONE, type GraphTables as Tables } from "@dtg/core";
import { checkGraph } from "@dtg/sdk";
import { expect, test } from "vitest";
import { graphOf, ORDERS } from "./support/graphs.ts";

type Corruption = (tables: Tables) => unknown;

const start = ({ functions }: Tables, name: string) =>
  functions.find((row) => row.name === `orders.${name}`)?.firstNode ?? NONE;
const passEdge = ({ edges }: Tables) => edges.op.indexOf(EDGE_OP_NAMES.indexOf("pass"));
const edgeInTidy = (tables: Tables) => tables.edges.from.indexOf(start(tables, "tidy"));
const set = (column: Int32Array | Uint8Array, row: number, value: number) => column.fill(value, row, row + 1);

function newList({ lists }: Tables, list: number[]): number {
  const items = Int32Array.of(...lists.items, ...list);
  return Object.assign(lists, { items, start: Int32Array.of(...lists.start, items.length) }).start.length - 2;
}

const CORRUPTIONS: [breach: string, corrupt: Corruption][] = [
  ["edges.to is out of range", (t) => set(t.edges.to, 0, t.nodes.count)],
  ["nodes.name is out of range", (t) => set(t.nodes.name, 0, NONE)],
  ["nodes.kind has the wrong length", (t) => Object.assign(t.nodes, { kind: t.nodes.kind.subarray(1) })],
  ["a constraint is out of range", (t) => set(t.nodes.constraints, 0, newList(t, [t.strings.length]))],
  ["spans.definition is out of range", (t) => set(t.spans.definition, 0, t.spans.file.length)],
  ["gaps.kind has the wrong length", (t) => Object.assign(t.gaps, { kind: new Uint8Array(t.gaps.count + 1) })],
  ["descriptions.type is out of range", (t) => set(t.descriptions.type, 0, t.texts.length)],
  ["an object has no row", (t) => set(t.objects.id, 0, 1 << 30)],
  ["lists overlap or run past their items", (t) => set(t.objectSets.start, 2, t.objectSets.items.length + 1)],
  ["tests is out of range", (t) => set(t.tests, 0, t.nodes.count)],
  ["a guard comes before its parent", (t) => set(t.guards.parent, 0, 0)],
  ["a span is reversed or outside its file", (t) => set(t.spans.positions, 2, 999)],
  ["a file's path is not relative", (t) => Object.assign(t.files[0], { path: "/orders.py" })],
  ["a function's nodes are not consecutive", (t) => set(t.nodes.function, start(t, "tidy"), 0)],
  ["two functions have one id", (t) => Object.assign(t.functions[1], { name: t.functions[2].name })],
  ["two nodes have one role, anchor and part", (t) => set(t.nodes.anchor, start(t, "store") + 1, 0)],
  ["an edge without a link leaves its function", (t) => set(t.edges.from, edgeInTidy(t), start(t, "store"))],
  ["an edge does not join its link's caller and callee", (t) => set(t.edges.to, passEdge(t), start(t, "handle_order"))],
  ["a parameter is written by other than a pass or a default", (t) => set(t.edges.to, edgeInTidy(t), start(t, "tidy"))],
  ["an edge exists in an instance that its function lacks", (t) => set(t.edges.when, edgeInTidy(t), newList(t, [99]))],
  ["a link names an instance that its function lacks", (t) => set(t.links.instances, 0, newList(t, [0, 99]))],
  ["a call's arguments are not consecutive", (t) => set(t.calls.firstArgument, 0, start(t, "tidy"))],
];

test("a graph as built is sound", async () => {
  expect(checkGraph(await graphOf({ "orders.py": ORDERS }))).toEqual([]);
});

test.each(CORRUPTIONS)("it finds that %s", async (breach, corrupt) => {
  const graph = await graphOf({ "orders.py": ORDERS });
  corrupt(Graph.tablesOf(graph));
  expect(checkGraph(graph).map((line) => line.split(": ")[0])).toContain(breach);
});

test("a breach that repeats is counted, not listed", async () => {
  const graph = await graphOf({ "orders.py": ORDERS });
  Graph.tablesOf(graph).edges.from.fill(NONE);
  expect(checkGraph(graph).slice(4)).toEqual([
    "edges.from is out of range: -1 in row 4",
    `edges.from is out of range: and ${Graph.tablesOf(graph).edges.count - 5} more`,
  ]);
});

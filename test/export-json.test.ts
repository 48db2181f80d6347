import { readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CONFIDENCES, EDGE_OP_NAMES, NODE_KINDS, PLANES } from "@dtg/core";
import { type Graph, writeJson } from "@dtg/sdk";
import { Ajv } from "ajv";
import { expect, test } from "vitest";
import { folderWith } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";

const schema = JSON.parse(readFileSync(new URL("../schemas/dtg.schema.json", import.meta.url), "utf8"));
const validate = new Ajv({ strict: true, allowUnionTypes: true }).compile(schema);

const FILES = {
  "orders.py": ORDERS,
  "broken.py": 'print "two"\ndef f(:\n',
  "text.py": 'def f(x):\n    if x == "\\"\u00e9\u{1f600}\u009b</script>":\n        return x\n',
  "point.py": "from dataclasses import dataclass\n@dataclass\nclass Point:\n    x: int\norigin = Point(0)\n",
  // Enough to fill many chunks.
  "long.py": Array.from({ length: 300 }, (_, index) => `def f${index}(a): return [a]\n`).join(""),
};

async function exported(graph: Graph): Promise<string> {
  const file = join(folderWith({}), "graph.json");
  await writeJson(graph, file);
  return readFileSync(file, "utf8");
}

test("the export is valid, and holds the graph's records", async () => {
  const graph = await graphOf(FILES);
  const text = await exported(graph);
  const document = JSON.parse(text);
  expect(document).toEqual({
    schemaVersion: 1,
    format: "dtg-json",
    planes: PLANES,
    files: graph.files,
    nodes: [...graph.nodes()],
    edges: [...graph.edges()],
    diagnostics: graph.diagnostics,
    functions: [...graph.functions()],
    blocks: [...graph.blocks()],
    classes: [...graph.classes()],
    bindings: [],
    boundaries: [],
    tables: expect.any(Array),
    recordCount: text.split("\n").filter((line) => line.startsWith("{")).length - 1,
  });
  expect(validate(document) ? [] : validate.errors).toEqual([]);
  expect(text).toContain("\u00e9\u{1f600}");
  expect(text).not.toContain("\u009b");
});

test("the same files give the same bytes, wherever they lie and whatever was asked before", async () => {
  const queried = await graphOf(FILES);
  queried.flow({ from: 'param:handle_order.body["new"]', to: "ret:store" });
  const text = await exported(queried);
  expect(await exported(await graphOf(FILES))).toBe(text);
  expect(text).not.toContain(tmpdir());
});

test("the schema rejects a record that lacks a field", async () => {
  const document = JSON.parse(await exported(await graphOf({ "orders.py": ORDERS })));
  delete document.edges[0].guard;
  expect(validate(document)).toBe(false);
});

test("the schema lists the kinds that the code has", () => {
  const { node, edge } = schema.definitions;
  expect(node.properties.kind.enum).toEqual(NODE_KINDS);
  expect(edge.properties.plane.enum).toEqual(PLANES);
  expect(edge.properties.op.enum).toEqual(EDGE_OP_NAMES);
  expect(edge.properties.confidence.enum).toEqual(CONFIDENCES);
});

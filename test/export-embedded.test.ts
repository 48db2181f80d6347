/** What a Kùzu or Ladybug database holds, read back by the real engine. */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import {
  ENGINE_NAMES,
  type EngineProcess,
  NODE_LABELS,
  NODE_TABLES,
  nodeRows,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
  relationshipRows,
} from "@dtg/export";
import { type Graph, writeDatabase } from "@dtg/sdk";
import { describe, expect, test } from "vitest";
import { overlayQueries, PHOTOS } from "./support/cypher.ts";
import { databaseOf, reading, valuesOf } from "./support/databases.ts";
import { folderWith } from "./support/folders.ts";
import { graphOf, ORDERS } from "./support/graphs.ts";
import { HOSTILE, HOSTILE_PATHS, HOSTILE_SUMMARY, HOSTILE_TEXTS } from "./support/hostile.ts";
import { HOSTILE_TESTS, observedGraph, TESTS } from "./support/observed.ts";

const COMMAND = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

const sorted = (rows: Iterable<unknown>) => Array.from(rows, (row) => JSON.stringify(row)).sort();

async function expectToHold(database: EngineProcess, graph: Graph): Promise<void> {
  for (const label of NODE_LABELS) {
    const names = Object.keys(NODE_TABLES[label].properties);
    const found = await valuesOf(database, `MATCH (n:${label}) RETURN ${names.map((name) => `n.${name}`)}`);
    const rows = Array.from(nodeRows(graph, label), (row) => names.map((name) => row[name]));
    expect(sorted(found), label).toEqual(sorted(rows));
  }
  for (const type of RELATIONSHIP_TYPES) {
    const names = Object.keys(RELATIONSHIP_TABLES[type].properties);
    const columns = ["a.id", "b.id", ...names.map((name) => `r.${name}`)];
    const found = await valuesOf(database, `MATCH (a)-[r:${type}]->(b) RETURN ${columns}`);
    const rows = Array.from(relationshipRows(graph, type), (row) => ["from", "to", ...names].map((name) => row[name]));
    expect(sorted(found), type).toEqual(sorted(rows));
  }
}

describe.for(ENGINE_NAMES)("%s", (engine) => {
  test("every row of every table comes back unchanged, hostile text included", async () => {
    const graph = await graphOf({ ...PHOTOS, ...HOSTILE });
    const database = await reading(await databaseOf(graph, engine));
    await expectToHold(database, graph);

    const states = await valuesOf(database, "MATCH (s:State) RETURN s.id, s.name, s.type, s.constraints");
    expect(sorted(states)).toEqual(sorted([...graph.nodes()].map((n) => [n.id, n.name, n.type, n.constraints])));
    const edges = await valuesOf(database, "MATCH (a)-[t:TRANSFORMS]->(b) RETURN t.id, a.id, b.id, t.label, t.guard");
    expect(sorted(edges)).toEqual(sorted([...graph.edges()].map((e) => [e.id, e.from, e.to, e.label, e.guard])));

    const classes = await valuesOf(database, "MATCH (c:Class {summary: $text}) RETURN c.name", {
      text: HOSTILE_SUMMARY,
    });
    expect(classes).toEqual([["hostile.\u00c4rger"]]);
    const inFile = "MATCH (f:Function {file: $file}) WHERE size(f.parameters) > 0 RETURN f.parameters";
    expect(await valuesOf(database, inFile, { file: HOSTILE_PATHS.c })).toEqual([[["given", "which"]]]);
    for (const text of HOSTILE_TEXTS)
      expect(await valuesOf(database, "RETURN $text AS text", { text })).toEqual([[text]]);
  });

  test("an overlay comes back unchanged, and the documented query finds what only failing tests saw", async () => {
    const hostile = await observedGraph([...TESTS, ...HOSTILE_TESTS]);
    await expectToHold(await reading(await databaseOf(hostile, engine)), hostile);

    const database = await reading(await databaseOf(await observedGraph(), engine));
    for (const { cypher, answer } of overlayQueries()) expect(await valuesOf(database, cypher), cypher).toEqual(answer);
  });

  test("empty strings, empty lists and nulls stay apart", async () => {
    const database = await reading(await databaseOf(await graphOf({ "a.py": "def f(x):\n    return x\n" }), engine));
    const cypher = "MATCH (:State {kind: 'parameter'})-[t]->() RETURN t.label, t.guard, t.transfer";
    expect(await valuesOf(database, cypher)).toEqual([["", [], null]]);
  });

  test("a graph of many row groups comes back whole, and so does a slice of it", async () => {
    const line = (_: unknown, n: number) => `def f${n}(a, b):\n    if a > ${n}: return [f${n >> 1}(a, b), {"k": a}]\n`;
    const graph = await graphOf({ "many.py": Array.from({ length: 600 }, line).join("") });
    for (const each of [graph, graph.slice({ around: "param:f7.b", depth: 2 })]) {
      await expectToHold(await reading(await databaseOf(each, engine)), each);
    }
  });

  test("planes chooses the edges", async () => {
    const path = join(folderWith({}), "graph.db");
    await writeDatabase(await graphOf(PHOTOS), path, { engine, planes: ["ffi"] });
    const planes = await valuesOf(await reading(path), "MATCH ()-[t:TRANSFORMS]->() RETURN DISTINCT t.plane");
    expect(planes).toEqual([["ffi"]]);
  });

  test("the command writes one file, at any path, that knows its project and has the engine's indexes", async () => {
    const cwd = folderWith({ "shop/orders.py": ORDERS, "it's [a] *folder/keep": "" });
    const dtg = (...args: string[]) =>
      spawnSync(process.execPath, [COMMAND, "export", "shop", "--format", engine, ...args], { cwd, encoding: "utf8" });
    const markOf = (database: EngineProcess) =>
      valuesOf(database, "MATCH (e:DtgExport) RETURN e.project, e.schemaVersion");
    const output = "it's [a] *folder/~caf\u00e9?.db";

    expect(dtg("-o", output)).toMatchObject({ status: 0, stdout: "", stderr: "" });
    expect(readdirSync(join(cwd, "it's [a] *folder")).sort()).toEqual(["keep", "~caf\u00e9?.db"]);
    const database = await reading(join(cwd, output));
    expect(await markOf(database)).toEqual([["shop", 1]]);
    const indexes = await valuesOf(
      database,
      "CALL show_indexes() WHERE index_type = 'ART' RETURN table_name, property_names",
    );
    const wanted = ["State", "Function", "Block", "Class"].map((label) => [label, ["file"]]);
    expect(sorted(indexes)).toEqual(engine === "ladybug" ? sorted(wanted) : []);

    expect(dtg("-o", "named.db", "--project", "it's").status).toBe(0);
    expect(await markOf(await reading(join(cwd, "named.db")))).toEqual([["it's", 1]]);
    expect(dtg()).toMatchObject({ status: 2, stderr: expect.stringContaining("needs -o PATH") });
  });
});

test.for(ENGINE_NAMES)("%s starts a search at the nodes that the pattern names, not at all", async (engine) => {
  const functions = Array.from({ length: 200 }, (_, at) => `def f${at}(a): return f${at >> 1}(a)\n`);
  const database = await reading(await databaseOf(await graphOf({ "m.py": functions.join("") }), engine));
  for (const start of [
    "(:State {name: 'm.f9.a'})-[:TRANSFORMS*1..4]",
    "(:State {file: 'm.py'})-[:TRANSFORMS* SHORTEST 1..4]",
    "(:Function {name: 'm.f9'})-[:CALLS*1..4]",
  ]) {
    const [[plan]] = await valuesOf(database, `EXPLAIN MATCH ${start}->(b) RETURN count(*)`);
    // The operator that hands the search its starts.
    expect(plan, start).toContain("SEMI_MASKER");
  }
});

test("a wrong option is named", async () => {
  const graph = await graphOf({ "orders.py": ORDERS });
  const folder = folderWith({});
  const write = (options: string) => writeDatabase(graph, join(folder, "graph.db"), JSON.parse(options));
  await expect(write('{"engine": "sqlite"}')).rejects.toThrow("engine must be one of kuzu, ladybug, not 'sqlite'");
  await expect(write('{"engine": "kuzu", "plane": []}')).rejects.toThrow("has no option 'plane'");
  await expect(write('{"engine": "kuzu", "planes": ["x"]}')).rejects.toThrow("each of planes must be one of");
  expect(readdirSync(folder)).toEqual([]);
});

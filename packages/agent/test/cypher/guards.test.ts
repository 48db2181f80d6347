import { describe, expect, test } from "vitest";
import { guard, type Request } from "../../src/cypher/guards/guard.ts";
import type { Dialect } from "../../src/cypher/syntax/tree.ts";

const check = (query: string, more: Partial<Request> = {}, dialect: Dialect = "neo4j") =>
  guard({ query, parameters: {}, rows: 10, depth: 6, ...more }, dialect);

describe("the query guard", () => {
  test.each([
    ["MATCH (s) DELETE s", "'DELETE s' writes to the graph"],
    ["CALL db.labels()", "calls a procedure"],
    ["MATCH (s RETURN s", "cannot be parsed at 'RETURN' (line 1, column 10)"],
    ["RETURN tolowr('A')", "did you mean tolower()?"],
    ["RETURN $name", "$name has no value"],
    ["RETURN $dtg_export", "are dtg's own"],
    ["MATCH (s $map) RETURN s", "write them out"],
    ["MATCH (a)-[:CALLS*7..]->(b) RETURN b", "goes past the depth of 6 steps"],
    ["MATCH (a)-[:CALLS* SHORTEST 1..3]->(b) RETURN b", "Neo4j has no '* SHORTEST'"],
    ["RETURN 2 * SHORTEST 3", "belongs in a relationship"],
    [`RETURN ${"(".repeat(50)}1${")".repeat(50)}`, "nests more than"],
    [`RETURN (a)${"--(a)".repeat(200)}`, "too involved to parse"],
    [`RETURN '${"a".repeat(10_000)}'`, "is longer than"],
  ])("explains refusal %#", async (query, message) => {
    await expect(check(query)).rejects.toThrow(message);
  });

  test.each([
    ["embedded", "-[:CALLS*]->", "*1..6]", true],
    ["embedded", "-[:CALLS* all shortest]->", "* ALL SHORTEST 1..6]", true],
    ["embedded", "-[:CALLS*0..99]->", "*0..6]", true],
    ["embedded", "-[:CALLS*..6]->", "*1..6]", false],
    ["embedded", "-[:CALLS*3]->", "*3..3]", false],
    ["neo4j", "-[:CALLS]->+", "->{1,6}", true],
    ["neo4j", "-[:CALLS]->{2,}", "->{2,6}", true],
    ["neo4j", " (()-[:CALLS]->()-[:CALLS]->())* ", "){0,3}", true],
  ] as const)("on %s, bounds %s within a subquery", async (dialect, step, written, isCut) => {
    const query = `MATCH (a:Function) WHERE EXISTS { MATCH (a)${step}(b) } RETURN a`;
    const { text, cutPaths } = await check(query, {}, dialect);
    expect(text).toContain(written);
    expect(cutPaths).toHaveLength(Number(isCut));
  });

  test("passes on no comment and no escape", async () => {
    const query = "RETURN/* a */'plain' AS load, 'it\\'s' AS b // c\n;";
    expect(await check(query, {}, "embedded")).toMatchObject({
      text: "RETURN 'plain' AS `load`,  $dtg_0  AS b LIMIT 10",
      parameters: { dtg_0: "it's" },
    });
  });
});

describe("the schema guard", () => {
  test.each([
    ["MATCH (f:Fuction) RETURN f", "no label Fuction; did you mean Function?"],
    ["MATCH (f:Parameter) RETURN f", "write (:State {kind: 'parameter'})"],
    ["MATCH (f) WHERE f:Method RETURN f", "no label Method"],
    ["MATCH (f:State:Function) RETURN f", "write A|B for either"],
    ["MATCH ()-[:calls]->(g) RETURN g", "no relationship calls; did you mean CALLS?"],
    ["MATCH (f:Function {nmae: 'x'}) RETURN f", "Function has no property nmae; did you mean name?"],
    ["MATCH (f:Function) RETURN f.kind", "Function has no property kind (it is on State, JUMPS_TO)"],
    ["MATCH ()-[:CALLS]->(g) RETURN g.kind", "Function has no property kind"],
    ["MATCH (:Function)-[r]->(:Function) RETURN r.op", "CALLS has no property op"],
    ["MATCH (f:Function) WITH f AS g RETURN g ORDER BY g['kind']", "Function has no property kind"],
    ["MATCH (f:Function) WITH collect(f) AS fs UNWIND fs AS g RETURN g {.kind}", "Function has no property kind"],
    ["CALL { MATCH (f:Function) RETURN f } RETURN f.kind", "Function has no property kind"],
    ["MATCH p = ()-[:CALLS*]->() RETURN [n IN nodes(p) | n.filename]", "did you mean"],
    ["MATCH ()-[r:TRANSFORMS*]->() WHERE all(t IN r WHERE t.plane = 'data') RETURN 1", 'plane is never "data"'],
    ["MATCH (s:State)-[:HAS_STATE]->(f:Function) RETURN f", "turn the arrow round"],
    ["MATCH (f:Function)-[:TRANSFORMS*]->(s:State) RETURN f", "(:Function)-[:HAS_STATE]->(:State)"],
    ["MATCH (s:State) MATCH (s)-[:CALLS]->(g) RETURN g", "cannot join State to"],
    ["MATCH (s:State) MATCH (s:Class) RETURN s", "s is a State"],
    ["MATCH (s:State {kind: 'param'}) RETURN s", 'State.kind is never "param"; did you mean parameter?'],
    ["MATCH (s:State) WHERE s.kind IN ['local', 'locl'] RETURN s", 'never "locl"'],
    ["MATCH ()-[c:CALLS]->() WHERE $sure <> c.confidence RETURN c", 'never "certain"'],
  ])("refuses %s", async (query, message) => {
    await expect(check(query, { parameters: { sure: "certain" } })).rejects.toThrow(message);
  });

  test.each([
    "MATCH (n:Function) WITH n.name AS name MATCH (n:State) RETURN n.kind",
    "MATCH (n:Function) RETURN n.name AS x UNION MATCH (n:State) RETURN n.kind AS x",
    "MATCH (n) OPTIONAL MATCH (n)-[:CALLS]->(g) RETURN n.kind",
    "MATCH (n) WHERE NOT EXISTS { (n)-[:CALLS]->() } RETURN n.kind",
    "MATCH (n:Function) CALL { MATCH (n:State) RETURN n.kind AS kind } RETURN kind",
    "MATCH (n:Function) RETURN [n IN [{kind: 1}] | n.kind]",
    "MATCH (n:Function) WITH {kind: n.name} AS n RETURN n.kind",
    "MATCH (:Class)-[*1..3]->(s:State) RETURN s",
    "MATCH (s:State)-[:HAS_STATE]-(f) RETURN f.parameters",
    "MATCH (s:State) WHERE s.kind STARTS WITH 'param' AND s.language = 'rust' RETURN s",
  ])("passes %s", async (query) => {
    expect((await check(query)).text).toContain("RETURN");
  });
});

describe("the goal", () => {
  const CALLEES = "MATCH (f:Function {name: 'run'})-[:CALLS]->(g) RETURN g";
  const CALLERS = "MATCH (f:Function) WHERE f.name = 'run' WITH f AS h MATCH (g)-[:CALLS]->(h) RETURN g";
  const NEXT = "MATCH (a:State {name: 'x'})-[:TRANSFORMS]->(b) RETURN b";
  const COUNT = "MATCH (c:Class) RETURN count(c)";

  test.each([
    [CALLEES, "everything reachable from run", "the query takes one", "what is directly reachable from run"],
    [CALLEES, "who calls run?", "CALLS to the named node", "what does run call?"],
    [CALLERS, "functions called by run", "CALLS from the named node", "which functions call run"],
    [NEXT, "the origin of x", "TRANSFORMS to the named node", "where x goes"],
    [CALLEES, "what gets the data of run", "data moves along TRANSFORMS", "the callees that take data"],
    [NEXT, "the callees of x", "calls are CALLS", "the calls that use the value x"],
    [COUNT, "which classes are there", "only how many", "find how many classes there are"],
  ])("%s does not fit '%s'", async (query, goal, warning, fitting) => {
    expect((await check(query, { goal })).warnings).toEqual([expect.stringContaining(warning)]);
    expect((await check(query, { goal: fitting })).warnings).toEqual([]);
  });

  test("need not be stated for a path of data to be called imprecise", async () => {
    const { warnings } = await check("MATCH (a:State {name: 'x'})-[:TRANSFORMS*]->(b) RETURN b");
    expect(warnings).toEqual([expect.stringContaining("source-to-sink (flow) is precise")]);
  });
});

/** What must hold on every database that holds `PHOTOS`. */
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { documentedQueries } from "../../../../test/support/cypher.ts";
import { folderWith } from "../../../../test/support/folders.ts";
import { type Asker, forbidden } from "./support.ts";

const shown = (value: unknown): string => (Array.isArray(value) ? `[${value.join(", ")}]` : String(value));

export function behavesAsDocumented(title: string, asker: () => Asker): void {
  const ask: Asker["ask"] = (query, more) => asker().ask(query, more);
  const rows: Asker["rows"] = (query, more) => asker().rows(query, more);

  test.each(documentedQueries(title))("$title", async ({ cypher, answer }) => {
    const items = (await ask(cypher)).items.filter(({ warning }) => !warning);
    const values = items.map(({ at, text }) => [
      ...text.split("; ").map((column) => column.replace(/^\w+: /, "")),
      ...(at === "-" ? [] : at.split(":")),
    ]);
    expect(values).toEqual(answer.map((row) => row.map(shown)));
  });

  test("nodes, relationships and paths come with their places", async () => {
    const match = "MATCH p = (f:Function {name: 'run'})-[c:CALLS]->(g)";
    const items = async (columns: string) => (await ask(`${match} RETURN ${columns};`)).items;
    expect(await items("g")).toEqual([{ at: "scale.c:3", text: "g: stretch" }]);
    expect(await items("c")).toEqual([{ at: "scale.c:8", text: "c: CALLS" }]);
    expect(await items("p")).toEqual([{ at: "scale.c:5", text: "p: run - stretch" }]);
    expect(await items("g.name, c.file, c.line")).toEqual([{ at: "scale.c:8", text: "g.name: stretch" }]);
  });

  test("a refused query changes neither the graph nor a file", async () => {
    const folder = folderWith({ "private.csv": "a,b\n" });
    const everything = () => rows("MATCH (a)-[r]->(b) RETURN a, r, b", { rows: 10_000 });
    const before = await everything();
    for (const query of forbidden(folder)) await expect(ask(query), query).rejects.toThrow("the query guard refuses");
    await ask("RETURN 1");
    expect(await everything()).toEqual(before);
    expect(readdirSync(folder)).toEqual(["private.csv"]);
  });

  test.each([
    ["RETURN 'DELETE s; //' AS x", "x: DELETE s; //"],
    ["RETURN 'a\\' AS y, \\'b' AS x", "x: a' AS y, 'b"],
    ["RETURN 'a\\u0027 AS y, \\u0027b' AS x", "x: a' AS y, 'b"],
    ["RETURN 'a\\\\u0027' AS x", "x: a\\u0027"],
    ['RETURN "é😀\\t" AS x', "x: é😀\t"],
    ["RETURN size('`\\\\'), count(*)", "size(''): 2; count(*): 1"],
    ["UNWIND [{a: 1}] AS x RETURN DISTINCT x.a, x.a + 1 ORDER BY x.a /* then */, x.a + 1", "x.a: 1; x.a + 1: 2"],
    ["RETURN 1 AS x // \\u000a, 2 AS y", "x: 1"],
    ["RETURN 1 AS x /* **/, 2 AS y /* */", "x: 1; y: 2"],
    ["WITH {delete: 1} AS set RETURN set.delete AS `create (é)`", "create (é): 1"],
  ])("reads %s as the guards did", async (query, row) => {
    expect(await rows(query)).toEqual([row]);
  });

  test("sorts by a column that has no alias", async () => {
    const query = "MATCH (c:Class)<-[:EXTENDS*]-(heir) RETURN c.name, count(heir) ORDER BY count(heir) DESC, c.name";
    expect(await rows(query)).toEqual([
      "c.name: photos.Picture; count(heir): 2",
      "c.name: photos.Photo; count(heir): 1",
    ]);
  });

  test("parameters stay values", async () => {
    const query = "MATCH (f:Function) WHERE f.name IN $names AND f.line > $line RETURN f.name AS name LIMIT $most";
    const values = { names: ["run", "stretch", "' OR true //"], line: 3, most: 5, unused: 1 };
    expect(await rows(query, { parameters: values })).toEqual(["name: run"]);
  });

  test("a pattern sees the exported graph and nothing else", async () => {
    expect(await rows("MATCH (n) WHERE n.id IS NULL RETURN count(*) AS n")).toEqual(["n: 0"]);
    expect(await rows("MATCH (n:Class|Function) WHERE n.name ENDS WITH '.Scan' OR n.name = 'run' RETURN n")).toEqual([
      "n: photos.Scan",
      "n: run",
    ]);
    expect(await rows("MATCH (c {name: 'photos.Scan'})-->(b:Class {}) RETURN b")).toEqual(["b: photos.Photo"]);
  });

  test("says when it has cut the rows", async () => {
    const summary = async (query: string, rows: number) => (await ask(query, { rows })).summary;
    expect(await summary("MATCH (c:Class) RETURN c", 3)).toBe("3 rows");
    expect(await summary("MATCH (c:Class) RETURN c LIMIT 1000", 2)).toMatch(/^2 rows; cut there/);
    expect(await summary("MATCH (c:Class) RETURN c LIMIT 1 + 999", 2)).toMatch(/^2 rows; cut there/);
    const repeats = "UNWIND [1, 1, 1, 1, 2, 3] AS x RETURN x UNION UNWIND [1] AS x RETURN x";
    expect(await summary(repeats, 2)).toMatch(/^2 rows; cut there/);
  });

  test("says when it has cut a path", async () => {
    const query = "MATCH (:Function {name: 'stretch'})<-[:CALLS*]-(f) RETURN f";
    expect(await ask(query, { depth: 2 })).toMatchObject({
      summary: "2 rows; '*' was cut at 2 steps",
      items: [{ text: "f: photos.Picture.resize" }, { text: "f: run" }],
    });
  });

  test("stops a query that takes too long, and answers the next", async () => {
    const endless = `MATCH ${[..."abcdefg"].map((name) => `(${name}:State)`).join(", ")}
      WHERE a.line + b.line + c.line + d.line + e.line + f.line + g.line < 0 RETURN count(*)`;
    await expect(ask(endless, { seconds: 1 })).rejects.toThrow("stopped at its limit of 1 s, which proves nothing");
    expect(await rows("RETURN 2 AS x")).toEqual(["x: 2"]);
  });

  test("an empty result is no proof, and the database's own error is passed on", async () => {
    expect(await ask("MATCH (f:Function {name: 'absent'}) RETURN f")).toMatchObject({
      verdict: "unknown",
      summary: expect.stringContaining("does not prove"),
    });
    await expect(ask("RETURN nowhere")).rejects.toMatchObject({
      code: "usage",
      message: expect.stringContaining("nowhere"),
    });
  });
}

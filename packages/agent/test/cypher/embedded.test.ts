import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { CypherOptions } from "@dtg/agent";
import { ENGINE_NAMES, ENGINES, EngineProcess } from "@dtg/export";
import { buildDTG, type ProjectGraph, writeDatabase } from "@dtg/sdk";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { overlayQueries, PHOTOS } from "../../../../test/support/cypher.ts";
import { databaseOf } from "../../../../test/support/databases.ts";
import { folderWith, writeFiles } from "../../../../test/support/folders.ts";
import { graphOf } from "../../../../test/support/graphs.ts";
import { LABELS, LOUD, rendering, runOf, TESTS } from "../../../../test/support/observed.ts";
import { storedPath } from "../../src/cypher/databases/store.ts";
import { programOf } from "../../src/program/program.ts";
import { behavesAsDocumented } from "./shared.ts";
import { type Asker, askerOf } from "./support.ts";

const NAMES = "MATCH (f:Function) WHERE f.name STARTS WITH 'a.' AND size(f.parameters) > 0 RETURN f";
const source = (name: string) => ({ "a.py": `def ${name}(x):\n    return x\n` });

function asking(graph: ProjectGraph, options: CypherOptions): Asker {
  const asker = askerOf(graph, options);
  onTestFinished(asker.close);
  return asker;
}

describe.each(ENGINE_NAMES)("on %s", (engine) => {
  let root: string;
  let photos: ProjectGraph;
  let asker: Asker;
  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), "dtg-"));
    writeFiles(root, PHOTOS);
    photos = await buildDTG({ root, jobs: 1 });
    asker = askerOf(photos, { engine, memoryMiB: 256 });
  });
  afterAll(async () => {
    await asker.close();
    await photos.close();
    rmSync(root, { recursive: true });
  });

  behavesAsDocumented(ENGINES[engine].title, () => asker);

  test("a search keeps to the steps that its properties admit", async () => {
    const reached = (filter: string) =>
      asker.rows(`MATCH (a:State {name: 'photos.Picture.resize.size'})
        MATCH (a)-[:TRANSFORMS* SHORTEST 1..30 ${filter}]->(b) RETURN DISTINCT b.language AS language`);
    expect(await reached("")).toEqual(["language: c", "language: python"]);
    expect(await reached("{plane: 'value'}")).toEqual(["language: python"]);
  });

  test("stops a query that takes too much memory", async () => {
    const query =
      "MATCH (a:State), (b:State), (c:State), (d:State), (e:State) RETURN collect(a.id + b.id + c.id + d.id + e.id)";
    await expect(asker.ask(query, { seconds: 100 })).rejects.toThrow("stopped at its limit of 256 MiB");
    // The list fits the buffer pool, but its copy outside does not.
    await expect(asker.ask("RETURN range(1, 12000000) AS numbers", { seconds: 100 })).rejects.toThrow("256 MiB");
    expect(await asker.rows("RETURN 3 AS x")).toEqual(["x: 3"]);
  });

  test("answers about tests, and makes its database again when a run is added", async () => {
    const graph = await graphOf(LABELS);
    const { rows } = asking(graph, { engine, cache: folderWith({}) });
    const failed = "MATCH (t:Test {outcome: 'failed'}) RETURN t";
    expect(await rows(failed)).toEqual([]);
    await graph.addRun(runOf(TESTS));
    expect(await rows(failed)).toEqual([`t: ${LOUD}`]);
    for (const { cypher, answer } of overlayQueries()) expect(await rows(cypher), cypher).toHaveLength(answer.length);
    await graph.addRun(runOf([rendering(LOUD, "loud", { type: "str" })]));
    expect(await rows(failed)).toEqual([]);
    await expect(rows(failed.replace("failed", "fail"))).rejects.toThrow("did you mean failed?");
  });

  test("asks an export from before there were tests", async () => {
    const database = await databaseOf(await graphOf(source("first")), engine);
    const writer = await EngineProcess.start(ENGINES[engine], {});
    onTestFinished(() => writer.stop());
    await writer.open(database, { readOnly: false });
    for (const table of ["RAN", "EXERCISED", "COVERS", "OBSERVED", "Test", "Region"])
      await writer.query(`DROP TABLE ${table}`);
    await writer.query("CHECKPOINT");
    await writer.close();
    const { rows } = asking(photos, { database });
    expect(await rows("MATCH (n {name: 'a.first.x'}) RETURN n")).toEqual(["n: a.first.x"]);
    expect(await rows("MATCH (:State {name: 'a.first.x'})<--(n:!Block) RETURN n")).toEqual(["n: a.first"]);
    await expect(rows("MATCH (t:Test) RETURN t")).rejects.toThrow("has no Test; export the graph again");
  });

  test("a named database is left as it is, and read again once it is replaced", async () => {
    const graph = await graphOf(source("first"));
    const database = await databaseOf(graph, engine);
    const before = readFileSync(database);
    const { rows } = asking(photos, { database });
    expect(await rows(NAMES)).toEqual(["f: a.first"]);
    expect(readFileSync(database).equals(before)).toBe(true);
    expect(readdirSync(join(database, ".."))).toEqual(["graph.db"]);
    await writeDatabase(await graphOf(source("second")), database, { engine });
    expect(await rows(NAMES)).toEqual(["f: a.second"]);
  });
});

describe("the database of a graph", () => {
  test("is made again after an edit", async () => {
    const graph = await graphOf(source("first"));
    const { rows } = asking(graph, {});
    expect(await rows(NAMES)).toEqual(["f: a.first"]);
    writeFiles(graph.root, source("second"));
    await graph.update();
    expect(await rows(NAMES)).toEqual(["f: a.second"]);
  });

  test("has one name for a built graph and its stored copy, and another after any edit", async () => {
    const root = folderWith(PHOTOS);
    const nameNow = async () => {
      const graph = await buildDTG({ root, jobs: 1 });
      onTestFinished(() => graph.close());
      return storedPath("", programOf(graph), "kuzu");
    };
    const built = await nameNow();
    expect(await nameNow()).toBe(built);
    writeFiles(root, { "photos.py": PHOTOS["photos.py"].replace("Scale the", "Widen the") });
    expect(await nameNow()).not.toBe(built);
  });

  test("is shared through the cache, and made again if it is damaged", async () => {
    const graph = await graphOf(source("first"));
    const cache = folderWith({});
    const once = async () => {
      const { rows, close } = askerOf(graph, { cache });
      expect(await rows(NAMES).finally(close)).toEqual(["f: a.first"]);
    };
    await Promise.all([once(), once()]);
    const names = readdirSync(join(cache, "cypher"));
    expect(names).toEqual([expect.stringMatching(/\.ladybug$/)]);
    const path = join(cache, "cypher", names[0]);
    const { ino } = statSync(path);
    await once();
    expect(statSync(path).ino).toBe(ino);
    writeFileSync(path, "damaged");
    await once();
  });

  test("is made elsewhere if the cache cannot be written, and not at all for a refused query", async () => {
    const graph = await graphOf(source("first"));
    const folder = folderWith({ file: "" });
    await expect(asking(graph, { cache: folder }).ask("DROP TABLE CALLS")).rejects.toThrow("refuses");
    expect(await asking(graph, { cache: join(folder, "file") }).rows(NAMES)).toEqual(["f: a.first"]);
    expect(readdirSync(folder)).toEqual(["file"]);
  });
});

test("bad input says what is wrong", async () => {
  const graph = await graphOf(source("first"));
  const { ask, close } = asking(graph, { database: join(graph.root, "absent") });
  await expect(ask("RETURN 1")).rejects.toThrow("there is no database at");
  await expect(ask("RETURN 1", { parameters: "{name: 1}" })).rejects.toThrow("'parameters' must be JSON");
  await expect(ask("RETURN 1", { parameters: '{"a": {}}' })).rejects.toThrow("may hold only strings");
  await expect(asking(graph, { database: join(graph.root, "a.py") }).ask("RETURN 1")).rejects.toThrow("is not a Kùzu");
  expect(() => askerOf(graph, { database: "x", neo4j: {} })).toThrow("not both");
  await close();
  await expect(ask("RETURN 1")).rejects.toThrow("has been closed");
});

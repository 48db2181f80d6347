/** The Neo4j formats against the real importer and one real server, which is why they share a file. */
import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { inspect } from "node:util";
import {
  buildDTG,
  checkNeo4j,
  type Graph,
  type Neo4jOptions,
  type ProjectGraph,
  writeNeo4j,
  writeNeo4jCsv,
} from "@dtg/sdk";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Connection, type Run } from "../../packages/export/src/neo4j/connection.ts";
import { type Neo4jServer, startNeo4j } from "../../scripts/neo4j/server.ts";
import { documentedQueries, overlayQueries, PHOTOS } from "../support/cypher.ts";
import { folderWith, writeFiles } from "../support/folders.ts";
import { graphOf, ORDERS } from "../support/graphs.ts";
import { HOSTILE, HOSTILE_TEXTS } from "../support/hostile.ts";
import { HOSTILE_TESTS, LABELS, observedGraph, runOf, TESTS } from "../support/observed.ts";
import { describeNeeding } from "../support/requirements.ts";
import { forgetNeo4jVariables, listening, startExport } from "./support.ts";
import { expectedTables, storedTables, withAwkwardLists } from "./tables.ts";

const HOSTILE_PROJECT = HOSTILE_TEXTS.join("");
const OLD = { "old.py": "def keep(a):\n    return a\n" };
const NEW = { "orders.py": ORDERS };
/** The first run has Maven fetch the server. */
const START_MILLISECONDS = 900_000;

let server: Neo4jServer;
let connection: Connection;
let scratch: string;
let built: ProjectGraph;
let hostile: Graph;

const ask: Run = (cypher, parameters) => connection.write((run) => run(cypher, parameters));
const write = (graph: Graph, project: string, options: Partial<Neo4jOptions> = {}) =>
  writeNeo4j(graph, { ...server.login, project, ...options });

async function expectToShow(project: string, graph: Graph): Promise<void> {
  expect(await storedTables(ask, project)).toEqual(expectedTables(graph));
}

/** The project's nodes that no ordinary query sees. */
async function hiddenNodes(project: string): Promise<number> {
  const cypher = "MATCH (n:!State&!Function&!Block&!Class&!Test&!Region {project: $project}) RETURN count(n) AS count";
  return (await ask<{ count: number }>(cypher, { project }))[0].count;
}

/** A way to the server. `isLost` sees each piece that the client sends; the server gets it, but its answer is lost. */
function proxy(isLost: (sent: Buffer) => boolean, { hang = false } = {}) {
  return listening((client) => {
    const upstream = connect(server.port, "127.0.0.1").on("error", () => client.destroy());
    let lost = false;
    client.on("close", () => upstream.destroy());
    client.on("data", (sent: Buffer) => {
      lost ||= isLost(sent);
      upstream.write(sent);
    });
    upstream.on("data", (answer) => {
      if (!lost) client.write(answer);
      else if (!hang) client.destroy();
    });
  });
}

describeNeeding(["java", "mvn"], "Neo4j", () => {
  beforeAll(async () => {
    forgetNeo4jVariables();
    scratch = mkdtempSync(join(tmpdir(), "dtg-"));
    writeFiles(join(scratch, "source"), {
      ...HOSTILE,
      ...LABELS,
      "heirs.py": "class A:\n    def f(self): pass\nclass B(A): pass\n",
    });
    built = await buildDTG({ root: join(scratch, "source"), jobs: 1 });
    await built.addRun(runOf([...TESTS, ...HOSTILE_TESTS]));
    hostile = withAwkwardLists(built);
    const csvFolder = join(scratch, "it's a folder");
    await writeNeo4jCsv(hostile, csvFolder, { project: HOSTILE_PROJECT });
    server = await startNeo4j({ csvFolder, quickStart: true });
    connection = await Connection.open(server.login);
  }, START_MILLISECONDS);

  afterAll(async () => {
    await connection?.close();
    await server?.stop();
    await built?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  const indexes = () => ask<{ name: string }>("SHOW INDEXES YIELD name WHERE name STARTS WITH 'dtg_' RETURN name");

  test("the importer gives back every row of the CSV export unchanged, with the indexes", async () => {
    for (const [table, rows] of Object.entries(expectedTables(hostile))) expect(rows, table).not.toEqual([]);
    await expectToShow(HOSTILE_PROJECT, hostile);
    const names = (await indexes()).map(({ name }) => name);
    expect(names).toEqual(
      expect.arrayContaining(["dtg_state_key", "dtg_state_id", "dtg_block_name", "dtg_class_file"]),
    );
  });

  test("Bolt gives the same graph, and replaces the imported one", async () => {
    await write(hostile, HOSTILE_PROJECT, { batchSize: 100 });
    await expectToShow(HOSTILE_PROJECT, hostile);
    expect(await ask("MATCH (n {dtgExport: 'imported'}) RETURN n")).toEqual([]);
    const cypher = "MATCH (s:State) RETURN DISTINCT valueType(s.line) AS type";
    expect(await ask(cypher)).toEqual([{ type: "INTEGER NOT NULL" }]);
  });

  test("first exports that race each other make the constraints and indexes", async () => {
    const before = await indexes();
    for (const { name } of before) await ask(`DROP ${/_(key|project)$/.test(name) ? "CONSTRAINT" : "INDEX"} ${name}`);
    const graph = await graphOf(OLD);
    await Promise.all([write(graph, "first"), write(graph, "second")]);
    expect(await indexes()).toEqual(before);
    await expectToShow("first", graph);
  });

  test.each([false, true])("exporting again replaces only that project (gradual: %s)", async (gradual) => {
    const [project, neighbour] = [`again ${gradual}`, `neighbour ${gradual}`];
    // More states than are removed in one transaction.
    const many = Array.from({ length: 700 }, (_, index) => `def f${index}(a, b): return a + b\n`).join("");
    const [large, small] = [await graphOf({ "many.py": many }), await graphOf(OLD)];
    await write(small, neighbour);
    await write(large, project, { gradual });
    await expectToShow(project, large);
    const stages = new Set<string>();
    await write(small, project, { gradual, onProgress: ({ stage }) => stages.add(stage) });
    expect([...stages]).toEqual(["nodes", "relationships", "switch", "remove"]);
    await expectToShow(project, small);
    await expectToShow(neighbour, small);
    expect(await hiddenNodes(project)).toBe(0);
  });

  test("a user's nodes and relationships stay, even those that look like ours or end at ours", async () => {
    const [project, graph] = ["shared", await graphOf(OLD)];
    await write(graph, project);
    await ask(
      `MATCH (s:State {project: $project, kind: 'parameter'})
       CREATE (:State:Mine {project: $project, id: s.id})-[:TRANSFORMS]->(s)`,
      { project },
    );
    const mine = () => ask("MATCH (m:Mine)-[:TRANSFORMS]->(s) RETURN properties(m) AS mine, s.name AS name");
    const before = await mine();
    expect(before).toHaveLength(1);
    expect(await write(graph, project)).toMatchObject({ kept: 1 });
    expect(await mine()).toEqual(before);
    await ask("MATCH (m:Mine) DETACH DELETE m");
    await expectToShow(project, graph);
    expect(await write(graph, project)).toMatchObject({ kept: 0 });
    expect(await hiddenNodes(project)).toBe(0);
  });

  test("a project that a newer release wrote is left alone", async () => {
    await ask("CREATE (:DtgProject {name: 'newer', version: 999})");
    await expect(write(await graphOf(OLD), "newer")).rejects.toThrow("a newer dtg exported the project newer");
  });

  test("a name too long for an index fails the export, and the previous one stays", async () => {
    const [before, after] = [await graphOf(OLD), await graphOf({ "long.py": `${"x".repeat(9000)} = 1\n` })];
    await write(before, "long");
    await expect(write(after, "long")).rejects.toThrow("too large to index");
    await expectToShow("long", before);
  });

  describe("an interrupted export leaves the previous one whole, and the next clears up", () => {
    async function interrupted(project: string, interrupt: (graph: Graph) => Promise<void>): Promise<void> {
      const [before, after] = [await graphOf(OLD), await graphOf(NEW)];
      await write(before, project);
      await interrupt(after);
      expect(await hiddenNodes(project)).toBeGreaterThan(0);
      await expectToShow(project, before);
      await write(after, project);
      await expectToShow(project, after);
      expect(await hiddenNodes(project)).toBe(0);
    }

    test.each([
      ["SIGINT", "CREATE (a)-[:HAS_STATE"],
      ["SIGINT", "SET n:Block"],
      ["SIGKILL", "SET n:Block"],
    ] as const)("%s at %s", (signal, statement) => {
      const project = randomUUID();
      return interrupted(project, async () => {
        const { uri } = await proxy((sent) => sent.includes(statement) && child.kill(signal), { hang: true });
        const args = [folderWith(NEW), "--format", "neo4j", "--uri", uri, "--project", project];
        const { child, ended } = startExport(args, { NEO4J_PASSWORD: server.login.password });
        expect(await ended).toMatchObject({ signal, stderr: "" });
      });
    });

    test("a connection that keeps dropping", () =>
      interrupted("dropped", async (graph) => {
        const { uri } = await proxy((sent) => sent.includes("SET n:Block"));
        await expect(write(graph, "dropped", { uri, retrySeconds: 0 })).rejects.toThrow("the connection was lost");
      }));
  });

  test.each(["SET p.draft", "CREATE (a)-[:TRANSFORMS", "SET p.current"])(
    "a commit whose answer is lost takes effect once: %s",
    async (statement) => {
      const COMMIT = Buffer.from([0, 2, 0xb0, 0x12, 0, 0]);
      let state = "waiting";
      const { uri } = await proxy((sent) => {
        if (state === "waiting" && sent.includes(statement)) state = "armed";
        if (state !== "armed" || !sent.includes(COMMIT)) return false;
        state = "lost";
        return true;
      });
      const graph = await graphOf(NEW);
      const project = randomUUID();
      await write(graph, project, { uri });
      expect(state).toBe("lost");
      await expectToShow(project, graph);
    },
  );

  test("of two exports of one project at once, the later wins", async () => {
    const [project, early, late] = ["raced", await graphOf(NEW), await graphOf(OLD)];
    let second: Promise<unknown> | undefined;
    const onProgress = () => {
      second ??= write(late, project);
    };
    await expect(write(early, project, { batchSize: 1, onProgress })).rejects.toThrow("a later export of the project");
    await second;
    await expectToShow(project, late);
    expect(await hiddenNodes(project)).toBe(0);
  });

  test("the command takes the usual variables, and names the project for its folder", async () => {
    const { uri, password } = server.login;
    const folder = folderWith(NEW);
    const variables = { NEO4J_URI: uri.replace("bolt", "neo4j"), NEO4J_AUTH: `neo4j/${password}` };
    const { status, stdout, stderr } = await startExport([folder, "--format", "neo4j"], variables).ended;
    expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
    expect(stderr).toMatch(
      new RegExp(`^dtg: the project ${basename(folder)} now has \\d+ nodes and \\d+ relationships\n$`),
    );
    await expectToShow(basename(folder), await graphOf(NEW));
  });

  test.each(["bolt", "neo4j"])("a wrong login over %s is named, and the password is not", async (scheme) => {
    const uri = server.login.uri.replace("bolt", scheme);
    const failure = (login: Partial<Neo4jOptions>) => checkNeo4j({ uri, project: "p", ...login }).then(String, inspect);
    const wrong = await failure({ uri: uri.replace("://", "://neo4j:hunter2@") });
    expect(wrong).toContain(`Neo4j at ${uri} refused the user name or the password`);
    expect(wrong).not.toContain("hunter2");
    expect(await failure({})).toContain("needs a password: set NEO4J_PASSWORD");
    const { password } = server.login;
    expect(await failure({ password, database: "absent" })).toContain("has no database named absent");
    expect(await failure({ password, uri: uri.replace("://", "+s://") })).toContain("wrong about TLS");
  });

  describe("the documented queries", () => {
    beforeAll(async () => {
      // They name no project.
      await ask("MATCH (n) DETACH DELETE n");
      writeFiles(join(scratch, "photos"), PHOTOS);
      const graph = await buildDTG({ root: join(scratch, "photos"), jobs: 1 });
      await write(graph, "photos").finally(() => graph.close());
    });

    test.each(documentedQueries("Neo4j"))("$title", async ({ cypher, answer }) => {
      const rows = await connection.read((run) => run<object>(cypher));
      expect(rows.map(Object.values)).toEqual(answer);
    });

    test("an overlay answers questions about its tests", async () => {
      await write(await observedGraph(), "labels");
      for (const { cypher, answer } of overlayQueries())
        expect((await ask<object>(cypher)).map(Object.values), cypher).toEqual(answer);
    });
  });
});

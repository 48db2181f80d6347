import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { withConnection } from "@dtg/export";
import { buildDTG, type ProjectGraph, writeNeo4j } from "@dtg/sdk";
import { afterAll, beforeAll, expect, test } from "vitest";
import { type Neo4jServer, startNeo4j } from "../../../../scripts/neo4j/server.ts";
import { forgetNeo4jVariables } from "../../../../test/neo4j/support.ts";
import { PHOTOS } from "../../../../test/support/cypher.ts";
import { writeFiles } from "../../../../test/support/folders.ts";
import { describeNeeding } from "../../../../test/support/requirements.ts";
import { behavesAsDocumented } from "./shared.ts";
import { type Asker, askerOf } from "./support.ts";

/** The first run has Maven fetch the server. */
const START_MILLISECONDS = 900_000;

describeNeeding(["java", "mvn"], "on Neo4j, beside another project and a user's own nodes", () => {
  let scratch: string;
  let server: Neo4jServer;
  let graph: ProjectGraph;
  let asker: Asker;

  beforeAll(async () => {
    forgetNeo4jVariables();
    scratch = mkdtempSync(join(tmpdir(), "dtg-"));
    writeFiles(join(scratch, "photos"), PHOTOS);
    graph = await buildDTG({ root: join(scratch, "photos"), jobs: 1 });
    server = await startNeo4j({ quickStart: true });
    for (const project of ["photos", "twin"]) await writeNeo4j(graph, { ...server.login, project });
    const own = `MATCH (scan:Class {name: 'photos.Scan', project: 'photos'})
      CREATE (scan)-[:NOTED]->(:Class {name: 'mine', project: 'photos'}), (scan)-[:NOTED]->(scan), (:Diary)`;
    await withConnection(server.login, (connection) => connection.write((run) => run(own)));
    asker = askerOf(graph, { neo4j: server.login });
  }, START_MILLISECONDS);

  afterAll(async () => {
    await asker?.close();
    await server?.stop();
    await graph?.close();
    rmSync(scratch, { recursive: true, force: true });
  });

  behavesAsDocumented("Neo4j", () => asker);

  test.each([
    "CALL { MATCH (c:Class) RETURN c } RETURN count(c) AS n",
    "RETURN COUNT { (:Class) } AS n",
    "MATCH (:Class {name: 'photos.Scan'}) (()-[:EXTENDS]->())* (b) RETURN count(b) AS n",
    "MATCH (:Class {name: 'photos.Scan'})-[:EXTENDS]->*(b) RETURN count(b) AS n",
    "MATCH (c:Class WHERE c.name = 'photos.Photo') RETURN size([(c)--(o) | o.name]) AS n",
  ])("%s keeps to the project", async (query) => {
    expect(await asker.rows(query)).toEqual(["n: 3"]);
  });

  test("the server itself refuses a write", async () => {
    const write = withConnection(server.login, (to) => to.readFirst("CREATE (:Diary)", {}, { rows: 1, seconds: 10 }));
    await expect(write).rejects.toThrow("read access mode");
  });

  test("an unknown project gets the names of the others", async () => {
    const { ask } = askerOf(graph, { neo4j: { ...server.login, project: "shop" } });
    await expect(ask("RETURN 1")).rejects.toThrow("no export of shop; name a project among photos, twin");
  });

  test("no answer or error holds the password", async () => {
    const { password, uri } = server.login;
    const inUri = askerOf(graph, { neo4j: { uri: uri.replace("//", `//neo4j:${password}@`) } });
    expect(inspect(await inUri.ask("RETURN 1"))).not.toContain(password);
    const wrong = askerOf(graph, { neo4j: { ...server.login, password: "not-the-password" } });
    const error = inspect(await wrong.ask("RETURN 1").catch((thrown: unknown) => thrown));
    expect(error).toContain("refused the user name or the password");
    expect(error).not.toContain("not-the-password");
  });
});

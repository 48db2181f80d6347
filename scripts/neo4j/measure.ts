/**
 * `npm run bench:neo4j -- DIR [FROM TO]`: exports a project to fresh servers, over Bolt twice and through CSV once.
 * Prints the times, and fails unless each has the counts of the JSON export and a path between the states of those names.
 */
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withConnection } from "@dtg/export";
import { buildDTG, writeJson, writeNeo4j, writeNeo4jCsv } from "@dtg/sdk";
import { run } from "../run.ts";
import { type Neo4jServer, startNeo4j } from "./server.ts";

const HEAP = process.env.DTG_NEO4J_HEAP ?? "2g";
const project = "measured";
const COUNTS = `RETURN COUNT { (:State {project: $project}) } AS nodes,
  COUNT { (:State {project: $project})-[:TRANSFORMS]->() } AS edges,
  COUNT { ({project: $project}) } AS allNodes, COUNT { ()-->() } AS allRelationships`;
const PATH = `MATCH (a:State {project: $project, name: $from, kind: 'parameter'}), (b:State {project: $project, name: $to})
  MATCH p = shortestPath((a)-[:TRANSFORMS*]->(b)) RETURN min(length(p)) AS steps`;

/** Adds up the time spent in each named step. */
class Laps {
  private readonly seconds = new Map<string, number>();
  private last = performance.now();

  constructor(private step: string) {}

  enter(step: string): void {
    const now = performance.now();
    this.seconds.set(this.step, (this.seconds.get(this.step) ?? 0) + (now - this.last) / 1000);
    [this.step, this.last] = [step, now];
  }

  report(title: string, rows: number): void {
    this.enter("");
    this.seconds.delete("start");
    const total = [...this.seconds.values()].reduce((sum, seconds) => sum + seconds);
    const steps = [...this.seconds].map(([step, seconds]) => `${step} ${seconds.toFixed(1)}`).join(", ");
    console.log(`${title}: ${total.toFixed(1)} s, ${Math.round(rows / total)} rows a second (${steps})`);
  }
}

await run(async ([root, from, to]) => {
  if (root === undefined) throw new Error("usage: npm run bench:neo4j -- DIR [FROM TO]");
  const scratch = mkdtempSync(join(tmpdir(), "dtg-measure-"));
  process.once("exit", () => rmSync(scratch, { recursive: true, force: true }));
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
  const graph = await buildDTG({ root });
  await writeJson(graph, join(scratch, "graph.json"));
  const { nodes, edges } = JSON.parse(readFileSync(join(scratch, "graph.json"), "utf8"));
  const expected = { nodes: nodes.length, edges: edges.length };
  console.log("JSON:", expected);

  const verify = ({ login }: Neo4jServer) =>
    withConnection(login, async (connection) => {
      const [counts] = await connection.read((ask) => ask<typeof expected>(COUNTS, { project }));
      console.log(" ", JSON.stringify(counts));
      if (counts.nodes !== expected.nodes || counts.edges !== expected.edges) throw new Error("the counts differ");
      if (to === undefined) return;
      const [{ steps }] = await connection.read((ask) => ask<{ steps: number | null }>(PATH, { project, from, to }));
      if (steps === null) throw new Error(`no path leads from ${from} to ${to}`);
      console.log(`  ${from} reaches ${to} in ${steps} steps`);
    });

  let rows = 0;
  const bolt = await startNeo4j({ heap: HEAP });
  try {
    for (const title of ["Bolt, first", "Bolt, again"]) {
      const laps = new Laps("nodes");
      const written = await writeNeo4j(graph, { ...bolt.login, project, onProgress: ({ stage }) => laps.enter(stage) });
      rows = written.nodes + written.relationships;
      laps.report(title, rows);
      await verify(bolt);
    }
  } finally {
    await bolt.stop();
  }

  const laps = new Laps("write");
  const csvFolder = join(scratch, "csv");
  await writeNeo4jCsv(graph, csvFolder, { project });
  laps.enter("start");
  const imported = await startNeo4j({ heap: HEAP, csvFolder, onStep: (step) => laps.enter(step) });
  laps.report("CSV", rows);
  await verify(imported).finally(imported.stop);
});

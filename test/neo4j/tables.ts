/** A project's tables as a graph gives them and as a database holds them, in a form that can be compared. */
import { Graph } from "@dtg/core";
import type { Run } from "../../packages/export/src/neo4j/connection.ts";
import { nodeRows, type Row, relationshipRows } from "../../packages/export/src/property-graph/rows.ts";
import {
  NODE_LABELS,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
} from "../../packages/export/src/property-graph/schema.ts";
import { HOSTILE_TEXTS } from "../support/hostile.ts";

type Tables = Record<string, string[]>;

/** Neo4j stores a null by leaving the property out. */
function sorted(rows: Iterable<Row>): string[] {
  const text = (row: Row) =>
    JSON.stringify(
      row,
      Object.keys(row)
        .filter((name) => row[name] !== null)
        .sort(),
    );
  return Array.from(rows, text).sort();
}

export function expectedTables(graph: Graph): Tables {
  return Object.fromEntries([
    ...NODE_LABELS.map((label) => [label, sorted(nodeRows(graph, label))]),
    ...RELATIONSHIP_TYPES.map((type) => [type, sorted(relationshipRows(graph, type))]),
  ]);
}

/** What ordinary queries see. */
export async function storedTables(ask: Run, project: string): Promise<Tables> {
  const rows = async (cypher: string) => sorted((await ask<{ row: Row }>(cypher, { project })).map(({ row }) => row));
  const tables: Tables = {};
  for (const label of NODE_LABELS) {
    tables[label] = await rows(
      `MATCH (n:${label} {project: $project}) RETURN n {.*, project: null, dtgExport: null} AS row`,
    );
  }
  for (const type of RELATIONSHIP_TYPES) {
    const start = `(a:${RELATIONSHIP_TABLES[type].from} {project: $project})`;
    tables[type] = await rows(`MATCH ${start}-[r:${type}]->(b) RETURN r {.*, from: a.id, to: b.id} AS row`);
  }
  return tables;
}

const AWKWARD_LISTS = [[], [""], ["", ""], ["a", ""], ["\u001f"], ["", '!"\u001f#', "\u{1f600}", ""], HOSTILE_TEXTS];

/** Source text reaches a graph escaped, so the raw texts, and lists that no source gives, are put in here. */
export function withAwkwardLists(graph: Graph): Graph {
  const changed: Pick<Graph, "nodes" | "edges"> = {
    *nodes() {
      for (const [index, node] of [...graph.nodes()].entries()) {
        const type = HOSTILE_TEXTS[index];
        yield type === undefined ? node : { ...node, type, constraints: AWKWARD_LISTS[index] ?? [type] };
      }
    },
    *edges(options) {
      for (const [index, edge] of [...graph.edges(options)].entries()) {
        yield { ...edge, guard: AWKWARD_LISTS[index] ?? edge.guard };
      }
    },
  };
  return Object.assign(new Graph(Graph.tablesOf(graph)), changed);
}

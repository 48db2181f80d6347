/** The export to a running Neo4j server. Statements are made of the schema's names alone; all else is a parameter. */
import { setTimeout as pause } from "node:timers/promises";
import { checkOptionNames, DtgError, type EdgeOptions, type Graph } from "@dtg/core";
import { nodeRows, type Row, relationshipRows, type Value } from "../property-graph/rows.ts";
import {
  NODE_LABELS,
  NODE_TABLES,
  type Properties,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
} from "../property-graph/schema.ts";
import { type Connection, type ConnectOptions, Neo4jFailure, withConnection } from "./connection.ts";
import { Draft } from "./draft.ts";
import { checkProjectName, privateLabel, SCHEMA_STATEMENTS } from "./layout.ts";

/** Large enough to hide the cost of a commit, small enough for a server with little heap. */
const BATCH_SIZE = 5000;
/** Two first exports to a database race to make its indexes. The loser looks again, this many times. */
const SCHEMA_ATTEMPTS = 10;
const SCHEMA_PAUSE_MILLISECONDS = 500;

export interface Neo4jProgress {
  readonly stage: "nodes" | "relationships" | "switch" | "remove";
  /** The nodes or relationships written so far, or the old nodes removed. */
  readonly done: number;
}

export interface Neo4jOptions extends ConnectOptions, EdgeOptions {
  /** Tells this graph from the others in the database. An earlier export of that name is replaced. */
  readonly project: string;
  /** The rows written in one transaction. By default 5,000. */
  readonly batchSize?: number;
  /** Switches in many small transactions, for a server with little heap. Meanwhile, queries see parts of both exports. */
  readonly gradual?: boolean;
  readonly onProgress?: (progress: Neo4jProgress) => void;
}

export interface Neo4jResult {
  readonly nodes: number;
  readonly relationships: number;
  /** Nodes of earlier exports that stay, without their public label, because a user's relationship ends at them. */
  readonly kept: number;
}

const OPTION_NAMES = [
  "uri",
  "user",
  "password",
  "database",
  "project",
  "planes",
  "gradual",
  "batchSize",
  "retrySeconds",
  "signal",
  "onProgress",
] satisfies (keyof Neo4jOptions)[];

/** Ignoring a mistyped `database` or `uri` would replace the project somewhere else. */
function checkOptions(method: string, options: Neo4jOptions): void {
  checkOptionNames(method, options, OPTION_NAMES);
  const { project, batchSize = BATCH_SIZE } = options;
  checkProjectName(project);
  if (!Number.isInteger(batchSize) || batchSize < 1) throw new DtgError("usage", "batchSize must be 1 or more");
}

/** Rejects if `writeNeo4j` could not connect, so that a caller can learn it before a long build. Writes nothing. */
export async function checkNeo4j(options: Neo4jOptions): Promise<void> {
  checkOptions("checkNeo4j", options);
  await withConnection(options, async () => {});
}

/** Replaces the project in the database. Until the new export is whole, queries see the previous one. */
export async function writeNeo4j(graph: Graph, options: Neo4jOptions): Promise<Neo4jResult> {
  checkOptions("writeNeo4j", options);
  return withConnection(options, async (connection) => {
    const draft = new Draft(connection, options.project);
    const removeStale = () => {
      let done = 0;
      return draft.removeStale((count) => {
        done += count;
        options.onProgress?.({ stage: "remove", done });
      });
    };
    await createSchema(connection);
    await draft.begin();
    // First, so that exports that keep being interrupted do not fill the disk.
    await removeStale();
    const written = await fill(draft, graph, options);
    options.onProgress?.({ stage: "switch", done: 0 });
    await draft.publish(options.gradual === true);
    const kept = await removeStale().catch((error: unknown) => {
      if (!(error instanceof Neo4jFailure)) throw error;
      throw new DtgError("output", `the export is in place, and the next will remove the old one. ${error.message}`);
    });
    return { ...written, kept };
  });
}

async function createSchema(connection: Connection): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      for (const statement of SCHEMA_STATEMENTS) await connection.write((run) => run(statement));
      return;
    } catch (error) {
      const isRace = error instanceof Neo4jFailure && /\.Schema\./.test(error.status);
      if (!isRace || attempt === SCHEMA_ATTEMPTS) throw error;
      await pause(SCHEMA_PAUSE_MILLISECONDS);
    }
  }
}

/** A row travels as a list, which spares it the names, and every number travels as a float. */
function assignments(properties: Properties): string[] {
  return Object.entries(properties).map(([name, { type }], index) =>
    type === "integer" ? `${name}: toInteger(row[${index}])` : `${name}: row[${index}]`,
  );
}

function* batches(rows: Iterable<Row>, columns: readonly string[], size: number): Generator<Value[][]> {
  let batch: Value[][] = [];
  for (const row of rows) {
    if (batch.push(columns.map((column) => row[column])) < size) continue;
    yield batch;
    batch = [];
  }
  if (batch.length > 0) yield batch;
}

async function fill(draft: Draft, graph: Graph, { planes, batchSize = BATCH_SIZE, onProgress }: Neo4jOptions) {
  const written = { nodes: 0, relationships: 0 };
  const send = async (stage: keyof typeof written, source: Iterable<Row>, columns: string[], create: string) => {
    for (const rows of batches(source, columns, batchSize)) {
      await draft.add(`UNWIND $rows AS row ${create}`, { rows });
      written[stage] += rows.length;
      onProgress?.({ stage, done: written[stage] });
    }
  };
  for (const label of NODE_LABELS) {
    const { properties } = NODE_TABLES[label];
    const create = `CREATE (:${privateLabel(label)} {dtgExport: $id, project: $project, ${assignments(properties).join(", ")}})`;
    await send("nodes", nodeRows(graph, label), Object.keys(properties), create);
  }
  for (const type of RELATIONSHIP_TYPES) {
    const { from, to, properties } = RELATIONSHIP_TABLES[type];
    // Without the hints, a plan made while the table was nearly empty would scan it for every row.
    const end = (name: string, label: string, index: number) =>
      `MATCH (${name}:${label} {dtgExport: $id, id: row[${index}]}) USING INDEX SEEK ${name}:${label}(dtgExport, id)`;
    const create = `${end("a", privateLabel(from), -2)} WITH a, row ${end("b", privateLabel(to), -1)}
      CREATE (a)-[:${type} {${assignments(properties).join(", ")}}]->(b)`;
    const columns = [...Object.keys(properties), "from", "to"];
    await send("relationships", relationshipRows(graph, type, { planes }), columns, create);
  }
  return written;
}

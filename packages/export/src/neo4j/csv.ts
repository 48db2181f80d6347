/** The export for `neo4j-admin database import`. Imported and finished, it is what a first export over Bolt leaves. */
import { checkOptionNames, type EdgeOptions, type Graph } from "@dtg/core";
import { chunksOf } from "../chunks.ts";
import { nodeRows, type Row, relationshipRows } from "../property-graph/rows.ts";
import {
  NODE_LABELS,
  NODE_TABLES,
  PROPERTY_GRAPH_VERSION,
  RELATIONSHIP_TABLES,
  RELATIONSHIP_TYPES,
} from "../property-graph/schema.ts";
import { type Column, field, ITEM_SEPARATOR_FLAG, listRepairs, propertyColumns, tableLines } from "./csv-table.ts";
import { checkFolder, type FolderFiles, writeFolder } from "./folder.ts";
import { checkProjectName, privateLabel, SCHEMA_STATEMENTS } from "./layout.ts";

/** An import fills an empty database, so its export needs no unique id, and one graph always gives the same bytes. */
const EXPORT_ID = "imported";
/** The importer's own default. It must hold a whole line. */
const READ_BUFFER_SIZE = 1 << 22;

export interface Neo4jCsvOptions extends EdgeOptions {
  /** Tells this graph from others that are later exported to the same database. */
  readonly project: string;
  /** Stops the export, which then rejects. The folder is left as it was. */
  readonly signal?: AbortSignal;
}

/** Rejects if `writeNeo4jCsv` plainly could not write there, so that a caller can learn it before a long build. */
export async function checkNeo4jCsv(folder: string, options: Neo4jCsvOptions): Promise<void> {
  checkOptions("checkNeo4jCsv", options);
  await checkFolder(folder);
}

/** Writes the CSV files, `import.sh`, which imports them, and `finish.cypher`, to be run after it. */
export async function writeNeo4jCsv(graph: Graph, folder: string, options: Neo4jCsvOptions): Promise<void> {
  checkOptions("writeNeo4jCsv", options);
  const { project, signal } = options;
  await writeFolder(folder, files(graph, options), { version: PROPERTY_GRAPH_VERSION, project }, signal);
}

function checkOptions(method: string, options: Neo4jCsvOptions): void {
  checkOptionNames(method, options, ["project", "planes", "signal"]);
  checkProjectName(options.project);
}

function constant(heading: string, value: string | number): Column {
  const text = field(value);
  return [heading, () => text];
}

function* files(graph: Graph, { project, planes }: Neo4jCsvOptions): FolderFiles {
  const flags: string[] = [];
  let longestLine = 0;
  const table = (flag: string, name: string, columns: readonly Column[], rows: Iterable<Row>) => {
    flags.push(`${flag}=${name}.csv`);
    const lines = tableLines(columns, rows, (length) => {
      longestLine = Math.max(longestLine, length);
    });
    return [`${name}.csv`, chunksOf(lines, "\n")] as const;
  };
  const marker = [
    constant("name:string", project),
    constant("current:string", EXPORT_ID),
    constant("version:long", PROPERTY_GRAPH_VERSION),
  ];
  yield table("--nodes=DtgProject", "DtgProject", marker, [{}]);
  for (const label of NODE_LABELS) {
    const { id: _, ...properties } = NODE_TABLES[label].properties;
    const columns: Column[] = [
      [`id:ID(${label})`, (row) => field(row.id)],
      ...propertyColumns(properties),
      constant("project:string", project),
      constant("dtgExport:string", EXPORT_ID),
    ];
    yield table(`--nodes=${label}:${privateLabel(label)}`, label, columns, nodeRows(graph, label));
  }
  for (const type of RELATIONSHIP_TYPES) {
    const { from, to, properties } = RELATIONSHIP_TABLES[type];
    const columns: Column[] = [
      [`:START_ID(${from})`, (row) => field(row.from)],
      [`:END_ID(${to})`, (row) => field(row.to)],
      ...propertyColumns(properties),
    ];
    yield table(`--relationships=${type}`, type, columns, relationshipRows(graph, type, { planes }));
  }
  yield ["import.sh", [importScript(flags, longestLine)]];
  yield ["finish.cypher", [finishingStatements()]];
}

function importScript(tableFlags: readonly string[], longestLine: number): string {
  const flags = [
    ...tableFlags,
    ITEM_SEPARATOR_FLAG,
    "--multiline-fields=true",
    `--read-buffer-size=${Math.max(READ_BUFFER_SIZE, 2 * longestLine)}`,
  ];
  return `#!/bin/sh
# Usage: sh import.sh [DATABASE] [OPTION...]
# Fills a database that does not exist yet, by default neo4j, while the server is stopped.
# Then start the server and run: cypher-shell -f finish.cypher
cd "$(dirname "$0")" || exit
exec neo4j-admin database import full \\
${flags.map((flag) => `  ${flag} \\\n`).join("")}  "$@"
`;
}

function finishingStatements(): string {
  const repairs = [
    ...NODE_LABELS.flatMap((label) => listRepairs(`(x:${privateLabel(label)})`, NODE_TABLES[label].properties)),
    ...RELATIONSHIP_TYPES.flatMap((type) => {
      const { from, properties } = RELATIONSHIP_TABLES[type];
      return listRepairs(`(:${privateLabel(from)})-[x:${type}]->()`, properties);
    }),
  ];
  const lines = (statements: readonly string[]) => statements.map((statement) => `${statement};\n`).join("");
  return `// Run this once the import is done. First, the lists that CSV cannot hold, such as empty ones.
${lines(repairs)}
// Constraints and indexes.
${lines([...SCHEMA_STATEMENTS, "CALL db.awaitIndexes(3600)"])}`;
}

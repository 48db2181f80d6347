/** What an export holds, whatever its format. A new section is a row here, and a definition in each file of schemas/. */
import { type EdgeOptions, Graph, PLANES, type Plane } from "@dtg/core";
import type { WriteOptions } from "../destination.ts";
import { regionsOf } from "../regions.ts";
import { numbers } from "./codecs.ts";
import { fingerprint } from "./fingerprint.ts";
import { columnsOf, OVERLAY_VERSION, versionOf } from "./layout.ts";

export interface ExportOptions extends EdgeOptions, WriteOptions {}

export type FormatName = "dtg-json" | "dtg-ndjson" | "dtg-protobuf";

export interface Header {
  readonly schemaVersion: number;
  readonly format: FormatName;
  /** Those whose edges are listed. */
  readonly planes: readonly Plane[];
}

export interface Section {
  /** In a JSON or protobuf document. */
  readonly name: string;
  /** Of one record: its key on a line of NDJSON, and its definition in the JSON Schema. */
  readonly record: string;
  /** The first version that has it, unless all do. */
  readonly since?: number;
  readonly of: (graph: Graph, planes: readonly Plane[]) => Iterable<object>;
}

/** The records that a graph gives its users. On loading, those of the file are compared with those of the graph. */
export const READABLE_SECTIONS: readonly Section[] = [
  { name: "files", record: "file", of: (graph) => graph.files },
  { name: "nodes", record: "node", of: (graph) => graph.nodes() },
  { name: "edges", record: "edge", of: (graph, planes) => graph.edges({ planes }) },
  { name: "diagnostics", record: "diagnostic", of: (graph) => graph.diagnostics },
  { name: "functions", record: "function", of: (graph) => graph.functions() },
  { name: "blocks", record: "block", of: (graph) => graph.blocks() },
  { name: "classes", record: "class", of: (graph) => graph.classes() },
  { name: "bindings", record: "binding", of: (graph) => graph.bindings() },
  { name: "boundaries", record: "boundary", of: (graph) => graph.boundaries() },
];

export const TESTS: Section = {
  name: "tests",
  record: "test",
  since: OVERLAY_VERSION,
  of: (graph) => Array.from(graph.tests(), (test, index) => ({ index, ...test })),
};

export const REGIONS: Section = { name: "regions", record: "region", since: OVERLAY_VERSION, of: regionsOf };

/**
 * The column of the regions' fingerprints. They are compared with these and not worked out again, so that a release that
 * is more exact about what a line exercises still loads the file.
 */
export const REGION_PRINTS = "regions.fingerprint";

/** What a graph is made from again. */
export const TABLES: Section = {
  name: "tables",
  record: "table",
  of(graph, planes) {
    const tables = Graph.tablesOf(graph);
    const columns = columnsOf(planes.includes("call") ? { ...tables, callEdges: Graph.callEdgesOf(graph) } : tables);
    if (tables.overlay) numbers.write(columns, REGION_PRINTS, regionsOf(graph).map(fingerprint));
    return columns.records();
  },
};

export const SECTIONS: readonly Section[] = [...READABLE_SECTIONS, TABLES, TESTS, REGIONS];

export interface Document {
  readonly header: Header;
  readonly sections: readonly (Section & { readonly records: Iterable<object> })[];
}

/** Every section is begun at once, so that all are of one state of the graph even if it is updated meanwhile. */
export function documentOf(graph: Graph, format: FormatName, { planes: asked = PLANES }: EdgeOptions): Document {
  const schemaVersion = versionOf(Graph.tablesOf(graph));
  // The graph checks the planes when it is asked for its edges.
  const sections = SECTIONS.filter(({ since = 1 }) => since <= schemaVersion).map((section) => ({
    ...section,
    records: section.of(graph, asked),
  }));
  const planes = PLANES.filter((plane) => asked.includes(plane));
  return { header: { schemaVersion, format, planes }, sections };
}

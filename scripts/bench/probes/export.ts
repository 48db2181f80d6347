/** `export ROOT FORMAT`: a cold build and then one export, which has to work out the call plane. */
import { statSync } from "node:fs";
import { buildDTG, type Graph, writeDatabase, writeJson, writeProtobuf } from "@dtg/sdk";

const WRITERS = {
  json: writeJson,
  protobuf: writeProtobuf,
  kuzu: (graph: Graph, path: string) => writeDatabase(graph, path, { engine: "kuzu" }),
};

export type ExportFormat = keyof typeof WRITERS;

export interface ExportOutput {
  /** Seconds of wall time. `callPlane` is part of `export`. */
  readonly build: number;
  readonly callPlane: number;
  readonly export: number;
  readonly bytes: number;
}

const [root, format] = process.argv.slice(2);
const seconds = () => performance.now() / 1000;

const graph = await buildDTG({ root, cache: false });
const build = seconds();
graph.edges({ planes: ["call"] }).next();
const callPlane = seconds() - build;
await WRITERS[format as ExportFormat](graph, "graph");
const output: ExportOutput = { build, callPlane, export: seconds() - build, bytes: statSync("graph").size };
console.log(JSON.stringify(output));

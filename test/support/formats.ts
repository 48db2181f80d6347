import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { type ExportOptions, type Graph, loadDTG, writeJson, writeNdjson, writeProtobuf } from "@dtg/sdk";
import { folderWith } from "./folders.ts";

export const WRITERS = { json: writeJson, ndjson: writeNdjson, pb: writeProtobuf };
export type Extension = keyof typeof WRITERS;
export const EXTENSIONS = Object.keys(WRITERS) as Extension[];

export const fixture = (name: string): string => fileURLToPath(new URL(`../fixtures/exports/${name}`, import.meta.url));

export async function bytesOf(graph: Graph, extension: Extension, options?: ExportOptions): Promise<Buffer> {
  const file = join(folderWith({}), "graph");
  await WRITERS[extension](graph, file, options);
  return readFileSync(file);
}

/** From a file whose name says nothing of its format. */
export const loadBytes = (content: string | Uint8Array): Promise<Graph> =>
  loadDTG(join(folderWith({ graph: content }), "graph"));

/** All that a graph lists, and its answers about a sample of up to `sampled` states. */
export function answersOf(graph: Graph, sampled = 24): unknown {
  const nodes = [...graph.nodes()];
  const sample = nodes.filter((_, at) => at % Math.ceil(nodes.length / sampled) === 0).map(({ id }) => id);
  const pages = (of: string, direction: "upstream" | "downstream") => {
    const first = graph.lineage({ of, direction, limit: 3 });
    return [first, first.cursor && graph.lineage({ of, direction, cursor: first.cursor })];
  };
  const named = new Set(nodes.flatMap(({ name }) => /[a-z]\w*$/.exec(name) ?? []));
  return {
    nodes,
    lists: [graph.files, graph.diagnostics, graph.stats()],
    records: [graph.edges(), graph.calls(), graph.bindings(), graph.boundaries()].map((records) => [...records]),
    structure: [graph.functions(), graph.blocks(), graph.classes()].map((records) => [...records]),
    selections: [...named, "scale", "total"].map((name) =>
      graph.select([name, `param:${name}`, `arg:${name}`, `arg:${name}#1`, `ret:${name}`, `${name}->items`]),
    ),
    lineages: sample.map((id) => [pages(id, "upstream"), pages(id, "downstream")]),
    slices: sample.slice(0, 4).map((around) => [...graph.slice({ around }).edges()]),
    pairs: sample.map((from) => sample.map((to) => [graph.flow({ from, to }), graph.alias(from, to)])),
  };
}

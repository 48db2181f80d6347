import { DtgError, Graph, storeTables } from "@dtg/core";
import { type Destination, type WriteOptions, writeChunks } from "@dtg/export";
import { pageChunks } from "./page.ts";

/** A graph from `buildDTG` is one. */
export interface Sources {
  sourceText(file: string): string | undefined;
}

export interface HtmlOptions extends WriteOptions {
  readonly title?: string;
  /** A selector whose lineage the page opens at. */
  readonly start?: string;
  /** By default the graph itself, though a slice or a loaded graph has none. With `false` the page holds no source. */
  readonly sources?: Sources | false;
}

function isSources(value: unknown): value is Sources {
  return typeof value === "object" && value !== null && "sourceText" in value && typeof value.sourceText === "function";
}

/** Writes one page that holds the graph, its source and all that it takes to explore them offline. */
export async function writeHtml(graph: Graph, destination: Destination, options: HtmlOptions = {}): Promise<void> {
  const { title = "this project", start = "", sources = isSources(graph) && graph } = options;
  for (const [name, value] of Object.entries({ title, start }))
    if (typeof value !== "string") throw new DtgError("usage", `${name} must be a string`);
  if (sources !== false && !isSources(sources))
    throw new DtgError("usage", "sources must be false, or have a sourceText method as a built graph does");
  // Unlike `select`, this says what is wrong with a selector that names nothing.
  if (start) graph.lineage({ of: start, direction: "downstream", limit: 1 });
  const texts = new Map<string, string>();
  for (const { path } of graph.files) {
    const text = sources ? sources.sourceText(path) : undefined;
    if (text !== undefined) texts.set(path, text);
  }
  const archive = { tables: storeTables(Graph.tablesOf(graph)), sources: texts };
  await writeChunks(pageChunks(archive, { title, start }), destination, options);
}

/** The JSON export, described by schemas/dtg.schema.json. Each record has a line to itself, for grep and diff. */
import type { EdgeOptions, Graph } from "@dtg/core";
import { type Destination, type WriteOptions, writeChunks } from "./destination.ts";

export const SCHEMA_VERSION = 1;

/** Long enough to make the cost of a write negligible, short enough that a slow reader holds little in memory. */
const CHUNK_LENGTH = 1 << 16;
/** JSON allows these unescaped, but a terminal would act on them. */
const CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

export interface ExportOptions extends EdgeOptions, WriteOptions {}

/** Writes the whole graph, no faster than the destination takes it. The same graph always gives the same bytes. */
export async function writeJson(graph: Graph, destination: Destination, options: ExportOptions = {}): Promise<void> {
  const sections = {
    files: graph.files,
    nodes: graph.nodes(),
    edges: graph.edges({ planes: options.planes }),
    diagnostics: graph.diagnostics,
  };
  await writeChunks(chunks(sections), destination, options);
}

function* chunks(sections: Record<string, Iterable<object>>): Generator<string> {
  let chunk = `{"schemaVersion":${SCHEMA_VERSION}`;
  for (const [name, records] of Object.entries(sections)) {
    chunk += `,\n"${name}":[`;
    let separator = "\n";
    for (const record of records) {
      chunk += separator + JSON.stringify(record);
      separator = ",\n";
      if (chunk.length >= CHUNK_LENGTH) {
        yield escapeControls(chunk);
        chunk = "";
      }
    }
    chunk += "\n]";
  }
  yield escapeControls(`${chunk}}\n`);
}

function escapeControls(json: string): string {
  return json.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The JSON and NDJSON exports, described by schemas/dtg.schema.json. Each record has a line to itself, for grep and diff. */
import type { Graph } from "@dtg/core";
import { chunksOf } from "./chunks.ts";
import { type Destination, writeChunks } from "./destination.ts";
import { type Document, documentOf, type ExportOptions } from "./document/sections.ts";

/** JSON allows these unescaped, but a terminal would act on them. */
const CONTROLS = /[\u007f-\u009f\u2028-\u202e\u2066-\u2069]/g;

/** Writes the whole graph, no faster than the destination takes it. The same graph always gives the same bytes. */
export async function writeJson(graph: Graph, destination: Destination, options: ExportOptions = {}): Promise<void> {
  await writeChunks(escapedChunks(jsonText(documentOf(graph, "dtg-json", options))), destination, options);
}

/** As `writeJson`, but each line is a JSON document of its own. */
export async function writeNdjson(graph: Graph, destination: Destination, options: ExportOptions = {}): Promise<void> {
  await writeChunks(escapedChunks(ndjsonText(documentOf(graph, "dtg-ndjson", options))), destination, options);
}

function* jsonText({ header, sections }: Document): Generator<string> {
  let count = 0;
  yield JSON.stringify(header).slice(0, -1);
  for (const { name, records } of sections) {
    yield `,\n"${name}":[`;
    let separator = "\n";
    for (const record of records) {
      yield separator + JSON.stringify(record);
      separator = ",\n";
      count++;
    }
    yield "\n]";
  }
  yield `,\n"recordCount":${count}}\n`;
}

function* ndjsonText({ header, sections }: Document): Generator<string> {
  let count = 0;
  yield `${JSON.stringify(header)}\n`;
  for (const { record: key, records } of sections) {
    for (const record of records) {
      yield `{"${key}":${JSON.stringify(record)}}\n`;
      count++;
    }
  }
  yield `{"recordCount":${count}}\n`;
}

function* escapedChunks(pieces: Iterable<string>): Generator<string> {
  for (const chunk of chunksOf(pieces)) yield escapeControls(chunk);
}

function escapeControls(json: string): string {
  return json.replace(CONTROLS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

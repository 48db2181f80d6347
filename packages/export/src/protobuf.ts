/** The protobuf export: one `Document` of schemas/dtg.proto, written a few records at a time. */
import type { Graph } from "@dtg/core";
import { type Destination, writeChunks } from "./destination.ts";
import { loadMessages, writeField, writeFields } from "./document/messages.ts";
import { documentOf, type ExportOptions } from "./document/sections.ts";

/** protobufjs keeps an object for each value until a chunk is finished, and those of a small chunk die young. */
const CHUNK_LENGTH = 1 << 16;

/** As `writeJson`, in binary. */
export async function writeProtobuf(
  graph: Graph,
  destination: Destination,
  options: ExportOptions = {},
): Promise<void> {
  const { header, sections } = documentOf(graph, "dtg-protobuf", options);
  const { Writer, document } = await loadMessages();

  // Messages that are laid end to end are one message, with their repeated fields joined.
  function* chunks(): Generator<Uint8Array> {
    let writer = Writer.create();
    let recordCount = 0;
    writeFields(writer, document, header);
    for (const { name, records } of sections) {
      const field = document.all.find((candidate) => candidate.name === name);
      if (!field) throw new Error(`dtg.proto has no ${name}`);
      for (const record of records) {
        writeField(writer, field, record);
        recordCount++;
        if (writer.len < CHUNK_LENGTH) continue;
        yield writer.finish();
        writer = Writer.create();
      }
    }
    writeFields(writer, document, { recordCount });
    yield writer.finish();
  }
  await writeChunks(chunks(), destination, options);
}

import { writeDot, writeJson, writeNdjson } from "@dtg/sdk";
import { embeddedFormat } from "./embedded.ts";
import { type Format, fileFormat } from "./format.ts";
import { neo4j, neo4jCsv } from "./neo4j.ts";
import { protobufFormat } from "./protobuf.ts";

/** By the name that `--format` takes. */
export const FORMATS: Readonly<Record<string, Format>> = {
  json: fileFormat(writeJson),
  ndjson: fileFormat(writeNdjson),
  protobuf: protobufFormat,
  kuzu: embeddedFormat("kuzu"),
  ladybug: embeddedFormat("ladybug"),
  dot: fileFormat(writeDot),
  neo4j,
  "neo4j-csv": neo4jCsv,
};

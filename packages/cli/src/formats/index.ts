import { writeDot, writeJson } from "@dtg/sdk";
import { embeddedFormat } from "./embedded.ts";
import { type Format, fileFormat } from "./format.ts";

/** By the name that `--format` takes. */
export const FORMATS: Readonly<Record<string, Format>> = {
  json: fileFormat(writeJson),
  kuzu: embeddedFormat("kuzu"),
  ladybug: embeddedFormat("ladybug"),
  dot: fileFormat(writeDot),
};

import { readFile } from "node:fs/promises";

declare const BUNDLED: true | undefined;

/** The published schemas are the ones that dtg itself writes and validates by. */
export function readSchemaFile(
  name: "dtg.proto" | "dtg.schema.json" | "dtg.config.schema.json" | "dtg-overlay.schema.json",
): Promise<string> {
  const folder = typeof BUNDLED === "undefined" ? "../../../../schemas/" : "../schemas/";
  return readFile(new URL(folder + name, import.meta.url), "utf8");
}

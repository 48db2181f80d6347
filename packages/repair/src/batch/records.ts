/** The files of a batch: JSON objects, one a line or in one list. */
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { DtgError, reviseFile } from "@dtg/sdk";
import { parsed } from "../json.ts";

export interface Entry {
  /** Such as `line 3`. */
  readonly place: string;
  /** Absent if there is no JSON object. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

function entry(place: string, value: unknown): Entry {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? { place, fields: { ...value } }
    : { place };
}

/** Undefined if there is no such file. */
export async function readEntries(file: string): Promise<Entry[] | undefined> {
  const read = await readFile(file, "utf8").catch((error: NodeJS.ErrnoException) => {
    if (error.code === "ENOENT") return undefined;
    throw new DtgError("input", `cannot read ${file}: ${error.message}`, { cause: error });
  });
  if (read === undefined) return undefined;
  const text = read.replace(/^\ufeff/, "");
  const whole = parsed(text);
  if (whole !== undefined) return [whole].flat().map((value, index) => entry(`entry ${index + 1}`, value));
  return text.split("\n").flatMap((line, index) => (line.trim() ? [entry(`line ${index + 1}`, parsed(line))] : []));
}

/** The harness reads in the locale's encoding, and in places splits lines at U+2028 too. */
export function asciiJson(value: unknown, indent?: number): string {
  const escaped = (unit: string) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value, null, indent).replace(/[\u007f-\uffff]/g, escaped);
}

/** Whenever the process ends, the file has either its old text or all of the new. Its folder is made if need be. */
export async function replaceFile(file: string, revise: () => Promise<string>): Promise<void> {
  await mkdir(dirname(file), { recursive: true }).catch((error: Error) => {
    throw new DtgError("output", `cannot write ${file}: ${error.message}`, { cause: error });
  });
  await reviseFile(file, revise);
}

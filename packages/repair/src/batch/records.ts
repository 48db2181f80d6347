/** The files of a batch: JSON objects, one a line or in one list. */
import { mkdir, readFile, realpath, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { DtgError } from "@dtg/sdk";

export interface Entry {
  /** Such as `line 3`. */
  readonly place: string;
  /** Absent if there is no JSON object. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

export function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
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

/** Whenever the process ends, the file has either its old text or all of the new. */
export async function replaceFile(file: string, text: string): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const draft = `${target}.${process.pid}.tmp`;
  try {
    await mkdir(dirname(target), { recursive: true });
    await writeFile(draft, text, { flush: true });
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    throw new DtgError("output", `cannot write ${file}: ${error instanceof Error ? error.message : error}`);
  }
}

/** The lines of a process's log. Numbers name what an earlier record of that process, or of the one it forked from, defined. */
import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import type { Sighting, TestOutcome } from "@dtg/core";
import type { LimitKind } from "./limits.ts";

type Native = [module: string | null, owner: string | null, name: string];
/** In microseconds. */
type Time = number;

export type LogRecord =
  | ["process", parent: string | null, isFork: boolean, started: Time, command: string[]]
  | ["runner"]
  | ["plan", id: string]
  | ["exit"]
  | ["file", number, path: string, digest: string]
  | ["differs", path: string, installed: string]
  | ["code", number, file: number, name: string, line: number, within: number[] | null, parameters: string[]]
  | ["call", number, caller: number | null, site: number[] | null, callee: number | Native, through: string | null]
  | ["value", number, type: string, shape: string | null, value: string | null]
  | ["begin", id: string, Time]
  | ["outcome", TestOutcome, message: string, frames: [file: number, line: number][]]
  | ["stack", frames: [file: number, line: number][]]
  | ["end", Time]
  | ["limit", LimitKind, detail: string]
  | ["t", Time]
  | ["u", code: number]
  | ["l", file: number, line: number]
  | ["c", call: number]
  | ["a", call: number, values: (number | null)[]]
  | ["r", call: number, value: number]
  | ["x", call: number, value: number]
  | ["s", code: number, line: number, Sighting["role"], name: string, path: string];

/** As in `log.py`. No record lies across two chunks, and the rest of each is zeros. */
export const CHUNK_BYTES = 2 ** 16;
const EXTENSION = ".log";

export function logsIn(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => name.endsWith(EXTENSION))
    .map((name) => name.slice(0, -EXTENSION.length));
}

/** The whole lines of each chunk, from the chunk `first` on. */
export function* chunksOf(folder: string, log: string, first = 0): Generator<string> {
  const file = openSync(join(folder, log + EXTENSION), "r");
  try {
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let chunk = first; ; chunk++) {
      const bytes = buffer.subarray(0, readSync(file, buffer, 0, CHUNK_BYTES, chunk * CHUNK_BYTES));
      if (bytes.length === 0) return;
      yield bytes.toString("latin1", 0, bytes.lastIndexOf("\n") + 1);
    }
  } finally {
    closeSync(file);
  }
}

/** A line that is torn is left out. */
export function parseRecords(lines: string): LogRecord[] {
  try {
    return JSON.parse(`[${lines.trimEnd().replaceAll("\n", ",")}]`);
  } catch {
    const each = lines.trimEnd().split("\n");
    return each.length > 1 ? each.flatMap(parseRecords) : [];
  }
}

/** The record of a repair: JSON Lines, with one event to a line. */
import { appendFileSync, closeSync, fstatSync, openSync, readSync } from "node:fs";
import { DtgError } from "@dtg/sdk";
import type { RepairEvent } from "./result.ts";

const VERSION = 1;
const OPENING = '{"dtgRepairTrace":';

const reasonOf = (error: unknown) =>
  error instanceof Error ? error.message.replace(/^\w+: |, \w+( '.*)?$/gs, "") : error;

/** Makes the file if there is none, and refuses one that holds anything but a trace. */
function checkTrace(path: string): void {
  let file: number;
  try {
    file = openSync(path, "a+", 0o600);
  } catch (error) {
    throw new DtgError("output", `cannot write ${path}: ${reasonOf(error)}`, { cause: error });
  }
  try {
    const stats = fstatSync(file);
    if (!stats.isFile() || stats.size === 0) return;
    const textAt = (position: number, length: number) => {
      const bytes = Buffer.alloc(length);
      readSync(file, bytes, 0, length, position);
      return bytes.toString();
    };
    if (textAt(0, OPENING.length) !== OPENING)
      throw new DtgError("output", `cannot add to ${path}: it holds something other than the trace of a repair`);
    // A writer that was killed may have left half a line.
    if (textAt(stats.size - 1, 1) !== "\n") appendFileSync(file, "\n");
  } finally {
    closeSync(file);
  }
}

/** Each line is written at once, so that a repair that is killed leaves all that it did. */
export class Trace {
  /** Why the trace is incomplete, if it is. That is no reason to lose a repair that has been paid for. */
  fault?: string;

  constructor(private readonly path: string) {
    checkTrace(path);
  }

  add(event: RepairEvent, seconds: number): void {
    if (this.fault) return;
    try {
      appendFileSync(this.path, `${JSON.stringify({ dtgRepairTrace: VERSION, seconds, ...event })}\n`);
    } catch (error) {
      this.fault = `The trace ${this.path} is incomplete: ${reasonOf(error)}.`;
    }
  }
}

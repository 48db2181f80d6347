/** The record of an investigation: JSON Lines, each a step that can be checked without the others. */
import { open } from "node:fs/promises";
import { DtgError } from "@dtg/core";
import { explaining } from "@dtg/export";
import type { Answer } from "../ask/answer.ts";
import type { NavigatorState } from "../navigator/state.ts";
import type { Anchor } from "./anchors.ts";
import { isRecord, recordFrom, textOf } from "./files.ts";

const VERSION = 1;
const OPENING = '{"dtgTrace":';

export interface TraceStep {
  readonly goal: string | null;
  readonly capability: string;
  readonly arguments: object;
  /** The size of the page, and how many items came before it. */
  readonly tokens: number;
  readonly offset: number;
  readonly anchors: readonly Anchor[];
  /** For an action of the navigator: its state before the step. */
  readonly navigator?: NavigatorState;
  readonly result: Answer;
}

/** One write for each line, so that several processes can share a file. With no step, it only checks the file. */
export function appendStep(path: string, step?: TraceStep): Promise<void> {
  return explaining(path, async () => {
    const file = await open(path, "a+");
    try {
      const { size } = await file.stat();
      const textAt = async (position: number, length: number) =>
        (await file.read(Buffer.alloc(length), 0, length, position)).buffer.toString();
      if (size > 0 && (await textAt(0, OPENING.length)) !== OPENING)
        throw new DtgError(
          "output",
          `cannot add to ${path}: it holds something other than a trace; choose another path`,
        );
      // A writer that was killed may have left half a line.
      const lead = size > 0 && (await textAt(size - 1, 1)) !== "\n" ? "\n" : "";
      if (step) await file.appendFile(`${lead}${JSON.stringify({ dtgTrace: VERSION, ...step })}\n`);
    } finally {
      await file.close();
    }
  });
}

function isStep(line: Record<string, unknown>): line is Record<string, unknown> & TraceStep {
  const { capability, tokens, offset, anchors, result } = line;
  const isList = (list: unknown) => Array.isArray(list) && list.every(isRecord);
  return (
    typeof capability === "string" &&
    isRecord(line.arguments) &&
    [tokens, offset].every((count) => Number.isSafeInteger(count) && Number(count) >= 0) &&
    isRecord(result) &&
    typeof result.summary === "string" &&
    [anchors, result.items, result.gaps].every(isList)
  );
}

export async function readTrace(path: string): Promise<TraceStep[]> {
  const text = await textOf(path);
  if (text === undefined) throw new DtgError("input", `there is no trace ${path}`);
  const steps = text.split("\n").flatMap((written, at) => {
    if (written.trim() === "") return [];
    const line = recordFrom(written);
    const place = `${path}:${at + 1}`;
    if (typeof line?.dtgTrace === "number" && line.dtgTrace !== VERSION)
      throw new DtgError(
        "input",
        `${place} is of trace version ${line.dtgTrace}, and this dtg reads version ${VERSION}`,
      );
    if (line?.dtgTrace !== VERSION || !isStep(line))
      throw new DtgError("input", `${place} is not a step of a trace; if it was cut short, delete that line`);
    return [line];
  });
  if (steps.length === 0) throw new DtgError("input", `${path} holds no steps`);
  return steps;
}

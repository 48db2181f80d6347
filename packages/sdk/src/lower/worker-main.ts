/** A worker thread: lowers files from the shared queue until it is empty. */
import { parentPort, workerData } from "node:worker_threads";
import { BUILT_IN_FRONTENDS, frontendFor } from "../frontends.ts";
import { Neighbourhood } from "../surroundings/neighbourhood.ts";
import { type Lowered, lowerFile } from "./lower-file.ts";
import { claims, fileAt, type Report, type SharedQueue } from "./shared-queue.ts";

function buffersOf(lowered: Lowered): ArrayBuffer[] {
  if (!("unit" in lowered)) return [];
  const { instructions, operands, spans, blocks, blockEdges, statements, typing, origins } = lowered.unit;
  const columns = [
    instructions,
    operands,
    spans,
    blocks,
    blockEdges,
    statements,
    typing?.ofInstruction,
    origins?.file,
    origins?.definition,
  ];
  const buffers = columns.map((column) => column?.buffer);
  return [...new Set(buffers)].filter((buffer) => buffer instanceof ArrayBuffer);
}

const queue: SharedQueue = workerData;
const around = new Neighbourhood(queue.plan);
for (const index of claims(queue)) {
  const file = fileAt(queue, index);
  const frontend = frontendFor(file.path, BUILT_IN_FRONTENDS);
  if (!frontend) throw new Error(`no built-in frontend reads ${file.path}`);
  const report: Report = { index, lowered: await lowerFile(file, frontend, around) };
  parentPort?.postMessage(report, buffersOf(report.lowered));
}

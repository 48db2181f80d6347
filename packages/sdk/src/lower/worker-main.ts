/** A worker thread: lowers files from the shared queue until it is empty. */
import { parentPort, workerData } from "node:worker_threads";
import { BUILT_IN_FRONTENDS } from "../frontends.ts";
import { loadPlugIns } from "../plug-ins/load.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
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
const frontends = [...BUILT_IN_FRONTENDS];
for (const { name, module, key } of queue.plugIns) {
  const { plugIns, losses } = await loadPlugIns([module]);
  if (plugIns.length === 0) throw new Error(losses[0].diagnostic.message);
  if (plugIns[0].origin.key !== key) throw new Error(`${module} does not give the frontend ${name} that is in use`);
  frontends.push(...plugIns);
}
const around = new Neighbourhood(queue.plan);
for (const index of claims(queue)) {
  const file = fileAt(queue, index);
  const frontend = frontends.find(({ name }) => name === queue.languages[index]);
  if (!frontend) throw new Error(`no frontend reads ${file.path}`);
  const report: Report = { index, lowered: await lowerFile(file, frontend, around) };
  // A plug-in may use one array in many units, so its arrays are copied.
  parentPort?.postMessage(report, isPlugIn(frontend) ? [] : buffersOf(report.lowered));
}

/** `build ROOT`: one cold build. */
import { buildDTG, type Progress } from "@dtg/sdk";

export interface BuildOutput {
  /** Seconds, in order. */
  readonly stages: Readonly<Record<string, number>>;
  readonly files: readonly { readonly path: string; readonly language: string }[];
  readonly lines: number;
}

let current = "start-up";
let last = performance.now();
const stages: Record<string, number> = { [current]: last / 1000 };

function onProgress({ stage, done }: Progress): void {
  const now = performance.now();
  // A stage that reports nothing done has only just begun.
  const spentIn = done === 0 ? current : stage;
  stages[spentIn] = (stages[spentIn] ?? 0) + (now - last) / 1000;
  [current, last] = [stage, now];
}

const graph = await buildDTG({ root: process.argv[2], cache: false, onProgress });
const files = graph.files.filter(({ library }) => !library);
const output: BuildOutput = {
  stages,
  files: files.map(({ path, language }) => ({ path, language })),
  lines: files.reduce((sum, { lines }) => sum + lines, 0),
};
console.log(JSON.stringify(output));

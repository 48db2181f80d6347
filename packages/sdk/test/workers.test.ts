import type { Frontend } from "@dtg/core";
import { python } from "@dtg/lang-python";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Source } from "../src/discover/read.ts";
import { lowerAll, workerCount } from "../src/lower/lower-all.ts";
import { Neighbourhood } from "../src/surroundings/neighbourhood.ts";

const FILE_COUNT = 12;

/** Padded to be worth two workers while staying quick to lower. */
function bigProject(frontend: Frontend = python): Source[] {
  return Array.from({ length: FILE_COUNT }, (_, n) => ({
    path: `m${n}.py`,
    bytes: Buffer.from(`def f${n}(x):\n    return [x, ${n}]\n# ${"-".repeat(100_000)}\n`),
    frontend,
  }));
}

async function lowered(sources: Source[], options: Partial<Parameters<typeof lowerAll>[1]>) {
  const around = new Neighbourhood({
    reach: { root: import.meta.dirname, folders: [] },
    paths: new Map(),
    flags: new Map(),
    headers: {},
  });
  const results = await lowerAll(sources, { around, jobs: 3, onLowered: () => {}, ...options });
  return sources.map((source) => results.get(source));
}

/** Runs `code` as the worker. */
const script = (code: string) => new URL(`data:text/javascript,${encodeURIComponent(code)}`);

/** Holds the main thread at its first file until the workers have taken all the others. */
function leaveTheRestToWorkers(): void {
  const atomics: { add(cells: Int32Array, at: number, amount: number): number } = Atomics;
  const spy = vi.spyOn(atomics, "add").mockImplementationOnce((next) => {
    const index = Atomics.add(next, 0, 1);
    // Bounded, because the test's own timeout cannot interrupt a blocked thread.
    for (let tries = 0; Atomics.load(next, 0) < FILE_COUNT; tries++) {
      if (tries === 6000) throw new Error("no worker took the files");
      Atomics.wait(next, 0, Atomics.load(next, 0), 10);
    }
    return index;
  });
  onTestFinished(() => spy.mockRestore());
}

function watchWarnings() {
  const spy = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  onTestFinished(() => spy.mockRestore());
  return spy;
}

const TAKE_ALL = `import { workerData } from "node:worker_threads"; Atomics.add(workerData.next, 0, ${FILE_COUNT});`;

test("workers start only where they pay, and within the jobs allowed", () => {
  const sources = bigProject();
  expect([1, 2, 8].map((jobs) => workerCount(sources, jobs, 16))).toEqual([0, 1, 2]);
  expect(workerCount(sources, 2, 2)).toBe(0);
  expect(workerCount(Array(8).fill(sources).flat(), 2, 2)).toBe(1);
  expect(workerCount(sources.slice(0, 3), 8)).toBe(0);
});

test("workers give the same units as the main thread", async () => {
  const expected = await lowered(bigProject(), { jobs: 1 });
  expect(expected[3]).toMatchObject({ unit: { file: "m3.py", functions: [{ name: "" }, { name: "f3" }] } });
  const warnings = watchWarnings();
  leaveTheRestToWorkers();
  expect(await lowered(bigProject(), {})).toEqual(expected);
  expect(warnings).not.toHaveBeenCalled();
});

test("the files of a worker that fails are lowered again", async () => {
  const expected = await lowered(bigProject(), { jobs: 1 });
  const warnings = watchWarnings();
  leaveTheRestToWorkers();
  expect(await lowered(bigProject(), { workerScript: script(`${TAKE_ALL} throw new Error("lost");`) })).toEqual(
    expected,
  );
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining("lost"), "DtgWarning");
});

test("a signal ends the wait for a busy worker", async () => {
  const controller = new AbortController();
  const onLowered = () => setImmediate(() => controller.abort(new Error("enough")));
  leaveTheRestToWorkers();
  const workerScript = script(`${TAKE_ALL} setInterval(() => {}, 1000);`);
  await expect(lowered(bigProject(), { workerScript, onLowered, signal: controller.signal })).rejects.toThrow("enough");
});

test("a user's frontend runs on the main thread", async () => {
  const lower = vi.fn(python.lower);
  await lowered(bigProject({ ...python, lower }), {});
  expect(lower).toHaveBeenCalledTimes(FILE_COUNT);
});

import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { firstLine } from "../diagnostics.ts";
import type { Source } from "../discover/read.ts";
import { BUILT_IN_FRONTENDS } from "../frontends.ts";
import { isPlugIn } from "../plug-ins/plug-in.ts";
import type { Neighbourhood } from "../surroundings/neighbourhood.ts";
import { type Lowered, lowerFile } from "./lower-file.ts";
import { claims, type Report, type SharedQueue, shareFiles } from "./shared-queue.ts";

/** A worker must load a grammar and warm up before it helps. With less source than this, it only costs memory. */
const BYTES_PER_WORKER = 512 * 1024;

/** Below this the JIT compiler keeps a core busy throughout, and a worker on that core slows the build down. */
const BYTES_FOR_ALL_CORES = 6 * 1024 * 1024;

export interface LoweringOptions {
  readonly around: Neighbourhood;
  readonly jobs: number;
  readonly signal?: AbortSignal;
  readonly onLowered: (source: Source, lowered: Lowered) => void;
  readonly workerScript?: URL;
}

export function workerCount(sources: readonly Source[], jobs: number, cores = availableParallelism()): number {
  const bytes = sources.reduce((sum, source) => sum + source.bytes.length, 0);
  const threads = jobs === cores && bytes < BYTES_FOR_ALL_CORES ? jobs - 1 : jobs;
  return Math.max(0, Math.min(threads - 1, sources.length - 1, Math.floor(bytes / BYTES_PER_WORKER)));
}

/** Workers on one queue. Their reports wait here, so that the user's callbacks never run in an event handler. */
class Pool {
  private readonly running = new Set<Worker>();
  private reports: Report[] = [];
  private wake = () => {};

  constructor(queue: SharedQueue, size: number, script: URL) {
    const warn = (error: unknown) =>
      process.emitWarning(
        `a worker failed, so its files are read on the main thread: ${firstLine(error)}`,
        "DtgWarning",
      );
    try {
      while (this.running.size < size) {
        // The host's own flags, such as --input-type, would keep a worker from starting.
        const worker = new Worker(script, { workerData: queue, execArgv: [] });
        this.running.add(worker);
        worker.on("error", warn);
        worker.on("message", (report: Report) => {
          this.reports.push(report);
          this.wake();
        });
        worker.on("exit", () => {
          this.running.delete(worker);
          this.wake();
        });
      }
    } catch (error) {
      warn(error);
    }
  }

  get isBusy(): boolean {
    return this.running.size > 0 || this.reports.length > 0;
  }

  takeReports(): Report[] {
    const { reports } = this;
    this.reports = [];
    return reports;
  }

  /** Resolves on the next report, exit or abort. */
  async news(signal?: AbortSignal): Promise<void> {
    if (this.reports.length > 0 || signal?.aborted) return;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      signal?.addEventListener("abort", this.wake);
    });
    signal?.removeEventListener("abort", this.wake);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.running].map((worker) => worker.terminate()));
  }
}

/** Lowers each source once, on this thread and on as many workers as pay off. No worker outlives the call. */
export async function lowerAll(sources: readonly Source[], options: LoweringOptions): Promise<Map<Source, Lowered>> {
  const { around, jobs, signal, onLowered, workerScript = new URL("./worker.js", import.meta.url) } = options;
  const results = new Map<Source, Lowered>();
  const record = (source: Source, lowered: Lowered) => {
    results.set(source, lowered);
    onLowered(source, lowered);
  };
  const lowerHere = async (source: Source) => {
    // Lets reports, timers and the signal in.
    await setImmediate();
    signal?.throwIfAborted();
    record(source, await lowerFile(source, source.frontend, around));
  };

  // Largest first, so that the threads finish together.
  const shared = sources
    .filter(({ frontend }) => BUILT_IN_FRONTENDS.includes(frontend) || (isPlugIn(frontend) && frontend.origin.module))
    .sort((a, b) => b.bytes.length - a.bytes.length);
  const size = workerCount(shared, jobs);
  if (size > 0) {
    const queue = shareFiles(shared, around.plan);
    const pool = new Pool(queue, size, workerScript);
    const collect = () => {
      for (const { index, lowered } of pool.takeReports()) record(shared[index], lowered);
    };
    try {
      for (const index of claims(queue)) {
        await lowerHere(shared[index]);
        collect();
      }
      while (results.size < shared.length && pool.isBusy) {
        await pool.news(signal);
        signal?.throwIfAborted();
        collect();
      }
    } finally {
      await pool.stop();
    }
  }
  // Whatever no worker could take, or took with it when it failed.
  for (const source of sources) if (!results.has(source)) await lowerHere(source);
  return results;
}

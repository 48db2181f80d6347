/** Runs a command within limits of time and output, and leaves none of its processes behind. */
import type { ChildProcess } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Excerpt } from "./excerpt.ts";
import { capturedBytes, endFamily, type Family, membersOf, signalAll } from "./family.ts";
import { launch } from "./launch.ts";
import { startReaper } from "./reaper-process.ts";

/** Limits are checked this often. In that time a flood can write some tens of megabytes more. */
const CHECK_MS = 100;
/** How long a process that is told to end has to clean up. */
const GRACE_MS = 2000;
/** Helpers such as multiprocessing's resource tracker end by themselves just after their parent. */
const LINGER_MS = 300;
/** A process that was not found may hold the pipes open for ever. */
const DRAIN_MS = 1000;

/** Why a command was ended. `overdue` is the caller's own limit. */
export type Stop = "timeout" | "overdue" | "flood" | "aborted";

export interface Bounds {
  readonly command: readonly string[];
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  /** More output than this ends the command. */
  readonly maxOutputBytes: number;
  readonly keptOutputBytes: number;
  readonly signal?: AbortSignal;
  readonly onOutput?: (text: string) => void;
  readonly isOverdue?: () => boolean;
  /** Called before the processes are told to end. */
  readonly onStop?: (stop: Stop) => void | Promise<void>;
  /** Called with the processes that outlived a command which ended by itself, before they are killed. */
  readonly onStrays?: (pids: readonly number[]) => void;
  /** A folder that is to be removed if dtg dies. */
  readonly scratch?: string;
}

export interface Finished {
  /** Null if a signal ended it. */
  readonly status: number | null;
  readonly signal: NodeJS.Signals | null;
  readonly stop?: Stop;
  /** Both streams, in the order of arrival. */
  readonly output: string;
  readonly omittedBytes: number;
}

async function within(ms: number, event: Promise<unknown>): Promise<boolean> {
  let timer: NodeJS.Timeout | undefined;
  const late = new Promise<boolean>((resolve) => {
    timer = setTimeout(resolve, ms, false);
  });
  return Promise.race([event.then(() => true), late]).finally(() => clearTimeout(timer));
}

async function supervise(child: ChildProcess, family: Family, bounds: Bounds): Promise<Finished> {
  const deadline = performance.now() + bounds.timeoutMs;
  const [exited, closed] = [once(child, "exit"), once(child, "close")];
  let listenerFailure: { readonly error: unknown } | undefined;
  const excerpt = new Excerpt(bounds.keptOutputBytes, bounds.onOutput);
  const take = (chunk: Buffer) => {
    try {
      excerpt.add(chunk);
    } catch (error) {
      listenerFailure ??= { error };
    }
  };
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", take);

  const reasonToStop = (): Stop | undefined => {
    if (bounds.signal?.aborted || listenerFailure) return "aborted";
    const captured = process.platform === "linux" ? capturedBytes(membersOf(family)) : 0;
    if (Math.max(excerpt.bytes, captured) > bounds.maxOutputBytes) return "flood";
    if (performance.now() > deadline) return "timeout";
    return bounds.isOverdue?.() ? "overdue" : undefined;
  };

  let stop: Stop | undefined;
  try {
    while (!stop && !(await within(CHECK_MS, exited))) stop = reasonToStop();
    if (stop) {
      await bounds.onStop?.(stop);
      signalAll(membersOf(family), "SIGTERM");
      await within(GRACE_MS, exited);
    } else if (membersOf(family).length > 0) {
      await sleep(LINGER_MS);
      bounds.onStrays?.(membersOf(family));
    }
  } finally {
    // Where there are no process groups, the id of a process that has ended may be another's by now.
    if (process.platform !== "win32" || child.exitCode === null) await endFamily(family);
    await within(DRAIN_MS, closed);
    for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  }
  if (listenerFailure) throw listenerFailure.error;
  return {
    status: child.exitCode,
    signal: child.signalCode,
    stop,
    output: excerpt.finish(),
    omittedBytes: excerpt.omittedBytes,
  };
}

export async function runBounded(bounds: Bounds): Promise<Finished> {
  bounds.signal?.throwIfAborted();
  // The name is unique, so that a run within a run keeps both markers.
  const marker = `DTG_RUN_${randomBytes(12).toString("hex")}`;
  const reaper = startReaper();
  try {
    const { child, pid } = await launch(bounds.command, bounds.cwd, { ...bounds.env, [marker]: "1" });
    const family = { leader: pid, marker };
    reaper.order({ family, scratch: bounds.scratch });
    return await supervise(child, family, bounds);
  } finally {
    reaper.dismiss();
  }
}

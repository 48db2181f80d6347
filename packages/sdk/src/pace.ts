import { setImmediate } from "node:timers/promises";
import type { Work } from "@dtg/core";

/** Short enough that a signal or a server's other requests do not wait noticeably. */
const SLICE_MILLISECONDS = 25;

/** Runs work to its end in slices, between which the event loop turns. */
export async function paced<T>(work: Work<T>, signal?: AbortSignal): Promise<T> {
  for (;;) {
    signal?.throwIfAborted();
    for (const end = performance.now() + SLICE_MILLISECONDS; performance.now() < end && !signal?.aborted; ) {
      const step = work.next();
      if (step.done) return step.value;
    }
    await setImmediate();
  }
}

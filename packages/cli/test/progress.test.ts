import { afterEach, expect, test, vi } from "vitest";
import { ProgressLine } from "../src/progress.ts";

afterEach(() => {
  vi.unstubAllEnvs();
  vi.useRealTimers();
});

function drawn(isTTY: boolean, terminal: string): string[] {
  vi.stubEnv("TERM", terminal);
  vi.useFakeTimers();
  const writes: string[] = [];
  const line = new ProgressLine({ isTTY, write: (text) => writes.push(text) });
  line.update({ stage: "lower", done: 1, total: 2000 });
  line.update({ stage: "lower", done: 2, total: 2000 });
  vi.advanceTimersByTime(500);
  line.update({ stage: "lower", done: 3, total: 2000 });
  line.update({ stage: "link", done: 0, total: 1 });
  line.clear();
  return writes;
}

test("on a terminal, one line is redrawn now and then, and finally erased", () => {
  expect(drawn(true, "xterm")).toEqual([
    "\r\u001b[Kdtg: reading files 1/2,000…",
    "\r\u001b[Kdtg: reading files 3/2,000…",
    "\r\u001b[Kdtg: linking…",
    "\r\u001b[K",
  ]);
});

test("anywhere else nothing is drawn", () => {
  expect(drawn(false, "xterm")).toEqual([]);
  expect(drawn(true, "dumb")).toEqual([]);
});

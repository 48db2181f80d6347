import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import type { Family } from "./family.ts";

export interface Orders {
  readonly family: Family;
  /** A folder to remove afterwards. */
  readonly scratch?: string;
}

export interface Reaper {
  order(orders: Orders): void;
  dismiss(): void;
}

/** Starts a process that carries out its orders if this one dies first. */
export function startReaper(): Reaper {
  const child = spawn(process.execPath, [fileURLToPath(new URL("./reaper.js", import.meta.url))], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
    env: { ...process.env, NODE_OPTIONS: "" },
    windowsHide: true,
  });
  // The command is still bounded without it, for as long as dtg lives.
  child.on("error", () => {});
  child.stdin?.on("error", () => {});
  return {
    order: (orders) => void child.stdin?.write(JSON.stringify(orders)),
    dismiss: () => void child.kill("SIGKILL"),
  };
}

import { type Browser, chromium } from "playwright-core";
import { findProgram } from "./programs.ts";

/** Without these, Chromium makes requests of its own. */
const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** The machine's own Chromium, headless. */
export function launchChromium(): Promise<Browser> {
  const executablePath = findProgram("chromium");
  if (!executablePath) throw new Error("chromium is not on the PATH");
  return chromium.launch({ executablePath, args: QUIET });
}

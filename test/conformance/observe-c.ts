/** Compiles and runs C programs, to see which calls of `sink` get the marker. */
import { execFileSync } from "node:child_process";
import { join, posix } from "node:path";
import { folderWith } from "../support/folders.ts";
import type { Observation } from "./observe.ts";

const SINK_CALL = /(?<!void )\bsink\(/;
const RECORD = /^@(\S+:\d+) (.*)$/gm;
const MARKER = /MARK|\b4242\b/;

/** Makes each call of `sink` print its place before its value. */
function tagged(file: string, text: string): string {
  return text
    .split("\n")
    .map((line, index) => line.replace(SINK_CALL, `(__builtin_printf("@${file}:${index + 1} "), sink)(`))
    .join("\n");
}

/** Each `main.c` is linked with the files in and below its folder, but for those that a deeper one claims. */
function programsAmong(paths: readonly string[]): string[][] {
  const folders = paths.filter((path) => posix.basename(path) === "main.c").map((path) => path.replace(/main\.c$/, ""));
  folders.sort((a, b) => b.length - a.length);
  const ownerOf = (path: string) => folders.find((folder) => path.startsWith(folder));
  return folders.map((folder) => paths.filter((path) => path.endsWith(".c") && ownerOf(path) === folder));
}

/** Works on a scratch copy, in which the programs may write files. */
export function observeC(files: Readonly<Record<string, string>>, flags: readonly string[] = []): Observation {
  const cwd = folderWith(Object.fromEntries(Object.entries(files).map(([file, text]) => [file, tagged(file, text)])));
  const run = (command: string, ...args: string[]): string =>
    execFileSync(command, args, { cwd, encoding: "utf8", stdio: "pipe", timeout: 60_000, maxBuffer: 2 ** 28 });
  const sinks: Record<string, boolean> = {};
  try {
    for (const sources of programsAmong(Object.keys(files))) {
      run("gcc", "-std=gnu11", "-w", "-pthread", ...flags, ...sources, "-o", "program", "-lm");
      for (const [, place, value] of run(join(cwd, "program")).matchAll(RECORD)) sinks[place] ||= MARKER.test(value);
    }
    return { sinks, error: null };
  } catch (error) {
    return { sinks, error: String(error) };
  }
}

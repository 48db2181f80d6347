/** Gets the tracer into each Python that a command starts. */
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { followSettings } from "./follow.ts";

declare const BUNDLED: true | undefined;

/** Of one process. Past it only outcomes are recorded. A few thousand tests of a library take some tens of megabytes. */
const MAX_LOG_BYTES = 256 * 2 ** 20;

export interface TracerOptions {
  readonly root: string;
  /** Takes the logs of this one run. */
  readonly folder: string;
  /** Record values too, and not only their types and shapes. */
  readonly values?: boolean;
  /** One value to follow by identity: `param:f.x`, `ret:f` or `file:line:x`. */
  readonly follow?: string;
  /** Watch every call, however often it repeats. Slow. */
  readonly exhaustive?: boolean;
  readonly maxLogBytes?: number;
  /** The command's own environment, whose PYTHONPATH is kept. This process's by default. */
  readonly env?: Readonly<Record<string, string | undefined>>;
}

/** Prepares `folder`, and gives the variables to add to the command's environment. */
export function tracerEnvironment(options: TracerOptions): Record<string, string> {
  const { values, follow, exhaustive, maxLogBytes = MAX_LOG_BYTES, env = process.env } = options;
  const folder = resolve(options.folder);
  if (folder.includes(delimiter)) throw new Error(`PYTHONPATH cannot name ${folder}, which has a "${delimiter}" in it`);
  const settings = {
    root: resolve(options.root),
    maxLogBytes: String(maxLogBytes),
    ...(values && { values: "" }),
    ...(exhaustive && { exhaustive: "" }),
    ...(follow !== undefined && followSettings(follow)),
  };
  // A copy, so that Python's bytecode is not written into the package.
  const copy = join(folder, "tracer");
  const sources = fileURLToPath(new URL(typeof BUNDLED === "undefined" ? "../../tracer" : "./tracer", import.meta.url));
  mkdirSync(folder, { recursive: true });
  cpSync(sources, copy, { recursive: true });
  writeFileSync(join(folder, "settings"), Object.entries(settings).flat().join("\0"));
  return { PYTHONPATH: env.PYTHONPATH ? copy + delimiter + env.PYTHONPATH : copy };
}

export const isFollowing = (folder: string): boolean =>
  readFileSync(join(folder, "settings"), "utf8").includes("\0follow\0");

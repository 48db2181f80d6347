import { readFileSync, statSync } from "node:fs";
import type { Diagnostic, Frontend, SourceFile } from "@dtg/core";
import { fileDiagnostic, unreadable } from "../diagnostics.ts";
import { LIMIT_RANGES } from "../limits.ts";

/** Like git, take a file for binary if it has a NUL this early. */
const BINARY_PROBE_BYTES = 8000;

export interface Source extends SourceFile {
  readonly frontend: Frontend;
  /** As `ProgramFile.library`. */
  readonly library?: string;
}

/** The bytes at `location`, or why they are no source. `path` is the file's name in the graph. */
export function readSource(
  location: string,
  path: string,
  maxKib = LIMIT_RANGES.fileSizeKiB.maximum,
): Uint8Array | Diagnostic {
  const skipped = (reason: string, message: string) => fileDiagnostic("warning", reason, path, message);
  try {
    const stats = statSync(location);
    // Opening a named pipe would wait for ever.
    if (!stats.isFile()) return skipped("unreadable-file", "is not a regular file");
    if (stats.size > maxKib * 1024) {
      const limit = maxKib % 1024 === 0 ? `${maxKib / 1024} MiB` : `${maxKib} KiB`;
      return skipped("file-too-large", `is over the limit of ${limit}`);
    }
    const bytes = readFileSync(location);
    return bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)
      ? skipped("binary-file", "is binary, not source text")
      : bytes;
  } catch (error) {
    return unreadable(path, error);
  }
}

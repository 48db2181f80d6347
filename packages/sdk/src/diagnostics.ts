import type { Diagnostic } from "@dtg/core";

/** A diagnostic about a whole file or folder. */
export function fileDiagnostic(
  severity: Diagnostic["severity"],
  reason: string,
  file: string,
  message: string,
): Diagnostic {
  return { severity, reason, message, location: { file, line: 1, column: 0, endLine: 1, endColumn: 0 } };
}

/** Gives only the error's code, because its message holds an absolute path. */
export function unreadable(path: string, error: unknown): Diagnostic {
  return fileDiagnostic("warning", "unreadable-file", path, `cannot be read (${errorCode(error)})`);
}

export function errorCode(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : "unknown error";
}

export function firstLine(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).split("\n")[0];
}

/** By UTF-16 unit, which no locale changes. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

export function byFile(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted((a, b) => compareText(a.location.file, b.location.file));
}

import type { Diagnostic } from "@dtg/core/kit";
import type { Token } from "../preprocess/token.ts";
import { MAX_ERRORS_PER_FILE, MAX_NESTING } from "./limits.ts";

/** Enough to recognise a token by; a string literal can be any length. */
const QUOTED_LENGTH = 40;

export function syntaxError({ text, at }: Token): Diagnostic {
  const message = `Invalid syntax at \`${text.slice(0, QUOTED_LENGTH)}\`.`;
  return { severity: "error", reason: "syntax-error", message, location: at };
}

export function nestingLimit({ at }: Token): Diagnostic {
  const message = `Nested more than ${MAX_NESTING} deep; left unread.`;
  return { severity: "error", reason: "nesting-limit", message, location: at };
}

export function notC({ at }: Token): Diagnostic {
  const message = "This is C++. Only the parts of the file that are also C are read.";
  return { severity: "warning", reason: "not-c", message, location: at };
}

/** Keeps one diagnostic for a file with C++ in it, which explains all its syntax errors, and a few for any other. */
export function summarise(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const foreign = new Set(diagnostics.filter(({ reason }) => reason === "not-c").map(({ location }) => location.file));
  const counts = new Map<string, number>();
  return diagnostics.filter(({ reason, location: { file } }) => {
    if (reason === "syntax-error" && foreign.has(file)) return false;
    const key = `${reason} ${file}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count <= (reason === "not-c" ? 1 : MAX_ERRORS_PER_FILE);
  });
}
